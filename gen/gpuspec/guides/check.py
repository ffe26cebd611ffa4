"""Runs every example of a page, in a folder that holds the page's files."""

import re
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from gpuspec.paths import HOME, OPDEFS
from gpuspec.spec.mistakes import Mistake, Place
from gpuspec.toolchain.compiler import Reply

from .embedded import EmbeddedShell
from .excerpt import mismatch
from .page import Block, Example, read
from .renames import wrong_names
from .shell import Shell, Unavailable, spawn

GUIDES = HOME / "docs" / "guides"
_SHOWN = 600


@dataclass
class Report:
    checked: int = 0
    mistakes: list[Mistake] = field(default_factory=list)
    unfinished: list[Mistake] = field(default_factory=list)
    """Examples that ran as far as they can here, each with what it needs."""

    @contextmanager
    def checking(self, place: Place) -> Iterator[None]:
        try:
            yield
            self.checked += 1
        except Unavailable as lack:
            self.unfinished.append(Mistake(place, str(lack)))


def check(folder: Path = GUIDES) -> Report:
    """Every page, on the embedded compiler."""
    from gpuspec.spec.load import read_folder

    routes = read_folder(OPDEFS).routes.values()
    with closing(EmbeddedShell()) as shell:
        return check_with(shell, folder.glob("*.md"), [r.assembler.absent for r in routes if r.assembler])


def check_with(shell: Shell, pages: Iterable[Path], absent: Sequence[str] = ()) -> Report:
    """`absent` are patterns of the errors by which a build says that it lacks a code generator."""
    report = Report()
    for file in sorted(pages):
        page = read(file)
        report.mistakes += page.mistakes
        with tempfile.TemporaryDirectory() as folder:
            bench = _Bench(shell, Path(folder), absent)
            for example, following in zip(page.examples, [*page.examples[1:], None], strict=False):
                with report.checking(example.block.place):
                    report.mistakes += bench.mistakes(example, following)
            for rename in page.renames:
                with report.checking(rename.place):
                    causes = wrong_names(rename, shell, bench.folder, bench.valid)
                    report.mistakes += [Mistake(rename.place, cause) for cause in causes]
    return report


@dataclass
class _Bench:
    shell: Shell
    folder: Path
    absent: Sequence[str]
    valid: list[str] = field(default_factory=list)

    def mistakes(self, example: Example, following: Example | None) -> Iterator[Mistake]:
        block, shown = example.block, example.shown
        reply = self._run(example)
        if example.file and reply.ok:
            self.valid.append(block.text)
        elif example.file and following and following.fails and example.file in following.block.text:
            return  # The next command shows why it is refused.
        elif not reply.ok and any(re.search(pattern, reply.errors) for pattern in self.absent):
            raise Unavailable("needs a code generator that this build lacks")
        elif reply.ok and example.fails:
            yield Mistake(block.place, "this succeeds, and the page shows an error")
        elif not reply.ok and not example.fails:
            yield Mistake(block.place, f"this fails: {reply.errors.strip()[:_SHOWN]}")
        elif shown and (cause := self._difference(example, shown, reply)):
            yield Mistake(shown.place, cause)
        elif block.language == "python" and not shown:
            yield Mistake(block.place, "the page does not show what this script prints")

    def _run(self, example: Example) -> Reply:
        block = example.block
        if example.file:
            return self._parse(example.file, block.text)
        if block.language == "python":
            return spawn([sys.executable, "-c", block.text], self.folder, {})
        return self.shell.run(block.text, self.folder)

    def _parse(self, name: str, text: str) -> Reply:
        (self.folder / name).write_text(text)
        return self.shell.run(f"mlir-opt {name}", self.folder)

    def _difference(self, example: Example, shown: Block, reply: Reply) -> str | None:
        if example.fails:
            return mismatch(shown.text, "\n".join(re.findall(r".*error:.*", reply.errors)))
        printed = reply.output.decode(errors="replace")
        if (example.block.language, shown.language) != ("python", "mlir"):
            return mismatch(shown.text, printed)
        written, built = self._parse("written.mlir", shown.text), self._parse("built.mlir", printed)
        if not (written.ok and built.ok):
            return f"this IR, or the script's, is not valid: {(written.errors + built.errors)[:_SHOWN]}"
        if written.output == built.output:
            return None
        return f"the script builds other IR: {mismatch(written.output.decode(), built.output.decode())}"
