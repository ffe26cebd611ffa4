name: Test
on:
  workflow_call:
  push:
    branches: [main]
permissions: {contents: read}

jobs:
  test:
    runs-on: ubuntu-24.04
    # For Debian's MLIR 22 and its TableGen files.
    container: debian:bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - run: .ci/run
