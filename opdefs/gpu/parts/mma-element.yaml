# Access to one of the elements that a lane holds of %matrix.
traits: [Pure, TypesMatchWith]
before: |
  {% if route %}
  {{ zero }}
  %i = {{ "gpu.thread_id x" if at == "varying" else "arith.constant %d : index" % at }}
  %j = arith.constant 0 : index
  %matrix = {{ load[role] }}
  {% endif %}
parameters:
  role: [C, A]
  indices: {one: ["%i"], two: ["%i", "%j"], none: []}
let:
  at: 1
  share: "{{ m * n // subgroup_size }}"

rules:
  element-type:
    text: The scalar has the matrix's element type.
    error: value type matches element type of mma_matrix
    rejects: {element: f16}
  own-share:
    text: The index must be below the number of elements that the lane holds.
    undefined: true

lowering:
  varying:
    doc: An index that is not a constant.
    routes: vulkan
    let: {at: varying}
