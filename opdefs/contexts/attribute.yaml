format: 1
doc: An attribute, under a name that gives it no meaning.
template: "func.func private @example() attributes {example = {{ body }}}"
