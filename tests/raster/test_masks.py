import numpy as np
import pytest

from app.draw.items import Group
from app.draw.view import View
from app.raster.plan import RenderPlan
from tests.raster.test_sprites import box, noise_image

VIEW = View.of_canvas(101, 75)
GREY = (0.3, 0.4, 0.5, 1.0)


def drawn(items, background=GREY):
    return RenderPlan(tuple(items), VIEW, background, saturate=False).floats()


def scattered(random, count, size):
    boxes = [
        box(*random.uniform(3, size, 2), *random.uniform(-45, 45, 2), noise_image(random, 5, 4)) for _ in range(count)
    ]
    return tuple(each.as_meshes() if index % 2 else each for index, each in enumerate(boxes))


def share(group):
    alpha = drawn(group.mask, (0, 0, 0, 0))[..., 3:]
    return group.opacity * (1 - alpha if group.invert else alpha)


@pytest.mark.parametrize("seed", range(12))
def test_masks_within_masks_keep_their_share_of_each_pixel(seed):
    random = np.random.default_rng(seed)
    first, second, last = (scattered(random, 4, 120) for _ in range(3))
    inner = Group(node="inner", items=second, mask=scattered(random, 5, 50), invert=seed % 3 == 0, opacity=0.8)
    outer = Group(node="outer", items=(*first, inner), mask=scattered(random, 5, 50), invert=seed % 4 == 1)
    below = drawn(first)
    within = below + (drawn((*first, *second)) - below) * share(inner)
    masked = drawn(()) + (within - drawn(())) * share(outer)
    over = drawn(last, (0, 0, 0, 0))
    assert drawn((outer, *last)) == pytest.approx(over + masked * (1 - over[..., 3:]), abs=2e-4)
