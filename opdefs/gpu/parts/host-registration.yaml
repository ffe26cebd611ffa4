# What gpu.host_register and gpu.host_unregister share.
format: 1
kind: op
group: Host memory and async
assembly_format: "$value attr-dict `:` type($value)"
operands:
  value: {is: AnyUnrankedMemRef, type: "{{ type }}"}

context: host
form: "{{ name }} %value : {{ type }}"
parameters:
  element: [f32, i8, f64, index, vector<4xf16>]
  space: {default: "", numbered: ", 1"}
let:
  type: "memref<*x{{ element }}{{ space }}>"

rules:
  blocking:
    text: The op has no `async` form.
    error: expected SSA operand
    edits:
      async: {replace: "{{ name }}", with: "%token = {{ name }} async"}

lowering:
  host:
    doc: The runtime gets the rank, the descriptor and the size of an element.
    vary: {element: all}
    expect: |
      @example(%given_rank: i64, %given_descriptor: !llvm.ptr)
      %half = llvm.insertvalue %given_rank, %_[0]
      %memref = llvm.insertvalue %given_descriptor, %half[1]
      %end = llvm.getelementptr %_[1] : (!llvm.ptr) -> !llvm.ptr, {{ "i64" if element == "index" else element }}$
      %bytes = llvm.ptrtoint %end
      %rank = llvm.extractvalue %memref[0]
      %descriptor = llvm.extractvalue %memref[1]
      llvm.call @{{ function }}(%rank, %descriptor, %bytes)

execution:
  kernel:
    needs: host
    context: main
    let:
      rows: 3
      columns: 11
      type: "memref<{{ rows }}x{{ columns }}x{{ element }}>"
      flipped: "memref<{{ columns }}x{{ rows }}x{{ element }}>"
      again: ""
    buffers:
      source: {type: "{{ type }}", fill: special, on_host: true}
      target: {type: "{{ flipped }}", on_host: true}
    form: |
      %one = arith.constant 1 : index
      %rows = arith.constant {{ rows }} : index
      %columns = arith.constant {{ columns }} : index
      %read = memref.cast %source : {{ type }} to memref<*x{{ element }}>
      %written = memref.cast %target : {{ flipped }} to memref<*x{{ element }}>
      gpu.host_register %read : memref<*x{{ element }}>
      gpu.host_register %written : memref<*x{{ element }}>
      {{ again }}
      gpu.launch blocks(%row, %by, %bz) in (%gx = %rows, %gy = %one, %gz = %one)
          threads(%column, %ty, %tz) in (%sx = %columns, %sy = %one, %sz = %one) {
        %value = memref.load %source[%row, %column] : {{ type }}
        memref.store %value, %target[%column, %row] : {{ flipped }}
        gpu.terminator
      }
    reference: host.transpose
