"""Building and changing projects through the public API, and what engines need."""

import json

import av
import numpy as np
import pytest
import yaml
from PIL import Image

import emberstage
from tests.record.scenes import BLOCK, PUFFS, effect
from tests.record.test_spine import assert_matches, moments, posed
from tests.storage.samples import picture, written


def test_a_mapping_is_the_project_that_its_file_would_be(tmp_path):
    data = yaml.safe_load(PUFFS)
    from_file = emberstage.load(written(tmp_path / "a.ember.yaml", "schema_version: 4" + PUFFS))
    built = emberstage.load(data)
    assert built.project == from_file.project == emberstage.load(built.to_dict()).project
    assert data == yaml.safe_load(PUFFS)


def test_a_mapping_may_hold_what_scripts_have_at_hand(tmp_path):
    picture(tmp_path / "a.png", (0, 255, 0, 255))
    layer = {
        "type": "image",
        "id": "a",
        "image": tmp_path / "a.png",
        "size": np.array([4, 4]),
        "opacity": np.float32(1),
    }
    for nodes in ([layer], (layer | {"image": "a.png"},)):
        built = emberstage.load({"canvas": {"width": 8, "height": 8}, "nodes": nodes}, folder=tmp_path)
        assert built.image(0)[4, 4].tolist() == [0, 255, 0, 255]


def test_a_wrong_mapping_names_the_field():
    with pytest.raises(emberstage.EmberstageError, match=r"a\.emission\.rate"):
        emberstage.load({"nodes": [{"type": "particles", "id": "a", "emission": {"rate": "1 +"}}]})
    endless = {"type": "group", "id": "a"}
    endless["children"] = [endless]
    with pytest.raises(emberstage.EmberstageError, match="contains itself"):
        emberstage.load({"nodes": [endless]})


def test_a_changed_copy_leaves_the_first_as_it_was():
    first = emberstage.load(yaml.safe_load(BLOCK))
    fast = first.changed({"block.particle.speed": 80}, name="fast")
    assert [each.particles(0.25)["block"].x[0] for each in (first, fast)] == pytest.approx([10, 20])
    more = fast.changed({"nodes": [*fast.project.nodes, {"type": "image", "id": "card"}]})
    assert [node.id for node in more.project.nodes] == ["block", "card"] and more.name == "fast"
    with pytest.raises(emberstage.EmberstageError, match="speeed"):
        first.changed({"block.particle.speeed": 1})


@pytest.mark.parametrize("engine", ["pixi", "libgdx", "godot"])
def test_effects_of_different_sizes_share_a_sheet(tmp_path, engine):
    effects = [effect(PUFFS, name="puffs"), effect(BLOCK, name="block")]
    report = emberstage.record_together(effects, tmp_path, atlas="ui", engine=engine, verify=True)
    assert (report.verification.frames, report.verification.error, len(report.pages)) == (17, 0, 1)
    assert set(report.costs) == {"puffs/puffs", "block/block"}
    assert sum(cost.texture for cost in report.costs.values()) == pytest.approx(report.texture_bytes, abs=2)
    facts = json.loads((tmp_path / ("ui.json" if engine == "pixi" else "ui.info.json")).read_bytes())
    assert {name: clip["fps"] for name, clip in facts.get("meta", facts)["clips"].items()} == {"puffs": 30, "block": 10}


def test_skeletons_share_an_atlas_and_the_pictures_that_they_have_in_common(tmp_path):
    first = effect(PUFFS)
    other = first.changed({"puffs.particle.direction": 120}, name="other")
    emberstage.record_together([other, first, effect(BLOCK, name="block")], tmp_path, "spine", atlas="fx")
    assert (tmp_path / "fx.atlas").read_text().count("rotate:") == 2
    assert_matches(first, posed(tmp_path, moments(0.4, 10)))
    with pytest.raises(emberstage.EmberstageError, match=r"two effects .* are called fx"):
        emberstage.record_together([first, first], tmp_path / "twice")


@pytest.mark.parametrize(("engine", "version"), [("cocos", "3.8"), ("cocos-4.2", "4.2"), ("spine-player", "4.1")])
def test_engines_that_assume_premultiplied_pages_get_them(tmp_path, engine, version):
    effect(PUFFS).record(tmp_path, "spine", engine=engine, spine_version="4.1")
    page = np.asarray(Image.open(tmp_path / "fx.png"))
    assert (page[..., :3] <= page[..., 3:]).all() and page.any()
    assert json.loads((tmp_path / "fx.json").read_bytes())["skeleton"]["spine"].startswith(version)
    with pytest.raises(emberstage.EmberstageError, match="choose the format spine"):
        effect(PUFFS).record(tmp_path / "sheet", "sheet", engine=engine)


@pytest.mark.parametrize("form", ["sheet", "spine"])
def test_libgdx_is_warned_of_names_outside_ascii(tmp_path, form):
    assert "charset" in effect(BLOCK, name="火").record(tmp_path / "a", form, engine="libgdx").warnings[0]
    assert effect(BLOCK).record(tmp_path / "b", form, engine="libgdx").warnings == []


def test_every_prores_frame_says_that_it_is_bt709(tmp_path):
    effect(BLOCK).record(tmp_path / "a.mov")
    with av.open(tmp_path / "a.mov") as container:
        packets = [bytes(packet) for packet in container.demux() if packet.size]
    # A frame's header follows its size and "icpf". Its bytes 14 to 16 are the primaries, the transfer and the matrix.
    assert len(packets) == 5 and {(packet[4:8], packet[22:25]) for packet in packets} == {(b"icpf", b"\1\1\1")}


@pytest.mark.parametrize("side", ["left", "right"])
def test_packed_alpha_keeps_light_that_has_no_alpha(tmp_path, side):
    light = "- {type: image, id: a, image: 'builtin:square', size: [16, 16], color: '#808080', blend: add, transform: "
    played = effect(BLOCK + light + "{position: [-20, 0]}}", {"canvas.width": 63})
    assert played.record(tmp_path / "a.mp4", pack_alpha=side, verify=True).verification.error < 16
    with av.open(tmp_path / "a.mp4") as container:
        halves = np.split(next(container.decode()).to_ndarray(format="rgb24").astype(int), 2, axis=1)
    color, alpha = halves if side == "right" else halves[::-1]
    assert np.abs([color[24, 11] - 128, alpha[24, 11], color[24, 31] - 255, alpha[24, 31] - 255]).max() <= 4
