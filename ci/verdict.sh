#!/usr/bin/env bash
# ci/verdict.sh RESULT...: fails unless each job succeeded. GitHub would count a skipped one as a pass.
# shellcheck source=ci/lib.sh
. "$(dirname "$0")/lib.sh"

for result in "${@:-none}"; do
    [ "$result" = success ] || { echo "A job ended as: $result" >&2; exit 1; }
done
