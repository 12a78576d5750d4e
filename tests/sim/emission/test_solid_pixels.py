"""Finding solid pixels by their counts, against going over the image."""

import numpy as np
import pytest

from app.resources.image import Image
from app.sim.emission.shapes.solid_pixels import SolidPixels


@pytest.mark.parametrize("edge", [False, True])
def test_few_and_many_are_found_in_the_order_of_a_z_curve(edge):
    chance = np.random.default_rng(1)
    pixels = (chance.integers(0, 256, (70, 90, 4)) * (chance.random((70, 90, 1)) < 0.9)).astype(np.uint8)
    found, alpha = SolidPixels(Image(pixels)), np.pad(pixels[..., 3], 1)

    def is_solid(y, x, least):
        around = min(alpha[y, x + 1], alpha[y + 2, x + 1], alpha[y + 1, x], alpha[y + 1, x + 2])
        return alpha[y + 1, x + 1] >= least and not (edge and around >= least)

    curve = sorted(np.ndindex(70, 90), key=lambda place: 2 * int(f"{place[0]:b}", 4) + int(f"{place[1]:b}", 4))
    for least in (0, 100, 255):
        expected = np.array([place for place in curve if is_solid(*place, max(least, 1))])
        assert found.count(least, edge) == len(expected)
        for numbers in (np.array([0, len(expected) // 2, len(expected) - 1]), np.arange(len(expected))):
            assert np.array_equal(np.transpose(found.nth(numbers, least, edge)), expected[numbers])
