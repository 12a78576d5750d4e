"""A node's bar: when it emits or plays, and its bursts."""

from functools import partial

import pygame
from pygame import FRect

from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.icons import look_of
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.menu import Item, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Handler, Pointer
from app.editor.model.playback import on_frame
from app.editor.timeline.axis import Axis
from project_schema.codec.describe import tag_of
from project_schema.emission import Burst
from project_schema.nodes import Node
from project_schema.system import ParticleSystem
from project_schema.values import ends

_MAX_ECHOES = 100
_RESIZE = pygame.SYSTEM_CURSOR_SIZEWE


class Bar:
    """Any node with a `start` has one. With a `duration` too, it can be trimmed.

    A system that has only bursts shows how long their particles live.
    """

    def __init__(self, editor: Editor, axis: Axis, node: Node) -> None:
        self.editor, self.document, self.axis, self.node = editor, editor.document, axis, node
        self.system = node if isinstance(node, ParticleSystem) else None
        self.timing = self.system.emission if self.system else node
        self.path = f"{node.id}.emission" if self.system else node.id
        self.speed = (self.system.play_speed if self.system else 1) or 1
        """A system's times are on its own clock, and the bar's are the timeline's."""
        self.start: float = getattr(self.timing, "start", 0.0) / self.speed
        duration: float | None = getattr(self.timing, "duration", None)
        self.duration = duration and duration / self.speed
        self.end = max(axis.timeline.duration, self.start) if self.duration is None else self.start + self.duration
        self.endless = self.duration is None
        self.trimmable = hasattr(self.timing, "duration")
        self.streams = not self.system or self._streams(self.system)
        if self.system and self.endless and not self.streams:
            self.endless = self.trimmable = False
            self.end = self._last_death(self.system) or self.end

    def _streams(self, system: ParticleSystem) -> bool:
        keyed = (self.document.scene.tracks_under(system.id, f"emission.{name}") for name in ("rate", "per_distance"))
        return bool(system.emission.rate or system.emission.per_distance or any(keyed))

    def _last_death(self, system: ParticleSystem) -> float | None:
        """When the last burst's particles die of age, if that can be told."""
        life, bursts = system.particle.lifetime, system.emission.bursts
        if not bursts or isinstance(life, str) or system.particle.endless:
            return None
        last = max(burst.time + (burst.shots - 1) * burst.interval + burst.jitter for burst in bursts)
        return self.start + (last + max(ends(life))) / self.speed

    def paint(self, p: Painter, lane: FRect, select: Handler) -> None:
        if not hasattr(self.timing, "start"):
            return
        axis, name = self.axis, self.node.id
        left, right = axis.x(self.start), axis.x(self.end)
        rect = FRect(left, lane.y + 3, max(right - left, 6), lane.h - 6)
        handlers = {"press": select, "context": self._menu}
        p.region(f"bar:{name}:lane", lane, context=self._menu)
        lit = p.region(f"bar:{name}", rect, drag=self._move, **handlers)
        strength = 0.62 if self.streams else 0.3
        color = theme.mix(
            theme.PANEL, look_of(tag_of(self.node))[1], strength + 0.1 * (lit or name in self.document.selection)
        )
        if self.system and self.system.emission.repeat and self.duration:
            cycle = (self.duration + self.system.emission.sleep / self.speed) * axis.per_second
            for turn in range(1, min(int((axis.x(axis.timeline.duration) - left) / max(cycle, 1)) + 1, _MAX_ECHOES)):
                p.fill(rect.move(turn * cycle, 0).inflate(-1, 0), theme.mix(color, theme.PANEL, 0.6), theme.RADIUS)
        p.fill(rect.clip(lane.inflate(20, 0)), color, theme.RADIUS)
        if self.trimmable:
            for side, x, drag in (("start", rect.x, self._trim_start), ("end", rect.right - 7, self._trim_end)):
                grip = FRect(x, rect.y, 7, rect.h)
                # It reaches past the bar, clear of a burst at its end.
                if (
                    p.region(
                        f"bar:{name}:{side}",
                        grip.inflate(12 if rect.w > 40 else 0, 4),
                        drag=drag,
                        cursor=_RESIZE,
                        **handlers,
                    )
                    or lit
                ):
                    p.fill(grip.inflate(-5, -8), theme.WHITE)
            if self.endless and rect.w > 40:
                p.icon("infinity", (rect.right - 17, rect.centery), theme.mix(color, theme.WHITE, 0.7), 12)
        for index, burst in enumerate(self.system.emission.bursts if self.system else ()):
            self._burst(p, lane, index, burst)

    def _burst(self, p: Painter, lane: FRect, index: int, burst: Burst) -> None:
        axis, path, time = self.axis, f"{self.path}.bursts", self.start + burst.time / self.speed

        def drag(press: Pointer) -> Drag:
            return Drag(lambda now: self._set({f"bursts.{index}.time": axis.moved(time, press, now) - self.start}))

        def menu(pointer: Pointer) -> None:
            others = [other for other in range(len(self.document.get(path))) if other != index]
            show_menu(self.editor.ui, pointer.at, [Item(tr("Delete"), partial(self.document.reorder, path, others))])

        for shot in range(1, min(burst.shots, _MAX_ECHOES)):
            p.dot((axis.x(time + shot * burst.interval / self.speed), lane.centery), 1.5, theme.WHITE)
        centre, tip = (axis.x(time), lane.centery), tr("Burst of {count}", count=burst.count)
        lit = p.region(f"burst:{self.node.id}:{index}", around(centre, 5), drag=drag, context=menu, tip=tip)
        p.dot(centre, 7, theme.LINE if lit else theme.WINDOW)
        p.icon("sparkle", centre, theme.WHITE, 11)

    def _set(self, times: dict[str, float | None]) -> None:
        changes = {f"{self.path}.{name}": time and max(round(time * self.speed, 9), 0) for name, time in times.items()}
        self.document.set_many(changes, keyed=False)

    def _move(self, press: Pointer) -> Drag:
        return Drag(lambda now: self._set({"start": self.axis.moved(self.start, press, now)}))

    def _trim_start(self, press: Pointer) -> Drag:
        def move(now: Pointer) -> None:
            start = min(self.axis.moved(self.start, press, now), self.end)
            self._set({"start": start, "duration": None if self.duration is None else self.end - start})

        return Drag(move)

    def _trim_end(self, press: Pointer) -> Drag:
        return Drag(lambda now: self._set({"duration": self.axis.moved(self.end, press, now) - self.start}))

    def _menu(self, pointer: Pointer) -> None:
        if self.system:
            time = max(on_frame(self.axis.timeline, self.axis.time(pointer.at.x)) - self.start, 0)
            bursts = [*self.system.emission.bursts, Burst(time=round(time * self.speed, 9))]
            add = Item(tr("Add a burst here"), partial(self.document.set, f"{self.path}.bursts", bursts))
            endless = Item(tr("Never stop"), partial(self._set, {"duration": None}), checked=self.duration is None)
            show_menu(self.editor.ui, pointer.at, [add, endless])
