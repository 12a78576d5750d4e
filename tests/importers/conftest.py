import pytest

from tests.importers.samples import image_bytes


@pytest.fixture
def folder(tmp_path):
    """Holds dot.png, 8 × 4, beside the effects and where a resource pack keeps it."""
    (tmp_path / "textures").mkdir()
    for name in ("dot.png", "textures/dot.png"):
        (tmp_path / name).write_bytes(image_bytes())
    return tmp_path
