"""A rig as flat arrays, which kernels read.

Whatever a key can change is a number in one vector, the pose's `values`. It begins with 8 numbers for each bone, and
the other tables say where theirs are. A point or a direction is a complex number.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats, Ints

Records: TypeAlias = NDArray[Any]
Points: TypeAlias = NDArray[np.complex128]

ROTATION, X, Y, SCALE_X, SCALE_Y, SHEAR_Y, SHEAR_X, INHERIT, PER_BONE = range(9)
ORIGIN, X_AXIS, Y_AXIS = range(3)
"""The columns of a bone's place in the world."""
NORMAL, ONLY_TRANSLATION, NO_ROTATION, NO_SCALE, NO_SCALE_OR_REFLECTION = range(5)
LIGHT, ALPHA, DARK, NAME = 0, 3, 4, 7
"""A slot's values."""
IK, PATH, TRANSFORM, PHYSICS, SLIDER = range(5)
IK_MIX, SOFTNESS, BEND, COMPRESS, STRETCH = range(5)
UNIFORM, VOLUME = 1, 2
"""What stretching a bone along its length may do to its girth."""
PATH_POSITION, PATH_SPACING = 3, 4
"""A path constraint's values begin with its mixes, as a transform constraint's do: by ROTATION, X and Y."""
INERTIA, STRENGTH, DAMPING, MASS, WIND, GRAVITY, PHYSICS_MIX, RESET = range(8)
SLIDER_TIME, SLIDER_MIX = range(2)
PER_SPRING = 21
"""The numbers that a physics constraint keeps from step to step."""
REGION, MESH, PATH_SHAPE, CLIPPING = range(4)
ADDS, TURNS, SCALES, SETS, SWITCHES, TINTS, DEFORMS, REORDERS, PLAYS, FIRES = range(10)
"""What a channel's keys do."""
LINEAR, STEPPED, BEZIER = range(3)
TIME, VALUE, CURVE, HANDLES, PER_KEY = 0, 1, 2, 3, 7


def _record(whole: str, real: str = "", points: str = "", **arrays: int) -> np.dtype[Any]:
    kinds = ((whole, np.int64), (real, np.float64), (points, np.complex128))
    fields: list[Any] = [(name, kind) for names, kind in kinds for name in names.split()]
    return np.dtype((np.record, fields + [(name, np.float64, (size,)) for name, size in arrays.items()]))


BONE = _record("parent", "length")
SLOT = _record("bone values blend two_colours")
CONSTRAINT = _record(
    "kind values target first count links links_end local_source local_target additive clamp scale_y position_mode "
    "spacing_mode rotate_mode animation loop spring",
    "step limit reference",
    offsets=7,
)
"""Its bones are `count` indices from `first`. A physics constraint's `offsets` are how far it moves each property."""
LINK = _record("source target", "origin offset scale most")
"""Maps a property of one bone to a property of another, or to a slider's time."""
ATTACHMENT = _record(
    "kind influences influences_end vertices uvs triangles triangles_end image deform sequence frames frame closed "
    "constant_speed lengths end convex inverse",
    color=4,
)
"""Each frame of a sequence has a row. `deform` and `sequence` are places in the values, or -1."""
INFLUENCE = _record("bone vertex", "weight", "point")
CHANNEL = _record("kind target size first last")
ANIMATION = _record("first last", "duration")
SHOWN = _record("slot attachment first clipped_by", color=7)
"""A slot as drawn. `attachment` is -1 if it shows nothing, `first` is its first point, and `clipped_by` is the row of
the slot that clips it, or -1."""


class Tables(NamedTuple):
    version: int
    order: int
    """Where the draw order is in the values."""
    setup: Floats
    bones: Records
    slots: Records
    constraints: Records
    links: Records
    attachments: Records
    influences: Records
    animations: Records
    channels: Records
    keys: Floats
    indices: Ints
    numbers: Floats


class Skin(NamedTuple):
    attachments: Ints
    """For each name that a slot may show, its row or -1. The first name is that of no attachment."""
    active: Ints
    """For each bone."""
    schedule: Ints
    """Bones to place, and the complements of constraints to apply."""
