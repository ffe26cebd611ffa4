"""Where the project's own files are: in the checkout, or inside the installed package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
HOME = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
OPDEFS = HOME / "opdefs"
CONFORMANCE = HOME / "conformance"
