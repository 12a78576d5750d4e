"""Lays out any fields as rows and folding sections."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial

import pygame
from pygame import FRect

from app.editor.editor import Editor
from app.editor.i18n import language, tr
from app.editor.inspector import blocks
from app.editor.inspector.controls import CONTROLS
from app.editor.inspector.gradient import Gradients
from app.editor.inspector.numbers import toggle_range
from app.editor.kit import theme
from app.editor.kit.menu import RULE, Item, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.spots import Pointer
from app.editor.kit.ui import Ui
from app.editor.kit.widgets import Action, checkbox, cut_left, cut_right, icon_button
from app.editor.model import keying
from app.editor.model.document import is_formula
from app.editor.model.slot import Slot, starting_value
from project_schema.codec.describe import Field, fields_of
from project_schema.values import Range, Spec

_INDENT = 12
_NEAR = 160
"""Rows this close to the view are laid out too, so that Tab can reach them."""


@cache
def _texts_within(struct: type[Spec], in_language: str) -> str:
    """The names and labels of every field inside a struct. `in_language` only tells the cached answers apart."""
    texts = []
    for field in fields_of(struct).values():
        texts += [field.name, field.label, tr(field.label)]
        if field.name != "children":
            texts += [_texts_within(inner, in_language) for inner in (field.item or field).structs]
    return " ".join(texts).lower()


class Form:
    """Keeps which sections are open and what is searched for. Paint with `start`, then `fields`, then read `y`."""

    def __init__(self, editor: Editor) -> None:
        self.editor: Editor = editor
        self.ui: Ui = editor.ui
        self.gradients: Gradients = Gradients(editor.ui)
        self.open: dict[str, bool] = {}
        self.query = ""
        self.extras: dict[str, Callable[[], None]] = {}
        """More rows for the end of a section, by its path."""
        self.y = 0.0
        self.depth = 0
        self._area = FRect()
        self._filtering = False
        self._off = False

    def start(self, p: Painter, area: FRect, top: float) -> None:
        self.p, self._area, self.y, self.depth, self._filtering = p, area, top, 0, bool(self.query.strip())

    def matches(self, *texts: str) -> bool:
        """Whether a row with these English texts passes the search."""
        words = self.query.lower().split()
        return not self._filtering or all(any(w in f"{t} {tr(t)}".lower() for t in texts) for w in words)

    def wanted(self, slot: Slot) -> bool:
        if self.matches(slot.field.label, slot.field.name):
            return True
        return self._may_hold_match(slot.field) and any(map(self.wanted, slot.children()))

    def _may_hold_match(self, field: Field) -> bool:
        """Judged from the schema alone, which spares a search from reading most values."""
        texts = (_texts_within(struct, language()) for struct in (field.item or field).structs)
        words = self.query.lower().split()
        return field.kind in ("struct", "list") and (
            field.kind == "list" or any(all(word in text for word in words) for text in texts)
        )

    def fields(self, slots: Iterable[Slot]) -> None:
        for slot in filter(self.wanted, slots):
            self.field(slot, tr(slot.field.label))

    def field(self, slot: Slot, label: str, remove: Action | None = None, more: Sequence[Item] = ()) -> None:
        """Any field. A list's items also have `remove`, and `more` for their menus."""
        if slot.field.kind == "struct":
            blocks.struct_section(self, slot, label, remove, more)
        elif slot.field.kind == "list":
            blocks.list_rows(self, slot, label)
        else:
            self._row(slot, label, remove, more)

    def take(self, height: float) -> FRect | None:
        """The next full-width strip, or None if it is far out of view."""
        strip = FRect(self._area.x, self.y, self._area.w, height)
        self.y += height
        return strip if strip.inflate(0, 2 * _NEAR).colliderect(self.p.clip) else None

    # Sections

    def is_open(self, key: str, default: bool) -> bool:
        return self._filtering or self.open.get(key, default)

    def header(self, key: str, label: str, opened: bool, tip: str, items: Callable[[], list[Item]]) -> FRect | None:
        """A section's title, which folds it. Returns its row, for buttons at the right end."""
        p, strip = self.p, self.take(theme.ROW + (0 if self.depth else 3))
        if strip is None:
            return None
        strip.h -= 0 if self.depth else 2
        lit = p.spot(
            f"{key}:header",
            strip,
            click=lambda _: self.open.update({key: not opened}),
            context=lambda pointer: show_menu(self.ui, pointer.at, items()),
            tip=tip,
        )
        if lit or not self.depth:
            p.fill(strip, theme.RAISED if lit and not self.depth else theme.HEADER)
        row = FRect(strip.x + 4 + self.depth * _INDENT, strip.y, strip.w - 12 - self.depth * _INDENT, strip.h)
        p.icon("chevron-down" if opened else "chevron-right", cut_left(row, 18).center, theme.MUTED, 12)
        p.text(label, FRect(row.x, row.y, row.w - 56, row.h), theme.FAINT if self._off else theme.TEXT)
        return row

    @contextmanager
    def inside(self, label: str = "", *, off: bool = False) -> Iterator[None]:
        """Indent a section's rows. All of them pass the search if its English `label` does."""
        before = self._filtering, self._off
        self._filtering, self._off = self._filtering and not (label and self.matches(label)), self._off or off
        self.depth += 1
        yield
        self.depth -= 1
        self._filtering, self._off = before
        self.y += 0 if self.depth else 5

    def group(self, key: str, label: str, slots: Sequence[Slot], *, opened: bool) -> bool:
        """A section of fields that are not one struct. True if it is open."""
        if not slots or not (self.matches(label) or any(map(self.wanted, slots))):
            return False
        opened = self.is_open(key, opened)
        defaults = {
            slot.path: slot.field.default for slot in slots if not slot.field.required and slot.field.name != "name"
        }
        reset = partial(slots[0].source.reset, defaults)
        row = self.header(key, tr(label), opened, "", lambda: [Item(tr("Reset section"), reset)])
        if row and self.p.over(row):
            icon_button(self.p, f"{key}:reset", cut_right(row, 22), "rotate-ccw", reset, tr("Reset section"))
        if opened:
            with self.inside(label):
                self.fields(slots)
        return opened

    # Rows

    def split(self, strip: FRect) -> tuple[FRect, FRect, FRect]:
        """A row's label, control and key button."""
        row = strip.inflate(0, -4)
        end = cut_right(row, 25)
        label = cut_left(row, min(max(strip.w * 0.41, 90), 190), 4)
        cut_left(label, 10 + self.depth * _INDENT)
        label.h = end.h = min(row.h, 28 if row.h < 30 else theme.ROW - 4)
        end.w -= 5
        return label, row, end

    def label(self, text: str, rect: FRect, *, changed: bool = False) -> None:
        self.p.text(text, rect, theme.FAINT if self._off else theme.TEXT if changed else theme.MUTED)

    def _row(self, slot: Slot, text: str, remove: Action | None, more: Sequence[Item]) -> None:
        p, field, value = self.p, slot.field, slot.value
        control, switched = CONTROLS[field.kind], field.optional and field.kind not in ("node", "asset")
        strip = self.take(theme.ROW if switched and value is None else control.height(self, slot))
        if strip is None:
            return
        p.spot(f"{slot.path}:row", strip, context=partial(self._menu, slot, more), tip=f"{text}\n{tr(field.help)}")
        label, place, end = self.split(strip)
        changed = not field.required and (value != field.default or self._animated(slot))
        if changed and p.over(strip):
            icon_button(p, f"{slot.path}:reset", cut_right(label, 18), "rotate-ccw", partial(reset, slot), tr("Reset"))
        self.label(text, label, changed=changed)
        if switched:
            self.optional_box(slot, cut_left(place, 16, 5))
        if remove:
            icon_button(p, f"{slot.path}:remove", cut_right(place, 20, 2), "x", remove, tr("Remove"))
        if switched and value is None:
            p.text(tr("Not set"), place, theme.FAINT)
        else:
            control.paint(self, p, slot, place)
        if self._keyable(slot):
            self._key_button(slot, end)

    def optional_box(self, slot: Slot, rect: FRect, *, ticks_unset: bool = False) -> None:
        on, rect.h = slot.value is not None, min(rect.h, theme.ROW - 4)
        checkbox(
            self.p,
            f"{slot.path}:on",
            rect,
            on != ticks_unset,
            lambda: slot.set(None if on else starting_value(slot.field)),
        )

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
        lit = self.p.spot(f"{slot.path}:key", rect, click=lambda _: document.toggle_key(slot.path), tip=tip)
        color = theme.KEYED if self._animated(slot) else theme.TEXT if lit else theme.FAINT
        self.p.diamond(rect.center, 4, color, hollow=not here)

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
        items += [RULE, Item(tr("Copy path"), partial(pygame.scrap.put_text, slot.path))]
        show_menu(self.ui, pointer.at, items)


def reset(slot: Slot) -> None:
    slot.source.reset({slot.path: slot.field.default})
