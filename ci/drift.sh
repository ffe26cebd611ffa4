#!/usr/bin/env bash
# ci/drift.sh [INCLUDE_DIR]: compares the definitions with TableGen, by default Debian's libmlir-22-dev.
# shellcheck source=ci/lib.sh
. "$(dirname "$0")/lib.sh"

as_text gpuspec check --tablegen "${1:-/usr/lib/llvm-22/include}"
