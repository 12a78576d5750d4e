"""What keeps a skeleton light: curves, names, clipping, extra slots, tiles and the order of blends."""

import json

import numpy as np
import pytest

from app.record.spine.fitting import Style, fit
from tests.record.scenes import BLOCK, effect
from tests.record.test_spine import MIXED, RAMP, VERSIONS, assert_matches, moments, posed, regions
from tests.storage.samples import picture


def document(folder):
    return json.loads((folder / "fx.json").read_bytes())


@pytest.mark.parametrize("shared", [False, True])
def test_a_fit_keeps_within_its_error_whatever_the_samples(shared):
    chance = np.random.default_rng(1)
    for _ in range(40):
        times = np.unique(chance.uniform(0, 2, chance.integers(2, 300)).round(4))
        values = chance.normal(size=(len(times), 2)).cumsum(axis=0).cumsum(axis=0) * chance.choice([0.001, 0.05, 3])
        values[len(times) // 2 :] += chance.choice([0, 50])
        weights = 1 / chance.uniform(0.2, 0.6, (len(times), 1))
        run = fit(times, values, weights, Style(2, 13, 32, shared), chance.random() < 0.5)
        assert (np.linalg.norm(run.at(times) - values, axis=1) * weights[:, 0]).max() <= 1 + 1e-9


def test_a_loop_ends_where_it_starts(tmp_path):
    keys = [{"at": at, "value": [x, 2 * x], "ease": "ease_out"} for at, x in ((0, 0), (0.4, 37.3), (1, 0))]
    sway = {"nodes": [{"type": "image", "id": "a"}], "tracks": [{"target": "a.transform.position", "keys": keys}]}
    effect("timeline: {duration: 1, loop: true}", sway).record(tmp_path, "spine", position_error=2)
    first, last = (frame["slots"][0]["vertices"] for frame in posed(tmp_path, [0, 1])["frames"])
    assert first == last


def test_a_throw_is_one_curve_with_few_digits(tmp_path):
    thrown = {"block.particle.speed": 300, "block.particle.direction": 60, "block.modifiers.gravity": {}}
    effect(BLOCK, thrown).record(tmp_path, "spine")
    first, last = document(tmp_path)["animations"]["fx"]["bones"]["block"]["translate"]
    assert (last["time"], last["x"]) == (0.5, 75)
    assert [round(number, 2) for number in first["curve"]] == first["curve"]


def test_names_and_grouping_are_the_artists(tmp_path):
    picture(tmp_path / "gold bar.png")
    text = """
    nodes:
    - type: group
      id: Group1
      name: top bar
      transform: {position: [30, 40]}
      children:
      - {type: image, id: ImageLayer1, name: hud, image: gold bar.png}
      - {type: image, id: ImageLayer2, name: hud, image: "builtin:gem"}
      - {type: text, id: TextLayer1, name: 分数, text: "1"}
      - {type: particles, id: ParticleSystem1, name: root, emission: {rate: 0, bursts: [{count: 2}]}}
    """
    played = effect(text, folder=tmp_path)
    played.record(tmp_path, "spine")
    data = document(tmp_path)
    assert data["bones"][1] == {"name": "top bar", "parent": "root", "x": 30, "y": 40}
    assert [(bone["name"], bone["parent"]) for bone in data["bones"][2:6]] == [
        (name, "top bar") for name in ("hud", "hud.1", "分数", "root.1")
    ]
    assert [slot["name"] for slot in data["slots"]][:3] == ["hud", "hud.1", "分数"]
    assert list(regions(tmp_path)) == ["gold_bar", "gem", "分数", "glow"]
    assert_matches(played, posed(tmp_path, [0, 0.5]))


@pytest.mark.slow
def test_a_long_stream_keeps_its_order_with_few_slots(tmp_path):
    stream = {"block.emission": {"rate": 40}, "block.particle.lifetime": {"min": 0.05, "max": 0.3}}
    played = effect(BLOCK, stream | {"timeline.duration": 4, "block.appearance.images": ["builtin:coin"]})
    report, data = played.record(tmp_path, "spine"), document(tmp_path)
    assert len(data["slots"]) <= 4 * report.bones and 2 < len(data["animations"]["fx"]["drawOrder"]) < 160 / 8
    assert_matches(played, posed(tmp_path, moments(4, 0)))


def test_a_coin_switches_to_narrower_copies_as_it_turns_edge_on(tmp_path):
    coin = {"block.appearance.images": ["builtin:coin"], "block.particle.size": 64}
    played = effect(BLOCK, coin | {"block.modifiers.flip": {"speed": 360, "phase": 0}})
    played.record(tmp_path, "spine")
    widths = np.array([64, 30, 15, 6, 0.3])
    poses = posed(tmp_path, np.arccos(widths / 64) / (2 * np.pi))
    assert_matches(played, poses)
    shown = [regions(tmp_path)[frame["slots"][0]["region"]] for frame in poses["frames"]]
    assert [region.shape[:2] for region in shown] == [(64, 64), (64, 32), (64, 16), (64, 8), (64, 4)]
    assert shown[-1][..., 3].max() == 127


def test_equal_frames_of_a_sequence_are_stored_once_however_many_pages_there_are(tmp_path):
    text = "{canvas: {width: 40, height: 40}, nodes: [{type: image, id: a, size: [40, 40], flow: {period: 1}}]}"
    reports = [
        effect(text, {"timeline": {"duration": seconds, "fps": 8, "loop": True}}).record(
            tmp_path, "spine", page_size=100, force=True
        )
        for seconds in (1, 3)
    ]
    assert reports[0].pages == reports[1].pages and len(reports[0].pages) > 0


def test_blends_are_gathered_only_where_pictures_do_not_meet(tmp_path):
    def blends(gap):
        layers = [
            {"type": "image", "id": f"a{n}", "size": [20, 20], "transform": {"position": [gap * n, 0]}, "blend": blend}
            for n, blend in enumerate(["normal", "add", "normal", "add"])
        ]
        played = effect("{}", {"nodes": layers})
        calls = played.record(tmp_path, "spine", force=True).total.draw_calls
        assert_matches(played, posed(tmp_path, [0]))
        return calls, [slot["name"] for slot in document(tmp_path)["slots"]]

    assert blends(30) == (2, ["a0", "a2", "a1", "a3"])
    assert blends(10) == (4, ["a0", "a1", "a2", "a3"])


def test_costs_are_those_of_the_posed_skeleton(tmp_path):
    report = effect(MIXED).record(tmp_path, "spine")
    frames = [frame["slots"] for frame in posed(tmp_path, moments(1, 0))["frames"]]

    def area(slot):
        a, b, _, d = np.reshape(slot["vertices"], (4, 2))
        return abs(np.linalg.det([b - a, d - a]))

    assert report.total.vertices == 4 * max(map(len, frames)) and report.total.draw_calls == 2
    assert report.total.overdraw == pytest.approx(max(sum(map(area, slots)) for slots in frames) / 400**2, abs=0.002)
    for measure in ("bytes", "texture", "bones"):
        own = sum(getattr(cost, measure) for cost in report.costs.values())
        assert own == pytest.approx(getattr(report.total, measure), abs=2)
    assert list(report.costs)[-1] == "squash" and "Draw calls" in str(report)


MASKED = """
timeline: {duration: 0.5}
nodes:
- {type: image, id: hole, image: "builtin:circle", size: [100, 60]}
- type: group
  id: inside
  mask: {node: hole, hide: true}
  children: [{type: image, id: a}, {type: particles, id: b, emission: {rate: 10}, appearance: {blend: add}}]
- {type: image, id: outside}
tracks: [{target: hole.transform.position, keys: [{at: 0, value: [0, 0]}, {at: 0.5, value: [40, 0]}]}]
"""


@pytest.mark.parametrize(("version", "binary"), list(zip(VERSIONS, [True, False, True, False], strict=True)))
def test_a_hard_mask_clips_what_is_in_it_and_nothing_else(tmp_path, version, binary):
    played = effect(MASKED)
    report = played.record(tmp_path, "spine", spine_version=version, binary=binary)
    assert report.notes == ["inside: a clipping polygon, whose edge the game does not smooth"]
    poses = posed(tmp_path, [0, 0.2, 0.45])
    assert_matches(played, poses)
    solid = (played.resources.image("builtin:circle").rgba[..., 3] > 127).mean()
    for frame in poses["frames"]:
        *inside, outside = frame["slots"]
        assert "clip" not in outside
        for slot in inside:
            corners = (np.reshape(slot["clip"], (-1, 2)) - (80 * frame["time"], 0)) / (50, 30)
            assert np.linalg.norm(corners, axis=1) == pytest.approx(np.sqrt(4 * solid / np.pi), abs=0.02)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hole.image": "builtin:ring"}, "a mask that is soft, has holes or is in pieces"),
        ({"inside.mask.invert": True}, "an inverted mask"),
        ({"a.flow": {}}, "a mask around a flow map"),
        ({"a.mask": {"node": "outside"}}, "a mask around another mask"),
    ],
)
def test_any_other_mask_is_frames(tmp_path, change, cause):
    report = effect(MASKED, change | {"timeline.fps": 4}).record(tmp_path, "spine", scale=0.25)
    assert [note.partition(";")[0] for note in report.notes] == [f"inside: a frame sequence, because of {cause}"]


def test_brightness_adds_a_slot_for_each_one_above_one(tmp_path):
    effect(BLOCK, {"block.appearance.brightness": 2.5, "block.appearance.color": "#ff9933"}).record(tmp_path, "spine")
    slots = posed(tmp_path, [0.2])["frames"][0]["slots"]
    assert [slot["blend"] for slot in slots] == ["normal", "additive", "additive"]
    assert np.sum([slot["rgba"][:3] for slot in slots], axis=0) == pytest.approx([2.5, 1.5, 0.5], abs=2 / 255)
    assert all(slot["vertices"] == slots[0]["vertices"] for slot in slots)


@pytest.mark.parametrize("version", ["3.8", "4.3"])
def test_scrolling_tiles_are_a_sliding_mesh_in_a_clipping_rectangle(tmp_path, version):
    text = (
        "{timeline: {duration: 1}, nodes: [{type: image, id: a, size: [100, 60], tiles: [2.5, 2], scroll: [1.5, 1]}]}"
    )
    assert "clipping" in effect(text).record(tmp_path, "spine", spine_version=version, binary=True).notes[0]
    for frame in posed(tmp_path, moments(1, 30))["frames"]:
        (slot,) = frame["slots"]
        points = np.reshape(slot["vertices"], (-1, 2))
        # A tile is 40 × 30, and they start from the top left corner.
        into = (points - (-50, 30) - np.array([1.5 * 40, 30]) * frame["time"] + 1) % (40, 30) - 1
        assert np.abs(into).max() < 0.5
        assert (points.min(axis=0) < (-49.5, -29.5)).all() and (points.max(axis=0) > (49.5, 29.5)).all()
        assert np.abs(slot["clip"]).tolist() == [50, 30] * 4


@pytest.mark.parametrize("version", ["3.8", "4.2", "4.3"])
def test_a_trail_whose_colours_change_along_it_switches_pictures(tmp_path, version):
    changes = {
        "block.modifiers.trail": {"image": "builtin:square", "segments": 2, "opacity_along": [{"at": 0, "value": 1}]}
    }
    played = effect(BLOCK, changes | {"block.particle.lifetime": 1, "block.appearance.color_over_life": RAMP})
    assert "a weighted mesh" in played.record(tmp_path, "spine", spine_version=version, scale=4).notes[0]
    poses = posed(tmp_path, [0.1, 0.3, 0.45])
    assert_matches(played, poses, scale=4)
    for frame in poses["frames"]:
        slot, drawn = frame["slots"][0], played.draw_list(frame["time"]).items[0]
        ends = regions(tmp_path)[slot["region"]][0, [0, -1]] * slot["rgba"]
        assert np.abs(ends - 255 * drawn.color[0, [0, -1]]).max() < 8


def test_a_smooth_trail_needs_few_bones_and_a_wider_error_fewer(tmp_path):
    arc = {"block.particle.speed": 400, "block.modifiers.gravity": {}, "block.modifiers.trail": {"segments": 24}}
    played = effect(BLOCK, arc)
    exact = played.record(tmp_path, "spine")
    assert exact.costs["block"].bones <= 2 + 6
    assert_matches(played, posed(tmp_path, moments(0.5, 40)))
    assert played.record(tmp_path, "spine", trail_error=20, force=True).bones < exact.bones
    assert_matches(played, posed(tmp_path, moments(0.5, 40)), pixels=20)
