"""Compiles every kernel, with the exporters' last. The editor runs it in a second process."""

from pathlib import Path
from tempfile import TemporaryDirectory

from app.effect.effect import Effect
from app.effect.warming import warm_everything
from app.record.recorder import record
from project_schema.codec.decode import decode_project
from project_schema.exports import Export

_SPARKS = {"type": "particles", "id": "sparks", "emission": {"rate": 4}, "modifiers": {"gravity": {}, "trail": {}}}


def _export() -> None:
    project = decode_project({"timeline": {"duration": 0.5}, "nodes": [_SPARKS]})
    with TemporaryDirectory() as folder:
        # Only JSON has its digits trimmed, and only a binary file has rails.
        for binary in (False, True):
            record(Effect(project), Path(folder) / str(binary), Export(format="spine", binary=binary))


def warm() -> None:
    warm_everything(_export)
