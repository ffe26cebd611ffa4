"""The command line. Each public module here is a command, with a function named `command`."""

import gc
import importlib
import os
import pkgutil
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, NoReturn

from gpuspec.device.isolation import on_interrupt
from gpuspec.device.results import BAD_INPUT, COULD_NOT_RUN, Misnamed
from gpuspec.device.verdict import DeviceMissing
from gpuspec.errors import BadInput, CouldNotRun


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads spin at start-up, and we fork.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # It would search every package for them.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Start-up makes many objects that stay. A child that looked them over would copy all their pages.
    gc.set_threshold(500_000)
    os.register_at_fork(after_in_child=gc.freeze)
    # Each ends like Ctrl-C, so that results are kept and children are reaped.
    on_interrupt(signal.default_int_handler)
    try:
        _reporting(_application)()()
    except SystemExit as ending:
        _exit(int(ending.code or 0))
    except Exception:  # A fault of ours must not pass for a verdict, as Python's status of 1 would.
        _stop(traceback.format_exc(), COULD_NOT_RUN)


def _reporting(command: Callable[..., Any]) -> Callable[..., Any]:
    """Inside Typer, which would give Ctrl-C and a closed pipe statuses of its own."""

    @wraps(command)
    def reported(**arguments: object) -> Any:
        try:
            try:
                return command(**arguments)
            finally:
                _flush()
        except KeyboardInterrupt:
            _stop("Interrupted.", COULD_NOT_RUN)
        except (BadInput, Misnamed) as error:
            _stop(str(error), BAD_INPUT)
        except (CouldNotRun, DeviceMissing) as error:
            _stop(f"gpuspec could not run: {error}", COULD_NOT_RUN)
        except BrokenPipeError:
            _exit(COULD_NOT_RUN)
        except OSError as error:
            _stop(f"gpuspec could not run: {error.filename or 'a write'}: {error.strerror}", COULD_NOT_RUN)

    return reported


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        raise OSError(error.errno, error.strerror, "standard output") from None


def _application() -> Callable[[], object]:
    # Here, so that Ctrl-C during the imports is handled.
    import numpy  # noqa: F401 - from deeper down, CPython maps and unmaps a chunk of stack 3,000 times for it
    import typer

    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="The executable specification of MLIR's gpu dialect.")(lambda: None)
    modules = {
        module.name.rstrip("_"): module.name
        for module in pkgutil.iter_modules(__path__)
        if not module.name.startswith("_")
    }
    # A command does not pay for the imports of the others.
    for name in [name for name in sys.argv[1:2] if name in modules] or modules:
        app.command(name)(_reporting(importlib.import_module(f"{__name__}.{modules[name]}").command))
    return app


def _stop(message: str, status: int) -> NoReturn:
    with suppress(OSError):  # The terminal may have gone.
        os.write(2, f"{message}\n".encode(errors="backslashreplace"))
    _exit(status)


def _exit(status: int) -> NoReturn:
    """Python would free every object first, which takes as long as some commands' work."""
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)
