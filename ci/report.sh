#!/usr/bin/env bash
# ci/report.sh: one verdict from $OUT/results. It fails unless every shard of every device is there.
# shellcheck source=ci/lib.sh
. "$(dirname "$0")/lib.sh"

shopt -s nullglob
listed=$(devices)
required=()
while read -r backend _; do required+=(--require "$(basename "$backend" .yaml)"); done <<<"$listed"

status=0
rm -f "$OUT"/report.{md,xml}
as_text gpuspec report "$OUT"/results/*.json "${required[@]}" \
    --summary "$OUT/report.md" --junit "$OUT/report.xml" || status=$?
publish_summary "$OUT/report.md"
exit "$status"
