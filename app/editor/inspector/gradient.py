"""A gradient, edited in place."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise

import numpy as np
import pygame
from msgspec.structs import replace
from pygame import FRect
from pygame.event import Event

from app.editor.i18n import tr
from app.editor.inspector.color import hex_box, open_picker, solid, surface_of, swatch
from app.editor.inspector.easing import ease_items
from app.editor.inspector.numbers import number_box
from app.editor.kit import theme
from app.editor.kit.buttons import icon_button
from app.editor.kit.element import Canvas
from app.editor.kit.keyboard import ENTER
from app.editor.kit.layout import cut_left, cut_right, cut_top
from app.editor.kit.manager import Manager
from app.editor.kit.menu import Item, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Action, Drag, Pointer
from app.editor.kit.view import Panel
from app.editor.model.slot import Slot
from app.scene.curves import sample_gradient
from project_schema.values import Gradient, Stop, hex_color

_UNDER_LABEL = 60
_AWAY = 36
"""How far from the bar a dragged stop is dropped."""


class GradientBar(Canvas):
    ID = "gradient"


class Gradients:
    """Paints a form's gradients. One stop among them all is selected, and shows its numbers."""

    def __init__(self, ui: Manager) -> None:
        self.ui = ui
        self._slot: Slot | None = None
        self._index = 0

    def _chosen(self, slot: Slot) -> int | None:
        mine = self._slot is not None and self._slot.path == slot.path
        return min(self._index, len(slot.value) - 1) if mine and slot.value else None

    def height(self, slot: Slot) -> float:
        return 40 + (theme.ROW if self._chosen(slot) is not None else 0)

    def paint(self, p: Painter, slot: Slot, rect: FRect) -> None:
        strip = cut_top(rect, 36, 4)
        bar, tip = FRect(strip.x + 5, strip.y, strip.w - 10, 20), tr("Click to add a stop.")
        p.widget(
            GradientBar,
            slot.path,
            strip,
            paint=partial(self._paint_bar, slot, strip, bar),
            tip=tip,
            focusable=True,
            click=partial(self._add, slot, bar),
            on_key=partial(self._key, slot),
        )
        if (chosen := self._chosen(slot)) is not None:
            # The stop's row also takes some of the empty room under the label.
            rect = rect.inflate(_UNDER_LABEL, 0).move_to(right=rect.right)
            at, color, _ = slot.children()[chosen].children()
            remove = partial(self._delete, slot, chosen)
            icon_button(p, f"{slot.path}:remove", cut_right(rect, 20, 2), "x", remove, tr("Delete"))
            swatch(p, self.ui, color, cut_left(rect, 22, 3))
            hex_box(p, color, cut_right(rect, min(rect.w - 44, 90), 3))
            number_box(p, at.path, rect, at.field, at.value, partial(self._place, slot, slot.value, chosen))

    def _paint_bar(self, slot: Slot, strip: FRect, bar: FRect, p: Painter) -> None:
        p.checker(bar)
        p.picture(surface_of(sample_gradient(slot.value, np.linspace(0, 1, 128))[None]), bar)
        for index, stop in enumerate(slot.value):
            x = round(bar.x + stop.at * bar.w)
            knob = FRect(x - 5, bar.bottom + 4, 10, 11)
            lit = p.region(
                f"{slot.path}.{index}",
                FRect(x - 6, bar.y, 12, strip.h),
                press=partial(self._choose, slot, index),
                drag=partial(self._move, slot, index, bar),
                double=partial(self._pick, slot, index, strip),
                context=partial(self._menu, slot, index),
                tip=tr("Drag to move, or away to delete. Double-click to pick a colour."),
            )
            rim = theme.KEYED if index == self._chosen(slot) else theme.WHITE if lit else theme.FAINT
            p.polygon([(x - 4.5, knob.y), (x - 0.5, knob.y - 5), (x + 3.5, knob.y)], rim)
            p.fill(knob, rim, 2)
            p.fill(knob.inflate(-4, -4), solid(stop.value))

    def _key(self, slot: Slot, event: Event) -> bool:
        """Left and Right select a stop. Enter adds one in the middle of the widest span."""
        if not self.ui.focus_visible:
            return False
        chosen, places = self._chosen(slot), [0.0, *(stop.at for stop in slot.value), 1.0]
        if event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            step = 1 if event.key == pygame.K_RIGHT else -1
            self._choose(slot, 0 if chosen is None else (chosen + step) % len(slot.value))
        elif event.key in ENTER:
            self._add_at(slot, round(sum(max(pairwise(places), key=lambda ends: ends[1] - ends[0])) / 2, 3))
        return event.key in (pygame.K_LEFT, pygame.K_RIGHT, *ENTER)

    def _choose(self, slot: Slot, index: int, _: Pointer | None = None) -> None:
        self._slot, self._index = slot, index

    def _insert(self, slot: Slot, others: Gradient, stop: Stop) -> None:
        index = sum(other.at <= stop.at for other in others)
        slot.set((*others[:index], stop, *others[index:]))
        self._choose(slot, index)

    def _add(self, slot: Slot, bar: FRect, pointer: Pointer) -> None:
        self._add_at(slot, _share(bar, pointer.at.x))

    def _add_at(self, slot: Slot, at: float) -> None:
        self._insert(slot, slot.value, Stop(at=at, value=hex_color(*sample_gradient(slot.value, [at])[0])))

    def _place(self, slot: Slot, stops: Gradient, index: int, at: float | str) -> None:
        self._insert(slot, stops[:index] + stops[index + 1 :], replace(stops[index], at=at))

    def _move(self, slot: Slot, index: int, bar: FRect, press: Pointer) -> Drag:
        stops: Gradient = slot.value

        def move(now: Pointer) -> None:
            if abs(now.at.y - bar.bottom) > _AWAY and len(stops) > 1:
                slot.set(stops[:index] + stops[index + 1 :])
            else:
                self._place(slot, stops, index, _share(bar, bar.x + stops[index].at * bar.w + now.at.x - press.at.x))

        return Drag(move)

    def _pick(self, slot: Slot, index: int, anchor: FRect, _: Pointer) -> None:
        open_picker(self.ui, anchor, slot.children()[index].children()[1])

    def _delete(self, slot: Slot, index: int) -> None:
        if len(slot.value) > 1:
            slot.set(slot.value[:index] + slot.value[index + 1 :])

    def _menu(self, slot: Slot, index: int, pointer: Pointer) -> None:
        ease = slot.children()[index].children()[2]
        remove = Item(tr("Delete"), partial(self._delete, slot, index), enabled=len(slot.value) > 1)
        show_menu(self.ui, pointer.at, [Item(tr("Easing"), items=ease_items(ease.value, ease.set)), remove])

    def deselect(self) -> None:
        self._slot = None

    def selection_actions(self, panel: Panel) -> Mapping[str, Action] | None:
        """Delete removes the selected stop, rather than the whole node, while the panel shows that stop."""
        slot = self._slot
        if slot is None or not panel.find(slot.path):
            return None
        return {"edit.delete": partial(self._delete, slot, self._chosen(slot) or 0), "edit.deselect": self.deselect}


def _share(bar: FRect, x: float) -> float:
    return round(min(max((x - bar.x) / bar.w, 0), 1), 3)
