name: Devices
on:
  workflow_call:
    inputs:
      environment:
        description: The environment whose rules decide whether this code may reach a device runner.
        type: string
        required: true
permissions: {}

jobs:
  compile:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions: {contents: read}
    outputs:
      shards: ${{ steps.matrix.outputs.shards }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - run: make install
      - run: ci/compile.sh
      - id: matrix
        run: echo "shards=$(ci/matrix.sh)" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with: {name: bundles, path: build/bundles, if-no-files-found: error, overwrite: true}

  # It checks nothing out, and its token can do nothing.
  run:
    needs: compile
    environment: ${{ inputs.environment }}
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.compile.outputs.shards) }}
    runs-on: [self-hosted, "${{ matrix.label }}"]
    timeout-minutes: 20
    permissions: {}
    env:
      BACKEND: ${{ matrix.backend }}
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ matrix.shards }}
    steps:
      # The runner empties this folder for each job, so nothing is left of an earlier one.
      - uses: actions/download-artifact@v5
        with: {name: bundles, path: "${{ runner.temp }}/bundles"}
      - run: OUT=$RUNNER_TEMP bash "$RUNNER_TEMP/bundles/device.sh" "$BACKEND" "$SHARD" "$SHARDS"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results-${{ matrix.backend }}-${{ matrix.shard }}
          path: ${{ runner.temp }}/results
          overwrite: true

  report:
    needs: [compile, run]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions: {contents: read}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - run: make install
      - uses: actions/download-artifact@v5
        with: {pattern: results-*, path: build/results, merge-multiple: true}
      - run: ci/report.sh
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: report, path: build/report.*, overwrite: true}
