# A query that a known launch size narrows.
let:
  known: >-
    known_block_size = array<i32: {{ block }}>, known_grid_size = array<i32: {{ grid }}>,
    known_cluster_size = array<i32: {{ cluster }}>
  probe: |
    {% if least %}
    gpu.printf "size", %value : index
    {% else %}
    %most = arith.constant {{ size - 1 }} : index
    %to = arith.cmpi ule, %value, %most : index
    %below = arith.cmpi ult, %value, %most : index
    gpu.printf "range", %to, %below : i1, i1
    {% endif %}
  narrowed: |
    {% if least %}
    %size = arith.constant {{ size }} : index
    gpu.printf "size", %size
    {% else %}
    %true = arith.constant true
    %below = arith.cmpi ult,
    gpu.printf "range", %true, %below
    {% endif %}

lowering:
  known-range:
    doc: The kernel's known sizes bound an id and fix a size.
    proves: range
    vary: {dimension: all}
    passes: int-range-optimizations
    let: &unequal {block: [5, 7, 9], grid: [6, 8, 12], cluster: [2, 4, 3], kernel_attributes: "{{ known }}"}
    keep: "{{ probe }}"
    expect: "{{ narrowed }}"
  launch-range:
    doc: So do the constant sizes of an enclosing launch.
    proves: range
    vary: {dimension: all}
    passes: int-range-optimizations
    context: host
    let: *unequal
    before: |
      {% for count in grid + block + cluster %}
      %c{{ count }} = arith.constant {{ count }} : index
      {% endfor %}
      gpu.launch clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c4, %kz = %c3)
                 blocks(%bx, %by, %bz) in (%gx = %c6, %gy = %c8, %gz = %c12)
                 threads(%tx, %ty, %tz) in (%sx = %c5, %sy = %c7, %sz = %c9) {
    keep: "{{ probe }}"
    after: |
      gpu.terminator
      }
    expect: "{{ narrowed }}"
  known-register:
    doc: Without a bound of its own, the read takes its range from the kernel's known sizes.
    routes: [nvvm, rocdl]
    where: route in intrinsic and ranged
    vary: [{dimension: all}, {bound: given}]
    let: *unequal
    expect: "{{ intrinsic[route] }} range <i32, {{ least }}, {{ (bound or size) + least }}> : i32"
