"""An effect's exposed settings: their rows at the top of the inspector, and the menu that adds a field to them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from app.editor.i18n import tr
from app.editor.inspector.rows import Rows
from app.editor.kit.menu import RULE, Item
from app.editor.model.document import Document
from app.editor.model.keying import owner_of
from app.editor.model.nodes import free_name
from app.editor.model.slot import Slot
from app.storage.overrides import override_text
from project_schema.codec.encode import plain
from project_schema.codec.paths import value_at
from project_schema.codec.settings import live_fields, with_fields_moved, with_settings
from project_schema.project import Project
from project_schema.workspace import Setting

SECTION = "Effect settings"


class _Fields:
    """Several fields that are read and written as one."""

    def __init__(self, document: Document, paths: list[str]) -> None:
        self.document, self.paths = document, paths

    def get(self, _path: str) -> Any:
        return self.document.get(self.paths[0])

    def set(self, _path: str, raw: object) -> None:
        self.document.set_many(dict.fromkeys(self.paths, raw))

    def reset(self, defaults: Mapping[str, object]) -> None:
        for value in defaults.values():
            self.document.reset(dict.fromkeys(self.paths, value))


def setting_rows(form: Rows, rename: Callable[[int], object]) -> None:
    document = form.editor.document
    shown = [
        (index, setting, fields)
        for index, setting in enumerate(document.project.editor.settings)
        if form.matches(setting.name, SECTION)
        and (fields := live_fields(document.project, setting))
        and next(iter(fields.values())).kind not in ("struct", "list")
    ]
    if not shown:
        return
    opened = form.is_open("settings", True)
    form.header("settings", tr(SECTION), opened, tr("Right-click any field to add it here."), list)
    if opened:
        with form.inside(SECTION):
            for index, setting, fields in shown:
                slot = Slot(_Fields(document, list(fields)), f"setting:{index}", next(iter(fields.values())))
                form.field(slot, tr(setting.name), more=_row_items(form, index, list(fields), rename))


def _row_items(form: Rows, index: int, paths: list[str], rename: Callable[[int], object]) -> list[Item]:
    document = form.editor.document
    count = len(document.project.editor.settings)
    others = [other for other in range(count) if other != index]
    reorder = partial(document.reorder, "editor.settings")
    owners = [owner for owner in map(owner_of, paths) if owner in document.scene.nodes]
    return [
        Item(tr("Rename"), partial(rename, index)),
        Item(tr("Select its nodes"), partial(document.select, owners), enabled=bool(owners)),
        Item(tr("Move up"), partial(reorder, [*others[: index - 1], index, *others[index - 1 :]]), enabled=index > 0),
        Item(tr("Remove"), partial(reorder, others)),
        RULE,
    ]


def override_offers(project: Project) -> dict[str, str]:
    """By each setting's name, the override that gives it its present value."""
    firsts = ((each.name, next(iter(live_fields(project, each)), None)) for each in project.editor.settings)
    return {name: f"{name}={override_text(plain(value_at(project, path)))}" for name, path in firsts if path}


def exposing_item(document: Document, slot: Slot) -> Item:
    """Makes a field a new setting, or joins it to one whose values it can hold. Choosing that one again parts them."""
    project, path, label = document.project, slot.path, tr("Change {field}", field=tr(SECTION))
    apart = with_fields_moved(project, lambda other: None if other == path else other)
    settings = apart.editor.settings

    def add() -> None:
        name, taken = tr(slot.field.label or "Setting"), {each.name for each in settings}
        name = free_name(name + " ", taken) if name in taken else name
        document.apply(with_settings(apart, (*settings, Setting(name=name, fields=(path,)))), label)

    def toggle(chosen: Setting) -> None:
        if path in chosen.fields:
            document.apply(apart, label)
        else:
            joined = (replace(each, fields=(*each.fields, path)) if each == chosen else each for each in settings)
            document.apply(with_settings(apart, joined), label)

    def fits(setting: Setting) -> bool:
        kinds = {(field.kind, field.asset, field.choices) for field in live_fields(project, setting).values()}
        return kinds == {(slot.field.kind, slot.field.asset, slot.field.choices)}

    known = filter(fits, project.editor.settings)
    items = [Item(tr(each.name), partial(toggle, each), checked=path in each.fields) for each in known]
    return Item(tr("Show in effect settings"), items=[Item(tr("New setting"), add), *([RULE] if items else []), *items])
