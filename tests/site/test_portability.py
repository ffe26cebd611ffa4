import pytest

from gpuspec.lookup.library import Library
from gpuspec.lookup.occurrences import occurrences
from gpuspec.lookup.portability import Judge
from gpuspec.paths import OPDEFS

SUBJECTS = ["gpu.shuffle", "gpu.subgroup_reduce", "gpu.printf", "gpu.subgroup_mma_store_matrix"]
MATRIX = '!gpu.mma_matrix<16x16xf16, "COp">'
KERNEL = """gpu.module @m {
  gpu.func @k(%%x: f32, %%h: f16, %%n: i32, %%m: memref<16x16xf16>, %%tile: MATRIX) kernel %s {
    %%c0 = arith.constant 0 : index
    %%c32 = arith.constant 32 : i32
    %s
    gpu.return
  }
}""".replace("MATRIX", MATRIX)
WHOLE = "gpu.shuffle xor %x, %n, %c32 : f32"


@pytest.fixture(scope="module")
def library():
    return Library(OPDEFS, SUBJECTS)


def verdict(library, op, route, attributes="", subgroup_size=32):
    ((found,),) = occurrences([KERNEL % (attributes, op)], SUBJECTS)
    return Judge(library, [route], subgroup_size).verdicts(found)[0]


@pytest.mark.parametrize(
    ("op", "route", "compiles"),
    [
        (WHOLE, "nvvm", True),
        (WHOLE, "vulkan", True),
        ("gpu.shuffle xor %x, %n, %n : f32", "vulkan", False),
        ("gpu.shuffle up %h, %n, %c32 : f16", "nvvm", False),
        ("gpu.subgroup_reduce add %x : (f32) -> f32", "llvm-spv", False),
        ('gpu.printf "{{ x }} {% %f", %x : f32', "nvvm", True),
    ],
)
def test_an_op_is_judged_with_its_own_types_and_constants(library, op, route, compiles):
    found = verdict(library, op, route)
    assert found.tried and found.op.lines == [5]
    assert (not found.failure) == compiles
    assert compiles or found.entries


def test_the_subgroup_size_comes_from_the_option_or_the_function(library):
    assert verdict(library, WHOLE, "vulkan", subgroup_size=8).failure
    assert verdict(library, WHOLE, "llvm-spv").failure
    assert not verdict(
        library, WHOLE, "llvm-spv", "attributes {intel_reqd_sub_group_size = 32 : i32}"
    ).failure


def test_a_wrong_result_is_told_only_for_the_variants_that_have_it(library):
    reduce = "gpu.subgroup_reduce %s %%x : (f32) -> f32"
    assert verdict(library, reduce % "minimumf", "vulkan").entries
    assert not verdict(library, reduce % "add", "vulkan").entries


def test_an_op_is_not_blamed_for_the_function_around_it(library):
    operands = "%tile, %m[%c0, %c0] {leadDimension = 16 : index}"
    store = f"gpu.subgroup_mma_store_matrix {operands} : {MATRIX}, memref<16x16xf16>"
    assert not verdict(library, store, "vulkan").failure


def test_an_op_is_not_blamed_for_a_handle_that_was_left_behind():
    name = "gpu.destroy_sp_mat"
    library = Library(OPDEFS, [name])
    ((op,),) = occurrences([library.cases(name)[0].ir], [name])
    assert not Judge(library, ["host"], 32).verdicts(op)[0].failure


def test_the_command_and_its_bad_input(project):
    good = project.write("k é.mlir", KERNEL % ("", "%a = gpu.thread_id x\n%b = gpu.thread_id x"))
    done = project.gpuspec("support", good)
    assert (done.returncode, done.said) == (
        0,
        "With the embedded MLIR bindings 22.1.8:\nNVVM: 2 of 2 ops compile\n",
    )
    done = project.gpuspec("support", project.write("bad.mlir", KERNEL % ("", "gpu.thread_id w")))
    assert done.returncode == 2 and "bad.mlir:5: error" in done.said
    assert project.gpuspec("support", project.root / "absent.mlir").returncode == 2
    assert project.gpuspec("support", good, "--route", "absent").returncode == 2
    assert project.gpuspec("support", "-", input="module {}").returncode == 3
