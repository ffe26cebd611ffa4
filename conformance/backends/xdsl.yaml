# pip install xdsl==0.75.0, in the environment whose python3 is first on PATH.
format: 1
title: xDSL, against the definitions of MLIR 22
compiler:
  opt: releases/xdsl-as-mlir-opt.py
  release: 22
defects:
  xdsl-unchecked-module:
    title: xDSL takes a `gpu.module` whose block has an argument
    right: It is refused.
    actual: It verifies.
    seen: {cases: gpu.module/invalid/one-plain-block/argument, stage: refuse, symptom: &accepted the compiler accepted it}
  xdsl-reduction-kinds:
    title: xDSL has the kinds of reduction that MLIR has since replaced
    right: A minimum or a maximum says how it compares, as `minsi` does.
    actual: Those kinds are refused, and plain `min` and `max` are accepted.
    seen:
      - {cases: gpu.all_reduce_op/round-trip/form/kind=(min|max)*, stage: custom, symptom: "Expected `add`, `and`, `max`, `min`"}
      - {cases: gpu.all_reduce_op/invalid/known-case/kind=min, stage: refuse, symptom: *accepted}
  xdsl-required-segments:
    title: xDSL asks for segment sizes on `gpu.dealloc` and `gpu.memcpy`
    right: They have one variadic operand, and so need none.
    actual: Their generic form is refused.
    seen: {cases: gpu.(dealloc|memcpy)/invalid, stage: valid, symptom: Expected operandSegmentSizes attribute}
unsupported:
  xdsl-not-registered:
    reason: xDSL lacks most of the ops, types and attributes.
    seen:
      - {cases: "*/round-trip", stage: custom, symptom: &unknown "error: (Operation \\S+|'\\S+') is not registered"}
      - {cases: "*/invalid", except: &passing gpu.alloc/invalid/operand-segments/(sum|negative), stage: valid, symptom: *unknown}
      - {cases: "*/lowering", stage: lower, symptom: *unknown}
  xdsl-no-custom-form:
    reason: xDSL reads its `gpu` ops only in the generic form, and most cases write the op or its kernel in the custom one.
    seen:
      - {cases: "*/round-trip", stage: custom, symptom: &generic-only "error: Operation \\S+ does not have a custom format"}
      - {cases: "*/invalid", except: *passing, stage: valid, symptom: *generic-only}
      - {cases: "*/lowering", stage: lower, symptom: *generic-only}
  xdsl-no-bytecode:
    reason: xDSL writes no bytecode. These round trips are right in both forms of text.
    seen:
      cases: (!gpu.async.token|gpu.all_reduce_op|gpu.dim|gpu.loop_dim_map)/round-trip
      stage: bytecode
      symptom: xDSL writes no MLIR bytecode
  xdsl-pipelines:
    reason: xDSL lacks these passes, and has no nested pipelines.
    seen:
      - cases: (!gpu.async.token|convert-affine-for-to-gpu|gpu-*)/lowering
        stage: lower
        symptom: &no-pipeline xDSL cannot build this pipeline
      - {cases: convert-affine-for-to-gpu/invalid, stage: valid, symptom: *no-pipeline}
  xdsl-diagnostics:
    reason: xDSL takes the valid program and refuses the invalid one, in other words than MLIR's.
    seen:
      cases:
        - gpu.(alloc|host_register|host_unregister|module|set_default_device|wait)/invalid
        - (!gpu.async.token|gpu.all_reduce_op|gpu.dim|gpu.loop_dim_map)/invalid
      except: *passing
      stage: refuse
      symptom: "Couldn't match \"error: .*\\nActual:\\nerror: "
  xdsl-loop-maps:
    reason: xDSL wants the fields of `#gpu.loop_dim_map` in order, and prints its maps with more parentheses.
    seen:
      - {cases: gpu.loop_dim_map/round-trip/any-order, stage: custom, symptom: "Expected 'processor'"}
      - {cases: gpu.loop_dim_map/round-trip/form/*, stage: custom, symptom: 'Actual:.*-> \(\(\(?d0 '}
  xdsl-other-dialects:
    reason: xDSL does not read some of the `scf` and `arith` ops around these cases.
    seen:
      cases: (convert-vector-to-gpu|gpu-eliminate-barriers)/lowering
      stage: lower
      symptom: "'\\(' expected|should be of base attribute integer_type"
