"""Compiles lowered host code, with the kernels that it embeds, to an x86-64 object file."""

import ctypes
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from mlir import _mlir_libs, ir

from gpuspec.device.job import CONSTRUCT, DESTRUCT

_TRIPLE = "x86_64-unknown-linux-gnu"


def host_object(lowered_mlir: str) -> bytes:
    """Raises ValueError, with the diagnostics, if the text is not a module that translates to LLVM IR."""
    text = to_llvm_ir(lowered_mlir)
    text += _calling_all("ctors", CONSTRUCT, text) + _calling_all("dtors", DESTRUCT, text)
    try:
        with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
            module.triple = _TRIPLE
            module.verify()
            return bytes(_machine().emit_object(module))
    except RuntimeError as error:
        raise ValueError(str(error)) from error


def _calling_all(table: str, name: str, text: str) -> str:
    """A function that calls what a table lists. The entries are local symbols, out of a loader's reach."""
    listed = re.search(rf"^@llvm\.global_{table} = .*", text, re.MULTILINE)
    entries = re.findall(r'\{ i32 (\d+), ptr (@"[^"]*"|@[^,]+),', listed[0] if listed else "")
    entries.sort(key=lambda entry: int(entry[0]), reverse=table == "dtors")
    calls = "".join(f"  call void {function}()\n" for _, function in entries)
    return f"\ndefine void @{name}() {{\n{calls}  ret void\n}}\n"


def to_llvm_ir(lowered_mlir: str) -> str:
    diagnostics: list[str] = []

    def note(diagnostic: Any) -> bool:
        diagnostics.append(f"{diagnostic.location}: {diagnostic.message}")
        return True

    try:
        module = ir.Module.parse(lowered_mlir, _context())
    except ir.MLIRError as error:
        raise ValueError(str(error)) from error
    with _context().attach_diagnostic_handler(note):
        text = _translator()(module.operation)
    if text is None or diagnostics:
        raise ValueError("\n".join(diagnostics) or "the module does not translate to LLVM IR")
    return text


@cache
def _context() -> Any:
    context = ir.Context()
    context.enable_multithreading(False)
    return context


@cache
def _translator() -> Callable[[Any], str | None]:
    """The bindings do not wrap translation, so this goes through the C library under them.

    `mlirTranslateModuleToLLVMIRToString` would be shorter, but it does not survive a failure.
    """
    library = ctypes.PyDLL(str(Path(_mlir_libs.__file__).with_name("libMLIRPythonCAPI.so")))

    def call(name: str, *pointers: int) -> int:
        function = getattr(library, name)
        function.restype = ctypes.c_void_p
        return int(function(*map(ctypes.c_void_p, pointers)) or 0)

    unwrap = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )

    def translate(operation: Any) -> str | None:
        context = call("LLVMContextCreate")
        try:
            pointer = unwrap(operation._CAPIPtr, b"mlir.ir.Operation._CAPIPtr")
            if not (module := call("mlirTranslateModuleToLLVMIR", pointer, context)):
                return None
            message = call("LLVMPrintModuleToString", module)
            text = ctypes.string_at(message).decode()
            call("LLVMDisposeMessage", message)
            return text
        finally:
            call("LLVMContextDispose", context)  # which owns the module

    return translate


@cache
def _machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    # Version 3 has F16C, so host code converts halves without a support library.
    return llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="x86-64-v3", opt=0, reloc="pic", codemodel="small"
    )
