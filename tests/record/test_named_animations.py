"""One export of several animations, and the assets that only an override names."""

import json
import zipfile

import numpy as np
import pytest
from PIL import Image

import emberstage
from app.cli.main import main

PANEL = """
schema_version: 4
canvas: {width: 64, height: 64}
timeline: {duration: 1, fps: 10, loop: true}
nodes:
  - {type: image, id: box, size: [20, 20], image: "builtin:square"}
  - {type: particles, id: dust, emission: {rate: 10}, particle: {lifetime: 0.35, speed: 30, size: 8}}
animations:
  - {name: in, duration: 0.5, into: panel, tracks: [{target: box.opacity, keys: [{at: 0.4, value: 1}]}]}
  - {name: outro, duration: 0.3, set: ["box.image=art/red.png"]}
"""


@pytest.fixture
def panel(tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGBA", (4, 4), "red").save(tmp_path / "art/red.png")
    (path := tmp_path / "panel.ember.yaml").write_text(PANEL)
    return path


@pytest.mark.parametrize("engine", ["pixi", "libgdx", "godot"])
def test_a_sheet_holds_every_animation(panel, tmp_path, engine):
    report = emberstage.load(panel).record(tmp_path / "out", "sheet", engine=engine, verify=True)
    assert {span.named("x"): (len(span.frames), span.loop) for span in report.spans} == {
        "panel": (10, True), "in": (5, False), "outro": (3, False)
    }  # fmt: skip
    assert report.verification.error <= 1
    if engine == "pixi":
        assert list(json.loads((tmp_path / "out/panel.json").read_text())["animations"]) == ["panel", "in", "outro"]


def test_a_skeleton_holds_every_animation_unless_one_is_asked_for(panel, tmp_path):
    for folder, more, names in (("all", [], ["panel", "in", "outro"]), ("one", ["--animation", "in"], ["in"])):
        assert main(["record", str(panel), "--format", "spine", "-o", str(tmp_path / folder), *more]) == 0
        assert list(json.loads((tmp_path / folder / "panel.json").read_text())["animations"]) == names


def test_other_formats_write_one_animation(panel, tmp_path):
    assert len(emberstage.load(panel).record(tmp_path / "main").files) == 10
    played = emberstage.load(panel, animation="outro")
    files = list(played.record(tmp_path / "outro").files)
    assert len(files) == 3 and np.array_equal(np.asarray(Image.open(files[1])), played.image(0.1))


def test_clips_still_split_the_main_loop(panel, tmp_path):
    report = emberstage.load(panel).record(tmp_path / "out", "sheet", clips=True)
    assert [span.named("panel") for span in report.spans] == ["panel_intro", "panel_loop", "panel_outro"]


def test_an_unknown_animation_is_an_error(panel, tmp_path, capsys):
    assert main(["record", str(panel), "--animation", "inn", "-o", str(tmp_path / "out")]) == 1
    assert "did you mean 'in'" in capsys.readouterr().err


@pytest.mark.parametrize(("wrong", "cause"), [("bx.opacity=1", "did you mean 'box'"), ("canvas.width=9", "only nodes")])
def test_a_wrong_override_is_reported_with_its_line(panel, wrong, cause):
    panel.write_text(PANEL.replace("box.image=art/red.png", wrong))
    with pytest.raises(emberstage.EmberstageError, match=rf"panel.ember.yaml:10: animations.1.set: .*{cause}"):
        emberstage.load(panel)


def test_a_picture_that_only_an_animation_sets_travels_with_the_project(panel, tmp_path):
    expected = emberstage.load(panel, animation="outro").image(0)
    (tmp_path / "far").mkdir()
    for copy in (tmp_path / "far/other.ember.zip", tmp_path / "far/other.ember.yaml"):
        emberstage.load(panel).save(copy)
        assert np.array_equal(emberstage.load(copy, animation="outro").image(0), expected)
        assert emberstage.load(copy).animations == ["panel", "in", "outro"]
    assert "art/red.png" in zipfile.ZipFile(tmp_path / "far/other.ember.zip").namelist()
