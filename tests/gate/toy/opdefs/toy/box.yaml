name: "!toy.box"
kind: type
extends: toy
options:
  size: {type: integer, doc: How large.}
