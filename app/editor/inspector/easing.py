"""Choosing an easing."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from app.editor.i18n import tr, tr_word
from app.editor.inspector.numbers import number_box
from app.editor.kit import theme
from app.editor.kit.buttons import dropdown
from app.editor.kit.layout import columns, cut_top
from app.editor.kit.manager import Manager
from app.editor.kit.menu import RULE, Item, menu_opener
from app.editor.kit.painter import Painter
from app.editor.model.slot import Slot
from project_schema.codec.describe import EASE_NAMES, Field
from project_schema.values import Ease

MODES = ("ease_in", "ease_out", "ease_in_out")
FAMILIES = tuple(name.removeprefix("ease_out_") for name in EASE_NAMES if name.startswith("ease_out_"))
SMOOTH = (0.42, 0.0, 0.58, 1.0)
_HANDLE_X, _HANDLE_Y = Field(kind="float", low=0, high=1), Field(kind="float", low=-10, high=10, slider=(-1, 2))


def ease_label(ease: Ease) -> str:
    if isinstance(ease, tuple):
        return tr("Bézier")
    mode, _, family = ease.rpartition("_")
    return f"{tr_word(mode)} · {tr_word(family)}" if family in FAMILIES else tr_word(ease)


def ease_items(current: Ease | None, choose: Callable[[object], object]) -> list[Item]:
    def item(label: str, name: str) -> Item:
        return Item(tr_word(label), partial(choose, name), checked=name == current)

    custom = isinstance(current, tuple)
    return [
        *(item(name, name) for name in ("linear", "step", *MODES)),
        Item(tr("Bézier"), partial(choose, current if custom else SMOOTH), checked=custom),
        RULE,
        *(Item(tr_word(family), items=[item(mode, f"{mode}_{family}") for mode in MODES]) for family in FAMILIES),
    ]


def ease_dropdown(p: Painter, ui: Manager, slot: Slot, rect: FRect) -> None:
    dropdown(
        p, slot.path, rect, ease_label(slot.value), menu_opener(ui, rect, lambda: ease_items(slot.value, slot.set))
    )


def ease_height(slot: Slot) -> float:
    return theme.ROW * (3 if isinstance(slot.value, tuple) else 1)


def ease_control(p: Painter, ui: Manager, slot: Slot, rect: FRect) -> None:
    """The dropdown, and under it a Bézier's two handles."""
    ease_dropdown(p, ui, slot, cut_top(rect, theme.ROW - 4, 4))
    handles = slot.value
    if not isinstance(handles, tuple):
        return

    def change(index: int, number: float | str) -> None:
        slot.set((*handles[:index], number, *handles[index + 1 :]))

    places = [*columns(cut_top(rect, theme.ROW - 4, 4), 2), *columns(rect, 2)]
    for index, (name, place) in enumerate(zip(("X1", "Y1", "X2", "Y2"), places, strict=True)):
        field = _HANDLE_Y if index % 2 else _HANDLE_X
        number_box(p, f"{slot.path}.{index}", place, field, handles[index], partial(change, index), name)
