import pytest

from gpuspec.lookup.library import Library
from gpuspec.paths import OPDEFS
from gpuspec.site.trace import trace


@pytest.mark.parametrize(("target", "finishes"), [("nvvm", True), ("xevm", False)])
def test_a_trace_has_the_passes_in_order_as_far_as_the_compiler_gets(target, finishes):
    pipeline = f"gpu-lower-to-{target}-pipeline"
    traced = trace(Library(OPDEFS, [pipeline]), pipeline)
    steps = [(step.name, step.nested_in) for step in traced.steps]
    conversion = next(index for index, (name, _) in enumerate(steps) if name.startswith("convert-gpu-to"))
    assert steps.index((f"{target}-attach-target", "")) < conversion < steps.index(("gpu-to-llvm", ""))
    assert steps[conversion][1] == "gpu.module" and traced.steps[conversion].added
    assert (("gpu-module-to-binary", "") in steps) == finishes == (not traced.stopped_by)
