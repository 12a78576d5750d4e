"""A node's lane, and the registry of what is painted in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from pygame import FRect

from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Handler
from app.editor.timeline.axis import Axis
from project_schema.nodes import Node

_MOST_CLICKABLE = 100


@dataclass(frozen=True)
class Lane:
    editor: Editor
    axis: Axis
    rect: FRect
    node: Node
    select: Handler
    """Selects the node, as a press on anything in its lane should."""


LanePainter: TypeAlias = Callable[[Painter, Lane], None]
LANE_PAINTERS: list[LanePainter] = []


def lane_painter(paint: LanePainter) -> LanePainter:
    """Register a function that is called for every node's lane. Later ones paint over earlier ones."""
    LANE_PAINTERS.append(paint)
    return paint


def paint_ticks(p: Painter, lane: Lane, name: str, label: str, times: ArrayLike, color: theme.Color) -> None:
    """A tick for each event. Its tooltip gives the time, and a click moves the playhead there."""
    axis, rect, moments = lane.axis, lane.rect, np.asarray(times, dtype=np.float64)
    moments = moments[(moments >= axis.time(rect.x)) & (moments <= axis.time(rect.right))]
    # Of the events that fall on one pixel, the first stands for all.
    shown = moments[np.unique((moments * axis.per_second).round(), return_index=True)[1]].tolist()
    for index, time in enumerate(shown):
        tick, lit = FRect(round(axis.x(time)) - 1, rect.bottom - 11, 2, 9), False
        if len(shown) <= _MOST_CLICKABLE:
            lit = p.region(
                f"tick:{lane.node.id}:{name}:{index}",
                tick.inflate(4, 2),
                click=lambda _, time=time: lane.editor.document.seek(time),
                tip=tr("{event} at {time} s", event=label, time=f"{time:.3f}"),
            )
        p.fill(tick, theme.WHITE if lit else color)
