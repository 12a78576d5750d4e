"""Growing a picture's alpha."""

import math

import numpy as np

from app.resources.image import Pixels


def dilated(alpha: Pixels, radius: float) -> Pixels:
    """The largest value within a disc around each pixel. Beyond the picture there is nothing."""
    result, wide, half = alpha.copy(), alpha.copy(), 0
    for down in range(min(round(radius), len(alpha) - 1), -1, -1):
        while half < min(round(math.sqrt(max(radius**2 - down**2, 0))), alpha.shape[1]):
            before, half = wide.copy(), half + 1
            np.maximum(wide[:, 1:], before[:, :-1], out=wide[:, 1:])
            np.maximum(wide[:, :-1], before[:, 1:], out=wide[:, :-1])
        rows = len(alpha) - down
        np.maximum(result[down:], wide[:rows], out=result[down:])
        np.maximum(result[:rows], wide[down:], out=result[:rows])
    return result
