"""The names that a game finds an export by."""

import json
import unicodedata
from urllib.parse import unquote, urlsplit

import pytest

from tests.record.scenes import BLOCK, effect


@pytest.mark.parametrize(
    ("given", "name"),
    [
        (unicodedata.normalize("NFD", "Étoile 불꽃"), "Étoile 불꽃"),
        ("hit #2", "hit _2"),
        ("50%25", "50_25"),
        ("a?b", "a_b"),
    ],
)
def test_a_sheets_names_can_be_typed_and_survive_in_a_url(tmp_path, given, name):
    effect(BLOCK, name=given).record(tmp_path, "sheet")
    sheet = json.loads((tmp_path / f"{name}.json").read_bytes())
    assert list(sheet["animations"]) == [name]
    assert unquote(urlsplit(sheet["meta"]["image"]).path) == f"{name}.png"
    assert sorted(file.name for file in tmp_path.iterdir()) == [f"{name}.json", f"{name}.png"]


def test_a_skeletons_animation_has_the_same_name(tmp_path):
    effect(BLOCK, name=unicodedata.normalize("NFD", "é#1")).record(tmp_path, "spine")
    assert list(json.loads((tmp_path / "é_1.json").read_bytes())["animations"]) == ["é_1"]
