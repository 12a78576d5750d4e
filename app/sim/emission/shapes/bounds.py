"""The box of any node, in its own space."""

from typing import Any

import numpy as np

from app.arrays import Floats
from app.scene import affine
from app.scene.bezier import PathTable
from app.scene.layer_box import layer_box
from app.sim.system import System
from project_schema.guides import BezierPath
from project_schema.layers import Layer


class _Watched:
    """Resources, asked through a system so that it notices when they change."""

    def __init__(self, system: System) -> None:
        self._system = system

    def __getattr__(self, loader: str) -> Any:
        return lambda *arguments: self._system.asset(loader, *arguments)


def node_box(system: System, node_id: str, time: float) -> Floats:
    """Left, bottom, right and top. A node with no size of its own has the box of its children."""
    scene, node = system.scene, system.scene.node_at(node_id, time)
    own = _own_points(node, _Watched(system))
    if (played := scene.rig(node_id)) and (sides := played.rig.box(played.poses(scene.rig_time(node_id, time)))):
        return np.array(sides)
    if own is None:
        into, parts = affine.inverse(scene.matrix(node_id, time)), []
        for child in node.children:
            box = node_box(system, child.id, time)
            parts.append(
                affine.apply(affine.compose(into, scene.matrix(child.id, time)), box[[0, 2, 2, 0]], box[[1, 1, 3, 3]])
            )
        own = np.concatenate(parts, axis=1) if parts else np.zeros((2, 1))
    return np.concatenate([own.min(axis=1), own.max(axis=1)])


def _own_points(node: Any, resources: Any) -> Floats | None:
    if isinstance(node, BezierPath):
        return np.stack([PathTable.of(node).x, PathTable.of(node).y])
    if isinstance(node, Layer):
        x, y, width, height = layer_box(node, resources)
        return np.array([[x - width / 2, x + width / 2], [y - height / 2, y + height / 2]])
    shape = getattr(node, "shape", node)
    radius = getattr(shape, "radius", None)
    size = (2 * radius,) * 2 if isinstance(radius, int | float) else getattr(shape, "size", None)
    if size is None or any(isinstance(side, str) for side in size):
        return None
    return np.outer(size, (-0.5, 0.5))
