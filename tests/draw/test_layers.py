import json

import numpy as np
import pytest
from PIL import Image

from app.draw.items import Group
from app.draw.view import View
from app.effect.effect import Effect
from app.effect.loading import open_project
from app.record.recorder import record
from project_schema.exports import Export
from tests.draw.scenes import centre, dot, drawn, layer, save, scene, solid, still_particle

LOOP = {"duration": 1, "loop": True}


def test_pivot_tint_and_opacity():
    pixels = drawn(scene(layer(size=[20, 10], pivot=[-0.5, 0.5], color="#ff8000", opacity=0.5)))
    assert centre(pixels[..., 3]) == pytest.approx((10, -5))
    assert pixels[36, 40] == pytest.approx([128, 64, 0, 128], abs=1)


def test_the_camera_moves_turns_and_zooms():
    effect = scene(layer(size=[4, 4], at=(15, 0)), camera={"position": [5, 0], "zoom": 2, "rotation": 90})
    alpha = drawn(effect)[..., 3]
    assert centre(alpha) == pytest.approx((0, -20))
    assert alpha.sum() == 64 * 255


def test_a_view_of_a_region_is_that_part_of_the_canvas():
    effect = scene(layer(image="builtin:coin", size=[50, 50]), {"type": "bloom", "id": "bloom", "radius": 12})
    assert abs(drawn(effect, view=View.of_region(-22, 25, 31, 18)) - drawn(effect)[7:25, 10:41]).max() <= 1


def test_scrolling_wraps_and_tiles_repeat(tmp_path):
    effect = scene(layer(image=dot(tmp_path), scroll=[0.25, 0.125]), folder=tmp_path)
    assert centre(drawn(effect, 1)[..., 3]) == pytest.approx((16, 8))
    assert centre(drawn(effect, 3)[..., 3]) == pytest.approx((-16, 24))
    tiled = drawn(scene(layer(image="dot.png", tiles=[2, 2]), folder=tmp_path))
    assert tiled[16, 16, 3] == 255
    assert np.array_equal(tiled, np.tile(tiled[:32, :32], (2, 2, 1)))


def test_a_keyed_scroll_changes_the_speed_and_not_the_place(tmp_path):
    slowing = {"target": "layer.scroll", "keys": [{"at": 0, "value": [-0.5, 0.25]}, {"at": 1, "value": [0, 0]}]}
    effect = scene(layer(image=dot(tmp_path)), folder=tmp_path, tracks=[slowing])
    assert centre(drawn(effect, 0.5)[..., 3]) == pytest.approx((-12, 6), abs=0.01)
    assert centre(drawn(effect, 3)[..., 3]) == pytest.approx((-16, 8), abs=0.01)


def test_text_is_tinted_inside_its_outline():
    text = {"type": "text", "id": "t", "text": "I", "font_size": 60, "color": "#ff0000", "outline": 4}
    row = drawn(scene(text | {"outline_color": "#0000ff"}))[32]
    assert row[32].tolist() == [255, 0, 0, 255]
    assert (row == [0, 0, 255, 255]).all(axis=1).sum() >= 6


def test_a_flipbook_layer_plays_from_its_start_and_holds(tmp_path):
    sheet = save(tmp_path, "sheet.png", np.kron([[10, 20], [30, 40]], np.ones((8, 8))))
    book = {"type": "grid", "columns": 2, "rows": 2, "rate": 10, "loop": False}
    node = {"type": "flipbook", "id": "f", "images": [sheet], "start": 0.2, "flipbook": book}
    effect = scene(node, folder=tmp_path)
    assert [drawn(effect, time)[32, 32, 0] for time in (0.1, 0.2, 0.3, 0.45, 0.5, 5)] == [0, 10, 20, 30, 40, 40]
    assert drawn(effect, 1)[..., 3].sum() == 64 * 255
    assert drawn(scene(node | {"flipbook": book | {"smooth": True}}, folder=tmp_path), 0.33)[32, 32, 0] == 23


def test_a_group_fades_as_one_picture():
    children = [layer("a", color="#ff0000"), layer("b", color="#0000ff")]
    effect = scene({"type": "group", "id": "g", "opacity": 0.4, "children": children}, background="#00ff00")
    assert drawn(effect)[32, 32].tolist() == [0, 153, 102, 255]


def test_multiply_in_a_faded_group_still_sees_what_is_behind():
    group = {"type": "group", "id": "g", "opacity": 0.5, "children": [layer(color="#808080", blend="multiply")]}
    effect = scene(group, background="#c8c8c8")
    assert drawn(effect)[32, 32, 0] == 150
    assert effect.warnings == []
    assert "multiply" in scene(group).warnings[0]


@pytest.mark.parametrize(("invert", "inside", "outside"), [(False, 102, 0), (True, 153, 255)])
def test_a_mask_and_its_inverse(invert, inside, outside):
    shape = layer("shape", size=[20, 20], opacity=0.4, blend="add", color="#00ff00")
    pixels = drawn(scene(layer(color="#ff0000", mask={"node": "shape", "invert": invert, "hide": True}), shape))
    assert pixels[32, 32].tolist() == [inside, 0, 0, inside]
    assert pixels[2, 2, 3] == outside


def test_a_node_left_out_still_masks_and_particles_can_be_masked():
    effect = scene(
        layer("shape", size=[20, 20], color="#00ff00"), still_particle(color="#ff0000") | {"mask": {"node": "shape"}}
    )
    assert drawn(effect, only=["dots"]).sum(axis=(0, 1)).tolist() == [400 * 255, 0, 0, 400 * 255]


def test_masks_that_lead_back_to_themselves_end():
    effect = scene(layer("a", size=[20, 64], mask={"node": "b"}), layer("b", size=[64, 10], mask={"node": "a"}))
    assert drawn(effect)[..., 3].sum() == 200 * 255


def test_a_plain_scene_has_no_groups_or_features():
    (item,) = scene({"type": "group", "id": "g", "children": [still_particle()]}).draw_list(0).items
    assert not isinstance(item, Group)
    assert item.material.features == []


@pytest.mark.parametrize("amount", [0, 0.3, 0.8, 1])
def test_a_noise_dissolve_erases_its_amount(amount):
    effect = scene(layer(size=[256, 256], dissolve={"amount": amount, "softness": 0}), size=256)
    assert drawn(effect)[..., 3].mean() / 255 == pytest.approx(1 - amount, abs=0.01 * (0 < amount < 1))


def test_a_particle_dissolves_over_its_life_behind_a_glowing_edge():
    dissolve = {"image": "builtin:ramp", "softness": 0, "edge": 0.25, "edge_color": "#ff0000"}
    row = drawn(scene(still_particle(dissolve=dissolve)), 0.6)[32]
    assert row[[30, 34, 50]].tolist() == [[0, 0, 0, 0], [255, 0, 0, 255], [255, 255, 255, 255]]


@pytest.mark.parametrize("reveal", [False, True])
def test_one_wipe_erases_a_picture_where_it_starts_particles(reveal):
    wipe = {"type": "wipe", "id": "front", "length": 64, "start": 0.5, "roughness": 6, "transform": {"rotation": 20}}
    shape = {"type": "image", "image": "builtin:square", "wipe": "front"}
    dust = still_particle(lifetime=9, bursts=[{"count": 3000}]) | {"shape": shape}
    effect = scene(wipe, layer(dissolve={"wipe": "front", "softness": 0, "reveal": reveal}), dust)
    gone, born = (drawn(effect, 0.9, only=["layer"])[..., 3] == 0) ^ reveal, effect.particles(0.9)["dots"]
    assert gone.mean() == pytest.approx(len(born) / 3000, abs=0.03)
    assert gone[(32 - born.y).astype(int).clip(0, 63), (32 + born.x).astype(int).clip(0, 63)].mean() > 0.97
    assert 0.2 < gone.mean() < 0.6


@pytest.mark.parametrize("pinned", ["left", "right", "top", "bottom"])
def test_the_pinned_edge_never_moves(pinned):
    effect = scene(layer(wave={"pinned": pinned, "roughness": 1, "direction": 30, "wavelength": 50}))
    meshes = [effect.draw_list(time).items[0] for time in np.linspace(0, 1, 7)]
    points = np.array([mesh.vertices[0].reshape(*mesh.grid, 2) for mesh in meshes])
    edges = {"left": points[:, :, 0], "right": points[:, :, -1], "top": points[:, 0], "bottom": points[:, -1]}
    assert np.ptp(edges.pop(pinned), axis=0).max() == 0
    assert all(np.ptp(edge, axis=0).max() > 10 for edge in edges.values())


def test_a_wave_is_a_travelling_sine_with_shaded_folds():
    effect = scene(layer(size=[60, 20], wave={"amplitude": 8, "wavelength": 40, "period": 2, "columns": 60}))
    mesh, x = effect.draw_list(0.3).items[0], np.arange(61)
    assert mesh.vertices[0, :61, 1] == pytest.approx(10 + 8 * x / 60 * np.sin(2 * np.pi * (x / 40 - 0.15)))
    assert mesh.vertices[0, :61, 0] == pytest.approx(x - 30)
    pixels = drawn(effect, 0.3)
    assert pixels[..., 3].sum() / 255 == pytest.approx(60 * 20, rel=0.005)
    assert pixels[32, 2 + 46, 0] > 250 > 200 > pixels[32, 2 + 26, 0]


def test_a_trail_is_a_tapering_ribbon():
    system = still_particle(size=20, opacity=0) | {"transform": {"position": [-30, 0]}}
    system["particle"] |= {"speed": 100, "direction": 0, "spread": 0}
    flat = [{"at": 0, "value": 1}]
    trail = {"time": 0.4, "width": 1, "image": "builtin:square", "opacity_along": flat, "opacity_from": "none"}
    alpha = drawn(scene(system | {"modifiers": {"trail": trail}}), 0.5)[..., 3] / 255
    assert alpha.sum(axis=0)[12:52] == pytest.approx((np.arange(40) + 0.5) / 2, abs=0.4)
    assert alpha[:, 53:].sum() == 0


@pytest.mark.parametrize("time", [0.5, 0.51, 0.52])
def test_a_trail_folds_at_a_steep_bounce_and_stays_above_the_floor(time):
    system = still_particle(size=20, opacity=0) | {"transform": {"position": [0, 30]}}
    system["particle"] |= {"speed": 100, "direction": -85, "spread": 0}
    flat = [{"at": 0, "value": 1}]
    trail = {"time": 0.4, "width": 1, "image": "builtin:square", "width_along": flat, "opacity_from": "none"}
    floor = {"type": "collider", "id": "floor", "bounce": 1}
    alpha = drawn(scene(system | {"modifiers": {"trail": trail}}, floor), time)[..., 3]
    assert alpha[35:].sum() == 0 and np.count_nonzero(alpha[28] > 64) >= 10 and np.count_nonzero(alpha[18] > 32) >= 19


def test_a_wide_trail_does_not_lie_over_itself_at_a_tight_turn():
    system = still_particle(size=24, opacity=0) | {"transform": {"position": [-18, -25]}}
    system["particle"] |= {"speed": 190, "direction": 76, "spread": 0}
    flat, half = [{"at": 0, "value": 1}], [{"at": 0, "value": 0.4}]
    trail = {"time": 0.5, "segments": 32, "width": 1, "width_along": flat, "opacity_along": half}
    modifiers = {"trail": trail | {"opacity_from": "none"}, "gravity": {"strength": 380}}
    alpha = drawn(scene(system | {"modifiers": modifiers}), 0.75)[..., 3]
    assert 98 <= alpha.max() <= 104


def arc_ribs(time, width):
    """Of a trail that follows a circle of radius 20 in steps of 18 degrees, and whose particle dies at 1 s."""
    circle = {axis: f"20 * math.{wave}(v.particle_age * 360)" for axis, wave in (("x", "cos"), ("y", "sin"))}
    trail = {"time": 0.4, "segments": 8, "width": 1, "width_along": [{"at": 0, "value": 1}], "image": "builtin:square"}
    system = still_particle(size=width) | {"modifiers": {"drive": circle, "trail": trail}}
    system["particle"] |= {"lifetime": 1}
    upper, lower = scene(system, timeline={"duration": 2}).draw_list(time).items[0].vertices[0].reshape(2, -1, 2)
    return (upper - lower) @ (1, 1j)


def test_a_trail_keeps_its_width_unless_its_ribs_would_cross():
    assert np.abs(arc_ribs(0.7, 38))[2:-2] == pytest.approx(38)
    assert np.abs(arc_ribs(0.7, 60))[2:-2] == pytest.approx(40 * (0.6 + 0.4 * 40 / 60), abs=0.4)


def test_the_head_of_a_trail_keeps_still_while_it_runs_out():
    heads = np.array([arc_ribs(time, 30)[-1] for time in np.linspace(1, 1.3, 41)])
    assert np.abs(heads) == pytest.approx(30)
    assert np.degrees(np.angle(heads**2)) / 2 == pytest.approx(-9, abs=0.3)


def test_the_head_of_a_trail_narrows_as_it_runs_out():
    """It is as wide as the part that has come up to it, so no broad edge is left standing."""
    system = still_particle(size=20) | {"modifiers": {"trail": {"time": 0.4, "segments": 4, "width": 1}}}
    system["particle"] |= {"speed": 300, "direction": 0, "spread": 0, "lifetime": 1}
    effect = scene(system, timeline={"duration": 2})
    for gone in (0.1, 0.3, 0.85):
        upper, lower = effect.draw_list(1 + 0.4 * gone).items[0].vertices[0].reshape(2, -1, 2)
        assert (upper - lower)[-2:, 1] == pytest.approx(20 * (1 - gone))


def test_the_usual_trail_has_a_round_head_however_long_it_is():
    system = still_particle(size=20, opacity=0) | {"transform": {"position": [-50, 0]}}
    system["particle"] |= {"speed": 100, "direction": 0, "spread": 0}
    flat = [{"at": 0, "value": 1}]
    for time in (0.15, 0.4):
        trail = {"time": time, "width": 1, "width_along": flat, "opacity_along": flat, "opacity_from": "none"}
        alpha = drawn(scene(system | {"modifiers": {"trail": trail}}), 0.5)[..., 3] / 255
        assert alpha[32, 32:46] == pytest.approx(alpha[32:46, 31], abs=0.06)
        assert alpha[32, 32] > 0.9 and alpha[39:, 39:].max() < 0.02


@pytest.mark.parametrize(("mode", "alphas"), [("blended", [100, 200]), ("cutout", [0, 255]), ("opaque", [255, 255])])
def test_alpha_modes_with_hard_pixels_and_brightness(tmp_path, mode, alphas):
    image = save(tmp_path, "two.png", [[[80, 80, 80, 100], [80, 80, 80, 200]]])
    effect = scene(still_particle(images=[image], alpha_mode=mode, filter="nearest", brightness=2), folder=tmp_path)
    assert drawn(effect)[32, 31:33, 3].tolist() == alphas
    assert int(effect.image(0)[32, 40, 0]) == pytest.approx(160, abs=1)


def test_everything_timed_meets_itself_across_a_loops_seam():
    picture = {"image": "builtin:water", "size": [60, 50]}
    for fields in ({"scroll": [0.7, 1.4]}, {"wave": {"period": 0.37, "roughness": 1}}, {"flow": {"period": 0.37}}):
        effect = scene(layer(**picture, **fields), timeline=LOOP)
        assert abs(drawn(effect, 1 - 1e-6) - drawn(effect, 1 + 1e-6)).max() <= 2
        assert abs(drawn(effect, 0.1) - drawn(effect, 0)).max() > 20


def write_clip(folder, name="clip", nodes=None):
    """It goes from black to red in a second."""
    fade = {"target": "layer.color", "keys": [{"at": 0, "value": "#000000"}, {"at": 1, "value": "#fa0000"}]}
    project = {"schema_version": 3, "canvas": {"width": 16, "height": 8}, "timeline": {"duration": 1, "fps": 10}}
    (folder / f"{name}.ember.json").write_text(
        json.dumps(project | {"nodes": [layer(), *(nodes or [])], "tracks": [fade]})
    )
    return f"{name}.ember.json"


def test_a_clip_layer_has_its_own_size_time_and_loop(tmp_path):
    node = {"type": "clip", "id": "c", "file": write_clip(tmp_path), "start": 0.5}
    effect = scene(node, folder=tmp_path)
    assert [drawn(effect, time)[32, 32, 0] for time in (0.74, 1.9)] == [60, 100]
    assert [drawn(effect, time)[..., 3].sum() / 255 for time in (0.4, 0.5)] == [0, 16 * 8]
    assert drawn(scene(node | {"loop": False}, folder=tmp_path), 7)[32, 32, 0] == 225


@pytest.mark.parametrize(("timing", "red"), [("birth", 50), ("in_step", 175)])
def test_particles_play_a_clip(tmp_path, timing, red):
    system = still_particle(
        32, bursts=[{"time": 0.5, "count": 1}], clip={"file": write_clip(tmp_path), "timing": timing}
    )
    pixels = drawn(scene(system, folder=tmp_path), 0.7)
    assert pixels[32, 32, 0] == red
    assert pixels[..., 3].sum() / 255 == 32 * 16


@pytest.mark.parametrize("as_particle", [False, True])
def test_an_enlarged_clip_is_as_sharp_as_its_nodes(tmp_path, as_particle):
    disc = {"type": "image", "id": "disc", "image": "builtin:circle", "size": [12, 12]}
    project = {"schema_version": 4, "canvas": {"width": 16, "height": 16}, "nodes": [disc]}
    (tmp_path / "disc.ember.json").write_text(json.dumps(project))
    clip = {"file": "disc.ember.json"}
    node = still_particle(64, clip=clip) if as_particle else {"type": "clip", "id": "c", "size": [64, 64], **clip}
    direct = drawn(scene(disc | {"size": [48, 48]}), 0.1).astype(int)
    assert np.abs(drawn(scene(node, folder=tmp_path), 0.1) - direct).max() <= 2
    small = still_particle(16, clip=clip) if as_particle else node | {"size": [16, 16]}
    assert np.abs(scene(small, folder=tmp_path).render(0.1, View.of_canvas(16, 16, 4)) - direct).max() <= 2


def test_a_clip_that_contains_itself_is_a_problem(tmp_path):
    write_clip(tmp_path, "a", [{"type": "clip", "id": "b", "file": "b.ember.json"}])
    write_clip(tmp_path, "b", [{"type": "clip", "id": "a", "file": "a.ember.json"}])
    (problem,) = scene({"type": "clip", "id": "c", "file": "a.ember.json"}, folder=tmp_path).asset_problems()
    assert "itself" in problem


def test_an_edit_on_disk_shows_after_a_refresh_even_inside_a_clip(tmp_path):
    file = write_clip(tmp_path, nodes=[layer("top", image="late.png")])
    effect = scene({"type": "clip", "id": "c", "file": file}, folder=tmp_path)
    assert "late.png" in effect.warnings[0]
    solid(tmp_path, "late.png", 1, 2, 3)
    assert effect.resources.refresh()
    effect = effect.with_project(effect.project)
    assert (effect.warnings, drawn(effect)[32, 32].tolist()) == ([], [1, 2, 3, 255])


@pytest.mark.parametrize("name", ["flag", "river", "portal"])
def test_the_looping_templates_have_no_seam(name):
    project, folder, *_ = open_project(f"template:{name}")
    effect, end = Effect(project, folder), project.timeline.duration
    before = drawn(effect, end - 1e-5)
    assert abs(before - drawn(effect, end + 1e-5)).mean() < abs(before - drawn(effect, end + 1 / 30)).mean() / 100
    assert effect.warnings == []


@pytest.mark.parametrize("name", ["flag", "river", "portal", "shine"])
def test_a_recorded_frame_is_what_the_stage_draws(tmp_path, name):
    project, folder, *_ = open_project(f"template:{name}")
    record(
        Effect(project, folder, name=name), tmp_path / "out", Export(first_frame=7, end_frame=8, alpha="premultiplied")
    )
    shown = Effect(project, folder).render(7 / project.timeline.fps)
    assert np.array_equal(Image.open(tmp_path / "out" / f"{name}_0007.png"), shown)
    assert shown[..., 3].mean() > 20


def test_letters_that_would_be_boxes_get_a_warning():
    title = {"type": "text", "id": "title", "text": "Win 😀"}
    dust = {"type": "particles", "id": "dust", "shape": {"type": "text", "text": "🎁"}}
    warnings = scene(title, dust, {"type": "text", "id": "plain"}).warnings
    assert [text.split(";")[0] for text in warnings] == ["title: its font has no 😀", "dust: its font has no 🎁"]
