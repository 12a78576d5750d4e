"""Rigs in a project: as nodes, parents, masks, shapes and particles."""

import os

import numpy as np
import pytest

from app.effect.checking import check_file
from app.effect.effect import Effect
from app.effect.loading import open_project
from app.storage.save import save_project
from project_schema.codec.problems import SchemaError
from tests.draw.scenes import centre, drawn, layer, scene, solid, still_particle
from tests.skeleton.generated import generate, save
from tests.skeleton.rigs import mill, save_rig, windmill

ON_TIP = {"node": "mill", "bone": "tip"}


@pytest.fixture
def folder(tmp_path):
    return save_rig(tmp_path, windmill()).parent


def polar(length, degrees):
    return pytest.approx((length * np.cos(np.radians(degrees)), length * np.sin(np.radians(degrees))), abs=0.3)


def with_slot(folder, index, attachment=None, **fields):
    document = windmill()
    document["slots"][index] |= fields
    if attachment:
        document["slots"].insert(0, {"name": "clip", "bone": "root", "attachment": "clip"})
        document["skins"][0]["attachments"]["clip"] = {"clip": attachment}
    return save_rig(folder, document).parent


@pytest.mark.parametrize(
    ("fields", "time", "degrees"),
    [({}, 0.5, 45), ({}, 1.5, 90), ({"loop": True}, 1.5, 45), ({"start": 1, "speed": 2}, 1.25, 45),
     ({"start": 1}, 0.5, 0), ({"animation": "rest"}, 0, 180), ({"time": {"offset": 1}}, 1.5, 45)],
)  # fmt: skip
def test_a_rig_plays_and_carries_its_followers(folder, fields, time, degrees):
    effect = scene(mill(**fields), {"type": "group", "id": "pin", "follow": ON_TIP}, folder=folder)
    assert centre(drawn(effect, time)[..., 1]) == polar(20, degrees)
    assert tuple(effect.scene.matrix("pin", time)[:, 2]) == polar(20, degrees)
    assert effect.warnings == []


def test_particles_are_born_where_the_bone_is(folder):
    sparks = still_particle(bursts=[{"time": 0.5, "count": 1}]) | {"follow": ON_TIP}
    born = scene(mill(transform={"scale": [2, 2]}), sparks, folder=folder).particles(0.9)["dots"]
    assert (born.x[0], born.y[0]) == polar(40, 45)


def test_a_skin_and_a_tint(folder):
    assert drawn(scene(mill(skin="cold", color="#ffff80"), folder=folder))[32, 32].tolist() == [0, 0, 128, 255]


def test_a_dark_colour_takes_the_place_of_black(folder):
    effect = scene(mill(), folder=with_slot(folder, 0, color="808080ff", dark="2040c0"))
    assert drawn(effect)[32, 32] == pytest.approx([128, 64, 192, 255], abs=1)


@pytest.mark.parametrize(("blend", "seen"), [("additive", [255, 128, 128]), ("multiply", [128, 0, 0])])
def test_slots_blend(folder, blend, seen):
    effect = scene(mill(), folder=with_slot(folder, 0, blend=blend), background="#808080")
    assert drawn(effect)[32, 32, :3] == pytest.approx(seen, abs=1)


def test_a_concave_polygon_clips(folder):
    corner = [-8, -8, 8, -8, 8, 0, 0, 0, 0, 8, -8, 8]
    clip = {"type": "clipping", "end": "body", "vertexCount": 6, "vertices": corner}
    picture = drawn(scene(mill(), folder=with_slot(folder, 0, clip)))
    assert (picture[..., :2].sum(axis=(0, 1)) / 255).tolist() == [192, 64]
    assert not picture[24:32, 32:40].any()


def test_an_effect_is_drawn_between_two_slots(folder):
    cloth = layer(image=solid(folder, "blue.png", 0, 0, 255), size=[64, 64], follow={"node": "mill", "slot": "body"})
    picture = drawn(scene(cloth, mill(), folder=folder))
    assert (picture[32, 32, :3].tolist(), picture[32, 52, :3].tolist()) == ([0, 0, 255], [0, 255, 0])
    masked = drawn(scene(mill(), cloth | {"mask": {"node": "mill"}}, folder=folder))
    assert masked[..., 2].sum() / 255 == 256
    assert drawn(scene(mill(enabled=False), cloth, folder=folder))[..., 2].min() == 255


def test_births_cover_its_pixels_evenly_and_take_their_colour(folder):
    shape = {"type": "skeleton", "node": "mill", "take_color": True}
    system = still_particle(bursts=[{"time": 1, "count": 2000}]) | {"shape": shape}
    born = scene(mill(), system, folder=folder).particles(1.1)["dots"]
    green = born.color[:, 1] > 0.5
    assert green.mean() == pytest.approx(64 / 320, abs=0.03)
    assert (born.x[green].mean(), born.y[green].mean()) == polar(20, 90)
    assert abs(born.x[~green]).max() == pytest.approx(8, abs=0.3)


def test_each_particle_plays_it_from_its_birth_at_its_size(folder):
    # The setup pose is 32 wide, so a size of 16 halves it.
    system = still_particle(16, 2, [{"time": 0.5, "count": 1}], skeleton={"file": "mill.json", "speed": 2})
    picture = drawn(scene(system, folder=folder), 0.75)
    assert centre(picture[..., 1]) == polar(10, 45)
    assert picture[..., 0].sum() / 255 == 64


def test_particles_draw_their_own_starts_speeds_and_skins(folder):
    spec = {"file": "mill.json", "skins": ["default", "cold"], "random_start": True, "speed": {"min": 1, "max": 3}}
    effect = scene(still_particle(16, 2, [{"count": 400}], skeleton=spec), folder=folder)
    first, later = (effect.particles(time)["dots"] for time in (0, 1))
    assert (first.frame.mean(), (later.frame - first.frame).mean()) == pytest.approx((0.5, 2), abs=0.1)
    assert first.image.mean() == pytest.approx(0.5, abs=0.1) and np.array_equal(first.image, later.image)


def test_batching_mixed_blends_leaves_the_picture_as_it_is(folder):
    system = still_particle(32, 2, [{"count": 30}], skeleton={"file": "mill.json", "random_start": True})
    effect = scene(
        system | {"shape": {"type": "circle", "radius": 60}}, folder=with_slot(folder, 1, blend="additive"), size=160
    )
    born = effect.particles(0)["dots"]
    places = zip(born.x.tolist(), born.y.tolist(), born.frame.tolist(), strict=True)
    nodes = [mill(id=f"m{n}", start=-t, transform={"position": [x, y]}) for n, (x, y, t) in enumerate(places)]
    assert len(effect.draw_list(0).items) < 20
    assert np.array_equal(drawn(effect), drawn(scene(*nodes, folder=folder, size=160)))


def test_its_events_are_markers(folder):
    keys = [{"at": 0, "value": 1}, {"at": 0.5, "value": 0}]
    pulse = {"target": "layer.opacity", "restart_on": {"when": "marker", "node": "mill", "name": "hit"}, "keys": keys}
    effect = scene(mill(loop=True), layer(opacity=0), folder=folder, tracks=[pulse])
    assert [(event.time, event.name) for event in effect.events()] == [(0.25, "hit"), (1.25, "hit")]
    assert [effect.scene.node_at("layer", time).opacity for time in (0.2, 0.5, 1.5)] == [0, 0.5, 0.5]


def test_springs_leave_no_seam_in_a_loop(tmp_path):
    document = windmill()
    document["animations"]["turn"]["bones"]["arm"]["rotate"].append({"time": 1.9})
    document["physics"] = [{"name": "sway", "bone": "tip", "x": 1, "y": 1, "damping": 0.9}]
    pin = {"type": "group", "id": "pin", "follow": ON_TIP}
    effect = scene(mill(loop=True), pin, folder=save_rig(tmp_path, document).parent, timeline={"loop": True})
    assert effect.scene.matrix("pin", 2 - 1e-4) == pytest.approx(effect.scene.matrix("pin", 0), abs=0.02)
    assert effect.scene.matrix("pin", 0)[1, 2] > 0.5


def test_it_reloads_when_it_is_exported_again(folder):
    effect = scene(mill(), still_particle() | {"follow": ON_TIP}, folder=folder)
    assert effect.particles(0)["dots"].x[0] == 20
    longer = windmill()
    longer["bones"][2]["x"] = 250
    os.utime(save_rig(folder, longer), (1, 1))
    assert effect.resources.refresh()
    assert effect.with_project(effect.project).particles(0)["dots"].x[0] == 250


@pytest.mark.parametrize("name", ["mill.json", "mill-pro.skel"])
def test_a_pack_carries_its_rig(tmp_path, name):
    effect = scene(mill(file=name), folder=save_rig(tmp_path / "art", windmill(), name).parent)
    save_project(effect.project, tmp_path / "a.ember.zip", effect.folder)
    opened = open_project(tmp_path / "a.ember.zip")
    assert np.array_equal(drawn(Effect(opened.project, opened.folder)), drawn(effect))
    assert {file.name for file in effect.source_files()} == {name, "mill.atlas", "mill.png"}


def test_what_is_missing_is_named(folder):
    effect = scene(mill(animation="trun"), layer(follow={"node": "mill", "bone": "toe"}), folder=folder)
    assert (
        "no animation 'trun'" in effect.warnings[0] and "turn" in effect.warnings[0] and "'toe'" in effect.warnings[1]
    )
    save_project(effect.project, folder / "a.ember.yaml", folder)
    (folder / "mill.png").unlink()
    (problem,) = check_file(str(folder / "a.ember.yaml"))[0]
    assert "mill.png" in problem and "missing" in problem


def test_a_rig_cannot_follow_what_it_carries(folder):
    with pytest.raises(SchemaError, match="cycle"):
        scene({"type": "group", "id": "all", "follow": ON_TIP, "children": [mill()]}, folder=folder)


def test_regions_are_cut_upright_from_their_pages(tmp_path):
    """Region b is stored turned, and trimmed by a row at the bottom and a column at the right."""
    document = generate("4.2.43", 0, bones=0)
    document["skins"][0]["attachments"]["first"]["a"] = {"path": "b", "width": 17, "height": 22}
    effect = scene(mill(file=save(document, tmp_path)[0].name, transform={"position": [0.5, 0]}), folder=tmp_path)
    stored = effect.resources.image("rig.png").premultiplied[:16, 24:44]
    assert abs(drawn(effect)[22:42, 24:40] - np.rot90(stored, -1)).max() <= 1


def test_its_unit_size_moves_followers_but_leaves_their_size(folder):
    effect = scene(mill(unit_size=0.5), layer(follow=ON_TIP, size=[2, 2]), folder=folder)
    assert effect.scene.matrix("layer", 0).tolist() == [[1, 0, 10], [0, 1, 0]]
    assert (drawn(effect)[..., 3] / 255).sum() == pytest.approx(64 + 16, abs=0.1)


def test_a_skeleton_opens_by_itself_on_a_canvas_that_holds_it(folder):
    opened = open_project(folder / "mill.json")
    effect = Effect(opened.project, opened.folder)
    assert effect.timeline.duration == 1 and opened.project.canvas.width < 48
    assert [drawn(effect, time)[..., 3].sum() / 255 for time in (0, 1)] == [320, 320]


@pytest.mark.parametrize(("version", "header"), [("3.8.99", ""), ("4.2.43", "pma: true\n")])
def test_premultiplied_pages_are_not_darkened_twice(tmp_path, version, header):
    atlas = save_rig(tmp_path, windmill(version)).with_suffix(".atlas")
    atlas.write_text(atlas.read_text().replace("repeat: none\n", f"repeat: none\n{header}"))
    solid(tmp_path, "mill.png", 100, 50, 0, 128)
    assert drawn(scene(mill(), folder=tmp_path))[32, 32].tolist() == [100, 50, 0, 128]


def test_a_saved_template_takes_its_rig_along(tmp_path):
    template = open_project("template:sword-slash")
    save_project(template.project, tmp_path / "mine.ember.yaml", template.folder)
    mine = open_project(tmp_path / "mine.ember.yaml")
    files = Effect(mine.project, mine.folder).source_files()
    assert len(files) == 3 and all(file.is_relative_to(tmp_path.resolve()) and file.exists() for file in files)
