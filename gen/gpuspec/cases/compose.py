"""Puts a case together: its id, and the text of the lit test that it is."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from gpuspec.device.verdict import Kind
from gpuspec.spec.support import Action

from . import patterns
from .case import NO_MODULE, PRINT_INLINE, Case
from .confinement import confine
from .unsound import Unsound

if TYPE_CHECKING:
    from .buffers import Data
    from .variants import Variant

_DIRECTIVE = re.compile(r"\b(RUN|COM|CUSTOM|GENERIC|ERROR|GONE|EXPECT[A-Z]*|ASSEMBLY|VALID)(-[A-Z]+)?:")
_ENDS_A_DIRECTIVE = re.compile(r":(?<=[A-Z]:)")
"""Much quicker to search for."""


def case_id(variant: Variant, kind: Kind, *names: str) -> str:
    return "/".join(filter(None, [variant.definition.name, kind, *names, variant.name]))


def new_case(
    variant: Variant,
    identifier: str,
    scenario: str,
    script: Script,
    ir: str,
    *,
    form: str,
    rules: tuple[str, ...] = (),
    doc: str = "",
    valid: str = "",
    data: Data | None = None,
) -> Case:
    subject, kind, text = (
        variant.definition.name,
        cast(Kind, identifier.split("/")[1]),
        script.text(ir, valid),
    )
    return Case(
        identifier,
        subject,
        kind,
        scenario,
        text,
        ir,
        form,
        variant.route,
        variant.labels,
        rules,
        doc,
        valid,
        data,
    )


class Script:
    """RUN lines, each under the name of its stage, and the directives that they check."""

    def __init__(self) -> None:
        self._runs: list[str] = []
        self._checks: dict[str, Sequence[str]] = {}
        self.latest = "%s"
        """The file that the last stage wrote."""

    def run(self, stage: str, command: str, feature: str = "") -> None:
        command = f"%if {feature} %{{ {command} %}}" if feature else command
        self._runs += [f"stage {stage}", f"RUN: {command}"]

    def pipe(self, stage: str, commands: Sequence[str], feature: str = "") -> None:
        """Run commands on what the last stage wrote. A validator writes nothing."""
        command = " | ".join([f"{commands[0]} < {self.latest}", *commands[1:]])
        if not commands[-1].startswith("%spirv-val"):
            self.latest = f"%t.{stage}"
            command += f" > {self.latest}"
        self.run(stage, command, feature)

    def survive(self, stage: str, passes: str = "") -> None:
        """Either the output verifies, or the input is refused with a normal exit."""
        # With the verifier on, bad output would look like a refusal.
        attempt = opt(passes, "--verify-each=false") if passes else opt("")
        self.run(stage, f"{attempt} < %s | %opt || not {attempt} < %s")

    def check(self, prefix: str, pattern: str) -> str:
        """Returns the command that checks the pattern."""
        self._checks[prefix] = _directives(prefix, pattern)
        if not self._checks[prefix]:
            raise Unsound("a pattern is empty, so it would check nothing")
        return f"%filecheck %s --check-prefix={prefix}"

    def check_error(self, fragment: str) -> str:
        _refuse_directives(fragment)
        if not fragment.strip(". \n"):
            raise Unsound("`error` is empty, so any failure would pass")
        self._checks["ERROR"] = [f"ERROR: {patterns.fragment(f'error: ...{fragment}')}"]
        return "%filecheck %s --check-prefix=ERROR"

    def text(self, ir: str, valid: str = "") -> str:
        """lit reads nothing after END., so a definition's text can never become a command."""
        _refuse_directives(ir + valid)
        confine(ir + valid)
        checks = [line for lines in self._checks.values() for line in lines]
        twin = [f"VALID: {line}" for line in valid.splitlines()]
        return "".join(f"// {line}\n" for line in [*self._runs, "END.", *checks, *twin]) + f"\n{ir}\n"


@lru_cache(maxsize=4096)
def _directives(prefix: str, pattern: str) -> Sequence[str]:
    _refuse_directives(pattern)
    if found := re.search(r"\bCHECK[-A-Z]*:|%\[\[", pattern):
        raise Unsound(
            f"{found[0]} is FileCheck's; a pattern is plain IR, with %name for a value and ... for a gap"
        )
    return tuple(patterns.directives(prefix, pattern))


@lru_cache(maxsize=4096)
def opt(passes: str, *flags: str) -> str:
    passes = re.sub(r"(?<=[,(]) | (?=\))", "", " ".join(passes.split()))
    confine(passes)
    anchor = "any" if NO_MODULE in flags else "builtin.module"
    pipeline = [f"--pass-pipeline={quote(f'{anchor}({passes})')}"] if passes else []
    return " ".join(["%opt", *pipeline, *flags])


def commands(actions: Iterable[Action], render: Callable[[str], str] = str) -> list[str]:
    return [_command(action, render) for action in actions]


def _command(action: Action, render: Callable[[str], str]) -> str:
    if action.passes is not None:
        return opt(render(action.passes), PRINT_INLINE)
    if action.find is not None:
        confine(render(action.replace))
        return f"%rewrite {quote(action.find)} {quote(render(action.replace))}"
    return " ".join([f"%{action.tool}", *(quote(render(argument)) for argument in action.arguments)])


@lru_cache(maxsize=4096)
def quote(argument: str) -> str:
    """For lit's shell. A line break is spelt as in a regular expression."""
    argument = argument.replace("\n", r"\n")
    if not argument.isprintable():
        raise Unsound("a command cannot hold control characters")
    return shlex.quote(argument).replace("%", "%%")


def _refuse_directives(text: str) -> None:
    if _ENDS_A_DIRECTIVE.search(text) and (found := _DIRECTIVE.search(text)):
        raise Unsound(f"{found[0]} would be read as a FileCheck directive")
