"""When a wipe reaches each place."""

import numpy as np

from app.arrays import Floats
from app.kernels.jit import kernel
from app.scene.hashing import mix, salt, wander
from project_schema.guides import Wipe


@kernel
def _rags(key: np.uint64, x: Floats, y: Floats) -> Floats:
    rags = np.empty(len(x))
    for i in range(len(x)):
        row = int(np.floor(y[i]))
        t = y[i] - row
        below, above = wander(mix(key, np.uint64(row)), x[i], 0), wander(mix(key, np.uint64(row + 1)), x[i], 0)
        rags[i] = below + (above - below) * t * t * (3.0 - 2.0 * t)
    return rags


def wipe_times(wipe: Wipe, x: Floats, y: Floats) -> Floats:
    """The scene time at which the front passes each point of the wipe's own space."""
    x, y = np.broadcast_arrays(x, y)
    if wipe.form == "linear":
        distance, reach = x + wipe.length / 2, wipe.length
    else:
        distance, reach = np.hypot(x, y), wipe.length / 2
    if wipe.roughness:
        cells_x, cells_y = (np.clip(np.ravel(axis) / wipe.grain, -1e15, 1e15).astype(np.float64) for axis in (x, y))
        distance = distance + wipe.roughness * _rags(salt("wipe", wipe.id), cells_x, cells_y).reshape(x.shape)
    share = (distance + wipe.roughness) / (reach + 2 * wipe.roughness)
    return wipe.start + wipe.duration * np.clip(share, 0, 1)
