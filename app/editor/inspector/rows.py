"""The layout of a form: its rows, its folding sections and its search."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial

from pygame import FRect

from app.editor.editor import Editor
from app.editor.i18n import language, tr
from app.editor.inspector.gradient import Gradients
from app.editor.kit import labels, theme
from app.editor.kit.buttons import checkbox, icon_button, section_header
from app.editor.kit.layout import cut_left, cut_right
from app.editor.kit.manager import Manager
from app.editor.kit.menu import Item, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Action
from app.editor.model.slot import Slot, starting_value
from project_schema.codec.describe import Field, fields_of
from project_schema.values import Spec

_INDENT = 12


@cache
def _texts_within(struct: type[Spec], in_language: str) -> str:
    """The names and labels of every field inside a struct. `in_language` only tells the cached answers apart."""
    texts = []
    for field in fields_of(struct).values():
        texts += [field.name, field.label, tr(field.label)]
        if field.name != "children":
            texts += [_texts_within(inner, in_language) for inner in (field.item or field).structs]
    return " ".join(texts).lower()


class Rows:
    """Keeps which sections are open and what is searched for. Paint with `start`, then `fields`, then read `y`."""

    def __init__(self, editor: Editor) -> None:
        self.editor: Editor = editor
        self.ui: Manager = editor.ui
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
        """Whether any field inside could match. Asking the schema spares the search from reading most values."""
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
        raise NotImplementedError

    def take(self, height: float) -> FRect | None:
        """The next full-width strip, or None if it is out of view."""
        strip = FRect(self._area.x, self.y, self._area.w, height)
        self.y += height
        return strip if self.p.everything or strip.colliderect(self.p.scissor) else None

    # Sections

    def is_open(self, key: str, default: bool) -> bool:
        return self._filtering or self.open.get(key, default)

    def header(self, key: str, label: str, opened: bool, tip: str, items: Callable[[], list[Item]]) -> FRect | None:
        """A section's title, which folds it. Returns its row, for buttons at the right end."""
        p, strip = self.p, self.take(theme.ROW + (0 if self.depth else 3))
        if strip is None:
            return None
        strip.h -= 0 if self.depth else 2
        indent = self.depth * _INDENT
        section_header(
            p, f"{key}:header", strip, label, lambda: self.open.update({key: not opened}),
            opened=opened,
            indent=indent,
            style=("@subsection_off" if self._off else "@subsection") if self.depth else "@section",
            context=lambda pointer: show_menu(self.ui, pointer.at, items()),
            tip=tip,
        )  # fmt: skip
        return FRect(strip.x + 22 + indent, strip.y, strip.w - 32 - indent, strip.h)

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
            icon_button(
                self.p, f"{key}:reset", cut_right(row, 22), "rotate-ccw", reset, tr("Reset section"), focusable=False
            )
        if opened:
            with self.inside(label):
                self.fields(slots)
        return opened

    # Rows

    def split(self, strip: FRect) -> tuple[FRect, FRect, FRect]:
        """A row's label, control and key button."""
        row = strip.inflate(0, -4)
        end = cut_right(row, 27)
        label = cut_left(row, min(max(strip.w * 0.41, 90), 190), 4)
        cut_left(label, 10 + self.depth * _INDENT)
        label.h = end.h = min(row.h, 28 if row.h < 30 else theme.ROW - 4)
        end.w -= 8
        return label, row, end

    def label(self, text: str, rect: FRect, *, changed: bool = False) -> None:
        labels.label(self.p, text, rect, "@faint" if self._off else "" if changed else "@muted")

    def optional_box(self, slot: Slot, rect: FRect, *, ticks_unset: bool = False) -> None:
        on, rect.h = slot.value is not None, min(rect.h, theme.ROW - 4)
        checkbox(
            self.p,
            f"{slot.path}:on",
            rect,
            on != ticks_unset,
            lambda: slot.set(None if on else starting_value(slot.field)),
        )
