"""The source of the functions that judge a subject's execution cases."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from gpuspec.spec.load import Spec
from gpuspec.spec.references import Reference

_MOST_FUNCTIONS = 8


def reference_source(spec: Spec, subject: str) -> str:
    """Each function is followed by those of the reference folder that it calls."""
    found: dict[Callable[..., Any], None] = {}

    def add(function: Any) -> None:
        if function not in found and len(found) < _MOST_FUNCTIONS:
            found[function] = None
            called = re.findall(r"(?<![\w.])(\w+)\(", inspect.getsource(function))
            for name, other in function.__globals__.items():
                if inspect.isfunction(other) and _package(other) == _package(function) and name in called:
                    add(other)

    for scenario in spec.definitions[subject].execution.values():
        module, name = scenario.reference.split(".")
        add(Reference(spec.references[module], name).function)
    return "\n\n".join(map(inspect.getsource, found))


def _package(function: Callable[..., Any]) -> str:
    return function.__module__.rpartition(".")[0]
