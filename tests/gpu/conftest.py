import pytest

from app.gpu.adapter import find_gpu


@pytest.fixture
def gpu():
    """Any adapter. Mesa's lavapipe is one that needs no graphics card."""
    return find_gpu(software=True) or pytest.skip("there is no GPU adapter")
