"""Controls for the fields that name the project's animations."""

from functools import partial

from pygame import FRect

from app.editor.i18n import tr
from app.editor.inspector.controls import Control
from app.editor.inspector.rows import Rows
from app.editor.kit import theme
from app.editor.kit.buttons import dropdown
from app.editor.kit.menu import RULE, Item, menu_opener
from app.editor.kit.painter import Painter
from app.editor.model.slot import Slot
from project_schema.codec.describe import fields_of
from project_schema.exports import Export
from project_schema.project import Animation

_FIELDS = fields_of(Export)["animation"], fields_of(Animation)["after"], fields_of(Animation)["into"]


def names_animation(slot: Slot) -> bool:
    return any(slot.field is field for field in _FIELDS)


def _choice(form: Rows, p: Painter, slot: Slot, rect: FRect) -> None:
    def items() -> list[Item]:
        names = (None, *form.editor.document.animation_names)
        return [Item(name or tr("Not set"), partial(slot.set, name), checked=name == slot.value) for name in names]

    dropdown(p, slot.path, rect, slot.value or tr("Not set"), menu_opener(form.ui, rect, items), unset=not slot.value)


ANIMATION_CHOICE = Control(_choice)


def plays_in_row(form: Rows, slot: Slot, label: str) -> None:
    """A menu with a tick for each animation. A project with only one has no such row."""
    names, chosen = form.editor.document.animation_names, slot.value
    if (len(names) == 1 and chosen is None) or not (strip := form.take(theme.ROW)):
        return

    def toggle(name: str) -> None:
        kept = [each for each in names if (chosen is None or each in chosen) != (each == name)]
        slot.set(None if kept == names else kept)

    def items() -> list[Item]:
        each = (Item(name, partial(toggle, name), checked=chosen is None or name in chosen) for name in names)
        return [Item(tr("All"), partial(slot.set, None), checked=chosen is None), RULE, *each]

    form.p.region(f"{slot.path}:row", strip, tip=tr(slot.field.help))
    name, place, _ = form.split(strip)
    form.label(label, name, changed=chosen is not None)
    text = tr("All") if chosen is None else ", ".join(chosen) or tr("None")
    dropdown(form.p, slot.path, place, text, menu_opener(form.ui, place, items))
