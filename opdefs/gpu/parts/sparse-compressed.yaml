# A matrix with an array of positions, whose element type may differ from that of its indices.
lowering:
  two-widths:
    doc: Positions and indices each have their own type.
    routes: host
    vary: {position: [i16, i64]}
    expect: |
      %position = llvm.mlir.constant({{ index_code[position] }} : i32)
      %index = llvm.mlir.constant({{ index_code[index] }} : i32)
      llvm.call @{{ function }}(..., %position, %index, %_, %first)
