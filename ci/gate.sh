#!/usr/bin/env bash
# ci/gate.sh BASE [FLAG...]: the gate, with its summary and annotations passed on to GitHub.
# shellcheck source=ci/lib.sh
. "$(dirname "$0")/lib.sh"

status=0
rm -f "$OUT"/gate.{md,json,annotations}
as_text gpuspec gate --base "${1:?give the base commit}" "${@:2}" \
    --summary "$OUT/gate.md" --json "$OUT/gate.json" --annotations "$OUT/gate.annotations" || status=$?
publish_summary "$OUT/gate.md"
[ ! -f "$OUT/gate.annotations" ] || cat "$OUT/gate.annotations"
exit "$status"
