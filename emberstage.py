"""Emberstage's public Python API. Everything under `app` is private."""

import sys
from importlib.util import find_spec
from pathlib import Path

for _name in ("app", "assets", "migrations", "project_schema"):
    _spec = find_spec(_name)
    if _spec and _spec.origin and Path(_spec.origin).resolve().parents[1] != Path(__file__).resolve().parent:
        raise ImportError(
            f"your own module {_name!r} ({_spec.origin}) shadows Emberstage's package of that name: "
            "rename it, or run from another folder"
        )

if __name__ == "__main__":
    from app.cli.main import main

    sys.exit(main())

from app.api import Effect, EmberstageError, Report, evaluate, load, record_together  # noqa: E402

__all__ = ["Effect", "EmberstageError", "Report", "evaluate", "load", "record_together"]
