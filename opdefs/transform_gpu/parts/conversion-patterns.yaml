# A set for transform.apply_conversion_patterns. Ops that it has no pattern for are left as they are.
extends: pattern-set
traits: [ConversionPatternDescriptorOpInterface]
let:
  dialect: nvvm
  converter: transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
  opening: transform.apply_conversion_patterns to %target {
  closing: |
    } {{ converter | between("with type_converter {\n  ", "\n}") }} {legal_dialects = ["llvm", "{{ dialect }}"], partial_conversion} : !transform.any_op

rules:
  llvm-converter:
    text: The enclosing op's type converter is one that converts to the LLVM dialect.
    error: expected LLVMTypeConverter
    rejects: {converter: {tensors: transform.type_conversion.tensor.cast_shape_dynamic_dims}}
  has-converter:
    text: The enclosing op has a type converter, since this op brings none.
    error: pattern descriptor does not specify type converter
    rejects: {converter: ""}
  not-a-rewrite:
    text: It stands in `transform.apply_conversion_patterns`, and not in `transform.apply_patterns`.
    error: expected children ops to implement PatternDescriptorOpInterface
    edits:
      rewrite:
        replace: transform.yield
        with: "transform.apply_patterns to %target { {{ applied }} } : !transform.any_op\ntransform.yield"
