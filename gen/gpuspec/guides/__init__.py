"""Runs what the guides show, from top to bottom, in one empty folder for each page.

Each block must be one of these:

- `mlir` that starts with `// NAME.mlir` is saved under that name. It must verify, unless the next command
  shows it refused.
- `sh` must succeed, unless its output is shown with `error:`. Then it must fail with those errors.
- `python` must succeed, and its output must be shown.
- Any other language, after `sh` or `python`, is their output, matched as excerpt.py says. `mlir` after
  `python` must be the same IR once both are parsed and printed.

A table whose columns start with Kind, Old name and Today is checked by renames.py. The kinds are pass, op,
attribute, program and keyword.

`gpuspec check` uses the embedded compiler, which takes pipes of mlir-opt, `mlir-translate --mlir-to-llvmir`
and mlir-runner, with the input file first and `-o FILE` last. It cannot finish mlir-runner, names of
programs, or code for AMD and Intel. `pytest tests/guides` also uses bash and Debian's MLIR 22. On an NVIDIA
GPU, give it MLIR_LIB, a folder with libmlir_cuda_runtime.so and libmlir_c_runner_utils.so, to run programs
and not only compile them.
"""
