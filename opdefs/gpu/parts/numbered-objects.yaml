# A binary of three hand-written PTX objects. Each has a kernel @work that stores a number of its own.
let:
  ptx: >-
    .version 8.0\0A.target sm_50\0A.address_size 64\0A
    .visible .entry work(.param .u64 results) {
    .reg .b64 at; ld.param.u64 at, [results]; st.u32 [at], NUMBER; ret; }\0A\00
  numbers: {sm_70: 70, sm_80: 80, sm_75: 75}
  spelling: "assembly ="
  numbered: >-
    {% for chip, number in numbers.items() %}#gpu.object<#nvvm.target<chip = "{{ chip }}">,
    {{ spelling }} "{{ ptx | replace("NUMBER", number | string) }}">{{ ", " if not loop.last }}{% endfor %}

execution:
  selected:
    doc: Each object's kernel stores a different number. Nothing but the program's constructor loads the binary.
    routes: nvvm
    needs: host
    context: main
    let:
      chooser: ""
      source: 70
      declarations: "gpu.binary @kernels {{ chooser | between('<', '>') }} [{{ numbered }}]"
    buffers:
      results: {type: memref<i32>}
    form: |
      %c1 = arith.constant 1 : index
      %address = memref.extract_aligned_pointer_as_index %results : memref<i32> -> index
      gpu.launch_func @kernels::@work blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%address : index)
    reference: kernels.broadcast
