name: Pull request
on: pull_request
permissions: {}
concurrency:
  group: pull-request-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  test:
    uses: ./.github/workflows/test.yml
    permissions: {contents: read}

  compare:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions: {contents: read}
    steps:
      # This is the merge commit, so its first parent is the base.
      - uses: actions/checkout@v5
        with: {fetch-depth: 2, persist-credentials: false}
      - run: make install
      - run: ci/gate.sh HEAD^1
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: gate, path: build/gate.*}

  forks-need-approval:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions: {actions: read, contents: read}
    steps:
      - uses: actions/checkout@v5
        with: {sparse-checkout: ci, persist-credentials: false}
      - if: github.event.pull_request.head.repo.full_name != github.repository
        run: gh api "repos/$GITHUB_REPOSITORY/environments/devices-for-forks" | ci/reviewed.sh
        env:
          GH_TOKEN: ${{ github.token }}

  devices:
    needs: [compare, forks-need-approval]
    uses: ./.github/workflows/devices.yml
    permissions: {contents: read}
    with:
      environment: ${{ github.event.pull_request.head.repo.full_name == github.repository && 'devices' || 'devices-for-forks' }}

  # The one check to require.
  gate:
    needs: [test, compare, devices]
    if: always()
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions: {contents: read}
    steps:
      - uses: actions/checkout@v5
        with: {sparse-checkout: ci, persist-credentials: false}
      - run: ci/verdict.sh "$TEST" "$COMPARE" "$DEVICES_RESULT"
        env:
          TEST: ${{ needs.test.result }}
          COMPARE: ${{ needs.compare.result }}
          DEVICES_RESULT: ${{ needs.devices.result }}
