name: Nightly
on:
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:
permissions: {}

jobs:
  test:
    uses: ./.github/workflows/test.yml
    permissions: {contents: read}

  devices:
    uses: ./.github/workflows/devices.yml
    permissions: {contents: read}
    with: {environment: devices}

  # What is too slow for each pull request. conda-forge's drivers also change under us.
  conformance:
    strategy:
      fail-fast: false
      matrix:
        backend: [lavapipe-4, lavapipe-16, pocl]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions: {contents: read}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - run: make conformance
        env:
          BACKEND: ${{ matrix.backend }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: "conformance-${{ matrix.backend }}", path: build/results.json}

  mutate:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    permissions: {contents: read}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - run: make mutate
