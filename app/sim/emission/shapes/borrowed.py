"""Births on another node: along a path, or in a node's box."""

from typing import Any

import numpy as np

from app.scene import affine
from app.sim.emission.newborn import Newborn
from app.sim.emission.shapes.bounds import node_box
from app.sim.emission.shapes.geometry import in_box
from app.sim.emission.shapes.spacing import Placement, Spacing
from project_schema.shapes import NodeBounds, OnPath


def _from_scene(born: Newborn, x: Any, y: Any, out_x: Any, out_y: Any) -> Placement:
    into = affine.inverse(born.frame)
    return Placement(*affine.apply(into, x, y), *affine.unit(*affine.turn(into, out_x, out_y)))


def on_path(born: Newborn, shape: OnPath, spacing: Spacing) -> Placement:
    """Outward is to the left of an open path, and away from the inside of a closed one."""
    if shape.path is None:
        return Placement(0.0, 0.0, 0.0, 1.0)
    scene = born.system.scene
    table = scene.path_table(shape.path, 0.0)
    counter_clockwise = table.closed and np.sum(table.x[:-1] * table.y[1:] - table.x[1:] * table.y[:-1]) > 0
    side = -1.0 if counter_clockwise else 1.0
    x, y, along_x, along_y = scene.along_path(shape.path, spacing.along(table.closed), born.time)
    return _from_scene(born, x, y, -along_y * side, along_x * side)


def in_bounds(born: Newborn, shape: NodeBounds, spacing: Spacing) -> Placement:
    if shape.node is None:
        return Placement(0.0, 0.0, 0.0, 1.0)
    system = born.system
    node = system.scene.nodes[shape.node]
    changes = (
        shape.node in system.scene.tracks or system.scene.rig(shape.node) or (node.children and system.scene.tracks)
    )
    times, index = np.unique(system.step_index(born.time) * bool(changes), return_inverse=True)
    boxes = np.array([node_box(system, shape.node, system.scene.steps.time(int(step))) for step in times])
    left, bottom, right, top = boxes[index].T
    placed = in_box(right - left, top - bottom, 0.0, shape.edge, spacing)
    matrix = system.scene.matrices(shape.node, born.time)
    x, y = affine.apply(matrix, placed.x + (left + right) / 2, placed.y + (bottom + top) / 2)
    return _from_scene(born, x, y, *affine.turn(matrix, placed.out_x, placed.out_y))
