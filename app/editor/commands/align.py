"""Aligning and distributing nodes, as they lie on the canvas at the playhead."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

import numpy as np

from app.arrays import Floats
from app.draw.moment import camera_matrix
from app.editor.commands.registry import submenu
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit.menu import RULE, Item
from app.editor.stage.sketch import corners
from app.editor.stage.tools import movable
from app.errors import EmberstageError
from app.scene import affine
from app.scene.layer_box import layer_box
from project_schema.layers import Layer
from project_schema.nodes import Group


def _camera(editor: Editor) -> Floats:
    return camera_matrix(editor.document.scene.camera_at(editor.document.time))


def _bounds(editor: Editor, name: str) -> Floats:
    """The least and the greatest point, as two rows. A layer has a box, a group its children's, and others a point."""
    scene, time = editor.document.scene, editor.document.time
    node, points = scene.node_at(name, time), np.zeros((1, 2))
    if isinstance(node, Layer):
        with suppress(EmberstageError):
            x, y, width, height = layer_box(node, editor.resources)
            points = corners(width, height) + np.array([x, y])
    points = np.column_stack(affine.apply(affine.compose(_camera(editor), scene.matrix(name, time)), *points.T))
    if isinstance(node, Group) and node.children:
        points = np.vstack([_bounds(editor, child.id) for child in node.children])
    return np.stack([points.min(axis=0), points.max(axis=0)])


def _shift(editor: Editor, axis: int, distances: Mapping[str, float], label: str) -> None:
    document, changes = editor.document, {}
    for name, distance in distances.items():
        path, parent = f"{name}.transform.position", document.scene.parent_matrix(name, document.time)
        shift = affine.inverse(affine.compose(_camera(editor), parent))[:, axis] * distance
        changes[path] = (np.add(document.get(path), shift).round(3) + 0.0).tolist()
    document.set_many(changes, label)


def align(editor: Editor, axis: int, share: float) -> None:
    """Line up the low sides (`share` 0), centres (0.5) or high sides (1). One node is lined up with the canvas."""
    spans = {name: _bounds(editor, name)[:, axis] for name in movable(editor)}
    canvas, weights = editor.document.project.canvas, np.array([1 - share, share])
    half, ends = (canvas.width, canvas.height)[axis] / 2, np.concatenate([*spans.values()])
    goal = weights @ ((ends.min(), ends.max()) if len(spans) > 1 else (-half, half))
    _shift(editor, axis, {name: goal - weights @ span for name, span in spans.items()}, tr("Align"))


def distribute(editor: Editor, axis: int) -> None:
    """Make the gaps equal. The first and the last node stay where they are."""
    spans = {name: _bounds(editor, name)[:, axis] for name in movable(editor)}
    names = sorted(spans, key=lambda name: spans[name].mean())
    place, end = spans[names[0]][0], spans[names[-1]][1]
    gap = (end - place - sum(high - low for low, high in spans.values())) / (len(names) - 1)
    distances = {}
    for name in names:
        low, high = spans[name]
        distances[name], place = place - low, place + high - low + gap
    _shift(editor, axis, distances, tr("Distribute"))


@submenu("scene.align", "Align", menu="Scene", group=1, icon="align-center-vertical")
def alignments(editor: Editor) -> list[Item]:
    count = len(movable(editor))
    if not count:
        return []
    sides = (
        (tr("Left edges"), 0, 0, "align-start-vertical"),
        (tr("Horizontal centres"), 0, 0.5, "align-center-vertical"),
        (tr("Right edges"), 0, 1, "align-end-vertical"),
        (tr("Top edges"), 1, 1, "align-start-horizontal"),
        (tr("Vertical centres"), 1, 0.5, "align-center-horizontal"),
        (tr("Bottom edges"), 1, 0, "align-end-horizontal"),
    )
    ways = (
        (tr("Distribute horizontally"), 0, "align-horizontal-space-between"),
        (tr("Distribute vertically"), 1, "align-vertical-space-between"),
    )
    return [
        *(Item(text, partial(align, editor, axis, share), icon=icon) for text, axis, share, icon in sides),
        RULE,
        *(Item(text, partial(distribute, editor, axis), icon=icon, enabled=count > 2) for text, axis, icon in ways),
    ]
