"""What posed slots show, as loose triangles."""

from typing import NamedTuple

import numpy as np

from app.arrays import Floats, Ints
from app.skeleton.posing.pose import Poses
from app.skeleton.rig import Rig
from app.skeleton.tables import MESH, Points, Records


class Shown(NamedTuple):
    """The slots that show a picture, copy by copy and back to front."""

    copy: Ints
    position: Ints
    """In the draw order."""
    rows: Records
    """Of `Poses.shown`."""

    def chosen(self, index: Ints) -> "Shown":
        return Shown(self.copy[index], self.position[index], self.rows[index])


class Triangles(NamedTuple):
    owner: Ints
    """An index into the `Shown`."""
    number: Ints
    """Within its attachment."""
    points: Points
    """T × 3, in the skeleton's space."""
    uvs: Floats
    """T × 3 × 2."""


def shown_in(rig: Rig, poses: Poses) -> Shown:
    shapes, attachment = rig.tables.attachments, poses.shown["attachment"]
    # Row -1, which is no attachment, reads the added False.
    drawn = np.append((shapes["kind"] <= MESH) & (shapes["triangles_end"] > shapes["triangles"]), False)
    copy, position = np.nonzero(drawn[attachment] & (poses.shown["color"][..., 3] > 0))
    return Shown(copy, position, poses.shown[copy, position])


def triangles_of(rig: Rig, poses: Poses, shown: Shown) -> Triangles:
    tables, attachment = rig.tables, shown.rows["attachment"]
    firsts, ends = tables.attachments["triangles"][attachment], tables.attachments["triangles_end"][attachment]
    counts = (ends - firsts) // 3
    owner = np.arange(len(counts)).repeat(counts)
    number = np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]
    vertices = tables.indices[(firsts[owner] + 3 * number)[:, None] + np.arange(3)]
    points = poses.points.take((shown.copy * poses.points.shape[1] + shown.rows["first"])[owner, None] + vertices)
    places = tables.attachments["uvs"][attachment][owner, None] + 2 * vertices
    return Triangles(owner, number, points, np.stack([tables.numbers[places], tables.numbers[places + 1]], axis=-1))
