#!/usr/bin/env bash
# bundles/device.sh BACKEND SHARD SHARDS: on a device runner, runs one shard of the bundle beside it.
# shellcheck source=ci/lib.sh
. "$(dirname "$0")/lib.sh"

results=$OUT/results/${1:?give a backend}-${2:?give a shard}-of-${3:?give the number of shards}.json
# A runner keeps its folder between jobs, and an old result must not be reported again.
rm -f "$results"
as_text python3 "$(dirname "$0")/$1.py" --shard "$2/$3" --json "$results"
