# One program that runs SpMV, SpMM or SDDMM. It has a sparse matrix %S and dense tensors %X and %Y.
execution:
  product:
    needs: sparse
    context: main
    let:
      product: spmv
      # The sparse matrix: its rows, columns and stored entries, all counted in blocks.
      size: [7, 5, 13]
      block: 1
      index: i32
      element: f32
      accumulator: "{{ element }}"
      # The third dimension of a product of matrices.
      depth: 3
      mode_a: NON_TRANSPOSE
      mode_b: NON_TRANSPOSE
      # How many elements of the buffer come before the matrix's values.
      skipped: 0
      x_fill: random

      height: "{{ size[0] * block }}"
      width: "{{ size[1] * block }}"
      stored: "{{ size[2] * block * block }}"
      step_a: "{{ 1 if mode_a == 'NON_TRANSPOSE' else -1 }}"
      step_b: "{{ 1 if mode_b == 'NON_TRANSPOSE' else -1 }}"
      applied: "{{ [height, width][::step_a] }}"
      x_sizes: "{{ {'spmv': [applied[1]], 'spmm': [applied[1], depth][::step_b], 'sddmm': [height, depth][::step_a]}[product] }}"
      y_sizes: "{{ {'spmv': [applied[0]], 'spmm': [applied[0], depth], 'sddmm': [depth, width][::step_b]}[product] }}"
      outer_length: "{{ {'coo': size[2], 'coo_aos': 2 * size[2], 'csc': size[1] + 1}.get(layout, size[0] + 1) }}"
      outer_type: "memref<{{ outer_length }}x{{ index }}>"
      inner_type: "memref<{{ size[2] }}x{{ index }}>"
      buffer_type: "memref<{{ skipped + stored }}x{{ element }}>"
      values_type: "memref<{{ stored }}x{{ element }}{{ ', strided<[1], offset: %d>' % skipped if skipped }}>"
      x_type: "memref<{{ x_sizes | join('x') }}x{{ element }}>"
      y_type: "memref<{{ y_sizes | join('x') }}x{{ accumulator }}>"
      factors: >-
        {% if product == "sddmm" %}%X{ {{ mode_a }} }, %Y{ {{ mode_b }} }, %S
        {%- else %}%S{ {{ mode_a }} }, %X{{ "{ %s }" % mode_b if product == "spmm" }}, %Y{% endif %}
      matrix: >-
        %S, %t1 = gpu.create_{{ layout }} async [%t0] %c{{ (size + ([block, block] if layout == "bsr" else [])) | join(", %c") }},
        %outer, {{ "%inner, " if layout != "coo_aos" }}%{{ "window" if skipped else "values" }} :
        {{ outer_type }}, {{ inner_type ~ ", " if layout != "coo_aos" }}{{ values_type }}
    buffers:
      outer: {type: "{{ outer_type }}", fill: sparse.outer_indices}
      inner: {type: "{{ inner_type }}", fill: sparse.inner_indices}
      values: {type: "{{ buffer_type }}", fill: random}
      x: {type: "{{ x_type }}", fill: "{{ x_fill }}"}
      y: {type: "{{ y_type }}", fill: random}
    form: |
      {% for number in (size + [block] + x_sizes + y_sizes) | unique %}
      %c{{ number }} = arith.constant {{ number }} : index
      {% endfor %}
      {% if skipped %}
      %window = memref.subview %values[{{ skipped }}] [{{ stored }}] [1] : {{ buffer_type }} to {{ values_type }}
      {% endif %}
      %t0 = gpu.wait async
      {{ matrix }}
      %X, %t2 = gpu.create_dn_tensor async [%t1] %x, %c{{ x_sizes | join(", %c") }} : {{ ["index"] * x_sizes | length }} into {{ x_type }}
      %Y, %t3 = gpu.create_dn_tensor async [%t2] %y, %c{{ y_sizes | join(", %c") }} : {{ ["index"] * y_sizes | length }} into {{ y_type }}
      %bytes, %t4 = gpu.{{ product }}_buffer_size async [%t3] {{ factors }} {{ ": index" if product == "spmm" }} into {{ accumulator }}
      %scratch, %t5 = gpu.alloc async [%t4] (%bytes) : memref<?xi8>
      %t6 = gpu.{{ product }} async [%t5] {{ factors }}, %scratch : memref<?xi8> into {{ accumulator }}
      %t7 = gpu.dealloc async [%t6] %scratch : memref<?xi8>
      %t8 = gpu.destroy_sp_mat async [%t7] %S
      %t9 = gpu.destroy_dn_tensor async [%t8] %X
      %t10 = gpu.destroy_dn_tensor async [%t9] %Y
      gpu.wait [%t10]
    reference: sparse.multiply
