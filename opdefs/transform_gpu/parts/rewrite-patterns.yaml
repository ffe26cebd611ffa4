# A set for transform.apply_patterns.
extends: pattern-set
traits: [PatternDescriptorOpInterface]
let:
  opening: transform.apply_patterns to %target {
  closing: "} : !transform.any_op"

rules:
  not-a-conversion:
    text: It stands in `transform.apply_patterns`, and not in `transform.apply_conversion_patterns`.
    error: expected pattern children ops to implement ConversionPatternDescriptorOpInterface
    edits:
      conversion: {replace: transform.apply_patterns to, with: transform.apply_conversion_patterns to}
