# A comment at the top.
name: toy.spin
kind: op
extends: toy
syntax: True
assembly_format: |
  $top ( `,` $turns^ )?
  attr-dict `:` type( $top ) $body
operands:
  # A comment above an operand.
  top: {is: Word, type: i32, doc: What spins.}
  turns: {is: Index, count: optional, type: index, doc: "How often, at most."}  # A comment beside one.
results:
  spun: {is: Word, type: i32, doc: What spun.}
  count: {is: Index, type: index, doc: How often it did.}
attributes:
  fast: {is: UnitAttr, optional: true, doc: Whether to hurry.}
  way: {is: Toy_WayAttr, default: "#toy<way up>", doc: Which way.}
  note: {is: UnitAttr, optional: true, discardable: true, doc: TableGen does not know it.}
regions:
  body: {is: AnyRegion, doc: What happens meanwhile.}
traits: ["AllTypesMatch<spun,top>", Pure]
