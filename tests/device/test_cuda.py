"""Host code as MLIR lowers it, against our runtime. These need `cc`, for a stand-in driver with no GPU."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest

from gpuspec.device.job import Buffer, poisoned
from gpuspec.device.verdict import Outcome

X = np.arange(12, dtype="f4").reshape(3, 4)
IN = Buffer("x", X, X, on_host=True)
OUT = Buffer("y", poisoned(X.shape, X.dtype), X)
START = "%t0 = gpu.wait async\n"
ALLOC = START + "%d, %t1 = gpu.alloc async [%t0] () : $x\n"
COPY = START + "%t1 = gpu.memcpy async [%t0] %y, %x : $y, $x\n"
UNRANKED = "%u = memref.cast %x : $x to memref<*xf32>\n"


def launch(threads):
    return f"""gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %c1, %f = %c1)
      threads(%g, %h, %i) in (%j = %c{threads}, %k = %c1, %l = %c1) {{ gpu.terminator }}"""


RIGHT = {
    "through an allocation": ALLOC
    + """%t2 = gpu.memcpy async [%t1] %d, %x : $x, $x
      %t3 = gpu.memcpy async [%t2] %y, %d : $y, $x
      %t4 = gpu.dealloc async [%t3] %d : $x
      gpu.wait [%t4]""",
    "awaited through a join": COPY + "%o = gpu.wait async\n%j = gpu.wait async [%t1, %o]\ngpu.wait [%j]",
    "registered again": COPY
    + "gpu.wait [%t1]\n"
    + UNRANKED
    + "".join(f"gpu.host_{op} %u : memref<*xf32>\n" for op in ("register", "unregister", "register")),
    "with a kernel": COPY + "gpu.wait [%t1]\n" + launch(32),
}
WRONG = {
    "leaked: the program never released its allocation": ALLOC + "gpu.wait [%t1]",
    "after @main: the host never waited for a memcpy": COPY,
    "mgpuMemcpy: the stream is dead": COPY + "gpu.wait [%t1]\n%t2 = gpu.memcpy async [%t1] %y, %x : $y, $x",
    "mgpuMemFree: the allocation is dead": START + "%t1 = gpu.dealloc async [%t0] %y : $y",
    "mgpuMemHostUnregisterMemRef: the registration is dead": UNRANKED
    + "gpu.host_unregister %u : memref<*xf32>",
    "mgpuLaunchKernel: cuLaunchKernelEx gave CUDA_ERROR_INVALID_VALUE": launch(2048),
    "mgpuLaunchKernel: the sizes": launch(2**32 + 1),
    "mgpuSetDefaultDevice: cuDeviceGet gave CUDA_ERROR_INVALID_DEVICE": """%n = arith.constant 3 : i32
      gpu.set_default_device %n""",
    "mgpuMemFree: guard zone touched around an allocation of 48 bytes": """
      %s = gpu.alloc host_shared () : $x
      %v = arith.constant 1.0 : f32
      memref.store %v, %s[%c3, %c0] : $x
      %t0 = gpu.wait async
      %t1 = gpu.dealloc async [%t0] %s : $x""",
}


@pytest.fixture
def run(stub_cuda, runner):
    return lambda *jobs: list(runner(stub_cuda).run(jobs))


@pytest.mark.parametrize("name", RIGHT)
def test_right_programs_pass(name, host, run):
    assert run(host(RIGHT[name], IN, OUT)) == [Outcome("pass")]


@pytest.mark.parametrize("message", WRONG)
def test_misuse_fails_and_names_the_call(message, host, run):
    bad, after = run(host(WRONG[message], IN, OUT), host(RIGHT["through an allocation"], IN, OUT))
    assert (bad.status, bad.stage, after) == ("fail", "run", Outcome("pass"))
    assert bad.detail.startswith(message)


@pytest.mark.parametrize("dtype", ["f2", "f4"])
def test_memset_with_the_sign_bit(dtype, host, run):
    element, y = f"f{8 * int(dtype[1])}", np.full(5, -2.5, dtype)
    body = f"""{START}%v = arith.constant -2.5 : {element}
      %t1 = gpu.memset async [%t0] %y, %v : $y, {element}
      gpu.wait [%t1]"""
    assert run(host(body, Buffer("y", poisoned(y.shape, y.dtype), y))) == [Outcome("pass")]


def test_an_allocation_starts_poisoned(host, run):
    body = RIGHT["through an allocation"].replace("%d, %x : $x, $x", "%y, %x : $y, $x")
    [outcome] = run(host(body, IN, OUT))
    assert "12 of 12" in outcome.detail
    assert "never written" in outcome.detail


def test_host_code_may_allocate_and_copy(host, run):
    view = "memref<4x3xf32, strided<[1, 4]>>"
    body = f"""%t = memref.reinterpret_cast %x to offset: [0], sizes: [4, 3], strides: [1, 4] : $x to {view}
      %m = memref.alloc() : $y
      memref.copy %t, %m : {view} to $y
      memref.copy %m, %y : $y to $y
      memref.dealloc %m : $y"""
    assert run(host(body, IN, Buffer("y", poisoned((4, 3), X.dtype), X.T, on_host=True))) == [Outcome("pass")]


def test_a_crash_or_an_unknown_call_costs_one_case(host, run):
    crash, unknown, after = run(
        host("func.call @abort() : () -> ()", top="func.func private @abort()"),
        host("func.call @mgpuNovel() : () -> ()", top="func.func private @mgpuNovel()"),
        host(RIGHT["with a kernel"], IN, OUT),
    )
    assert (crash.status, crash.detail) == ("crash", "killed by SIGABRT")
    assert (unknown.status, unknown.stage, after) == ("fail", "run", Outcome("pass"))
    assert "mgpuNovel" in unknown.detail


def test_another_runtime_serves_the_calls(host, stub_cuda, runner, tmp_path):
    library = tmp_path / "libtheirs.so"
    source = '#include <stdio.h>\nvoid mgpuSetDefaultDevice(int n) { printf("theirs %d\\n", n); }'
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source.encode(), check=True)
    device = runner(replace(stub_cuda, runtime=str(library)))
    job = host("%n = arith.constant 3 : i32\ngpu.set_default_device %n", printed=("theirs 3",))
    assert list(device.run([job])) == [Outcome("pass")]
    assert "libtheirs.so" in device.describe()["driver"]


def test_features_follow_the_compute_capability(stub_cuda, runner):
    features = runner(stub_cuda).describe()["features"]
    assert "bf16" in features
    assert "cluster" not in features
