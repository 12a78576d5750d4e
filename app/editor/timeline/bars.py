"""A node's bar and ticks: when it emits or plays, when its particles are alive, its bursts and its events."""

import math
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from app.editor.i18n import tr, tr_word
from app.editor.icons import look_of
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.menu import Item, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer
from app.editor.model.playback import on_frame
from app.editor.timeline.lanes import Lane, lane_painter, paint_ticks
from app.editor.timeline.node_time import NodeTimeBar
from app.scene.integral import Clock
from app.sim.cycles import Cycles
from app.sim.dependencies import triggers_of
from project_schema.codec.describe import tag_of
from project_schema.emission import Burst
from project_schema.node import NodeTime
from project_schema.system import ParticleSystem

_MAX_ECHOES = 100
_STRONG, _FAINT = 0.62, 0.3


@lane_painter
def bar(p: Painter, lane: Lane) -> None:
    scene = lane.editor.document.scene
    if not scene.plays(lane.node.id) and not isinstance(lane.node, ParticleSystem):
        return
    if isinstance(lane.node, ParticleSystem):
        SystemBar(lane, lane.node).paint(p)
    elif hasattr(lane.node, "start"):
        Bar(lane, lane.node.id, lane.node).paint(p)
    if lane.node.time != NodeTime() or lane.node.id in lane.editor.document.selection:
        NodeTimeBar(lane).paint(p)


@lane_painter
def events(p: Painter, lane: Lane) -> None:
    surveyed = lane.editor.document.surveyed
    color = theme.mix(look_of(tag_of(lane.node))[1], theme.WHITE, 0.3)
    for kind, times in surveyed[1].events.get(lane.node.id, {}).items() if surveyed else ():
        paint_ticks(p, lane, kind, tr_word(kind), times, color)


class Bar:
    """The bar of a struct with a `start`, which can be dragged. If the struct has a `duration`, it can be trimmed."""

    def __init__(self, lane: Lane, path: str, timing: Any) -> None:
        self.lane, self.document, self.axis, self.path = lane, lane.editor.document, lane.axis, path
        self.key = f"bar:{lane.node.id}"
        self.base = self.document.scene.seen_by(lane.node.id).base
        """The struct's times are on this clock, and the bar's on the timeline's."""
        self.start: float = self.base.outer(timing.start)
        self.trimmable = hasattr(timing, "duration")
        self.duration: float | None = getattr(timing, "duration", None)

    def time_after(self, seconds: float) -> float:
        """The timeline's time when the node has played for some of its own seconds."""
        return self.start + seconds / self.base.speed

    def played_until(self, time: float) -> float:
        """The inverse of `time_after`."""
        return (time - self.start) * self.base.speed

    @property
    def end(self) -> float:
        return max(self.axis.timeline.duration if self.duration is None else self.time_after(self.duration), self.start)

    def _rect(self, start: float, end: float) -> FRect:
        left, lane = self.axis.x(start), self.lane.rect
        return FRect(left, lane.y + 3, max(self.axis.x(end) - left, 6), lane.h - 6)

    def _fill(self, p: Painter, rect: FRect, strength: float, lit: bool = False) -> None:
        node = self.lane.node
        strength += 0.1 * (lit or node.id in self.document.selection)
        color = theme.mix(theme.PANEL, look_of(tag_of(node))[1], strength)
        p.fill(rect.clip(self.lane.rect.inflate(20, 0)), color, theme.RADIUS)

    def paint(self, p: Painter) -> None:
        rect, select = self._rect(self.start, self.end), self.lane.select
        lit = p.region(self.key, rect, drag=self._move, press=select)
        self._fill(p, rect, _STRONG, lit)
        if not self.trimmable:
            return
        for side, x, drag in (("start", rect.x, self._trim_start), ("end", rect.right - 7, self._trim_end)):
            grip = FRect(x, rect.y, 7, rect.h)
            # The grip reaches past the bar, so that a burst at the bar's end does not cover all of it.
            reach, cursor = grip.inflate(12 if rect.w > 40 else 0, 4), pygame.SYSTEM_CURSOR_SIZEWE
            if p.region(f"{self.key}:{side}", reach, drag=drag, cursor=cursor, press=select) or lit:
                p.fill(grip.inflate(-5, -8), theme.WHITE)
        if self.duration is None and rect.w > 40:
            p.icon("infinity", (rect.right - 17, rect.centery), theme.TEXT, 12)

    def _set(self, times: dict[str, float | None]) -> None:
        changes = {f"{self.path}.{name}": time and max(round(time, 9), 0) for name, time in times.items()}
        self.document.set_many(changes, keyed=False)

    def _move(self, press: Pointer) -> Drag:
        return Drag(lambda now: self._set({"start": self.base.local(self.axis.moved(self.start, press, now))}))

    def _trim_start(self, press: Pointer) -> Drag:
        def move(now: Pointer) -> None:
            start = min(self.axis.moved(self.start, press, now), self.end)
            lost = self.played_until(start) - self.played_until(self.start)
            duration = None if self.duration is None else self.duration - lost
            self._set({"start": self.base.local(start), "duration": duration})

        return Drag(move)

    def _trim_end(self, press: Pointer) -> Drag:
        return Drag(lambda now: self._set({"duration": self.played_until(self.axis.moved(self.end, press, now))}))


class SystemBar(Bar):
    """The faint part is when particles are alive, as the last survey found. The strong part is when a stream emits."""

    def __init__(self, lane: Lane, system: ParticleSystem) -> None:
        scene = lane.editor.document.scene.seen_by(system.id)
        self.system, self.clock = system, Clock(scene, system.id, "play_speed")
        self.cycles = Cycles(scene, system, self.clock)
        super().__init__(lane, f"{system.id}.emission", self.cycles.emission)
        self.start = self.base.outer(self.cycles.start)
        fed = any(trigger.whole for _, _, trigger in triggers_of(scene, system.id))
        self.has_own_births = scene.plays(system.id) and not fed
        keyed = (scene.tracks_under(system.id, f"emission.{name}") for name in ("rate", "per_distance"))
        self.streams = self.has_own_births and bool(system.emission.rate or system.emission.per_distance or any(keyed))
        self.bursts = system.emission.bursts if self.has_own_births else ()

    def time_after(self, seconds: float) -> float:
        return float(self.base.outer(self.clock.scene(self.cycles.origin + seconds)))

    def played_until(self, time: float) -> float:
        return float(self.clock.own(self.base.local(time)) - self.cycles.origin)

    def _alive(self) -> list[tuple[float, float]]:
        """Until the next survey, the spans move with the start, so that they keep up with a drag."""
        if self.document.surveyed is None:
            return []
        scene, activity = self.document.surveyed
        then = scene.nodes.get(self.system.id)
        moved = 0.0
        if isinstance(then, ParticleSystem):
            moved = self.base.outer(self.system.emission.start) - scene.seen_by(then.id).base.outer(then.emission.start)
        return [(start + moved, end + moved) for start, end in activity.alive.get(self.system.id, ())]

    def paint(self, p: Painter) -> None:
        p.region(f"{self.key}:lane", self.lane.rect, context=self._menu)
        alive, lit = self._alive(), False
        # The duration of a system without a stream still sets its cycle, and cuts off late bursts.
        shows_emission = self.streams or (bool(self.bursts) and self.duration is not None)
        if alive:
            start, end = alive[0][0], alive[-1][1]
            lit = p.region(
                f"{self.key}:alive" if shows_emission else self.key,
                self._rect(start, end),
                press=self.lane.select,
                drag=self._move if self.streams or self.bursts else None,
                tip=tr("Alive from {start} s to {end} s", start=f"{start:.2f}", end=f"{end:.2f}"),
            )
        for start, end in alive[:: len(alive) // 1000 + 1]:
            self._fill(p, self._rect(start, end), _FAINT, lit)
        if shows_emission:
            self._later_cycles(p)
            super().paint(p)
        for index, burst in enumerate(self.bursts):
            self._burst(p, index, burst)

    def _later_cycles(self, p: Painter) -> None:
        length = self.cycles.length
        for cycle in range(1, _MAX_ECHOES) if self.cycles.emission.repeat and math.isfinite(length) else ():
            start, end = (self.time_after(cycle * length + into) for into in (0, min(self.cycles.active, length)))
            if start >= self.axis.timeline.duration:
                break
            self._fill(p, self._rect(start, end).inflate(-1, 0), (_STRONG + _FAINT) / 2)

    def _burst(self, p: Painter, index: int, burst: Burst) -> None:
        axis, path, y, time = self.axis, f"{self.path}.bursts", self.lane.rect.centery, self.time_after(burst.time)

        def drag(press: Pointer) -> Drag:
            return Drag(
                lambda now: self._set({f"bursts.{index}.time": self.played_until(axis.moved(time, press, now))})
            )

        def menu(pointer: Pointer) -> None:
            others = [other for other in range(len(self.bursts)) if other != index]
            remove = Item(tr("Delete"), partial(self.document.reorder, path, others))
            show_menu(self.lane.editor.ui, pointer.at, [remove])

        for shot in range(1, min(burst.shots, _MAX_ECHOES)):
            p.dot((axis.x(self.time_after(burst.time + shot * burst.interval)), y), 1.5, theme.WHITE)
        centre, tip = (axis.x(time), y), tr("Burst of {count}", count=burst.count)
        lit = p.region(f"burst:{self.system.id}:{index}", around(centre, 5), drag=drag, context=menu, tip=tip)
        p.dot(centre, 7, theme.LINE if lit else theme.WINDOW)
        p.icon("sparkle", centre, theme.WHITE, 11)

    def _menu(self, pointer: Pointer) -> None:
        time = max(self.played_until(on_frame(self.axis.timeline, self.axis.time(pointer.at.x))), 0)
        bursts = [*self.system.emission.bursts, Burst(time=round(time, 9))]
        add = Item(tr("Add a burst here"), partial(self.document.set, f"{self.path}.bursts", bursts))
        endless = Item(tr("Never stop"), partial(self._set, {"duration": None}), checked=self.duration is None)
        show_menu(self.lane.editor.ui, pointer.at, [add, endless])
