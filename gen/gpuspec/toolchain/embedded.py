"""mlir-opt's behaviour, from the MLIR bindings in a warm child process."""

import io
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gpuspec.device.isolation import Death, Worker
from gpuspec.errors import CouldNotRun

from .compiler import Answer, Compiler, Identity, Reply

_PIPELINE = "--pass-pipeline="
_SWITCHES = {
    "--emit-bytecode",
    "--mlir-print-debuginfo",
    "--mlir-print-local-scope",
    "--mlir-print-op-generic",
    "--no-implicit-module",
    "--verify-each=false",
}


class Embedded(Compiler):
    def __init__(self, timeout: float) -> None:
        self._worker: Worker[tuple[tuple[str, ...], bytes], Reply] = Worker(_driver, timeout)

    def identify(self) -> Identity:
        # Another build on PYTHONPATH must not pass for ours, so the version is the one beside the package.
        module = find_spec("mlir.ir")
        if not (module and module.origin):
            raise CouldNotRun("gpuspec's MLIR bindings are not installed")
        package = Path(module.origin).parent
        if not (installed := next(package.parent.glob("xtc_mlir_python_bindings-*.dist-info"), None)):
            raise CouldNotRun(f"{package} hides gpuspec's own MLIR bindings; take it off PYTHONPATH")
        release = ".".join(installed.name.split("-")[1].split(".")[:3])
        return Identity("embedded MLIR bindings", release, assertions=True)

    def run(self, flags: tuple[str, ...], inputs: Sequence[bytes]) -> list[Answer]:
        _driver()  # Made before the fork, so that a child that replaces a crashed one starts warm.
        requests, answers = [(flags, source) for source in inputs], []
        for request, answer in zip(requests, self._worker.map(requests), strict=True):
            # An earlier case may have damaged the context, so a crash counts only in a fresh child.
            if isinstance(answer, Death) and answer.status == "crash":
                (answer,) = self._worker.map([request])
                self._worker.close()  # The outer `map` sends the rest only to a new child.
            answers.append(answer)
        return answers

    def close(self) -> None:
        self._worker.close()


class _Driver:
    def __init__(self) -> None:
        from mlir import ir, passmanager

        self._ir, self._passes = ir, passmanager.PassManager
        self._context = ir.Context()
        self._context.enable_multithreading(False)
        self._context.emit_error_diagnostics = True
        self._context.attach_diagnostic_handler(self._note)
        self._diagnostics: list[str] = []
        self._managers: dict[str, Any] = {}

    def __call__(self, request: tuple[tuple[str, ...], bytes]) -> Reply:
        flags, source = request
        if unknown := [flag for flag in flags if flag not in _SWITCHES and not flag.startswith(_PIPELINE)]:
            raise NotImplementedError(f"the embedded compiler has no {unknown[0]}")
        self._diagnostics = []
        try:
            return Reply(True, self._compile(flags, source), "".join(self._diagnostics))
        except self._ir.MLIRError:
            return Reply(False, errors="".join(self._diagnostics))
        except ValueError as bad_pipeline:
            return Reply(False, errors=f"error: {bad_pipeline}\n")

    def _compile(self, flags: tuple[str, ...], source: bytes) -> bytes:
        if "--no-implicit-module" in flags:
            module = self._ir.Operation.parse(source.decode(), context=self._context).operation
        else:
            module = self._ir.Module.parse(source, self._context).operation
        for flag in flags:
            if flag.startswith(_PIPELINE):
                # A manager keeps its patterns between runs. One that has failed is not used again.
                manager = self._managers.pop(flag, None)
                manager = manager or self._passes.parse(flag.removeprefix(_PIPELINE), self._context)
                manager.enable_verifier("--verify-each=false" not in flags)
                manager.run(module)
                self._managers[flag] = manager
        if "--emit-bytecode" in flags:
            module.write_bytecode(bytecode := io.BytesIO())
            return bytecode.getvalue()
        text: bytes = module.get_asm(
            binary=True,
            enable_debug_info="--mlir-print-debuginfo" in flags,
            print_generic_op_form="--mlir-print-op-generic" in flags,
            use_local_scope="--mlir-print-local-scope" in flags,
            assume_verified="--verify-each=false" not in flags,
        )
        return text + b"\n"

    def _note(self, diagnostic: Any) -> bool:
        self._diagnostics += _lines(diagnostic)
        return True


def _lines(diagnostic: Any) -> Iterator[str]:
    at = diagnostic.location
    where = f"<stdin>:{at.start_line}:{at.start_col}" if at.is_a_file() else "<unknown>:0"
    yield f"{where}: {diagnostic.severity.name.lower()}: {diagnostic.message}\n"
    for note in diagnostic.notes:
        yield from _lines(note)


_driver = cache(_Driver)
