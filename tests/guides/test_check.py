"""Each way in which a page can be wrong is caught, at its line, by both shells."""

from contextlib import closing

import pytest

from gpuspec.guides.check import check_with
from gpuspec.guides.embedded import EmbeddedShell
from gpuspec.guides.shell import Bash

COMMANDS = """\
```mlir
// id.mlir
func.func @id() -> index {
  %unused = gpu.block_id y
  %id = gpu.thread_id x
  return %id : index
}
```

```sh
mlir-opt id.mlir --cse -o short.mlir
mlir-opt short.mlir |
  mlir-opt --pass-pipeline='builtin.module(
    func.func(cse))'
```

```mlir
...
func.func @id() -> index {
  %thread_id_x = gpu.thread_id x
  ...
```
"""
REFUSAL = """\
```mlir
// bad.mlir
gpu.return
```

```sh
mlir-opt bad.mlir
```

```text
bad.mlir:2:1: error: 'gpu.return' op expects parent op 'gpu.func'
```
"""
BUILDER = """\
```python
from mlir import ir
from mlir.dialects import gpu

with ir.Context(), ir.Location.unknown():
    print(gpu.thread_id(gpu.Dimension.x).owner)
```

```mlir
%id = gpu.thread_id x
```
"""
NAMES = """\
| Kind | Old name | Today |
|---|---|---|
| pass | `gone-pass` | `cse` |
| op | `gpu.gone` | `gpu.barrier` |
| attribute | `#gpu.gone<x>` | `#gpu.thread<x>` |
| keyword | `at_most` | `upper_bound` |

```mlir
// bound.mlir
%id = gpu.thread_id x upper_bound 4
```
"""
RUNNER = """\
```mlir
// main.mlir
llvm.func @mgpuStreamCreate() -> !llvm.ptr
llvm.func @main() {
  %stream = llvm.call @mgpuStreamCreate() : () -> !llvm.ptr
  llvm.return
}
```

```sh
mlir-runner main.mlir --entry-point-result=void
```
"""
FAULTS = {
    "invalid file": (COMMANDS, "block_id y", "block_id w", 1, "this fails"),
    "file without a name": (COMMANDS, "// id.mlir\n", "", 1, "no check covers"),
    "unknown pass": (COMMANDS, "--cse", "--csee", 10, "this fails"),
    "missing file": (COMMANDS, "opt short", "opt other", 10, "this fails"),
    "unknown program": (COMMANDS, "mlir-opt short", "mlir-nothing short", 10, "this fails"),
    "wrong output": (COMMANDS, "x = gpu.thread_id x", "x = gpu.thread_id y", 17, "in place of"),
    "unmarked omission": (COMMANDS, "  ...\n", "", 17, "goes on"),
    "second output": (COMMANDS, "  ...\n", "...\n```\n```text\n", 23, "no check covers"),
    "no language": (COMMANDS, "```mlir\n...", "```\n...", 17, "no check covers"),
    "indented block": (NAMES, "\n```mlir", "\n    gpu.barrier\n\n```mlir", 8, "no check covers"),
    "block in a list": (NAMES, "\n```mlir", "\n- a\n  ```c\n  b\n  ```\n\n```mlir", 9, "no check covers"),
    "html block": (NAMES, "\n```mlir", "\n<pre>a</pre>\n\n```mlir", 8, "no check covers"),
    "other error": (REFUSAL, "expects parent", "wants parent", 10, "in place of"),
    "no error": (REFUSAL, "gpu.return\n", "gpu.barrier\n", 6, "this succeeds"),
    "error not shown": (REFUSAL, "error:", "note:", 1, "this fails"),
    "wrong builder": (BUILDER, "Dimension.x", "Dimension.y", 9, "builds other IR"),
    "broken builder": (BUILDER, "Dimension.x", "Dimension.w", 1, "this fails"),
    "invalid text form": (BUILDER, "thread_id x", "thread_id w", 9, "not valid"),
    "no text form": (BUILDER, "```mlir\n%id = gpu.thread_id x\n```", "", 1, "does not show"),
    "old pass lives": (NAMES, "gone-pass", "inline", 3, "still exists"),
    "new pass missing": (NAMES, "`cse`", "`csee`", 3, "there is no"),
    "old op lives": (NAMES, "`gpu.gone`", "`gpu.launch`", 4, "still exists"),
    "new op missing": (NAMES, "gpu.barrier", "spv.func", 4, "there is no"),
    "old attribute lives": (NAMES, "#gpu.gone", "#gpu.warp", 5, "still exists"),
    "new keyword unused": (NAMES, "`upper_bound`", "`bounded`", 6, "there is no"),
    "unknown kind": (NAMES, "| pass", "| flag", 3, "no check covers"),
    "not lowered": (RUNNER, "  llvm.return", "  gpu.barrier\n  llvm.return", 11, "this fails"),
}


@pytest.fixture(scope="module", params=["embedded", "bash"])
def shell(request):
    if request.param == "bash":
        tools = request.getfixturevalue("debian")
        yield Bash(tools, tools.parent / "lib")
    else:
        with closing(EmbeddedShell()) as embedded:
            yield embedded


@pytest.fixture
def report(shell, tmp_path):
    def of(text, absent=()):
        (tmp_path / "page.md").write_text(text)
        return check_with(shell, [tmp_path / "page.md"], absent)

    return of


def test_a_right_page(report):
    found = report("\n".join([COMMANDS, REFUSAL, BUILDER, NAMES]))
    assert (found.checked, found.mistakes, found.unfinished) == (10, [], [])


@pytest.mark.parametrize(("page", "old", "new", "line", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault(report, page, old, new, line, cause):
    assert page.count(old) == 1
    first = report(page.replace(old, new)).mistakes[0]
    assert (first.place.file.name, first.place.line) == ("page.md", line)
    assert cause in first.cause


def test_what_needs_a_gpu_is_not_counted_as_checked(report):
    found = report(RUNNER)
    assert (found.checked, found.mistakes, [left.place.line for left in found.unfinished]) == (1, [], [10])


def test_only_a_missing_code_generator_excuses_a_failure(report):
    assert report(COMMANDS.replace("--cse", "--csee"), absent=["was not built"]).mistakes


def test_names_of_programs(debian, tmp_path):
    (page := tmp_path / "page.md").write_text(
        NAMES.split("| pass")[0] + "| program | `mlir-opt` | `mlir-gone` |"
    )
    assert [mistake.cause for mistake in check_with(Bash(debian, debian), [page]).mistakes] == [
        "the program mlir-opt still exists",
        "there is no program mlir-gone",
    ]
