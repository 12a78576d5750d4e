"""Skeletons, posed by the real runtimes and compared with the draw list.

EMBERSTAGE_SPINE_POSE names a node script that prints a skeleton's poses, beside its installed runtimes.
"""

import json
import os
import random
import re
import shutil
import subprocess
from itertools import compress

import numpy as np
import pytest
from PIL import Image

from app.api import Effect
from app.draw.items import Meshes, leaves
from app.errors import EmberstageError
from tests.record.scenes import BLOCK, PUFFS, effect, weighted
from tests.storage.samples import picture

VERSIONS = ["3.8", "4.1", "4.2", "4.3"]
MIXED = """
canvas: {width: 400, height: 400}
timeline: {duration: 1, fps: 30, markers: [{time: 0.5, name: boom}]}
nodes:
- {type: image, id: card, image: "builtin:card", size: [60, 80], transform: {scale: [-1, 1]}}
- type: group
  id: squash
  transform: {scale: [1.5, 0.6], rotation: 20}
  children:
  - type: particles
    id: coins
    space: local
    emission: {rate: 17}
    particle: {lifetime: {min: 0.1, max: 0.5}, spread: 120, spin: {min: -900, max: 900}}
    appearance:
      images: ["builtin:coin", "builtin:star"]
      opacity_over_life: [{at: 0, value: 1, ease: ease_in}, {at: 1, value: 0.1}]
    modifiers: {flip: {}}
- type: particles
  id: sparks
  emission: {rate: 13, bursts: [{time: 0.3, count: 4}]}
  particle: {lifetime: {min: 0.2, max: 0.6}, speed: 400, direction: -70, size: 20}
  appearance: {blend: add, color_over_life: [{at: 0, value: "#ffff00"}, {at: 1, value: "#ff0080"}]}
  modifiers: {gravity: {}}
- {type: collider, id: floor, transform: {position: [0, -60]}, affects: [sparks]}
tracks:
- {target: card.transform.rotation, keys: [{at: 0, value: 0}, {at: 1, value: 720}]}
"""


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def posed(folder, times, *flags):
    script = os.environ.get("EMBERSTAGE_SPINE_POSE")
    if not (script and shutil.which("node")):
        pytest.skip("posing needs node, and EMBERSTAGE_SPINE_POSE set to the script beside the Spine runtimes")
    files = [str(next(folder.glob("fx.skel"), folder / "fx.json")), str(folder / "fx.atlas")]
    result = subprocess.run(
        ["node", script, *files, "--times", ",".join(map(str, times)), "--all", *flags], capture_output=True
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def moments(duration, count=150):
    """On frames, and between them."""
    chance = random.Random(1)
    return [frame / 30 for frame in range(round(duration * 30))] + [chance.uniform(0, duration) for _ in range(count)]


def corner_error(slot, points, triangles):
    found = np.reshape(slot["vertices"], (-1, 2))
    is_mesh = triangles is not None
    if len(found) != len(points) or is_mesh != (slot["type"] == "mesh"):
        return np.inf
    if is_mesh and not np.ptp(points, axis=0).any():
        # At the very instant of its birth a trail has no direction, and so no sides.
        return np.linalg.norm(found.mean(axis=0) - points[0])
    if is_mesh:
        # The vertices are in another order. The triangles' centres show a twist, where two have changed places.
        pairs = (points, triangles), (found, np.reshape(slot["triangles"], (-1, 3)))
        points, found = (np.vstack([own, own[corners].mean(axis=1)]) for own, corners in pairs)
        apart = np.linalg.norm(points[:, None] - found, axis=2)
        return max(apart.min(axis=0).max(), apart.min(axis=1).max())
    return np.linalg.norm(found - points[[2, 0, 1, 3]], axis=1).max()


def assert_matches(played, poses, scale=1, pixels=0.5, moved=None):
    """Each picture that shows has a slot of its own. Any other slot is quite clear, or within the colour error of a
    picture that is. Two may change places only if they do not meet, or blend alike either way."""
    compared = 0
    for frame in poses["frames"]:
        listed = played.draw_list(frame["time"])
        listed = moved(listed, frame["time"]) if moved else listed
        drawn = [(batch, row) for batch in leaves(listed.items) for row in range(len(batch))]
        is_clear = not all(shows := [batch.color[row, ..., 3].any() for batch, row in drawn])
        drawn = list(compress(drawn, shows))
        assert len(frame["slots"]) >= len(drawn), frame["time"]
        left, seen = dict(enumerate(frame["slots"])), []
        for batch, row in drawn:
            points, color = batch.vertices[row] * scale, batch.color[row].reshape(-1, 4).max(axis=0)
            triangles = batch.triangles if isinstance(batch, Meshes) else None
            errors = {
                place: max(corner_error(slot, points, triangles) / pixels, off * 255 / 2)
                for place, slot in left.items()
                if slot["blend"] == {"add": "additive"}.get(batch.material.blend, batch.material.blend)
                and (off := np.abs(slot["rgba"] - color).max()) < 0.1
            }
            place = min(errors, key=lambda place: (max(errors[place], 1), place))
            assert errors[place] <= 1, (frame["time"], left[place]["slot"], errors[place])
            slot, box = left.pop(place), (points.min(axis=0), points.max(axis=0))
            paint = "add" if slot["blend"] == "additive" else (batch.node, slot["region"], *color[:3])
            for other, other_box, other_paint in seen:
                apart = (box[0] >= other_box[1] - pixels).any() or (other_box[0] >= box[1] - pixels).any()
                assert other < place or apart or paint == other_paint, (frame["time"], slot["slot"])
            seen.append((place, box, paint))
            compared += 1
        assert not any(slot["rgba"][3] > 2 / 255 * is_clear for slot in left.values()), frame["time"]
    assert compared


def regions(folder):
    page = Image.open(folder / "fx.png")
    found = re.findall(
        r"(.+)\n  rotate: false\n  xy: (\d+), (\d+)\n  size: (\d+), (\d+)", (folder / "fx.atlas").read_text("utf-8")
    )
    boxes = {name: list(map(int, numbers)) for name, *numbers in found}
    return {name: np.asarray(page.crop((x, y, x + w, y + h))) for name, (x, y, w, h) in boxes.items()}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(("loops", "binary"), [slow(False, False), slow(True, False), (True, True)])
def test_every_runtime_poses_what_we_draw(tmp_path, version, loops, binary):
    played = effect(MIXED, {"timeline.loop": loops})
    played.record(tmp_path, "spine", spine_version=version, binary=binary)
    poses = posed(tmp_path, moments(1) + moments(3, 30)[31::2] * loops, *["--loop"] * loops)
    assert poses["duration"] == 1 and poses["version"].startswith(version)
    assert_matches(played, poses)


def test_births_and_deaths_are_exact_and_bones_follow_the_peak(tmp_path):
    played = effect(MIXED)
    report = played.record(tmp_path, "spine")
    lives = [played.simulation.lives(node) for node in ("coins", "sparks")]
    peaks = [max(((life.birth <= t) & (t < life.death)).sum() for t in life.birth) for life in lives]
    least = 2 + sum(peaks)
    # The group and both systems have a bone that carries the rest, and the sparks one that falls.
    assert report.bones == least + 4 < sum(len(life.id) for life in lives)
    with pytest.raises(EmberstageError, match=f"needs {least} bones.*sparks needs {peaks[1]}"):
        played.record(tmp_path / "few", "spine", max_bones=least - 1)
    assert played.record(tmp_path, "spine", max_bones=least, force=True).bones == least
    changes = np.concatenate([times for life in lives for times in (life.birth, life.death)])
    changes = changes[(changes > 0) & (changes < 1)]
    assert_matches(played, posed(tmp_path, [*(changes - 3e-5), *(changes + 3e-5)]))


def test_chosen_nodes_and_their_children_are_posed_once(tmp_path):
    played = effect(MIXED, {"card.children": [{"type": "image", "id": "gem", "image": "builtin:gem"}]})
    played.record(tmp_path, "spine", only=["card", "coins"])
    shown = effect(MIXED, {"card.children": played.project.nodes[0].children, "sparks.enabled": False})
    assert_matches(shown, posed(tmp_path, moments(1, 30)))


@pytest.mark.slow
def test_a_wider_error_gives_fewer_keys_and_is_kept(tmp_path):
    played = effect(MIXED)
    fine = played.record(tmp_path / "fine", "spine", scale=2)
    assert played.record(tmp_path, "spine", scale=2, position_error=4).keys < fine.keys
    assert (tmp_path / "fx.json").stat().st_size < (tmp_path / "fine/fx.json").stat().st_size * 0.9
    assert_matches(played, posed(tmp_path, moments(1)), scale=2, pixels=4)


@pytest.mark.slow
def test_the_three_clips_are_animations(tmp_path):
    played = effect(MIXED, {"timeline.loop": True})
    played.record(tmp_path, "spine", clips=True)
    for name, part in (("intro", "intro"), ("loop", "whole"), ("outro", "outro")):
        clip = Effect(played.project, part=part)
        assert_matches(clip, posed(tmp_path, moments(clip.simulation.duration, 40), "--animation", name))


def test_arrivals_and_markers_are_events(tmp_path):
    text = BLOCK + "- {type: attractor, id: wallet, radius: 0, delay: 0.1, approach: {duration: 0.25}}"
    effect(text, {"timeline.markers": [{"time": 0.2, "name": 'a "b"'}]}).record(tmp_path, "spine")
    data = json.loads((tmp_path / "fx.json").read_bytes())
    keys = [{"time": 0.2, "name": 'a "b"'}, {"time": 0.35, "name": "arrival", "string": "wallet"}]
    assert data["animations"]["fx"]["events"] == keys and set(data["events"]) == {'a "b"', "arrival"}


@pytest.mark.parametrize(("scale", "side"), [(1, 32), (2, 64), (9, 128)])
def test_an_image_is_halved_while_it_is_still_as_large_as_drawn(tmp_path, scale, side):
    picture(tmp_path / "a.png", size=(128, 128))
    played = effect(BLOCK, {"block.appearance.images": ["a.png"], "block.particle.size": 30}, folder=tmp_path)
    played.record(tmp_path, "spine", scale=scale)
    assert [region.shape for region in regions(tmp_path).values()] == [(side, side, 4)]


def test_a_flipbook_switches_regions(tmp_path):
    book = {"block.appearance.images": ["builtin:puff"], "block.appearance.flipbook": {"type": "grid", "rate": 13}}
    played = effect(BLOCK, book | {"block.particle.size": 200})
    played.record(tmp_path, "spine")
    sheet, stored = played.resources.image("builtin:puff").rgba, regions(tmp_path)
    cell = len(sheet) // 4
    for frame in posed(tmp_path, [(n + share) / 13 for n in range(6) for share in (0.02, 0.98)])["frames"]:
        row, column = divmod(int(frame["time"] * 13), 4)
        expected = sheet[row * cell :, column * cell :][:cell, :cell]
        assert np.array_equal(weighted(stored[frame["slots"][0]["region"]]), weighted(expected))


@pytest.mark.parametrize("version", ["3.8", "4.3"])
def test_a_waving_mesh_has_deform_keys(tmp_path, version):
    played = effect(
        '{timeline: {duration: 0.5}, nodes: [{type: image, id: flag, image: "builtin:banner", wave: {shading: 0}}]}'
    )
    assert played.record(tmp_path, "spine", spine_version=version).notes == ["flag: a mesh with deform keys"]
    assert_matches(played, posed(tmp_path, moments(0.5, 20)))


RAMP = [{"at": 0, "value": "#ff0000"}, {"at": 1, "value": "#0000ff"}]


@pytest.mark.parametrize(("version", "budget"), [("3.8", None), ("4.2", None), ("4.3", None), ("4.1", 5)])
def test_trails_are_pooled_meshes_with_their_ramp_in_the_picture(tmp_path, version, budget):
    trail = {"image": "builtin:square", "segments": 4, "time": 0.1, "color_along": RAMP}
    played = effect(PUFFS, {"puffs.modifiers.trail": trail, "puffs.particle.lifetime": 0.1})
    notes = played.record(tmp_path, "spine", spine_version=version, max_bones=budget).notes
    assert ("a mesh with deform keys" if budget else "a weighted mesh") in notes[-1]
    assert (b"deform" in (tmp_path / "fx.json").read_bytes()) == bool(budget)
    poses = posed(tmp_path, moments(0.4, 60))
    assert_matches(played, poses)
    slot = next(slot for frame in poses["frames"] for slot in frame["slots"] if slot["type"] == "mesh")
    tail, head = regions(tmp_path)[slot["region"]][0, [0, -1]] * slot["rgba"]
    assert np.abs(head - (255, 0, 0, 255)).max() < 40 and np.abs(tail[[0, 3]]).max() < 40


def test_a_round_headed_trail_that_folds_at_a_bounce(tmp_path):
    floor = "- {type: collider, id: floor, transform: {position: [0, -9]}, bounce: 0.9}"
    falling = {"block.particle.direction": -80, "block.modifiers.trail": {"segments": 4, "time": 0.2}}
    played = effect(BLOCK + floor, falling)
    assert "a weighted mesh" in played.record(tmp_path, "spine").notes[0]
    assert_matches(played, posed(tmp_path, moments(0.5)))


def test_a_trail_that_outlasts_its_loop(tmp_path):
    trail = {"segments": 2, "time": 0.3}
    played = effect(PUFFS, {"timeline.loop": True, "puffs.emission.rate": 5, "puffs.modifiers.trail": trail})
    played.record(tmp_path, "spine")
    assert_matches(played, posed(tmp_path, moments(0.4, 40)))


@pytest.mark.parametrize("laps", [1, 2])
def test_a_particle_that_is_born_again_as_it_dies_comes_to_the_front(tmp_path, laps):
    """A life as long as its loop has the id of the one before it."""
    coins = {"block.emission": {"rate": 10}, "block.particle.lifetime": 0.5 * laps, "block.particle.size": 30}
    tint = {"block.appearance.color_over_life": RAMP, "timeline.loop": True}
    played = effect(BLOCK, coins | tint)
    played.record(tmp_path, "spine")
    assert_matches(played, posed(tmp_path, moments(0.5, 20)))


FALLBACKS = {
    "brightness above 4": (BLOCK, {"block.appearance.brightness": 6, "block.appearance.color": "#c03010"}),
    "a mask that is soft": (
        BLOCK + '- {type: image, id: m, image: "builtin:glow", size: [40, 40]}',
        {"block.mask": {"node": "m", "hide": True}},
    ),
    "bloom": (BLOCK + "- {type: bloom, id: b, radius: 4, threshold: 0.2}", {}),
    "a flow map": (
        BLOCK + '- {type: image, id: r, image: "builtin:water", size: [20, 20], flow: {map: "builtin:swirl"}}',
        {},
    ),
    "refraction": (BLOCK + '- {type: image, id: h, image: "builtin:square", size: [40, 40], refraction: {}}', {}),
}


@pytest.mark.parametrize(("reason", "version"), [*zip(FALLBACKS, ["4.2", "3.8", "4.2", "4.3", "4.1"], strict=True)])
def test_what_bones_cannot_show_becomes_frames_and_is_reported(tmp_path, reason, version):
    played = effect(*FALLBACKS[reason])
    report = played.record(tmp_path, "spine", alpha="premultiplied", spine_version=version)
    assert any(f"a frame sequence, because of {reason}" in note and "MB of texture" in note for note in report.notes)
    stored = regions(tmp_path)
    for frame in posed(tmp_path, [0.2, 0.4])["frames"]:
        canvas = np.zeros((48, 64, 4))
        for slot in frame["slots"]:
            left, top, _, _, right, bottom = (round(number) for number in slot["vertices"][2:])
            channels = (Image.fromarray(channel) for channel in stored[slot["region"]].transpose(2, 0, 1))
            pixels = np.dstack(
                [channel.resize((right - left, top - bottom), Image.BILINEAR) for channel in channels]
            ) * ([*slot["rgba"][:3], 1] * np.array(slot["rgba"][3]))
            behind = canvas[24 - top : 24 - bottom, 32 + left : 32 + right]
            behind[:] = pixels + behind * (1 - pixels[..., 3:] / 255 * (slot["blend"] == "normal"))
        error = np.abs(canvas.clip(0, 255) - played.image(frame["time"], "premultiplied"))[..., :3]
        assert error.max() <= 3 and canvas.any()


def test_the_edge_cuts_a_frame_sequence_and_never_bones(tmp_path):
    fast = {"block.particle.speed": 100}
    assert effect(BLOCK, fast).record(tmp_path / "bones", "spine").cut == {}
    assert effect(BLOCK, fast | {"block.appearance.brightness": 5}).record(tmp_path, "spine").cut == {"": [3]}


def test_a_page_budget_shrinks_the_pictures_and_not_the_poses(tmp_path):
    played = effect(MIXED)
    report = played.record(tmp_path, "spine", page_size=64, max_pages=1)
    assert len(report.pages) == 1 and "page budget" in report.notes[0]
    assert_matches(played, posed(tmp_path, moments(1, 0)))


@pytest.mark.parametrize("version", ["3.8", "4.2"])
def test_an_empty_effect_is_a_valid_skeleton(tmp_path, version):
    effect("nodes: []").record(tmp_path, "spine", spine_version=version)
    assert posed(tmp_path, [0])["duration"] == 2
