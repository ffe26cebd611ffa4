import os
from contextlib import closing

import pytest

from gpuspec.device.isolation import Death
from gpuspec.toolchain.embedded import Embedded, _Driver
from gpuspec.toolchain.filters import embedded_object


@pytest.fixture
def compiler():
    with closing(Embedded(30)) as embedded:
        yield embedded


def test_any_code_comes_back_from_an_object_as_the_compiler_prints_it(compiler):
    code = bytes(range(256)) + rb'\\5C\22">\x41\n' + b"\\"
    escaped = "".join(f"\\{byte:02X}" for byte in code)
    (printed,) = compiler.run((), [f'gpu.binary @b [#gpu.object<#nvvm.target, "{escaped}">]'.encode()])
    assert embedded_object(printed.output) == code


def test_a_crash_is_blamed_only_on_an_input_that_crashes_alone(compiler, monkeypatch):
    driver, seen = _Driver, []
    compile_it = driver._compile

    def fragile(self, flags, source):
        seen.append(source)
        if b"always" in source or (b"after" in source and len(seen) > 1):
            os.abort()
        return compile_it(self, flags, source)

    monkeypatch.setattr(driver, "_compile", fragile)
    names = [b"first", b"after", b"always", b"next", b"after2", b"last"]
    answers = compiler.run((), [b"module @%b {}" % name for name in names])
    assert isinstance(answers.pop(2), Death)
    assert [answer.output.split()[1][1:] for answer in answers] == names[:2] + names[3:]
