"""An effect's exposed settings, each of which stands for a few fields."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from project_schema.codec.describe import Field
from project_schema.codec.paths import TOP_LEVEL, PathError, field_at
from project_schema.codec.tree import find
from project_schema.project import Project
from project_schema.workspace import Setting


def live_fields(project: Project, setting: Setting) -> dict[str, Field]:
    """Its fields by path, without those that are gone."""
    found = {}
    for path in setting.fields:
        try:
            found[path] = field_at(project, path)
        except PathError:
            continue
    return found


def setting_named(project: Project, name: str) -> Setting | None:
    """The setting that an override's path names, in any letter case. A node or a key of that name comes first."""
    named = (each for each in project.editor.settings if each.name.casefold() == name.casefold())
    setting = next(named, None)
    return None if setting is None or name in TOP_LEVEL or find(project, name) else setting


def with_settings(project: Project, settings: Iterable[Setting]) -> Project:
    settings = tuple(settings)
    if settings == project.editor.settings:
        return project
    return replace(project, editor=replace(project.editor, settings=settings))


def with_fields_moved(project: Project, moved: Callable[[str], str | None]) -> Project:
    """`moved` gives a field's new path, or None to drop it. A setting goes with its last field."""
    pairs = ((each, tuple(filter(None, map(moved, each.fields)))) for each in project.editor.settings)
    return with_settings(project, (replace(each, fields=fields) for each, fields in pairs if fields or not each.fields))
