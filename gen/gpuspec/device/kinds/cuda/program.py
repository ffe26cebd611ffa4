"""Links an object file of host code into this process, and calls its `@main`."""

import ctypes
import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import llvmlite.binding as llvm
import numpy as np

from ...driver import RunFailed
from ...job import CONSTRUCT, DESTRUCT, Array

# The parameters of a function that host code calls. A plain int is a pointer or an index.
Int8 = Annotated[int, ctypes.c_int8]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]

_MAIN = "_mlir_ciface_main"


def callback(signature: Callable[..., object], function: Callable[..., object]) -> Any:
    """A C function with the parameters of the method `signature`."""
    _self, *parameters = inspect.signature(signature).parameters.values()
    types = [getattr(parameter.annotation, "__metadata__", [ctypes.c_int64])[0] for parameter in parameters]
    return ctypes.CFUNCTYPE(ctypes.c_int64, *types)(function)


@dataclass(frozen=True)
class MemRef:
    """A ranked memref descriptor. The offset and the strides count elements."""

    address: int
    offset: int
    sizes: Sequence[int]
    strides: Sequence[int]

    @classmethod
    def at(cls, descriptor: int, rank: int) -> "MemRef":
        _, address, offset, *rest = (ctypes.c_int64 * (3 + 2 * rank)).from_address(descriptor)
        return cls(address, offset, rest[:rank], rest[rank:])

    @classmethod
    def like(cls, array: Array, address: int) -> "MemRef":
        return cls(address, 0, array.shape, [stride // array.itemsize for stride in array.strides])

    def descriptor(self) -> Any:
        words = (self.address, self.address, self.offset, *self.sizes, *self.strides)
        return (ctypes.c_int64 * len(words))(*words)

    def bytes(self, element_size: int) -> Array:
        """A view of host memory, with one more axis for the bytes of an element."""
        start = self.address + self.offset * element_size
        first = np.ctypeslib.as_array((ctypes.c_uint8 * 1).from_address(start))
        strides = [stride * element_size for stride in self.strides]
        return np.lib.stride_tricks.as_strided(first, (*self.sizes, element_size), (*strides, 1))


def _memref_copy(element_size: int, source: Any, to: Any) -> None:
    """Each memref is unranked: a rank and the address of a descriptor."""
    MemRef.at(to[1], to[0]).bytes(element_size)[...] = MemRef.at(source[1], source[0]).bytes(element_size)


class Linker:
    """Programs may call the given functions, and whatever this process exports, such as the C library."""

    def __init__(self, functions: Mapping[str, Any]) -> None:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        copy = ctypes.CFUNCTYPE(None, ctypes.c_int64, *[ctypes.POINTER(ctypes.c_int64)] * 2)(_memref_copy)
        self._functions = {"memrefCopy": copy, **functions}  # kept, since a callback dies with its object
        self._jit = llvm.create_lljit_compiler(use_jit_link=True, suppress_errors=False)
        runtime = llvm.JITLibraryBuilder().add_current_process()
        for name, function in self._functions.items():
            runtime.import_symbol(name, ctypes.cast(function, ctypes.c_void_p).value)
        self._runtime = runtime.link(self._jit, "runtime")
        self._names = (f"case{number}" for number in itertools.count())

    def run(self, code: bytes, arguments: Sequence[MemRef]) -> None:
        builder = llvm.JITLibraryBuilder().add_object_img(code).add_jit_library("runtime")
        for name in (CONSTRUCT, _MAIN, DESTRUCT):
            builder.export_symbol(name)
        try:
            program = builder.link(self._jit, next(self._names))
        except RuntimeError as error:
            raise RunFailed("the host code does not link") from error
        descriptors = [argument.descriptor() for argument in arguments]
        for name, values in ((CONSTRUCT, []), (_MAIN, descriptors), (DESTRUCT, [])):
            ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * len(values))(program[name])(*values)
