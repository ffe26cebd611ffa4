# The input of a pass that rewrites gpu.launch: one launch, with `code` as its body, in a host function.
kind: pass
group: Passes
context: host
passes: "{{ name }}"
values: {n: index, x: f32, y: f32, data: "memref<?xf32>"}
form: |
  {{ head }} {{ over }} {{ extras }} {
    {{ code | indent(2) }}
    gpu.terminator
  }
let:
  head: gpu.launch
  sizes: ["%n", "%n", "%n", "%n", "%n", "%n"]
  over: >-
    blocks(%bx, %by, %bz) in (%gx = {{ sizes[0] }}, %gy = {{ sizes[1] }}, %gz = {{ sizes[2] }})
    threads(%tx, %ty, %tz) in (%sx = {{ sizes[3] }}, %sy = {{ sizes[4] }}, %sz = {{ sizes[5] }})
  inner: blocks(%a0, %a1, %a2) in (%b0 = %n, %b1 = %n, %b2 = %n) threads(%c0, %c1, %c2) in (%d0 = %n, %d1 = %n, %d2 = %n)
  extras: ""
  code: gpu.barrier
