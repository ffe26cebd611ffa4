# Conversions of a whole GPU module to the LLVM dialect and a vendor's intrinsics.
kind: pass
group: Conversions
options:
  index-bitwidth: {type: unsigned, default: "0", doc: "The width of `index`. With 0, the module's data layout decides, and the default is 64."}
  use-bare-ptr-memref-call-conv: {type: bool, default: "false", doc: "Functions take each memref as one pointer, not as the fields of its descriptor."}
  allowed-dialects: {type: list of string, doc: "The other dialects to lower along with `gpu`. Empty means all that can be."}

passes: 'gpu.module({{ name }}{{ options | between("{", "}") }})'
let: {options: "", data: memref<8xi32>, layout: "", casts: "{{ 'unrealized_conversion_cast' if release >= 20 }}"}
context: file
form: |
  gpu.module @kernels {{ layout | between("attributes {dlti.dl_spec = #dlti.dl_spec<", ">}") }} {
    gpu.func @square(%value: i32, %data: {{ data }}) kernel {
      %thread = gpu.thread_id x
      %square = arith.muli %value, %value : i32
      memref.store %square, %data[%thread] : {{ data }}
      gpu.return
    }
  }

rules:
  bare-pointers-are-static:
    text: A memref that is passed as a bare pointer has a static shape, offset and strides.
    error: "{{ not_static }}"
    let: {options: use-bare-ptr-memref-call-conv=true}
    rejects:
      data: {size: "memref<?xi32>", offset: "memref<8xi32, strided<[1], offset: ?>>", stride: "memref<8xi32, strided<[?]>>"}
  dialects-can-be-lowered:
    text: Each allowed dialect that is loaded has a conversion to LLVM.
    since: 21
    error: "dialect does not implement ConvertToLLVMPatternInterface: builtin"
    rejects: {options: {builtin: allowed-dialects=builtin}}

lowering:
  kernel:
    doc: The module stays, and everything in it is lowered. A memref becomes five arguments.
    gone: [gpu.func, arith., memref., "{{ casts }}"]
    expect: |
      gpu.module @kernels
      llvm.func @square(%value: i32, %base: !llvm.ptr, %data: !llvm.ptr, %offset: i64, %size: i64, %stride: i64) ...{{ dialect }}.kernel
      llvm.insertvalue %data, %_[1]
      %id = {{ thread_id }}
      %thread = llvm.sext %id : i32 to i64
      %square = llvm.mul %value, %value : i32
      %address = llvm.getelementptr ... %_[%thread]
      llvm.store %square, %address
      llvm.return
  index-width:
    doc: The option wins over the data layout.
    vary:
      width:
        option: {given: index-bitwidth=32, layout: "", type: i32}
        layout: {given: "", layout: "index = 32 : i32", type: i32}
        both: {given: index-bitwidth=64, layout: "index = 32 : i32", type: i64}
        sixteen: {given: index-bitwidth=16, layout: "", type: i16}
    let: {options: "{{ width.given }}", layout: "{{ width.layout }}"}
    gone: "{{ casts }}"
    expect: |
      llvm.func @square(%_: i32, %_: !llvm.ptr, %_: !llvm.ptr, %_: {{ width.type }}, %_: {{ width.type }}, %_: {{ width.type }})
      llvm.getelementptr ... : (!llvm.ptr, {{ width.type }})
  bare-pointers:
    let: {options: use-bare-ptr-memref-call-conv=true}
    expect: |
      llvm.func @square(%value: i32, %data: !llvm.ptr)
      llvm.insertvalue %data, %_[1]
      llvm.mlir.constant(8 : index)
  bare-pointers-with-layout:
    doc: The type's offset and stride still apply.
    let:
      options: use-bare-ptr-memref-call-conv=true
      data: "memref<8xi32, strided<[3], offset: 5>>"
    expect: |
      llvm.func @square(%value: i32, %data: !llvm.ptr)
      %id = {{ thread_id }}
      %thread = llvm.sext %id
      %offset = llvm.mlir.constant(5 : index)
      %start = llvm.getelementptr %_[%offset]
      %stride = llvm.mlir.constant(3 : index)
      %scaled = llvm.mul %thread, %stride
      llvm.getelementptr ... %start[%scaled]
  allowed-dialects:
    doc: Ops of other dialects are left alone.
    since: 21
    vary:
      allowed: {arith: arith, memref: memref, both: "arith,memref"}
    let: {options: "allowed-dialects={{ allowed }}"}
    expect: |
      {{ thread_id }}
      {{ "llvm.mul" if "arith" in allowed else "arith.muli" }}
      {{ "llvm.store" if "memref" in allowed else "memref.store" }}
  host-untouched:
    before: |
      func.func @host(%value: i32) -> i32 {
        %double = arith.addi %value, %value : i32
        return %double : i32
      }
    expect: |
      func.func @host
      arith.addi
      llvm.func @square
  calls-and-branches:
    doc: Plain functions and branches in the module are lowered too.
    form: |
      gpu.module @kernels {
        func.func private @choose(%which: i1, %a: index, %b: index) -> index {
          cf.cond_br %which, ^done(%a : index), ^other
        ^other:
          cf.br ^done(%b : index)
        ^done(%chosen: index):
          return %chosen : index
        }
        gpu.func @caller(%which: i1, %a: index, %b: index) kernel {
          %chosen = func.call @choose(%which, %b, %a) : (i1, index, index) -> index
          gpu.return
        }
      }
    gone: [func.func, cf., unrealized_conversion_cast]
    expect:
      - |
        llvm.func @choose(%which: i1, %a: i64, %b: i64) -> i64
        llvm.cond_br %which, ^bb2(%a : i64), ^bb1
        llvm.br ^bb2(%b : i64)
      - |
        llvm.func @caller(%which: i1, %a: i64, %b: i64)
        llvm.call @choose(%which, %b, %a)
  math:
    doc: Functions that have no instruction become calls into the vendor's device library.
    vary: {type: [f32, f64]}
    form: |
      gpu.module @kernels {
        gpu.func @erf_of(%x: {{ type }}) -> {{ type }} {
          %result = math.erf %x : {{ type }}
          gpu.return %result : {{ type }}
        }
      }
    expect: |
      llvm.func @erf_of(%x: {{ type }})
      %result = llvm.call @{{ erf[type] }}(%x)
      llvm.return %result
