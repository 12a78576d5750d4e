"""The effects that the gallery lists: the templates, and those in the user's own folder."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from app.editor.dialogs.files import in_natural_order
from app.editor.i18n import tr
from app.editor.settings import Settings, config_folder
from app.effect.loading import TEMPLATE, Opened, open_project, template_names
from app.errors import EmberstageError
from app.storage.names import is_pack, is_project_text, project_name
from project_schema.project import Project

ALL, OWN = "All", "My effects"
CATEGORIES = ("Rewards", "Interface", "Impacts", "Magic", "Nature")
"""The templates' categories, in the order that they are listed."""
_MOST = 500
"""The files of the user's folder that are listed."""


def own_folder(settings: Settings) -> Path:
    return Path(settings.effects_folder) if settings.effects_folder else config_folder() / "effects"


class Library(Mapping[str, Opened]):
    """A template goes by its name, and a user's effect by its file's full path.

    Each is read when it is first asked for, so that a dialog which lists them opens at once.
    """

    def __init__(self, folder: Path) -> None:
        self.own = [str(file) for file in _files(folder.absolute())]
        self._names = [*template_names(), *self.own]
        self._read: dict[str, Opened] = {}
        self.problems: dict[str, str] = {}
        """Why a file could not be read. It is listed as an empty project."""

    def __getitem__(self, name: str) -> Opened:
        return self._read.get(name) or self._read.setdefault(name, self._open(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def _open(self, name: str) -> Opened:
        try:
            return open_project(self.file(name))
        except EmberstageError as error:
            self.problems[name] = str(error)
            return Opened(Project(), Path(name).parent, project_name(Path(name)), None)

    def file(self, name: str) -> str:
        """What a command takes for it."""
        return name if name in self.own else TEMPLATE + name

    def title(self, name: str) -> str:
        """A template's is empty until it has been read."""
        if name in self.own:
            return project_name(Path(name))
        return tr(self._read[name].project.name) if name in self._read else ""

    def categories(self) -> list[str]:
        named = {opened.project.editor.category for opened in list(self._read.values())}
        return [ALL, *CATEGORIES, *sorted(named - {"", ALL, OWN, *CATEGORIES}), OWN]

    def listed(self, category: str, query: str) -> list[str]:
        """A search looks in every category, and wants each of its words."""
        if words := query.casefold().split():
            return [name for name in self if all(word in self._words(name) for word in words)]
        if category in (ALL, OWN):
            return self.own if category == OWN else list(self)
        return [name for name, opened in self.items() if opened.project.editor.category == category]

    def _words(self, name: str) -> str:
        opened = self[name]
        project = opened.project
        texts = [opened.name, project.name, project.editor.category, *["Loop"] * project.timeline.loop]
        texts += [export.format for export in project.exports]
        return " ".join([*texts, *map(tr, texts)]).casefold()


def _files(folder: Path) -> list[Path]:
    try:
        found = [file for file in folder.iterdir() if is_project_text(file.name) or is_pack(file)]
    except (OSError, ValueError):
        return []
    return in_natural_order(file for file in found if not file.name.startswith("."))[:_MOST] if found else []
