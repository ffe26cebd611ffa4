format: 1
sources:
  - {file: Toy.td, names: [toy.spin, toy.way, toy.new, "!toy.*", "toy-*"], folder: toy, enums: "::toy"}
