"""Motion that is stored once for many bones: a fall, and a trail's rail."""

import numpy as np
import pytest

from app.api import Effect
from app.record.spine.splines import fit_spline
from app.skeleton.reading.document import read_document
from tests.record.scenes import BLOCK, effect
from tests.record.test_spine import VERSIONS, assert_matches, moments, posed, slow

FOUNTAIN = """
timeline: {duration: 1}
nodes:
- type: particles
  id: drops
  transform: {position: [20, -30]}
  emission: {rate: 60}
  particle: {lifetime: 0.4, speed: {min: 200, max: 400}, spread: 60, size: 8}
  modifiers: {gravity: {strength: 1200}}
"""
COMETS = """
timeline: {duration: 0.6}
nodes:
- type: particles
  id: comets
  transform: {position: [20, -30]}
  emission: {rate: 5}
  particle: {lifetime: 0.4, speed: 500, spread: 60, size: 12, damping: 3}
  modifiers: {gravity: {strength: 1500}, trail: {time: 0.25, segments: 8}}
"""


def document(folder):
    return read_document(next(folder.glob("fx.skel"), folder / "fx.json").read_bytes())


def rails(data):
    return data.get("path") or [each for each in data.get("constraints", ()) if each["type"] == "path"]


def moves(data):
    bones = (item for animation in data["animations"].values() for item in animation["bones"].items())
    return {name: keys for name, own in bones for kind, keys in own.items() if kind.startswith("translate")}


@pytest.mark.parametrize(
    ("version", "binary"), [slow("3.8", False), slow("4.1", True), ("4.2", True), slow("4.3", False)]
)
def test_particles_under_one_pull_fly_straight_from_a_bone_that_falls(tmp_path, version, binary):
    played = effect(FOUNTAIN, {"timeline.loop": True})
    played.record(tmp_path, "spine", spine_version=version, binary=binary)
    keys = moves(document(tmp_path))
    assert keys.pop("drops.fall") and len(keys) >= 24
    assert all(key.get("curve", "stepped") == "stepped" for own in keys.values() for key in own)
    poses = posed(tmp_path, moments(1, 60), "--bones")
    assert_matches(played, poses)
    for frame in poses["frames"]:
        assert frame["bones"]["drops"][4:] == [20, -30]
        height = 600 * frame["time"] * (1 - frame["time"])
        assert frame["bones"]["drops.fall"][4:] == pytest.approx([20, height - 30], abs=0.5)


@pytest.mark.parametrize("change", [{"drops.emission.rate": 3}, {"drops.modifiers.gravity": None}])
def test_no_bone_falls_where_that_saves_little(tmp_path, change):
    effect(FOUNTAIN, change).record(tmp_path, "spine")
    assert "drops.fall" not in moves(document(tmp_path))


def test_a_falling_bone_gives_way_to_the_bone_budget_before_a_group_does(tmp_path):
    played = effect(FOUNTAIN)
    bones = played.record(tmp_path / "free", "spine").bones
    assert played.record(tmp_path, "spine", max_bones=bones - 1).notes == []
    assert [bone["name"] for bone in document(tmp_path)["bones"][:3]] == ["root", "drops", "drops.1"]


def test_a_particle_that_has_come_to_rest_does_not_ride_the_fall(tmp_path):
    floor = "- {type: collider, id: floor, transform: {position: [0, -40]}, bounce: 0, friction: 1}"
    speeds = [{"at": 0, "value": 200, "ease": "step"}, {"at": 0.05, "value": 900}]
    lives = {"drops.particle.lifetime": 2, "tracks": [{"target": "drops.particle.speed", "keys": speeds}]}
    effect(FOUNTAIN + floor, lives).record(tmp_path, "spine")
    parents = {bone["name"]: bone.get("parent") for bone in document(tmp_path)["bones"]}
    assert [parents[f"drops.{number}"] for number in (1, 2, 3, 10, 20)] == ["drops"] * 3 + ["drops.fall"] * 2


def test_a_cubic_is_one_curve_and_a_corner_makes_two():
    times = np.linspace(0, 1, 201)
    points, slack = np.column_stack([300 * times, 200 * times**3]), np.full((201, 2), 0.1)
    (curve,) = fit_spline(times, points, slack, 9).curves
    assert curve == pytest.approx(np.array([[0, 0], [100, 0], [200, 0], [300, 200]]), abs=0.01)
    points[:, 1] += 500 * np.abs(times - 0.4)
    assert fit_spline(times, points, slack, 9).knots == pytest.approx([0, 0.4, 1])
    assert fit_spline(times, points, slack, 1) is None


@pytest.mark.parametrize("version", VERSIONS)
def test_a_trail_rides_a_rail_in_a_binary_file(tmp_path, version):
    played = effect(COMETS, {"timeline.loop": True})
    played.record(tmp_path, "spine", spine_version=version, binary=True)
    data = document(tmp_path)
    riders = {bone for rail in rails(data) for bone in rail["bones"]}
    assert len(riders) >= 8 * len(rails(data)) > 0 and not riders & moves(data).keys()
    assert_matches(played, posed(tmp_path, moments(0.6, 100)))
    # The trails that end the loop are those that start it.
    ends = posed(tmp_path, [0, 0.6], "--bones")["frames"]
    first, last = (np.array([frame["bones"][name][4:] for name in riders]) for frame in ends)
    shown = [slot for slot in ends[1]["slots"] if slot["type"] == "mesh"]
    assert (np.linalg.norm(last[:, None] - first, axis=2).min(axis=1) < 0.02).sum() >= 8 * (len(shown) - 1) > 0


def test_json_keeps_to_keys_that_an_editor_can_show(tmp_path):
    effect(COMETS).record(tmp_path, "spine")
    assert rails(document(tmp_path)) == []


@pytest.mark.slow
def test_rails_serve_every_animation(tmp_path):
    played = effect(COMETS, {"timeline.loop": True})
    played.record(tmp_path, "spine", clips=True, binary=True)
    assert rails(document(tmp_path))
    for name, part in (("intro", "intro"), ("loop", "whole"), ("outro", "outro")):
        clip = Effect(played.project, part=part)
        assert_matches(clip, posed(tmp_path, moments(clip.simulation.duration, 40), "--animation", name))


@pytest.mark.parametrize("version", ["3.8", "4.2", slow("4.3")])
def test_a_rail_spaces_bones_that_are_on_only_some_columns(tmp_path, version):
    changes = {"comets.modifiers.trail": {"time": 0.25, "segments": 13, "linger": False}, "comets.particle.lifetime": 1}
    played = effect(COMETS, changes | {"timeline.duration": 1.2, "comets.emission.rate": 1})
    played.record(tmp_path, "spine", spine_version=version, binary=True)
    assert all(len(set(rail["bones"])) < len(rail["bones"]) for rail in rails(document(tmp_path)) or [{"bones": []}])
    assert_matches(played, posed(tmp_path, moments(1.2, 60)))


def test_a_trail_whose_length_is_keyed_keeps_its_keys(tmp_path):
    """Its bones are then not where a steady length would put them."""
    keys = [{"at": 0, "value": 0.25}, {"at": 0.6, "value": 0.05}]
    played = effect(COMETS, {"tracks": [{"target": "comets.modifiers.trail.time", "keys": keys}]})
    played.record(tmp_path, "spine", binary=True)
    assert rails(document(tmp_path)) == []
    assert_matches(played, posed(tmp_path, moments(0.6, 40)))


def test_what_has_faded_out_for_good_gives_up_its_bones(tmp_path):
    """Lives begin every 0.2 s and last 0.4 s. Their trails linger for 0.25 s more, which would take two more meshes."""
    fading = {"comets.appearance.opacity_over_life": [{"at": 0.5, "value": 1}, {"at": 0.95, "value": 0}]}
    played = effect(COMETS, fading | {"timeline.loop": True})
    played.record(tmp_path, "spine")
    assert sum(slot["name"].startswith("comets.trail") for slot in document(tmp_path)["slots"]) == 2
    assert_matches(played, posed(tmp_path, moments(0.6, 100)))


def test_what_is_never_seen_has_no_bone(tmp_path):
    assert effect(BLOCK, {"block.appearance.opacity": 0}).record(tmp_path, "spine").bones == 1
