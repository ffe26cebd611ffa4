"""A frozen suite for stock lit: a file for each case, with the backend's expectations as XFAIL lines."""

import hashlib
import json
import pickle
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import combinations
from pathlib import Path

from gpuspec.cases.case import Case
from gpuspec.device.runner import DeviceMissing, Runner, Target
from gpuspec.errors import CouldNotRun
from gpuspec.paths import CONFORMANCE
from gpuspec.toolchain import filters, validator
from gpuspec.toolchain.tools import toolkit

from .expectations import Lookup, applicable
from .exported import Sidecar
from .plan import Plan
from .script import lines

_Builds = dict[str, tuple[set[str], Lookup]]
"""For each kind of build, as a lit expression, its features and what is expected of it."""


def file_name(case_id: str) -> str:
    """lit puts a test's path into its commands unquoted, so the name must be plain."""
    subject, kind, rest = case_id.split("/", 2)
    plain = re.sub(r"[^\w=.-]+", "_", rest, flags=re.ASCII)[:100]
    return f"{subject.lstrip('!')}/{kind}/{plain}-{hashlib.sha256(case_id.encode()).hexdigest()[:6]}.mlir"


def exported_files(plan: Plan) -> dict[str, bytes]:
    probes = plan.spec.assemblers
    builds = _builds(plan, sorted({"assertions", *(probe.feature for probe in probes)}))
    target = plan.target()
    device_features = _features(target) if target else None
    validates = any("%spirv-val" in case.text for case in plan.cases)
    suite = {
        "suite": plan.spec.digest,
        "release": plan.setting.release,
        "probes": [probe.model_dump() | {"toolkit": toolkit(probe)} for probe in probes],
        "spirv-val": str(validator.folder() / "bin" / "spirv-val") if validates else None,
        "python": sys.executable if target else None,
    }
    files = {
        "suite.json": json.dumps(suite, indent=1).encode(),
        "lit.cfg.py": (CONFORMANCE / "lit.cfg.py").read_bytes(),
        "filters.py": Path(filters.__file__).read_bytes(),
    }
    for case in plan.cases:
        name, head = file_name(case.id), list(_expected(case, builds))
        if case.data and (executing := plan.spec.routes[case.route].execute):
            needs = set(case.data.needs)
            if not target or needs & set(executing.lacks) or needs - set(device_features or ()):
                head = ["UNSUPPORTED: true"]
            else:
                files[f"{name}.data"] = pickle.dumps(Sidecar(target, executing.launch, *case.data.make()))
        text = "".join(f"// {line}\n" for line in head) + case.text
        files[name] = f"{text}// {case.id.replace(':', ' ')}\n".encode()
    return files


def _features(target: Target) -> Collection[str]:
    with closing(Runner(target)) as runner:
        try:
            features = runner.describe()["features"]
        except DeviceMissing as missing:
            raise CouldNotRun(
                f"{missing}\nWith --kind, the other cases can be exported without it."
            ) from None
    assert isinstance(features, list)
    return features


def _builds(plan: Plan, features: list[str]) -> _Builds:
    """The compiler is named only when lit runs, so every combination of its features is provided for."""
    builds: _Builds = {}
    for count in range(len(features) + 1):
        for present in map(set, combinations(features, count)):
            expression = " && ".join(name if name in present else f"!{name}" for name in features)
            facts = plan.facts - set(features) | present
            builds[expression] = present, Lookup(applicable(plan.listings, plan.setting.release, facts))
    return builds


def _expected(case: Case, builds: _Builds) -> Iterator[str]:
    directives: dict[str, list[str]] = {"XFAIL": [], "UNSUPPORTED": []}
    conditional = [line for line in lines(case.text) if line.feature]
    for expression, (features, expectations) in builds.items():
        skipped = {line.stage for line in conditional if line.feature not in features}
        if waivers := [e.waiver for e in expectations[case.id] if e.waiver.stage not in skipped]:
            directives["UNSUPPORTED" if any(w.erratic for w in waivers) else "XFAIL"].append(expression)
    for directive, expressions in directives.items():
        if expressions:
            yield f"{directive}: {'true' if len(expressions) == len(builds) else ', '.join(expressions)}"
