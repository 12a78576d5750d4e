"""Small project files for tests."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from app.effect.loading import open_project
from app.errors import EmberstageError

FIXTURES = Path(__file__).parent / "fixtures"
SPARKS = (FIXTURES / "v3-sparks.ember.yaml").read_text("utf-8")


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def picture(path, color=(255, 0, 0, 255), size=(4, 4)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.full((size[1], size[0], 4), color, np.uint8)).save(path)
    return path


def using(*images):
    """A project whose one system draws these."""
    listed = ", ".join(f"'{image}'" for image in images)
    return f"schema_version: 3\nnodes:\n- {{type: particles, id: a, appearance: {{images: [{listed}]}}}}\n"


def refusal(path):
    with pytest.raises(EmberstageError) as caught:
        open_project(path)
    return str(caught.value)


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
