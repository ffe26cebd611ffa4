"""The text at the head of a bundle. It checks the archive after it, and hands over to the code inside."""

import base64
import hashlib
import importlib.util
import os
import signal
import sys
import time
from pathlib import Path


def refuse(cause: str) -> None:
    print(f"{sys.argv[0]}: {cause}", file=sys.stderr)
    sys.exit(3)


def launch(size: int, digest: str) -> None:
    started = time.monotonic()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # There is nothing to keep until cases run.
    encoded = b"".join(Path(sys.argv[0]).read_bytes().partition(b"\n#:")[2].split()).replace(b"#:", b"")
    if len(encoded) < size:
        refuse(f"the bundle is truncated: it holds {len(encoded)} of {size} bytes; copy it again")
    if hashlib.sha256(encoded).hexdigest() != digest:
        refuse("the bundle is damaged: its checksum is wrong; copy it again")
    if sys.version_info < (3, 11) or sys.platform != "linux":
        refuse("the bundle needs Python 3.11 or later, on Linux")
    # Only the runner's own packages may be imported, not files that happen to lie beside the bundle.
    if not sys.flags.safe_path:
        del sys.path[0]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its threads spin at start-up, and nothing here needs them.
    if not importlib.util.find_spec("numpy"):
        refuse("the bundle needs the Python package numpy, which is missing; with it, --needs lists the rest")
    # A file in memory leaves nothing behind, and the runner's children can import from it.
    with os.fdopen(os.memfd_create("bundle"), "wb") as archive:
        archive.write(base64.b64decode(encoded))
        archive.flush()
        sys.path.insert(0, f"/proc/{os.getpid()}/fd/{archive.fileno()}")
        from gpuspec.device.standalone import main

        sys.exit(main(sys.path[0], started))
