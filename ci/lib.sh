# shellcheck shell=bash
# What the scripts share. They run from the root of the repository.
set -euo pipefail
OUT=${OUT:-build}
PATH=$(dirname "${BASH_SOURCE[0]}")/../.venv/bin:$PATH

# Prints "backend shards label" for each device.
devices() { grep -Ev '^[[:space:]]*(#|$)' "${DEVICES:-ci/devices.txt}"; }

# GitHub reads commands from a step's output, and a compiler's words must not be taken for one.
as_text() {
    local status=0 token
    [ -n "${GITHUB_ACTIONS:-}" ] || { "$@"; return; }
    token=$(python3 -c 'import secrets; print(secrets.token_hex())')
    echo "::stop-commands::$token"
    "$@" 2>&1 || status=$?
    printf '\n::%s::\n' "$token"
    return "$status"
}

publish_summary() { [ ! -f "$1" ] || cat "$1" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"; }
