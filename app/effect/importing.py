"""Opens another tool's effect as a project."""

from functools import cached_property
from pathlib import Path
from typing import Any

from app.effect.fitting import fitted
from app.errors import EmberstageError
from app.importers.recognise import read_effect
from app.storage.json_text import parse_json
from app.storage.links import link_to
from app.storage.scratch import scratch_folder
from app.storage.text import TextError, decode_text, read_bytes
from project_schema.problems import SchemaError
from project_schema.project import Project


class _Folder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read_json(self, path: Path, holding: str = "") -> Any:
        try:
            text = decode_text(read_bytes(path))[0]
            return parse_json(text).data if holding in text else None
        except TextError as error:
            raise EmberstageError(_placed(error)) from None

    def link(self, path: Path) -> str:
        return link_to(path, self.folder)

    @cached_property
    def _scratch(self) -> Path:
        return scratch_folder()

    def store(self, name: str, data: bytes) -> str:
        file, copies = self._scratch / name, 1
        while file.exists() and file.read_bytes() != data:
            copies += 1
            file = self._scratch / f"{Path(name).stem}_{copies}.png"
        file.write_bytes(data)
        return self.link(file)


def _placed(error: TextError) -> str:
    return f"line {error.line}: {error}" if error.line else str(error)


def import_project(path: Path, name: str, folder: Path) -> tuple[Project, tuple[str, ...]]:
    """The project, with its references starting from `folder`, and what could not be carried over."""
    data = read_bytes(path)
    try:
        draft = read_effect(path, data, lambda: decode_text(data)[0], name, _Folder(folder))
        return fitted(draft.project(), folder), tuple(draft.warnings)
    except TextError as error:
        raise EmberstageError(f"{path}: {_placed(error)}") from None
    except (EmberstageError, SchemaError) as error:
        raise EmberstageError(f"{path}: {error}") from None
