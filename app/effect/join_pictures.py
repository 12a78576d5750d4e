"""Finds the pictures that jump at a join though their fields agree: a rig, a clip or a wipe that is out of phase."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from app.draw.build import build
from app.draw.moment import Moment
from app.draw.view import View
from app.raster.renderer import Rasteriser
from app.resources.image import Pixels
from app.sim.simulation import OnDemand, Simulation
from project_schema.fluid import Fluid
from project_schema.nodes import Group
from project_schema.styles import Styled
from project_schema.system import ParticleSystem

_SIDE = 192
_UNSEEN = 12
"""Pictures of this size that differ by no more than this, out of 255, show no jump."""
_RENDERER = Rasteriser(threads=1)


class Side(NamedTuple):
    """One animation at a join."""

    moment: Moment
    simulation: Simulation

    def picture(self, only: Collection[str]) -> Pixels:
        frame = build(self.moment, OnDemand(self.simulation, self.moment.time), only)
        view = View.of_canvas(frame.width, frame.height, min(_SIDE / max(frame.width, frame.height), 1.0))
        return _RENDERER.render(frame, view)


def picture_breaks(ours: Side, theirs: Side) -> Iterator[str]:
    """Particles and fluids are left out, since they are steered into the join."""

    def jumps(ids: Collection[str]) -> bool:
        return bool(np.abs(ours.picture(ids).astype(np.int16) - theirs.picture(ids)).max() > _UNSEEN)

    scene, other = ours.moment.scene, theirs.moment.scene
    drawn = [
        node.id
        for node in scene.nodes.values()
        if isinstance(node, Styled) and not isinstance(node, Group | ParticleSystem | Fluid)
    ]
    if not drawn or not jumps(drawn):
        return
    name, other_name = scene.project.timeline.name, other.project.timeline.name
    found = [node_id for node_id in drawn if jumps([node_id])]
    # A node is drawn with its children, so only the innermost is named.
    for node_id in found:
        if any(inner != node_id and scene.is_within(inner, [node_id]) for inner in found):
            continue
        if ours.moment.time:
            yield f"{node_id} breaks a join: it looks different at the end of {name} and the start of {other_name}"
        else:
            yield f"{node_id} breaks a join: it looks different at the start of {name} and the start of {other_name}"
