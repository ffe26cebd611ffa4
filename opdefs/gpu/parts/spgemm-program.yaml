# The whole product of two sparse matrices. Each has rows, columns and a count of entries.
execution:
  product:
    needs: sparse
    context: main
    let:
      layout: csr
      size: [7, 5, 13]
      right: [5, 6, 9]
      element: f32
      room: "{{ size[0] * right[1] }}"
      a_arrays: "memref<{{ size[0] + 1 }}xi32>, memref<{{ size[2] }}xi32>, memref<{{ size[2] }}x{{ element }}>"
      step: "gpu.spgemm_work_estimation_or_compute async"
    buffers:
      a_positions: {type: "memref<{{ size[0] + 1 }}xi32>", fill: sparse.outer_indices}
      a_columns: {type: "memref<{{ size[2] }}xi32>", fill: sparse.inner_indices}
      a_values: {type: "memref<{{ size[2] }}x{{ element }}>", fill: sparse.small_integers}
      b_positions: {type: "memref<{{ right[0] + 1 }}xi32>", fill: sparse.right_positions}
      b_columns: {type: "memref<{{ right[2] }}xi32>", fill: sparse.right_columns}
      b_values: {type: "memref<{{ right[2] }}x{{ element }}>", fill: sparse.small_integers}
      positions: {type: "memref<{{ size[0] + 1 }}xi32>"}
      columns: {type: "memref<{{ room }}xi32>"}
      values: {type: "memref<{{ room }}x{{ element }}>"}
      sizes: {type: memref<3xi64>, on_host: true}
    form: |
      {% for number in ([0, 1, 2] + size + right) | unique %}
      %c{{ number }} = arith.constant {{ number }} : index
      {% endfor %}
      %t0 = gpu.wait async
      %A, %t1 = gpu.create_csr async [%t0] %c{{ size | join(", %c") }}, %a_positions, %a_columns, %a_values : {{ a_arrays }}
      %B, %t2 = gpu.create_csr async [%t1] %c{{ right | join(", %c") }}, %b_positions, %b_columns, %b_values
          : memref<{{ right[0] + 1 }}xi32>, memref<{{ right[2] }}xi32>, memref<{{ right[2] }}x{{ element }}>
      // C has no entries yet, so any arrays of the right types can stand in for its columns and values.
      %C, %t3 = gpu.create_csr async [%t2] %c{{ size[0] }}, %c{{ right[1] }}, %c0, %positions, %a_columns, %a_values : {{ a_arrays }}
      %state, %t4 = gpu.spgemm_create_descr async [%t3]
      %none, %t5 = gpu.alloc async [%t4] (%c0) : memref<?xi8>
      %plan_bytes, %t6 = {{ step }} [%t5] {WORK_ESTIMATION} %A, %B, %C, %state, %c0, %none : {{ element }} into memref<?xi8>
      %plan, %t7 = gpu.alloc async [%t6] (%plan_bytes) : memref<?xi8>
      %planned, %t8 = {{ step }} [%t7] {WORK_ESTIMATION} %A, %B, %C, %state, %plan_bytes, %plan : {{ element }} into memref<?xi8>
      %work_bytes, %t9 = {{ step }} [%t8] {COMPUTE} %A, %B, %C, %state, %c0, %none : {{ element }} into memref<?xi8>
      %work, %t10 = gpu.alloc async [%t9] (%work_bytes) : memref<?xi8>
      %worked, %t11 = {{ step }} [%t10] {COMPUTE} %A, %B, %C, %state, %work_bytes, %work : {{ element }} into memref<?xi8>
      %size:3, %t12 = gpu.spmat_get_size async [%t11] %C
      %t13 = gpu.set_csr_pointers async [%t12] %C, %positions, %columns, %values
          : memref<{{ size[0] + 1 }}xi32>, memref<{{ room }}xi32>, memref<{{ room }}x{{ element }}>
      %t14 = gpu.spgemm_copy async [%t13] %A, %B, %C, %state : {{ element }}
      %t15 = gpu.spgemm_destroy_descr async [%t14] %state
      %t16 = gpu.destroy_sp_mat async [%t15] %A
      %t17 = gpu.destroy_sp_mat async [%t16] %B
      %t18 = gpu.destroy_sp_mat async [%t17] %C
      %t19 = gpu.dealloc async [%t18] %none : memref<?xi8>
      %t20 = gpu.dealloc async [%t19] %plan : memref<?xi8>
      %t21 = gpu.dealloc async [%t20] %work : memref<?xi8>
      gpu.wait [%t21]
      {% for which in range(3) %}
      %word{{ which }} = arith.index_cast %size#{{ which }} : index to i64
      memref.store %word{{ which }}, %sizes[%c{{ which }}] : memref<3xi64>
      {% endfor %}
    reference: sparse.spgemm
