# A query about clusters, which only NVIDIA's sm_90 and later have.
let:
  layout: {cluster: [4, 2, 1], grid: [8, 6, 5]}
  block: [2, 1, 1]
  grid: "{{ layout.grid }}"
  cluster: "{{ layout.cluster }}"
  blocks: "{{ cluster or [1, 1, 1] }}"
  clusters: ["{{ grid[0] // blocks[0] }}", "{{ grid[1] // blocks[1] }}", "{{ grid[2] // blocks[2] }}"]

execution:
  launch:
    needs: cluster
    vary:
      - {dimension: all}
      - dimension: all
        layout: {deep: {cluster: [1, 2, 3], grid: [5, 4, 12]}}
        bound: {exact: "{{ size }}"}
      - layout: {unclustered: {cluster: [], grid: [3, 2, 1]}}
