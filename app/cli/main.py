"""The `emberstage` command."""

import argparse
import os
import signal
import sys
import threading
from importlib import import_module

from app.cli.console import fail, set_up_streams
from app.cli.options import parse
from app.errors import EmberstageError
from app.storage.crashlog import log_crash

INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    """Exit 0 is success, 1 bad input or a failed write, and 2 bad usage."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    set_up_streams()
    parsed = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        return _run(parsed)
    except EmberstageError as error:
        return fail(error)
    except KeyboardInterrupt:
        fail("cancelled; no unfinished file was left")
        return INTERRUPTED
    except MemoryError:
        return fail("out of memory: lower the scale, the canvas or the number of particles")
    except BrokenPipeError:
        # Whoever read the output has left. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        log = log_crash(error)
        return fail(f"unexpected {type(error).__name__}: {error}" + (f"\nThe details are in {log}" if log else ""))


def _run(parsed: argparse.Namespace) -> int:
    if parsed.command == "edit" or threading.current_thread() is not threading.main_thread():
        return _dispatch(parsed)
    # A render farm stops a job with SIGTERM, or on Windows with Ctrl+Break. Both should clean up as Ctrl+C does.
    stop = getattr(signal, "SIGBREAK", signal.SIGTERM)
    before = signal.signal(stop, signal.default_int_handler)
    try:
        return _dispatch(parsed)
    finally:
        signal.signal(stop, before)


def _dispatch(parsed: argparse.Namespace) -> int:
    status: int = import_module(f"app.cli.{parsed.command}").run(parsed)
    return status
