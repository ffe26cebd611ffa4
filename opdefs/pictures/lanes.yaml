format: 1
pictures:
  shuffle:
    on: [gpu.shuffle, gpu.shuffle_mode]
    draw: sources
    function: lanes.shuffle_source
    caption: >-
      In a subgroup of 8, each lane offers its own number (above) and receives another (below). A question mark
      is an unspecified result.
    panels:
      - {title: "xor, offset 1", with: {mode: xor, offset: 1, width: 8}}
      - {title: "up, offset 2", with: {mode: up, offset: 2, width: 8}}
      - {title: "down, offset 2", with: {mode: down, offset: 2, width: 8}}
      - {title: "idx, offset 5", with: {mode: idx, offset: 5, width: 8}}
      - {title: "xor, offset 4", with: {mode: xor, offset: 4, width: 8}}
      - {title: "down, offset 1, width 4", with: {mode: down, offset: 1, width: 4}}
  rotate:
    on: gpu.rotate
    draw: sources
    function: lanes.rotate_source
    caption: >-
      In a subgroup of 8, each lane offers its own number (above) and receives another (below). A question mark
      is an unspecified result.
    panels:
      - {title: "offset 1, width 8", with: {offset: 1, width: 8}}
      - {title: "offset 3, width 8", with: {offset: 3, width: 8}}
      - {title: "offset 1, width 4", with: {offset: 1, width: 4}}
  clusters:
    on: gpu.subgroup_reduce
    draw: groups
    function: lanes.cluster_of
    caption: >-
      In a subgroup of 16, lanes of one colour are reduced together, and all receive the result. Each shows the
      first lane of its cluster.
    panels:
      - {title: "cluster(size = 4)", extent: [16, 1], with: {size: 4, stride: 1}}
      - {title: "cluster(size = 4, stride = 2)", extent: [16, 1], with: {size: 4, stride: 2}}
      - {title: "cluster(size = 2, stride = 4)", extent: [16, 1], with: {size: 2, stride: 4}}
