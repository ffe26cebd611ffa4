#!/usr/bin/env bash
# ci/compile.sh [FLAG...]: fills $OUT/bundles with all that the device runners need.
# shellcheck source=ci/lib.sh
. "$(dirname "$0")/lib.sh"

listed=$(devices)
mkdir -p "$OUT/bundles"
cp "$(dirname "$0")"/{device,lib}.sh "$OUT/bundles"
while read -r backend _; do
    # Cases that fail in the compiler (status 1) travel in the bundle, and fail the report.
    as_text gpuspec bundle "$OUT/bundles/$(basename "$backend" .yaml).py" --backend "$backend" "$@" </dev/null ||
        [ $? = 1 ]
done <<<"$listed"
