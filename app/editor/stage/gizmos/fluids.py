"""A fluid's box, and its velocity."""

import numpy as np
from pygame import Vector2

from app.arrays import Floats
from app.editor.stage.gizmos.registry import gizmo
from app.editor.stage.sketch import Sketch, corners
from app.fluid.box import bilinear
from project_schema.fluid import Fluid

_ARROWS = 24
"""Along the longer side."""
_SECONDS = 0.06
"""An arrow shows how far the fluid moves in this many seconds. It is shortened to stay clear of the next."""


@gizmo(Fluid)
def fluid(s: Sketch, node: Fluid) -> None:
    s.edge(s.outline(corners(*node.size), faint=not (s.selected or s.hovered)))
    if s.editor.settings.fluid_velocity:
        s.still = False
        if (frame := s.editor.worker.frame) and node.id in frame.velocities:
            _arrows(s, node, frame.velocities[node.id])
    s.size_handles("size", node.size)
    s.mark_origin()


def _arrows(s: Sketch, node: Fluid, velocity: Floats) -> None:
    gap = max(node.size) / _ARROWS
    counts = (max(round(side / gap), 1) for side in node.size)
    x, y = (shares.ravel() for shares in np.meshgrid(*((np.arange(count) + 0.5) / count for count in counts)))
    ways = bilinear(velocity, x * velocity.shape[2] - 0.5, y * velocity.shape[1] - 0.5).T * _SECONDS
    ways /= np.maximum(np.hypot(*ways.T) / gap, 1)[:, None]
    centres = (np.column_stack([x, y]) - 0.5) * node.size
    for start, end in zip(s.place(centres - ways / 2).tolist(), s.place(centres + ways / 2).tolist(), strict=True):
        if (length := Vector2(start).distance_to(end)) > 2:
            s.arrow(Vector2(start), Vector2(end), s.color, min(length / 2, 4))
