"""The nodes whose bones hang from the rig's own, and so follow whatever the game does to those."""

from functools import partial

import numpy as np

from app.arrays import Floats
from app.record.capture import Capture
from app.record.spans import Span
from app.record.spine.model import Bone, Mount
from app.scene import affine
from app.scene.scene import Scene
from project_schema.node import Follow
from project_schema.system import ParticleSystem

_ROUNDING, _INSIDE = 6e-7, 2e-5
"""Sample times are rounded, and a lifespan's two ends lie just outside it. Neither may cross a stepped key."""


def mounts_of(capture: Capture, rig: str) -> dict[str, Mount]:
    """Particles that the emitter leaves behind do not ride its bone."""
    scenes, mounts = [capture.effects[span.part].scene for span in capture.spans], {}
    for name, node in scenes[0].nodes.items():
        bones = {_carrier(scene, name, rig) for scene in scenes}
        is_carried = not isinstance(node, ParticleSystem) or node.space == "local"
        if is_carried and len(bones) == 1 and (bone := bones.pop()):
            mounts[name] = Mount(Bone(bone, name, None), partial(_matrices, capture, rig, bone))
    return mounts


def _carrier(scene: Scene, node: str | None, rig: str) -> str | None:
    while node and not scene.followed(node):
        node = scene.parents[node]
    follow, played = scene.nodes[node].follow if node else None, scene.rig(rig)
    if not (follow and played and follow.node == rig and follow.bone in played.rig.bones):
        return None
    # A bone that belongs to a skin stands still in the others.
    belongs = played.rig.document["bones"][played.rig.bones[follow.bone or ""]].get("skin")
    return None if belongs else follow.bone


def _matrices(capture: Capture, rig: str, bone: str, span: Span, times: Floats) -> Floats:
    scene = capture.effects[span.part].scene
    played, anchor = scene.rig(rig), scene.anchor
    assert played and anchor
    times = np.clip(times + _ROUNDING, times[0] + _INSIDE, max(times[-1] - _INSIDE, times[0] + _INSIDE))
    own = scene.rig_time(rig, times + capture.windows[span.part][0])
    carried = played.carrying(Follow(bone=bone), own) * (played.node.unit_size, played.node.unit_size, 1)
    return affine.compose(affine.inverse(anchor.matrix(played, own)), carried) * capture.options.scale
