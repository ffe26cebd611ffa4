"""Round-trip and invalid cases as upstream packs them: a --split-input-file test for each op and kind.

The packed files do less than the cases do. They have no bytecode trip, because mlir-opt cannot split
bytecode, and they leave out cases that meet a defect, because one crash would take the whole file.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from gpuspec.cases.case import Case

_SPLIT = "\n// -----\n"
_OPT = "%opt --split-input-file"
_INLINE = "--mlir-print-local-scope"
_GENERIC = "--mlir-print-op-generic"
_TRIPS = f"""\
// RUN: {_OPT} %s | {_OPT} {_GENERIC} {_INLINE} | %filecheck %s --check-prefix=GENERIC
// RUN: {_OPT} {_GENERIC} %s | {_OPT} {_INLINE} | %filecheck %s --check-prefix=CUSTOM
"""


def packed_files(cases: Iterable[Case]) -> dict[str, bytes]:
    def key(case: Case) -> tuple[str, str, str]:
        passes = re.search(r"RUN: not %opt(.*) < %s", case.text)
        return case.subject.lstrip("!"), case.kind, passes[1] if passes else ""

    files = {}
    for number, ((subject, kind, passes), group) in enumerate(groupby(sorted(cases, key=key), key)):
        members = list(group)
        bodies = (re.sub(r"(?m)^// VALID: .*\n", "", case.text.partition("// END.\n")[2]) for case in members)
        runs = _TRIPS
        if kind == "invalid":
            runs = f"// RUN: not {_OPT}{passes} %s 2>&1 | %filecheck %s --check-prefix=ERROR\n"
            runs += f"// RUN: {_OPT} %s.valid\n"
            twins = dict.fromkeys(case.valid for case in members)
            files[f"{subject}-{number}.mlir.valid"] = _SPLIT.join(twins).encode()
        files[f"{subject}-{number}.mlir"] = f"{runs}// END.\n{_SPLIT.join(bodies)}".encode()
    return files
