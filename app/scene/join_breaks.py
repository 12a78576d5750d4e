"""What would jump where one animation joins the first frame of another."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from app.scene import affine
from app.scene.scene import Scene
from project_schema.codec.paths import leaves
from project_schema.fluid import Fluid
from project_schema.layers import ClipLayer, FlipbookLayer
from project_schema.nodes import Group
from project_schema.styles import Styled
from project_schema.system import ParticleSystem
from project_schema.values import Range, Spec

_UNSEEN = ("emission.", "plays_in", "name", "enabled", "time.")
"""A difference in these fields moves nothing in the frame of the join."""


def join_breaks(scene: Scene, time: float, other: Scene) -> Iterator[str]:
    """Warnings for `scene` at a time, which should look as `other` does at its start."""
    name, other_name = scene.project.timeline.name, other.project.timeline.name
    join = f"the {'end' if time else 'start'} of {name}"
    pairs: list[tuple[str, Spec, Spec]] = [("camera", scene.camera_at(time), other.camera_at(0.0))]
    for node_id in scene.nodes.keys() & other.nodes.keys():
        if scene.exists(node_id, time) and other.exists(node_id, 0.0):
            pairs.append((node_id, scene.node_at(node_id, time), other.node_at(node_id, 0.0)))
    for owner, ours, theirs in sorted(pairs, key=lambda pair: pair[0]):
        values = {path: value for path, _, value in leaves(theirs)}
        for path, _, value in leaves(ours):
            if not path.startswith(_UNSEEN) and not _same(path, value, values.get(path)):
                yield (
                    f"{owner}.{path} breaks a join: it is {_shown(value)} at {join}, "
                    f"and {_shown(values.get(path))} at the start of {other_name}"
                )
    for node_id in scene.nodes:
        for shown, at, absent, when in ((scene, time, other, 0.0), (other, 0.0, scene, time)):
            if not absent.exists(node_id, when) and _shows(shown, node_id, at):
                where = join if shown is scene else f"the start of {other_name}"
                yield f"{node_id} breaks a join: it shows at {where}, but is absent from {absent.project.timeline.name}"


def _shows(scene: Scene, node_id: str, time: float) -> bool:
    """Whether a picture that holds still is in sight. What plays by itself may have ended, so it does not count."""
    node = scene.nodes.get(node_id)
    if not isinstance(node, Styled) or isinstance(node, Group | ParticleSystem | FlipbookLayer | ClipLayer):
        return False
    if isinstance(node, Fluid) and (time or not (scene.period or node.prewarm)):
        return False  # It starts empty, or is faded out by the end.
    above: str | None = node_id
    while above and getattr(scene.node_at(above, time), "opacity", 1.0) > 0:
        above = scene.parents[above]
    area = float(abs(affine.determinant(scene.matrix(node_id, time))))
    return not above and scene.exists(node_id, time) and area > 1e-9


def _numbers(value: Any) -> Any:
    return (value.min, value.max) if isinstance(value, Range) else value


def _same(path: str, one: Any, other: Any) -> bool:
    if one == other:
        return True
    try:
        gap = np.subtract(_numbers(one), _numbers(other), dtype=np.float64)
    except (TypeError, ValueError):
        return False
    return bool(np.abs((gap + 180) % 360 - 180 if path.endswith("transform.rotation") else gap).max() < 1e-6)


def _shown(value: Any) -> str:
    value = _numbers(value)
    if isinstance(value, tuple) and all(isinstance(part, float | int) for part in value):
        return f"[{', '.join(map(_shown, value))}]"
    return f"{value:.6g}" if isinstance(value, float) else "unset" if value is None else str(value)[:40]
