"""Styled and masked nodes that ride bones, as the real runtimes pose them."""

import json

import numpy as np
import pytest

from app.api import Effect
from app.draw.items import DrawList, one_sprite
from app.draw.materials import Material
from app.effect.loading import open_project
from app.resources.atlas import read_atlas
from app.resources.image import Image
from app.resources.resources import Resources
from project_schema.codec.decode import set_all
from tests.draw.scenes import centre
from tests.importers.test_psd import FILES
from tests.record.scenes import effect
from tests.record.test_spine import posed

CARD = """
canvas: {width: 160, height: 160}
timeline: {duration: 0.5, fps: 10}
nodes:
- type: image
  id: card
  image: "builtin:card"
  size: [40, 60]
  style_space: node
  styles: [{type: outline, color: "#ff0000"}, {type: glow, radius: 5}, {type: shadow, offset: [9, -9]}]
tracks:
- {target: card.transform.rotation, keys: [{at: 0, value: 70}, {at: 0.3, value: 0}]}
- {target: card.transform.scale, keys: [{at: 0, value: [0, 0]}, {at: 0.3, value: [1, 1]}]}
- {target: card.opacity, keys: [{at: 0, value: 0}, {at: 0.3, value: 1}]}
"""


def as_played(played, folder, times, *flags):
    """The runtime's slots, drawn from the exported atlas."""
    atlas, canvas, pictures = read_atlas((folder / "fx.atlas").read_text("utf-8")), played.project.canvas, []
    for frame in posed(folder, times, *flags)["frames"]:
        sprites = []
        for slot in frame["slots"]:
            region = atlas.regions[slot["region"]]
            (x, y), (width, height) = region.corner, region.stored
            page = Resources(folder).image(atlas.pages[region.page].name).rgba
            image = Image(np.rot90(page[y : y + height, x : x + width], -region.turns))
            low_left, top_left, top_right, _ = np.reshape(slot["vertices"], (4, 2))
            matrix = np.column_stack([top_right - top_left, top_left - low_left, (low_left + top_right) / 2])
            material = Material(blend=slot["blend"].replace("additive", "add"))
            sprites.append(one_sprite("", image, matrix, slot["rgba"], material))
        listed = DrawList(width=canvas.width, height=canvas.height, items=tuple(sprites))
        pictures.append(played.renderer.render(listed).astype(int))
    return pictures


def test_a_styled_layer_that_pops_in_is_one_picture_and_its_light(tmp_path):
    played = effect(CARD)
    assert played.record(tmp_path, "spine", alpha="straight").notes == []
    assert len(read_atlas((tmp_path / "fx.atlas").read_text()).regions) == 2
    moving, resting = as_played(played, tmp_path, [0.23, 0.4])
    # The skeleton's places are rounded, by up to a twentieth of a pixel.
    assert abs(resting - played.render(0.4)).max() <= 3 + 255 / 20
    # In between, keys may stray by half a pixel.
    for found, expected in zip(moving.T, played.render(0.23).T, strict=True):
        assert found.sum() == pytest.approx(expected.sum(), rel=0.01)
        assert centre(found) == pytest.approx(centre(expected), abs=0.5)


@pytest.mark.parametrize(
    "change",
    [
        {"card.style_space": "scene"},
        {"card.scroll": [1, 0]},
        {"card.styles": [{"type": "displace"}]},
        {"tracks": [{"target": "card.styles.1.radius", "keys": [{"at": 0, "value": 1}, {"at": 1, "value": 9}]}]},
    ],
    ids=str,
)
def test_a_picture_that_changes_is_frames(tmp_path, change):
    (note,) = effect(CARD, change).record(tmp_path, "spine").notes
    assert "styles" in note


@pytest.mark.parametrize(("change", "helps"), [({}, True), ({"card.scroll": [1, 0]}, False)])
def test_the_report_says_when_styles_in_the_nodes_space_would_save_the_frames(tmp_path, change, helps):
    notes = effect(CARD, change | {"card.style_space": "scene"}).record(tmp_path, "spine").notes
    assert "a frame sequence" in notes[0] and any("`style_space: node`" in note for note in notes) == helps


def test_a_panel_from_a_psd_comes_in_idles_and_goes_out_without_a_jump(tmp_path):
    def keys(target, *values):
        return [{"target": target, "keys": [{"at": n * 0.2, "value": value} for n, value in enumerate(values)]}]

    opened, grows = open_project(FILES / "panel.psd"), "panel.transform.scale"
    animations = [
        {"name": "in", "duration": 0.2, "into": "idle", "tracks": keys(grows, [0, 0], [1, 1])},
        {"name": "out", "duration": 0.2, "after": "idle", "tracks": keys(grows, [1, 1], [0, 0])},
    ]
    idle = {"name": "idle", "duration": 0.4, "loop": True, "fps": 20}
    edits = {"timeline": idle, "tracks": keys("Button_clipping.transform.rotation", 0, 9, 0), "animations": animations}
    played = Effect(set_all(opened.project, edits), opened.folder, name="fx")
    assert not any("sequence" in note for note in played.record(tmp_path, "spine", alpha="straight").notes)
    assert set(json.loads((tmp_path / "fx.json").read_text("utf-8"))["animations"]) == {"in", "idle", "out"}
    for name, time in (("in", 0.2), ("idle", 0), ("idle", 0.4), ("out", 0)):
        (picture,) = as_played(played, tmp_path, [time], "--animation", name)
        assert abs(picture - played.render(0)).max() <= 3, name
