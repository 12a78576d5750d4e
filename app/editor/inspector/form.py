"""Shows any fields as rows, each with its control, its key button and its menu."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from app.editor.i18n import tr
from app.editor.inspector import blocks
from app.editor.inspector.animation_names import ANIMATION_CHOICE, names_animation, plays_in_row
from app.editor.inspector.clipboard import clipboard_items
from app.editor.inspector.controls import CONTROLS
from app.editor.inspector.numbers import toggle_range
from app.editor.inspector.rig_names import RIG_NAME
from app.editor.inspector.rows import Rows
from app.editor.inspector.settings import exposing_item
from app.editor.kit import labels, theme
from app.editor.kit.buttons import icon_button, key_button
from app.editor.kit.layout import cut_left, cut_right
from app.editor.kit.menu import RULE, Item, show_menu
from app.editor.kit.pointer import Action, Pointer
from app.editor.model import keying
from app.editor.model.document import is_formula
from app.editor.model.slot import Slot
from project_schema.values import Range


class Form(Rows):
    def field(self, slot: Slot, label: str, remove: Action | None = None, more: Sequence[Item] = ()) -> None:
        if slot.field.kind == "struct":
            blocks.struct_section(self, slot, label, remove, more)
        elif slot.field.name == "plays_in":
            plays_in_row(self, slot, label)
        elif slot.field.kind == "list":
            blocks.list_rows(self, slot, label)
        else:
            self._row(slot, label, remove, more)

    def _row(self, slot: Slot, text: str, remove: Action | None, more: Sequence[Item]) -> None:
        p, field, value = self.p, slot.field, slot.value
        control, switched = CONTROLS[field.kind], field.optional and field.kind not in ("node", "asset")
        if names_animation(slot):
            control, switched = ANIMATION_CHOICE, False
        elif field.among:
            control, switched = RIG_NAME, False
        strip = self.take(theme.ROW if switched and value is None else control.height(self, slot))
        if strip is None:
            return
        p.region(f"{slot.path}:row", strip, context=partial(self._menu, slot, more), tip=f"{text}\n{tr(field.help)}")
        label, place, end = self.split(strip)
        changed = not field.required and (value != field.default or self._animated(slot))
        if changed and p.over(strip):
            arrow = cut_right(label, 18)
            icon_button(
                p, f"{slot.path}:reset", arrow, "rotate-ccw", partial(reset, slot), tr("Reset"), focusable=False
            )
        self.label(text, label, changed=changed)
        if switched:
            self.optional_box(slot, cut_left(place, 16, 5))
        if remove:
            icon_button(p, f"{slot.path}:remove", cut_right(place, 20, 2), "x", remove, tr("Remove"))
        if switched and value is None:
            labels.label(p, tr("Not set"), place, "@faint")
        else:
            control.paint(self, p, slot, place)
        if self._keyable(slot):
            self._key_button(slot, end)

    def _keyable(self, slot: Slot) -> bool:
        document = self.editor.document
        if slot.source is not document or not slot.field.keyable or not document.can_key(slot.path):
            return False
        return slot.value is not None and not is_formula(slot.field, slot.value)

    def _animated(self, slot: Slot) -> bool:
        document = self.editor.document
        return slot.source is document and bool(keying.tracks_under(document.project, slot.path))

    def _key_button(self, slot: Slot, rect: FRect) -> None:
        document = self.editor.document
        here = document.keyed_here(slot.path)
        tip = tr("Remove key") if here else tr("Add key")
        toggle = partial(document.toggle_key, slot.path)
        key_button(self.p, f"{slot.path}:key", rect, toggle, tip, animated=self._animated(slot), keyed=here)

    def _menu(self, slot: Slot, more: Sequence[Item], pointer: Pointer) -> None:
        document, value = self.editor.document, slot.value
        items = [*more, Item(tr("Reset"), partial(reset, slot), enabled=not slot.field.required)]
        if slot.field.kind == "number" and value is not None:
            label = tr("Use one number") if isinstance(value, Range | str) else tr("Use a random range")
            items.append(Item(label, partial(toggle_range, slot)))
        if self._keyable(slot):
            label = tr("Remove key") if document.keyed_here(slot.path) else tr("Add key")
            stop = Item(
                tr("Remove animation"), partial(document.stop_animating, slot.path), enabled=self._animated(slot)
            )
            items += [RULE, Item(label, partial(document.toggle_key, slot.path)), stop]
        if slot.source is document and document.animation and keying.owner_of(slot.path) in document.scene.nodes:
            only = partial(document.toggle_override, slot.path)
            items += [RULE, Item(tr("Only in this animation"), only, checked=document.overridden(slot.path))]
        if slot.source is document and keying.owner_of(slot.path) not in ("editor", "exports"):
            items += [RULE, exposing_item(document, slot)]
        items += [RULE, *clipboard_items(slot)]
        if not slot.path.startswith("setting:"):
            items.append(Item(tr("Copy path"), partial(pygame.scrap.put_text, slot.path)))
        show_menu(self.ui, pointer.at, items)


def reset(slot: Slot) -> None:
    slot.source.reset({slot.path: slot.field.default})
