name: toy-unspin
kind: pass
extends: toy
options:
  most: {type: integer, default: 4, doc: How many.}
lowering:
  basic: {expect: nothing}
