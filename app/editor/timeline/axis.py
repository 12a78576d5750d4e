"""Where each time lies across the timeline."""

from pygame import FRect, Vector2

from app.editor.kit.pointer import Drag, Pointer
from app.editor.model.arithmetic import snapped
from project_schema.project import Timeline

_MARGIN = 12


class Axis:
    def __init__(self) -> None:
        self.rect = FRect(0, 0, 1, 1)
        self.timeline = Timeline()
        self.zoom = 1.0
        """1 shows the whole duration."""
        self.first = 0.0

    @property
    def per_second(self) -> float:
        return max(self.rect.w - 3 * _MARGIN, 1) * self.zoom / self.timeline.duration

    def place(self, rect: FRect, timeline: Timeline) -> None:
        self.rect, self.timeline = rect, timeline
        self.first = max(min(self.first, timeline.duration * (1 - 1 / self.zoom)), 0)

    def x(self, time: float) -> float:
        return min(max(self.rect.x + _MARGIN + (time - self.first) * self.per_second, -1e4), 1e5)

    def time(self, x: float) -> float:
        return self.first + (x - self.rect.x - _MARGIN) / self.per_second

    def moved(self, time: float, press: Pointer, now: Pointer) -> float:
        """Where a drag takes a time: to a frame, or with Shift to a millisecond."""
        time = max(time + (now.at.x - press.at.x) / self.per_second, 0)
        return snapped(time, 0.001) if now.shift else round(time * self.timeline.fps) / self.timeline.fps

    def wheel(self, pointer: Pointer, turn: Vector2) -> None:
        if pointer.shift or not turn.y:
            self.first += (turn.x - turn.y) * 40 / self.per_second
        else:
            held = self.time(pointer.at.x)
            self.zoom = min(max(self.zoom * 1.2 ** min(turn.y, 20), 0.25), 500)
            self.first += held - self.time(pointer.at.x)

    def pan(self, press: Pointer) -> Drag:
        start = self.first
        return Drag(lambda now: setattr(self, "first", start - (now.at.x - press.at.x) / self.per_second))
