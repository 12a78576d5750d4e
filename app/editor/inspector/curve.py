"""A curve's preview, and its editor."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from dataclasses import replace as with_hints
from functools import partial
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from pygame import FRect, Vector2

from app.editor.i18n import tr, tr_word
from app.editor.inspector.easing import ease_items, ease_label
from app.editor.inspector.numbers import number_box
from app.editor.kit import theme
from app.editor.kit.buttons import button, dropdown, icon_button
from app.editor.kit.element import Canvas
from app.editor.kit.labels import label
from app.editor.kit.layout import around, columns, cut_right, cut_top
from app.editor.kit.manager import Manager
from app.editor.kit.menu import Item, menu_opener, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Action, Drag, Pointer, span
from app.editor.kit.popup import Popup
from app.editor.kit.scroll import Scroll
from app.editor.model.arithmetic import short
from app.editor.model.slot import Slot
from app.scene.curves import sample_curve
from project_schema.codec.describe import fields_of
from project_schema.splines import catmull_rom
from project_schema.values import FADE, FLAT, RAMP, Curve, Key

PRESETS: dict[str, Curve] = {
    "rise": RAMP,
    "fall": FADE,
    "swell": (Key(at=0.0, value=0.0, ease="ease_out"), Key(at=0.3, value=1.0, ease="ease_in"), Key(at=1.0, value=0.0)),
    "fade_in_and_out": tuple(
        Key(at=at, value=value) for at, value in ((0.0, 0.0), (0.15, 1.0), (0.7, 1.0), (1.0, 0.0))
    ),
    "pop": (Key(at=0.0, value=0.0, ease="ease_out_back"), Key(at=0.25, value=1.0)),
}
_STRAIGHT = (1 / 3, 1 / 3, 2 / 3, 2 / 3)
_UNDER = theme.mix(theme.WELL, theme.ACCENT, 0.12)


@dataclass(frozen=True)
class Graph:
    """Where a curve's places and values lie in a rectangle."""

    rect: FRect
    low: float
    high: float

    @staticmethod
    def of(slot: Slot, rect: FRect) -> "Graph":
        values = [*(slot.field.slider or (0, 1)), *(key.value for key in slot.value)]
        return Graph(rect, min(values), max(values))

    def point(self, at: float, value: float) -> Vector2:
        rect = self.rect
        return Vector2(rect.x + at * rect.w, rect.bottom - (value - self.low) / (self.high - self.low) * rect.h)

    def read(self, point: Vector2) -> tuple[float, float]:
        rect = self.rect
        return (point.x - rect.x) / rect.w, self.low + (rect.bottom - point.y) / rect.h * (self.high - self.low)

    def plot(self, p: Painter, keys: Curve, *, ruled: bool = False) -> None:
        places = np.linspace(0, 1, max(int(self.rect.w / 2), 2))
        heights = (sample_curve(keys, places) - self.low) / (self.high - self.low)
        line = np.column_stack([self.rect.x + places * self.rect.w, self.rect.bottom - heights * self.rect.h])
        p.polygon(np.vstack([line, self.rect.bottomright, self.rect.bottomleft]), _UNDER)
        for quarter in range(5 if ruled else 0):
            value = self.low + (self.high - self.low) * quarter / 4
            x, y = self.point(quarter / 4, value)
            p.fill(FRect(x, self.rect.y, 1, self.rect.h), theme.RAISED)
            p.fill(FRect(self.rect.x, y, self.rect.w, 1), theme.RAISED)
            p.text(short(value, 2), FRect(self.rect.x - 34, y - 8, 28, 16), theme.FAINT, "right", 10)
        p.lines(line, theme.ACCENT, 1.5)


class CurvePreview(Canvas):
    ID = "curve_preview"

    def paint(self, p: Painter) -> None:
        slot = self.placement.look
        assert isinstance(slot, Slot)
        graph = Graph.of(slot, self.area.inflate(-12, -12))
        p.well(self.area, self.lit(p))
        graph.plot(p, slot.value)
        for key in slot.value:
            p.dot(graph.point(key.at, key.value), 2.5, theme.TEXT)


def curve_preview(p: Painter, ui: Manager, slot: Slot, rect: FRect) -> None:
    p.widget(
        CurvePreview, slot.path, rect, look=slot, click=lambda _: CurveEditor(ui, rect, slot).open(), focusable=True
    )


def _new_key(key: Key, at: float, value: float) -> Key:
    return replace(key, at=round(min(max(at, 0), 1), 3), value=round(value, 3))


class CurveEditor(Popup):
    def __init__(self, ui: Manager, anchor: FRect, slot: Slot) -> None:
        super().__init__(ui, anchor)
        self.slot = slot
        self.chosen: set[int] = set()
        self.graph = Graph(FRect(0, 0, 1, 1), 0, 1)
        self._scroll = Scroll()
        self._box: FRect | None = None

    def size(self) -> tuple[float, float]:
        return 400, 366

    def applies(self) -> bool:
        return self.slot.exists() and self.slot.value is not None

    def paint(self, p: Painter) -> None:
        keys: Curve = self.slot.value
        self.chosen &= set(range(len(keys)))
        area = self.bounds.inflate(-20, -20)
        bar = cut_top(area, 24, 8)
        flat = tr("Reset to flat")
        button(p, "curve:flat", cut_right(bar, p.width(flat) + 20, 6), flat, partial(self.slot.set, FLAT))
        smooth = tr("Smooth")
        button(
            p, "curve:smooth", cut_right(bar, p.width(smooth) + 20, 6), smooth, lambda: self.slot.set(catmull_rom(keys))
        )
        place = cut_right(bar, 84, 6)
        presets = [Item(tr_word(name), partial(self.slot.set, curve)) for name, curve in PRESETS.items()]
        dropdown(p, "curve:presets", place, tr("Presets"), menu_opener(self.ui, place, lambda: presets))
        label(p, tr(self.slot.field.label), bar)
        self._graph(p, cut_top(area, area.h - 132, 6), keys)
        self._table(p, area, keys)

    def _graph(self, p: Painter, rect: FRect, keys: Curve) -> None:
        # The scale holds still during a drag, or the key would run away from the pointer.
        if not self.ui.dragging:
            self.graph = Graph.of(self.slot, FRect(rect.x + 34, rect.y + 14, rect.w - 48, rect.h - 28))
        graph, tip = self.graph, tr("Double-click adds a key. Drag a box to select several.")
        p.region("curve:graph", rect, click=lambda _: self.chosen.clear(), double=self._add, drag=self._select, tip=tip)
        p.well(rect)
        with p.scissored(rect):
            graph.plot(p, keys, ruled=True)
            for index in range(len(keys) - 1):
                if len(self.chosen) == 1 and self.chosen & {index, index + 1}:
                    self._handles(p, keys, index)
            for index, key in enumerate(keys):
                point = graph.point(key.at, key.value)
                handlers = {"press": partial(self._choose, index), "context": partial(self._menu, index)}
                lit = p.region(f"curve:key{index}", around(point, 8), drag=self._move, **handlers)
                p.dot(point, 5 if lit else 4, theme.KEYED if index in self.chosen else theme.TEXT, theme.WELL)
            p.marquee(self._box)

    def _handles(self, p: Painter, keys: Curve, index: int) -> None:
        first, last = keys[index : index + 2]
        shape = _STRAIGHT if first.ease == "linear" else first.ease
        if not isinstance(shape, tuple):
            return
        across, up = last.at - first.at, last.value - first.value

        def move(end: int, now: Pointer) -> None:
            at, value = self.graph.read(now.at)
            x = min(max((at - first.at) / across, 0), 1) if across else shape[end]
            y = min(max((value - first.value) / up, -10), 10) if up else shape[end + 1]
            self._change(index, "ease", (*shape[:end], round(x, 3), round(y, 3), *shape[end + 2 :]))

        for end, key in ((0, first), (2, last)):
            point = self.graph.point(first.at + across * shape[end], first.value + up * shape[end + 1])
            drag = partial(lambda side, _: Drag(partial(move, side)), end)
            lit = p.region(f"curve:handle{index}.{end // 2}", around(point, 7), drag=drag)
            p.lines([self.graph.point(key.at, key.value), point], theme.FAINT)
            p.dot(point, 4 if lit else 3, theme.GREEN)

    def _table(self, p: Painter, area: FRect, keys: Curve) -> None:
        fields = fields_of(Key)
        value_field = with_hints(fields["value"], slider=self.slot.field.slider or (0, 1))
        head = cut_top(area, 20)
        icon_button(p, "curve:add", cut_right(head, 20, 12).move(-10, 0), "plus", self._split, tr("Add key"))
        for name, place in zip(fields, columns(head, 3), strict=True):
            label(p, tr(fields[name].label), place.move(6, 0), "@faint", size="#small")
        with p.scissored(area.inflate(4, 2)):
            y = self._scroll.begin(p, "curve:table", area)
            for index, key in enumerate(keys):
                row, y = FRect(area.x, y, area.w - 10, theme.ROW - 4), y + theme.ROW
                remove, name = cut_right(row, 20, 2), f"curve:{index}"
                icon_button(p, f"{name}:remove", remove, "x", partial(self._delete, {index}), tr("Delete"))
                at, value, ease = columns(row, 3)
                number_box(p, f"{name}.at", at, fields["at"], key.at, partial(self._place, keys, index))
                number_box(p, f"{name}.value", value, value_field, key.value, partial(self._change, index, "value"))
                items = partial(ease_items, key.ease, partial(self._change, index, "ease"))
                dropdown(p, f"{name}.ease", ease, ease_label(key.ease), menu_opener(self.ui, ease, items))
                if index in self.chosen:
                    p.border(at.inflate(2, 2), theme.KEYED, theme.RADIUS + 1)
            self._scroll.end(p, "curve:table", y)

    # Edits

    def _store(self, keys: Iterable[tuple[Key, bool]]) -> None:
        """Save keys, each with whether it is selected."""
        ordered = sorted(keys, key=lambda pair: pair[0].at)
        self.slot.set([key for key, _ in ordered] or FLAT)
        self.chosen = {index for index, (_, chosen) in enumerate(ordered) if chosen}

    def _change(self, index: int, name: str, value: object, keys: Curve | None = None) -> None:
        keys = keys or self.slot.value
        changed = (replace(key, **{name: value}) if place == index else key for place, key in enumerate(keys))
        self._store((key, place in self.chosen) for place, key in enumerate(changed))

    def _place(self, keys: Curve, index: int, at: object) -> None:
        self.chosen = {index}
        self._change(index, "at", at, keys)

    def _add(self, pointer: Pointer) -> None:
        new = _new_key(FLAT[0], *self.graph.read(pointer.at))
        self._store([*((key, False) for key in self.slot.value), (new, True)])

    def _split(self) -> None:
        """Add a key on the curve, in the middle of its widest span."""
        places = [0.0, *(key.at for key in self.slot.value), 1.0]
        at = sum(max(pairwise(places), key=lambda span: span[1] - span[0])) / 2
        self._add(Pointer(self.graph.point(at, float(sample_curve(self.slot.value, [at])[0]))))

    def _delete(self, gone: set[int]) -> None:
        self._store((key, False) for index, key in enumerate(self.slot.value) if index not in gone)

    def _choose(self, index: int, pointer: Pointer) -> None:
        if pointer.shift or pointer.command:
            self.chosen ^= {index}
        elif index not in self.chosen:
            self.chosen = {index}

    def _menu(self, index: int, pointer: Pointer) -> None:
        self._choose(index, Pointer(pointer.at))

        def ease_all(ease: object) -> None:
            keys = enumerate(self.slot.value)
            self._store((replace(key, ease=ease), True) if i in self.chosen else (key, False) for i, key in keys)

        easing = Item(tr("Easing"), items=ease_items(self.slot.value[index].ease, ease_all))
        show_menu(self.ui, pointer.at, [easing, Item(tr("Delete"), partial(self._delete, self.chosen))])

    def _move(self, press: Pointer) -> Drag:
        keys, chosen, start = self.slot.value, set(self.chosen), Vector2(self.graph.read(press.at))

        def move(now: Pointer) -> None:
            across, up = Vector2(self.graph.read(now.at)) - start
            if now.shift:
                sideways = abs(now.at.x - press.at.x) > abs(now.at.y - press.at.y)
                across, up = (across, 0) if sideways else (0, up)
            self._store(
                (_new_key(key, key.at + across, key.value + up), True) if index in chosen else (key, False)
                for index, key in enumerate(keys)
            )

        return Drag(move)

    def _select(self, press: Pointer) -> Drag:
        def move(now: Pointer) -> None:
            self._box = box = span(press.at, now.at)
            points = (self.graph.point(key.at, key.value) for key in self.slot.value)
            self.chosen = {index for index, point in enumerate(points) if box.collidepoint(point)}

        return Drag(move, end=lambda: setattr(self, "_box", None))

    def selection_actions(self) -> Mapping[str, Action]:
        actions = {"edit.select_all": lambda: self.chosen.update(range(len(self.slot.value)))}
        return actions | ({"edit.delete": partial(self._delete, self.chosen)} if self.chosen else {})
