import numpy as np
import pytest

from app.scene import affine


@pytest.mark.parametrize("size", [1, 1e3, 1e9])
def test_one_matrix_composes_to_the_same_bits_as_an_array_of_them(size):
    outer, inner = np.random.default_rng(1).normal(0, size, (2, 200, 2, 3))
    singly = [affine.compose(*pair) for pair in zip(outer, inner, strict=True)]
    assert np.array_equal(singly, affine.compose(outer, inner))
