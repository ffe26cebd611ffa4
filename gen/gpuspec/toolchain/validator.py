"""Khronos's SPIR-V validator, called as a library to save a process for each case."""

import ctypes
from functools import cache
from pathlib import Path

from . import install
from .compiler import Reply

PACKAGES = ["spirv-tools"]


class _Diagnostic(ctypes.Structure):
    _fields_ = (("position", ctypes.c_size_t * 3), ("error", ctypes.c_char_p))


def folder() -> Path:
    return install.prefix(PACKAGES)


def validate(code: bytes, *arguments: str) -> Reply:
    """As `spirv-val --target-env ENVIRONMENT -`."""
    if len(arguments) != 3 or arguments[::2] != ("--target-env", "-"):
        raise ValueError("spirv-val takes: --target-env ENVIRONMENT -")
    library, diagnostic = _library(), ctypes.POINTER(_Diagnostic)()
    words = ctypes.c_size_t(len(code) // 4)
    if library.spvValidateBinary(_context(arguments[1]), code, words, ctypes.byref(diagnostic)) == 0:
        return Reply(True)
    message = diagnostic.contents.error.decode(errors="replace") if diagnostic else "invalid SPIR-V"
    library.spvDiagnosticDestroy(diagnostic)
    return Reply(False, errors=f"error: {message}")


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(folder() / "lib" / "libSPIRV-Tools-shared.so"))
    library.spvContextCreate.restype = ctypes.c_void_p
    return library


@cache
def _context(environment: str) -> ctypes.c_void_p:
    parsed = ctypes.c_int()
    if not _library().spvParseTargetEnv(environment.encode(), ctypes.byref(parsed)) & 0xFF:
        raise ValueError(f"spirv-val has no environment {environment}")
    return ctypes.c_void_p(_library().spvContextCreate(parsed))
