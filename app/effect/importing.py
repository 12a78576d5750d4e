"""Opens another tool's effect as a project."""

from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from app.effect.fitting import fitted
from app.encoding import TextError, decode_text
from app.errors import EmberstageError
from app.importers.recognise import read_effect
from app.storage.files import read_bytes
from app.storage.json_text import parse_json
from app.storage.links import link_to
from app.storage.scratch import scratch_folder
from project_schema.codec.problems import SchemaError
from project_schema.project import Project


class _Folder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warnings: list[str] = []
        self.files_read: list[Path] = []

    def text(self, path: Path, data: bytes) -> str:
        text, warning = decode_text(data)
        self.warnings += [f"{path.name}: {warning}"] if warning else []
        return text

    def read_json(self, path: Path, holding: str = "") -> Any:
        try:
            data = read_bytes(path)
            if holding not in decode_text(data)[0]:
                return None
            self.files_read.append(path)
            return parse_json(self.text(path, data)).data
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


class Imported(NamedTuple):
    project: Project
    warnings: tuple[str, ...]
    """What could not be carried over."""
    files_read: tuple[Path, ...]


def import_project(path: Path, name: str, folder: Path) -> Imported:
    """The project's references start from `folder`."""
    data, around = read_bytes(path), _Folder(folder)
    try:
        draft = read_effect(path, data, lambda: around.text(path, data), name, around)
        project = fitted(draft.project(), folder)
        return Imported(project, tuple(dict.fromkeys([*around.warnings, *draft.warnings])), (path, *around.files_read))
    except TextError as error:
        raise EmberstageError(f"{path}: {_placed(error)}") from None
    except (EmberstageError, SchemaError) as error:
        raise EmberstageError(f"{path}: {error}") from None
