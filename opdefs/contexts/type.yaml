format: 1
doc: A type, as the argument of a declaration.
template: "func.func private @example({{ body }})"
