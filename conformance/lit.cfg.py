"""Runs an exported suite under stock lit: lit DIR -Dopt=PATH -Dfilecheck=PATH.

-Dspirv-val=PATH names the validator. -Dpython=PATH names a Python that has gpuspec, for execution cases.
"""

import atexit
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lit.formats

here = Path(__file__).parent
suite = json.loads((here / "suite.json").read_text())


def program(name, *defaults):
    """An expected failure would hide a missing tool, so none may be missing."""
    given = lit_config.params.get(name)
    for candidate in [given] if given else defaults:
        if found := shutil.which(candidate):
            return str(Path(found).absolute())
    return lit_config.fatal(f"{given or defaults[-1]}: no such program; name one with -D{name}=PATH")


def said(*flags, source=""):
    done = subprocess.run([opt, *flags], input=source, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout + done.stderr


opt = program("opt", "mlir-opt")
if "probe" not in said(source="func.func private @probe()")[1] or said(source="}")[0] == 0:
    lit_config.fatal(f"{opt} is not an MLIR compiler")

tools = {"%opt": [opt], "%filecheck": [program("filecheck", "FileCheck")]}
for name in ("valid", "rewrite", "object"):
    tools[f"%{name}"] = [sys.executable, "-ISB", str(here / "filters.py"), name]
if suite["spirv-val"]:
    tools["%spirv-val"] = [program("spirv-val", suite["spirv-val"], "spirv-val")]
if suite["python"]:
    for name in ("execute", "host-object"):
        tools[f"%{name}"] = [program("python", suite["python"]), "-m", "gpuspec.run.exported", name]

config.name = "gpuspec"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.test_source_root = str(here)
config.test_exec_root = tempfile.mkdtemp(prefix="gpuspec-lit-")
atexit.register(shutil.rmtree, config.test_exec_root, ignore_errors=True)
config.environment = dict(os.environ)
config.substitutions = [(name, shlex.join(words)) for name, words in tools.items()]
config.substitutions += [(name, f'"{name}"') for name in ("%s", "%t")]  # lit does not quote its paths
if "with assertions" in said("--version")[1]:
    config.available_features.add("assertions")
for probe in suite["probes"]:
    _, answer = said(f"--pass-pipeline=builtin.module({probe['passes']})", source=probe["ir"])
    if not re.search(probe["absent"], answer):
        config.available_features.add(probe["feature"])
        config.environment.update(probe["toolkit"])
