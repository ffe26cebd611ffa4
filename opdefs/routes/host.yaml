format: 1
title: Host
doc: Host code, through the LLVM dialect to calls into the runtime library.
let:
  options: ""
lower: >-
  convert-scf-to-cf, gpu-to-llvm{{ options | between("{", "}") }}, reconcile-unrealized-casts
