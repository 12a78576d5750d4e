"""The thin bar of a node's time. Dragging it sets the offset, and dragging its grip sets the speed."""

import pygame
from pygame import FRect

from app.editor.i18n import tr
from app.editor.icons import look_of
from app.editor.kit import theme
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer
from app.editor.model.arithmetic import short
from app.editor.timeline.lanes import Lane
from app.scene.time_base import MAIN
from project_schema.codec.describe import tag_of
from project_schema.node import NodeTime


class NodeTimeBar:
    """It runs to the timeline's end, as the node does. Its grip is where the node's clock has run that long."""

    def __init__(self, lane: Lane) -> None:
        self.lane, self.document, self.node = lane, lane.editor.document, lane.node
        scene = self.document.scene
        parent = scene.parents[self.node.id]
        self.outer = scene.seen_by(parent).base if parent else MAIN
        self.start = self.outer.outer(self.node.time.offset)
        self.end = self.start + lane.axis.timeline.duration / (self.outer.speed * self.node.time.speed)

    def paint(self, p: Painter) -> None:
        lane, time, key = self.lane, self.node.time, f"time:{self.node.id}"
        left, right = lane.axis.x(self.start), min(lane.axis.x(self.end), lane.rect.right - 4)
        grip = FRect(max(right - 6, left + 2), lane.rect.y + 1, 6, 5)
        rect = FRect(left, grip.y, max(grip.right, lane.axis.x(lane.axis.timeline.duration)) - left, grip.h)
        tip = tr(
            "Node time: starts at {offset} s, at {speed}× speed", offset=short(time.offset), speed=short(time.speed)
        )
        lit = p.region(key, rect.inflate(0, 2), drag=self._move, press=lane.select, tip=tip)
        cursor = pygame.SYSTEM_CURSOR_SIZEWE
        lit |= p.region(f"{key}:end", grip.inflate(4, 2), drag=self._stretch, press=lane.select, cursor=cursor, tip=tip)
        chosen = lit or self.node.id in self.document.selection
        strength = (0.25 if time == NodeTime() else 0.7) + 0.25 * chosen
        p.fill(rect.clip(lane.rect), theme.mix(theme.WELL, look_of(tag_of(self.node))[1], strength), 2)
        if chosen:
            p.fill(grip, theme.WHITE, 2)

    def _move(self, press: Pointer) -> Drag:
        """The other selected nodes move as far."""
        names = self.document.selected_roots() if self.node.id in self.document.selection else []
        offsets = {name: self.document.get(f"{name}.time.offset") for name in (*names, self.node.id)}

        def move(now: Pointer) -> None:
            by = (self.lane.axis.moved(self.start, press, now) - self.start) * self.outer.speed
            self.document.set_many({f"{name}.time.offset": round(old + by, 9) for name, old in offsets.items()})

        return Drag(move)

    def _stretch(self, press: Pointer) -> Drag:
        axis = self.lane.axis
        held = min(self.end, axis.time(self.lane.rect.right - 4))

        def move(now: Pointer) -> None:
            length = max(axis.moved(held, press, now) - self.start, 1e-3)
            speed = self.node.time.speed * (held - self.start) / length
            self.document.set(f"{self.node.id}.time.speed", min(max(round(speed, 3), 0.01), 100))

        return Drag(move)
