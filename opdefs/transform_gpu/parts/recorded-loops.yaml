# Runs a `layout`: its `loops`, outermost first, each a unit with a bound for each mapping id, and perhaps a mask.
# It may give `grid`, `block`, `warp_size`, `sync: false`, and `launch: generated` or `launch: inferred`.
execution:
  iterations:
    doc: Each thread counts the iterations that it runs, and records their induction variables.
    where: release >= 21 or not ("lane" in layout.loops or "mask" in layout.loops | string)
    context: transformed-main
    passes: transform-interpreter
    let:
      grid_dims: "{{ layout.get('grid', [1, 1, 1]) }}"
      block_dims: "{{ layout.get('block', [1, 1, 1]) }}"
      to_blocks: "{{ 'block' in layout.loops }}"
      to_threads: "{{ layout.loops | list != ['block'] }}"
      launched: "{{ 'launch' not in layout }}"
      matched: "{{ 'gpu.launch' if launched else 'func.func' }}"
      # The sizes that a transform must set start out as 1.
      grid: "{{ [1, 1, 1] if to_blocks else grid_dims }}"
      block: "{{ [1, 1, 1] if to_threads else block_dims }}"
      extents: "{{ block_dims + grid_dims }}"
      slots: "{{ extents[0] * extents[1] * extents[2] * extents[3] * extents[4] * extents[5] }}"
      recorded: >-
        {% for unit, ids in layout.loops.items() %}{% for id in ids if id != "mask" %}{{ unit }}_{{ id }} {% endfor %}{% endfor %}
      table: "memref<{{ slots }}x{{ recorded.split() | length }}xi32>"
      script: |
        {% if to_blocks %}
        %launch = transform.gpu.map_forall_to_blocks %target {{ "generate_gpu_launch" if not launched }} {{ grid_dims | between("grid_dims = [", "]") if layout.get("launch") != "inferred" }} : (!transform.any_op) -> !transform.any_op
        {% endif %}
        {% if to_threads %}
        transform.gpu.map_nested_forall_to_threads {{ "%launch" if to_blocks else "%target" }} block_dims = [{{ block_dims }}] {{ layout.get("sync") | between("sync_after_distribute = ") }} {{ layout.get("warp_size") | between("warp_size = ") }} : (!transform.any_op) -> !transform.any_op
        {% endif %}
    buffers:
      runs: {type: "memref<{{ slots }}xi32>", fill: 0}
      seen: {type: "{{ table }}", fill: -1}
    form: |
      {% for unit, ids in layout.loops.items() %}
      {% set axes = ids | reject("eq", "mask") | list %}
      {{ "  " * loop.index0 }}scf.forall (%{{ unit }}_{{ axes | join(", %" ~ unit ~ "_") }}) in ({% for id in axes %}{{ ids[id] }}{{ ", " if not loop.last }}{% endfor %}) {
      {% endfor %}
      {% filter indent(2 * layout.loops | length, first=true) %}
      {% for level in ("thread", "block") %}
      {% for axis in "xyz" %}
      %{{ level[0] }}id_{{ axis }} = gpu.{{ level }}_id {{ axis }}
      {% endfor %}
      {% endfor %}
      {% if release >= 20 %}
      %slot = affine.linearize_index [%bid_z, %bid_y, %bid_x, %tid_z, %tid_y, %tid_x] by ({{ extents[::-1] }}) : index
      {% else %}
      %slot = affine.apply affine_map<(d0, d1, d2, d3, d4, d5) -> ({% for size in extents[:5] %}d{{ loop.index0 }} + {{ size }} * ({% endfor %}d5))))))>(%tid_x, %tid_y, %tid_z, %bid_x, %bid_y, %bid_z)
      {% endif %}
      %one = arith.constant 1 : i32
      %before = memref.load %runs[%slot] : memref<{{ slots }}xi32>
      %after = arith.addi %before, %one : i32
      memref.store %after, %runs[%slot] : memref<{{ slots }}xi32>
      {% for variable in recorded.split() %}
      %column{{ loop.index0 }} = arith.constant {{ loop.index0 }} : index
      %word{{ loop.index0 }} = arith.index_cast %{{ variable }} : index to i32
      memref.store %word{{ loop.index0 }}, %seen[%slot, %column{{ loop.index0 }}] : {{ table }}
      {% endfor %}
      {% endfilter %}
      {% for unit, ids in layout.loops.items() | reverse %}
      {{ "  " * loop.revindex0 }}} {mapping = [{% for id in ids %}#gpu.{{ "mask<" ~ ids[id] if id == "mask" else unit ~ "<" ~ id }}>{{ ", " if not loop.last }}{% endfor %}]}
      {% endfor %}
    reference: mapped.record
