"""How alike the two devices must draw."""

import numpy as np


def assert_alike(ours, reference):
    """A pixel whose centre is on a hard edge may fall either way, so a few may differ by any amount."""
    errors = abs(ours.astype(int) - reference)
    drawn = max(np.count_nonzero((reference != reference[0, 0]).any(axis=-1)), 1000)
    assert errors.mean() <= 1
    assert np.count_nonzero((errors > 3).any(axis=-1)) <= drawn / 50
