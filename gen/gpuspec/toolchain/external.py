"""Any program that behaves like mlir-opt. Where it can split its input, many cases share one process."""

import re
import secrets
import shutil
from collections.abc import Sequence
from itertools import accumulate

from gpuspec.device.isolation import Death
from gpuspec.errors import CouldNotRun

from .compiler import Answer, Compiler, Identity, Reply
from .process import spawn

_BYTECODE = b"ML\xefR"
_LINE = re.compile(r"(?:within split at <stdin>:(\d+) offset |<stdin>):(\d+)")
"""Before release 22, a line is counted from the start of its chunk."""
_NAME_OR_SPACE = re.compile(rb"%\w+|\s")
_SECONDS_PER_INPUT = 0.25
_VALID = b"func.func private @probe()"
_WORTH_NESTING = 3


class External(Compiler):
    def __init__(self, program: str, timeout: float) -> None:
        if not (found := shutil.which(program)):
            raise CouldNotRun(f"{program}: no such program, or it cannot be executed")
        self._program, self._timeout = found, timeout
        self._token = secrets.token_hex(6)
        self._splits: bool | None = None

    def identify(self) -> Identity:
        told = spawn(self._program, ("--version",), b"", self._timeout).output.decode(errors="replace")
        version = re.search(r"LLVM version (\S+)", told)
        name = self._program.rpartition("/")[2]
        self._require_mlir(name)
        return Identity(name, version[1] if version else "unknown", "with assertions" in told)

    def run(self, flags: tuple[str, ...], inputs: Sequence[bytes]) -> list[Answer]:
        # The bytecode reader takes the whole file, whatever the split markers say.
        if len(inputs) < 2 or any(source.startswith(_BYTECODE) for source in inputs) or not self._can_split():
            return [self._alone(flags, source) for source in inputs]
        return self._together(flags, inputs)

    def through_bytecode(self, flags: tuple[str, ...], inputs: Sequence[bytes]) -> list[Answer]:
        """Bytecode cannot be split, so the inputs travel together, as modules nested in one.

        One may affect another there, so any that comes out unlike its own text travels again alone.
        """
        if len(inputs) < _WORTH_NESTING:
            return super().through_bytecode(flags, inputs)
        name = f"case_{self._token}"
        nested = (b"module @%b_%d {\n%b\n}\n" % (name.encode(), *each) for each in enumerate(inputs))
        (answer,) = super().through_bytecode(flags, [b"".join(nested)])
        if isinstance(answer, Reply) and answer.ok:
            outputs = re.split(rf"(?m)^.*{name}_\d+.*\n".encode(), answer.output)[1:]
            if len(outputs) == len(inputs):
                return [
                    Reply(True, output) if _holds(output, text) else self.through_bytecode(flags, [source])[0]
                    for source, output, text in zip(inputs, outputs, self.run(flags, inputs), strict=True)
                ]
        half = len(inputs) // 2
        return self.through_bytecode(flags, inputs[:half]) + self.through_bytecode(flags, inputs[half:])

    def close(self) -> None:
        """No process outlives a call."""

    def _require_mlir(self, name: str) -> None:
        """A program that cannot tell IR from nonsense would give verdicts that mean nothing."""
        good = self._alone((), _VALID)
        if isinstance(good, Death):
            raise CouldNotRun(f"{name} cannot read a one-line module: {good.detail}")
        if not good.ok:
            raise CouldNotRun(f"{name} is not an MLIR compiler: it refuses a one-line module\n{good.errors}")
        if b"probe" not in good.output:
            raise CouldNotRun(f"{name} is not an MLIR compiler: it does not print the module that it read")
        bad = self._alone((), b"}")
        if isinstance(bad, Reply) and bad.ok:
            raise CouldNotRun(f"{name} is not an MLIR compiler: it exits 0 on text that is not IR")

    def _can_split(self) -> bool:
        if self._splits is None:
            answers = self._split_run((), [b"module {}", b"}"])
            self._splits = isinstance(answers, list) and [answer.ok for answer in answers] == [True, False]
        return self._splits

    def _alone(self, flags: tuple[str, ...], source: bytes) -> Answer:
        ending = spawn(self._program, flags, source, self._timeout)
        return ending.death or Reply(ending.ok, ending.output, ending.errors)

    def _together(self, flags: tuple[str, ...], inputs: Sequence[bytes]) -> list[Answer]:
        answers: list[Answer] = []
        while len(inputs) > 1:
            done = self._split_run(flags, inputs)
            if isinstance(done, list):
                return [*answers, *done]
            answers += [*self._together(flags, inputs[:done]), self._alone(flags, inputs[done])]
            inputs = inputs[done + 1 :]
        return answers + [self._alone(flags, source) for source in inputs]

    def _split_run(self, flags: tuple[str, ...], inputs: Sequence[bytes]) -> list[Reply] | int:
        """The replies, or else the index of the input at which the process stopped.

        A chunk that cannot parse follows each input. Its diagnostic shows where that input's errors end.
        """
        marker, sentinel = f"// split {self._token}", f"end_{self._token}"
        gap = f"\n{marker}\n{sentinel}\n{marker}\n".encode()
        split = (
            f"--split-input-file={marker}",
            f"--output-split-marker={marker}",
            "--mlir-disable-threading",
        )
        seconds = self._timeout + _SECONDS_PER_INPUT * len(inputs)
        ending = spawn(self._program, (*flags, *split), gap.join(inputs), seconds)
        errors = re.split(rf"(?m)^.*error: .*{sentinel}.*\n(?:{sentinel}\n *\^\n)?", ending.errors)
        outputs = ending.output.split(f"{marker}\n".encode())[::2]
        if ending.death or not len(outputs) == len(errors) == len(inputs):
            return min(len(errors), len(inputs)) - 1
        before = accumulate(((source + gap).count(b"\n") for source in inputs), initial=0)
        errors = list(map(_renumbered, errors, before))
        return [Reply(bool(output), output, said) for output, said in zip(outputs, errors, strict=True)]


def _renumbered(errors: str, lines_before: int) -> str:
    """With the lines of one input, and not those of its batch."""
    return _LINE.sub(lambda at: f"<stdin>:{int(at[1] or 1) + int(at[2]) - 1 - lines_before}", errors)


def _holds(nested: bytes, alone: Answer) -> bool:
    """Whether the inside of a module printed alone is there too, whatever its values are named."""
    if not (isinstance(alone, Reply) and alone.ok):
        return False
    inside = b"".join(alone.output.strip().splitlines()[1:-1])
    return _NAME_OR_SPACE.sub(b"", inside) in _NAME_OR_SPACE.sub(b"", nested)
