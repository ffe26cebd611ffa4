# `gpuspec docs` completes this file and writes it beside the generated pages. A section of the nav also takes the
# pages in the folder of its name that it does not list, and each group of Reference takes its definitions.
site_name: gpuspec
site_description: The executable specification of MLIR's gpu dialect and its transform ops
use_directory_urls: false

nav:
  - Home: index.md
  - Reference:
      - reference/index.md
      - Kernels and launches: []
      - Ids and sizes: []
      - Synchronization and memory: []
      - Subgroup and workgroup collectives: []
      - Matrix operations: []
      - Host memory and async: []
      - Sparse operations: []
      - Binaries and targets: []
      - Mapping loops: []
      - Pattern sets: []
      - Passes: []
      - Conversions: []
      - Pipelines: []
  - Guides:
      - guides/execution-model.md
      - guides/kernels.md
      - guides/async.md
      - guides/compilation.md
      - guides/pipelines.md
      - guides/mapping.md
      - guides/python.md
      - guides/older-names.md
  - Support:
      - support/index.md
      - support/defects.md
      - support/unsupported.md
      - support/runs.md
  - Manual:
      - manual/running.md
      - manual/backends.md
      - manual/definitions.md
      - manual/gate.md
      - manual/coverage.md
      - manual/speed.md
      - manual/formats.md
      - manual/extending.md
not_in_nav: /tests/
extra:
  routes: [nvvm, rocdl, vulkan, opencl, llvm-spv, host] # the order of tabs and columns

theme:
  name: material
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - content.tabs.link
    - navigation.indexes
    - navigation.prune
    - navigation.tabs
    - navigation.top
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to light}
extra_css: [assets/site.css]

plugins:
  - search:
      separator: '[\s\-,:;!=\[\]()<>{}"''`/#%@]+'

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - toc: {permalink: true, toc_depth: 3}
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}

validation:
  nav: {omitted_files: warn}
  links: {not_found: warn, anchors: warn, absolute_links: warn, unrecognized_links: warn}
