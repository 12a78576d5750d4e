"""The graph view: tracks as curves over time, with keys that move in value too, and Bézier handles."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import pygame
from msgspec.structs import replace
from pygame import FRect, Vector2

from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.inspector.numbers import within
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer
from app.editor.model import keying, retiming
from app.editor.model.arithmetic import round_step, short, snapped
from app.editor.timeline.axis import Axis
from app.editor.timeline.keys import Keys
from app.scene.tracks import KeyedField, channels_of
from project_schema.codec.describe import Field
from project_schema.project import TrackKey
from project_schema.values import Range, hex_color

_PARTS = (theme.RED, theme.GREEN, theme.ACCENT, theme.TEXT)
"""For x and y, and for red, green, blue and alpha."""
_OTHERS = ((98, 210, 214), (196, 143, 255), (255, 166, 77), (240, 130, 200), theme.ACCENT)
_MARGIN = 16


@dataclass(frozen=True)
class Scale:
    """The values at the bottom and the top of a rectangle."""

    rect: FRect
    low: float
    high: float

    @property
    def per_unit(self) -> float:
        """The change of value for each unit of height."""
        return (self.high - self.low) / max(self.rect.h, 1)

    def y(self, value: Any) -> Any:
        return self.rect.bottom - (value - self.low) / self.per_unit


def color_of(tracks: list[KeyedField], keyed: KeyedField, channel: int = 0) -> theme.Color:
    if keyed.field.kind in ("vec2", "color"):
        return _PARTS[channel]
    return _OTHERS[tracks.index(keyed) % len(_OTHERS)]


def _channels(keyed: KeyedField) -> range:
    """A per-particle number shows both of its ends only if some key is a range."""
    ranged = any(isinstance(key.value, Range) for key in keyed.track.keys)
    return range({"vec2": 2, "color": 4}.get(keyed.field.kind, 2 if ranged else 1))


def _raised(field: Field, value: Any, channel: int, by: float) -> Any:
    """A key's value with one channel changed, within the field's limits."""
    numbers = list(channels_of(value, field))
    channel = channel if isinstance(value, tuple | str | Range) else 0
    numbers[channel] = round(within(field, numbers[channel] + by), 9)
    if isinstance(value, str):
        return hex_color(*numbers)
    if isinstance(value, Range):
        return Range(min=numbers[0], max=numbers[1])
    return tuple(numbers) if isinstance(value, tuple) else round(numbers[0]) if field.kind == "int" else numbers[0]


class Graph:
    """Each track fills the height on a scale of its own, since tracks differ in their units."""

    def __init__(self, editor: Editor, axis: Axis, keys: Keys) -> None:
        self.editor, self.document, self.axis, self.keys = editor, editor.document, axis, keys
        self.scales: dict[str, Scale] = {}

    def paint(self, p: Painter, area: FRect, tracks: list[KeyedField]) -> None:
        if not tracks:
            p.text(tr("Select a node that has keys to see its curves."), area, theme.MUTED, "centre")
            return
        # Scales hold still during a drag, or the key would run away from the pointer.
        held = self.scales if self.editor.ui.dragging else {}
        inner = area.inflate(0, -2 * _MARGIN)
        self.scales = {one.track.target: held.get(one.track.target) or self._fitted(one, inner) for one in tracks}
        targets = {target for target, _ in self.keys.selected}
        measured = next((keyed for keyed in tracks if keyed.track.target in targets), tracks[0])
        self._rules(p, area, measured)
        for keyed in tracks:
            self._curves(p, area, tracks, keyed)
        for keyed in tracks:
            for channel in _channels(keyed):
                self._points(p, keyed, channel)

    def _fitted(self, keyed: KeyedField, rect: FRect) -> Scale:
        """It takes in the curve, with any overshoot, and every Bézier handle."""
        if keyed.field.kind == "color":
            return Scale(rect, 0, 1)
        values = [*keyed.channels(np.linspace(keyed.times[0], keyed.times[-1], 64)).ravel().tolist()]
        for first, last in pairwise(keyed.track.keys):
            before, after = (np.array(channels_of(key.value, keyed.field)) for key in (first, last))
            for share in (0, 1, *(first.ease[1::2] if isinstance(first.ease, tuple) else ())):
                values += (before + (after - before) * share).tolist()
        low, high = min(values), max(values)
        spare = 0 if high - low > 1e-6 else max(abs(high), 1.0)
        return Scale(rect, low - spare, high + spare)

    def _rules(self, p: Painter, area: FRect, keyed: KeyedField) -> None:
        scale = self.scales[keyed.track.target]
        step = round_step(30 * scale.per_unit)
        spare = _MARGIN / 2 * scale.per_unit
        for line in range(math.ceil((scale.low - spare) / step), math.floor((scale.high + spare) / step) + 1):
            y = scale.y(line * step)
            p.fill(FRect(area.x, y, area.w, 1), theme.RAISED if line == 0 else theme.PANEL)
            text = f"{short(line * step, 6)} {keyed.field.unit}"
            p.text(text, FRect(area.right - 106, y - 14, 90, 14), theme.FAINT, "right", 10)

    def _curves(self, p: Painter, area: FRect, tracks: list[KeyedField], keyed: KeyedField) -> None:
        axis, scale = self.axis, self.scales[keyed.track.target]
        first, last = max(axis.time(area.x), 0), axis.time(area.right)
        corners = [time + side for time in keyed.times if first < time < last for side in (-1e-9, 0)]
        times = np.union1d(np.linspace(first, last, max(int(area.w / 3), 2)), corners)
        across, values = axis.x(first) + (times - first) * axis.per_second, keyed.channels(times)
        for channel in _channels(keyed):
            p.lines(np.column_stack([across, scale.y(values[channel])]), color_of(tracks, keyed, channel), 1.5)

    def _point(self, keyed: KeyedField, key: TrackKey, channel: int) -> Vector2:
        value = channels_of(key.value, keyed.field)[channel]
        return Vector2(self.axis.x(key.at), self.scales[keyed.track.target].y(value))

    def _points(self, p: Painter, keyed: KeyedField, channel: int) -> None:
        target, keys = keyed.track.target, keyed.track.keys
        for index, (first, last) in enumerate(pairwise(keys)):
            if first.ease != "step" and {(target, first.at), (target, last.at)} & self.keys.selected:
                self._handles(p, keyed, channel, index)
        for index, key in enumerate(keys):
            name, drag = f"graph:{target}:{index}.{channel}", partial(self._move, keyed, channel, key.at)
            self.keys.diamond(p, name, self._point(keyed, key, channel), {(target, key.at)}, drag)

    def _handles(self, p: Painter, keyed: KeyedField, channel: int, index: int) -> None:
        """The channels of a track share a span's easing, so any channel's handles bend them all."""
        target, (first, last) = keyed.track.target, keyed.track.keys[index : index + 2]
        start, end = self._point(keyed, first, channel), self._point(keyed, last, channel)
        size, shape = end - start, retiming.bezier_of(first.ease)
        if abs(size.y) < 1 or size.x < 1:
            return

        def drag(side: int, press: Pointer) -> Drag:
            def move(now: Pointer) -> None:
                x = min(max(shape[side] + (now.at.x - press.at.x) / size.x, 0), 1)
                y = min(max(shape[side + 1] + (now.at.y - press.at.y) / size.y, -10), 10)
                ease = tuple(round(number, 3) for number in (*shape[:side], x, y, *shape[side + 2 :]))
                eased = keying.map_keys(self.document.project, {(target, first.at)}, partial(replace, ease=ease))
                self.document.apply(eased, tr("Easing"))

            return Drag(move)

        for side, anchor in ((0, start), (2, end)):
            knob = start + Vector2(size.x * shape[side], size.y * shape[side + 1])
            name, cursor = f"bezier:{target}:{index}.{channel}:{side // 2}", pygame.SYSTEM_CURSOR_HAND
            lit = p.region(name, around(knob, 6), drag=partial(drag, side), cursor=cursor)
            p.lines([anchor, knob], theme.MUTED)
            p.dot(knob, 4 if lit else 3, theme.WHITE if lit else theme.KEYED, theme.WINDOW)

    def _move(self, keyed: KeyedField, channel: int, held: float, press: Pointer) -> Drag | None:
        """All the selected keys move in time, and those of the held track in value. Shift keeps to one of the two."""
        project, selected, per_unit = (
            self.document.project,
            set(self.keys.selected),
            self.scales[keyed.track.target].per_unit,
        )
        own = {key for key in selected if key[0] == keyed.track.target}

        def move(now: Pointer) -> None:
            travel = now.at - press.at
            if now.shift:
                travel[int(abs(travel.x) > abs(travel.y))] = 0
            by = snapped(-travel.y * per_unit, round_step(per_unit / 2))
            raised = keying.map_keys(
                project, own, lambda key: replace(key, value=_raised(keyed.field, key.value, channel, by))
            )
            time = self.axis.moved(held, press, Pointer(press.at + travel)) if travel.x else held
            retiming.shift(self.document, raised, selected, time - held)

        return Drag(move) if selected else None
