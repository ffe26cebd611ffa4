# An op on matrices. A `tile` is MxNxK:INPUT:SUM: an MxK matrix A times a KxN matrix B, both of INPUT, plus an
# MxN matrix C of SUM. It is also the name of the device feature.
kind: op
group: Matrix operations
context: kernel
routes: [nvvm, vulkan]
parameters:
  tile:
    - 16x16x16:f16:f32
    - 16x16x16:f16:f16
    - 16x16x16:si8:i32
    - 16x16x16:ui8:i32
    - 16x16x8:f32:f32
    - 8x8x4:f64:f64
    - 8x8x8:f16:f32
    - 32x8x16:f16:f32
values: {a: "{{ memory.A }}", b: "{{ memory.B }}", c: "{{ memory.C }}", d: "{{ memory.C }}"}
where: release >= 22 or input != "f64"
let:
  version: v1.6
  role: C
  mnk: "{{ tile.split(':')[0].split('x') | map('int') | list }}"
  m: "{{ mnk[0] }}"
  n: "{{ mnk[1] }}"
  k: "{{ mnk[2] }}"
  input: "{{ tile.split(':')[1] }}"
  sum: "{{ tile.split(':')[2] }}"
  extent: {A: ["{{ m }}", "{{ k }}"], B: ["{{ k }}", "{{ n }}"], C: ["{{ m }}", "{{ n }}"]}
  element: "{{ sum if role == 'C' else input }}"
  stored: "{{ element.lstrip('su') }}"
  matrix:
    A: '!gpu.mma_matrix<{{ m }}x{{ k }}x{{ input }}, "AOp">'
    B: '!gpu.mma_matrix<{{ k }}x{{ n }}x{{ input }}, "BOp">'
    C: '!gpu.mma_matrix<{{ m }}x{{ n }}x{{ sum }}, "COp">'
  memory:
    A: "memref<{{ m }}x{{ k }}x{{ input.lstrip('su') }}>"
    B: "memref<{{ k }}x{{ n }}x{{ input.lstrip('su') }}>"
    C: "memref<{{ m }}x{{ n }}x{{ sum }}>"
  zero: "%zero = arith.constant 0 : index"
  load:
    A: "gpu.subgroup_mma_load_matrix %a[%zero, %zero] {leadDimension = {{ k }} : index} : {{ memory.A }} -> {{ matrix.A }}"
    B: "gpu.subgroup_mma_load_matrix %b[%zero, %zero] {leadDimension = {{ n }} : index} : {{ memory.B }} -> {{ matrix.B }}"
    C: "gpu.subgroup_mma_load_matrix %c[%zero, %zero] {leadDimension = {{ n }} : index} : {{ memory.C }} -> {{ matrix.C }}"
  into_d: "%d[%zero, %zero] {leadDimension = {{ n }} : index} : {{ matrix.C }}, {{ memory.C }}"
  layouts: ""
  # Brings %res out to %d. Only an accumulator can be stored, so a factor goes through a product.
  finish: |
    {% if role == "C" %}
    gpu.subgroup_mma_store_matrix %res, {{ into_d }}
    {% else %}
    %other = {{ load.B if role == "A" else load.A }}
    %start = {{ load.C }}
    %product = gpu.subgroup_mma_compute {{ "%res, %other" if role == "A" else "%other, %res" }}, %start {{ layouts }} : {{ matrix.A }}, {{ matrix.B }} -> {{ matrix.C }}
    gpu.subgroup_mma_store_matrix %product, {{ into_d }}
    {% endif %}
  wmma: {f16: f16, f32: "{{ 'f32' if role == 'C' else 'tf32' }}", f64: f64, si8: s8, ui8: u8, i32: s32}
  # How many registers of each lane hold a matrix on NVVM. Four integer factors share one.
  registers:
    A: "{{ 8 if input == 'f16' else m * k // (128 if 'i' in input else 32) }}"
    B: "{{ 8 if input == 'f16' else k * n // (128 if 'i' in input else 32) }}"
    C: "{{ m * n // (64 if sum == 'f16' else 32) }}"
  cooperative: >-
    !spirv.coopmatrix<{{ extent[role] | join("x") }}x{{ element }}, Subgroup, Matrix{{ "Acc" if role == "C" else role }}>
  # The shapes that some device of each route has.
  tiles:
    nvvm: [16x16x16, 32x8x16, 8x32x16, 16x16x8, 8x8x4]
    vulkan: [8x8x8, 16x16x16, 16x8x16, 16x8x8, 16x16x32, 16x8x32]
  plausible: "{{ tile.split(':')[0] in tiles[route] }}"

rules:
  whole-subgroup:
    text: Every lane of the subgroup must execute the op together.
    undefined: true

lowering:
  elsewhere:
    routes: [rocdl, opencl, llvm-spv]
