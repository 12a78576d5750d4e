"""The manual's guides, followed step by step, make what they say."""

import json

import pytest

from recordings import guides


@pytest.fixture
def guide(open_editor, tmp_path):
    editor = guides.Guide(tmp_path)
    yield editor
    editor.close()


def exported(tmp_path, pattern):
    (file,) = tmp_path.glob(f"recordings/*/{pattern}")
    return json.loads(file.read_text(encoding="utf-8"))


@pytest.mark.slow
def test_a_first_effect(guide, tmp_path):
    guides.first_effect(guide)
    assert len(exported(tmp_path, "effect.json")["frames"]) == round(guide.project.timeline.duration * 30) < 60


@pytest.mark.slow
def test_a_panel_from_a_psd(guide, tmp_path):
    guides.psd_panel(guide)
    assert set(exported(tmp_path, "effect.json")["animations"]) == {"idle", "in"}
    assert guide.editor.beside.part == "in" and guide.get("TextLayer1.text") == "+{}"


@pytest.mark.slow
def test_an_effect_on_a_rig(guide, tmp_path):
    guides.rig_effect(guide)
    assert guide.get("ParticleSystem1.follow.bone") == "sword"
    assert any(slot["name"].startswith("ParticleSystem1") for slot in exported(tmp_path, "knight.json")["slots"])
