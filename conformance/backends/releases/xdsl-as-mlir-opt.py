#!/usr/bin/env python3
"""xdsl-opt behind mlir-opt's flags. Reading, verifying, passes and printing are all xDSL's own.

xdsl-opt is slow to start and stops at the first error, so batches of inputs are split here.
"""

import argparse
import io
import os
import re
import sys
import traceback
from importlib.metadata import version

from xdsl.passes import PassPipeline
from xdsl.utils.exceptions import ArgSpecParseError, DiagnosticException, ParseError
from xdsl.xdsl_opt_main import xDSLOptMain

_RENAMED = {"mlir-print-op-generic": "print-op-generic", "no-implicit-module": "no-implicit-module"}


def pipeline(xdsl: xDSLOptMain, written: str) -> PassPipeline:
    passes = re.sub(r"^builtin\.module\((.*)\)$", r"\1", written)
    try:
        return PassPipeline.parse_spec(xdsl.available_passes, passes, xdsl.pipeline.callback)
    except (ArgSpecParseError, ValueError) as error:
        raise DiagnosticException(f"xDSL cannot build this pipeline: {error}") from None


def compiled(xdsl: xDSLOptMain, flags: argparse.Namespace, source: bytes) -> str | None:
    try:
        module = xdsl.parse_chunk(io.BytesIO(source), "mlir")
        pipeline(xdsl, flags.pass_pipeline).apply(xdsl.ctx, module)
        if flags.emit_bytecode:
            raise DiagnosticException("xDSL writes no MLIR bytecode")
        return xdsl.output_resulting_program(module)
    except (ParseError, DiagnosticException) as error:
        print("error:", getattr(error, "msg", error), file=sys.stderr)
        return None
    except Exception:
        # Anything but a diagnostic is a crash, and must not pass for a refusal.
        traceback.print_exc(limit=-1)
        sys.stderr.flush()
        os.abort()


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--version", action="version", version=f"xDSL version {version('xdsl')}")
    for flag in (*_RENAMED, "emit-bytecode", "mlir-print-local-scope", "mlir-disable-threading"):
        parser.add_argument(f"--{flag}", action="store_true")
    for flag in ("pass-pipeline", "split-input-file", "output-split-marker"):
        parser.add_argument(f"--{flag}", default="")
    flags = parser.parse_args()
    text = sys.stdin.buffer.read()
    sources = text.split(flags.split_input_file.encode()) if flags.split_input_file else [text]
    xdsl = xDSLOptMain(args=[f"--{own}" for flag, own in _RENAMED.items() if f"--{flag}" in sys.argv])
    outputs = [compiled(xdsl, flags, source) for source in sources]
    print(*(output or "" for output in outputs), sep=f"{flags.output_split_marker}\n", end="")
    return None in outputs


if __name__ == "__main__":
    sys.exit(main())
