import pytest

from gpuspec.device.verdict import Outcome
from gpuspec.toolchain.host_object import host_object


def printing(name, letter):
    return f"""llvm.func internal @{name}() {{
      %letter = llvm.mlir.constant({ord(letter)} : i32) : i32
      %ignored = llvm.call @putchar(%letter) : (i32) -> i32
      llvm.return
    }}"""


def test_constructors_and_destructors_run_by_priority(host, stub_cuda, runner):
    top = "llvm.func @putchar(i32) -> i32\n" + "".join(printing(letter, letter) for letter in "abcde")
    for table, functions in (("ctors", "@b, @a"), ("dtors", "@d, @e")):
        top += f"""llvm.mlir.global_{table} {table} = [{functions}], priorities = [200 : i32, 30 : i32],
          data = [#llvm.zero, #llvm.zero]\n"""
    job = host("llvm.call @c() : () -> ()", top=top, printed=("abcde",))
    assert list(runner(stub_cuda).run([job])) == [Outcome("pass")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nonsense", "nonsense"),
        ("func.func @f() { return }", "func.func"),
        ('gpu.binary @b <#gpu.select_object<3>> [#gpu.object<#nvvm.target, "">]', "couldn't be found"),
    ],
)
def test_what_does_not_translate_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        host_object(text)
