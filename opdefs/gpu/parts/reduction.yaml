# What gpu.all_reduce and gpu.subgroup_reduce share.
format: 1
kind: op
group: Subgroup and workgroup collectives
traits: [SameOperandsAndResultType]

context: kernel
let:
  natural_type: "{{ 'f32' if kind.endswith('f') else 'i32' }}"
  floating: "{{ 'f' in type }}"
  # SPIR-V has no minimum or maximum that keeps NaN, so there the instruction is not the whole answer.
  stored: "{{ 'spirv.Store ... %result : ' ~ type if kind not in ['minimumf', 'maximumf'] }}"
  instruction: "{{ ('F' if floating else 'I') ~ kind | title if kind in ['add', 'mul'] else instructions[kind] }}"
  instructions:
    minui: UMin
    minsi: SMin
    minnumf: FMin
    minimumf: FMin
    maxui: UMax
    maxsi: SMax
    maxnumf: FMax
    maximumf: FMax
    and: BitwiseAnd
    or: BitwiseOr
    xor: BitwiseXor

rules:
  known-kind:
    text: The kind is a case of `gpu.all_reduce_op`.
    error: "{{ 'invalid op kind' if release < 24 else 'expected SSA operand' if name == 'gpu.all_reduce' else 'enum values' }}"
    rejects: {kind: [min, sum]}
  kind-fits-type:
    text: A kind whose name ends in `f` takes floats. `add` and `mul` take any number, and the rest take integers.
    error: "`{{ kind }}` reduction operation is not compatible with type"
    rejects:
      - {kind: [minui, minsi, maxui, maxsi, and, or, xor], type: f32}
      - {kind: [minnumf, maxnumf, minimumf, maximumf], type: i32}
    accepts: {kind: mul, type: f32}
  integers-exact:
    text: The reduction of integers is exact, and wraps around.
  any-order:
    text: >-
      Floats are added or multiplied in an unspecified order. With `e = (1 + eps)^(n - 1) - 1` for `n` values, a sum
      is within `e` times the sum of their magnitudes, and a product within `e` times its own. A zero sum has
      either sign. A minimum or a maximum is exact.
  special-floats:
    text: NaN, infinities and zeros behave as they do in the `arith` op of the same name.

lowering:
  becomes-uniform:
    doc: All threads reach the entry block of a launch, so a reduction there is marked `uniform`.
    context: host
    passes: canonicalize
    vary: {place: [entry, branch], uniform: [no]}
    values: {size: index, taken: i1, out: memref<i32>}
    before: |
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %size, %gy = %size, %gz = %size)
                 threads(%tx, %ty, %tz) in (%sx = %size, %sy = %size, %sz = %size) {
      {{ "scf.if %taken {" if place == "branch" }}
    keep: "memref.store %result, %out[] : memref<i32>"
    after: |
      {{ "}" if place == "branch" }}
      gpu.terminator
      }
    expect: &marking |
      %result = {{ name }} add %value {{ "uniform" if place == "entry" else "{" if name == "gpu.all_reduce" else ":" }}
      memref.store %result
  stays-non-uniform:
    doc: The same is not done in a `gpu.func`.
    passes: canonicalize
    vary: {uniform: [no]}
    let: {place: function}
    expect: *marking
