"""Calls into NVIDIA's C libraries. Each takes only integers and pointers, and returns a status."""

import ctypes
from collections.abc import Callable
from functools import cached_property

from ...driver import RunFailed


class Library:
    def __init__(self, path: str, status_name: Callable[[ctypes.CDLL, int], str]) -> None:
        self._library = ctypes.CDLL(path)
        self._status_name = status_name

    def __call__(self, function: str, *arguments: object) -> None:
        # On x86-64 every integer and pointer argument fills a 64-bit slot, so no prototype is needed.
        slots = [ctypes.c_int64(value) if isinstance(value, int) else value for value in arguments]
        if status := getattr(self._library, function)(*slots):
            raise RunFailed(f"{function} gave {self._status_name(self._library, status)}")

    def get(self, function: str, *arguments: object) -> int:
        """Call a function that returns its result through its first argument."""
        result = ctypes.c_int64()
        self(function, ctypes.byref(result), *arguments)
        return result.value


def cuda_driver() -> Library:
    def status_name(library: ctypes.CDLL, status: int) -> str:
        name = ctypes.c_char_p(b"error %d" % status)
        library.cuGetErrorName(status, ctypes.byref(name))
        return (name.value or b"error %d" % status).decode()

    return Library("libcuda.so.1", status_name)


def _sparse_library(name: str) -> Library | None:
    """cusparse or cusparseLt, from a wheel or a toolkit."""
    from cuda import pathfinder

    def status_name(library: ctypes.CDLL, status: int) -> str:
        function = getattr(library, f"{name}GetErrorName")
        function.restype = ctypes.c_char_p
        return str(function(status).decode())

    try:
        return Library(pathfinder.load_nvidia_dynamic_lib(name).abs_path, status_name)
    except pathfinder.DynamicLibNotFoundError:
        return None


class SparseContext:
    """cuSPARSE or cuSPARSELt, with the one handle that all cases share. Making it is slow, so it waits."""

    def __init__(self, name: str, create: Callable[[Library], int]) -> None:
        self._name, self._create = name, create
        self._library = _sparse_library(name)

    @property
    def present(self) -> bool:
        return self._library is not None

    @property
    def call(self) -> Library:
        if self._library is None:
            raise RunFailed(f"{self._name} is not installed")
        return self._library

    @cached_property
    def handle(self) -> int:
        return self._create(self.call)
