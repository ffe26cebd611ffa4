#!/usr/bin/env bash
# ci/matrix.sh: prints a job for each shard of each device, as JSON.
# shellcheck source=ci/lib.sh
. "$(dirname "$0")/lib.sh"

devices | while read -r backend shards label; do
    for shard in $(seq "$shards"); do
        printf '{"backend":"%s","shard":%d,"shards":%d,"label":"%s"}\n' \
            "$(basename "$backend" .yaml)" "$shard" "$shards" "$label"
    done
done | paste -sd, | sed 's/.*/[&]/'
