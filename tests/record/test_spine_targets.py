"""A target that the game moves, in the real runtimes."""

import json

import numpy as np
import pytest
import yaml

from app.effect.steering import Steering
from app.skeleton.writing.binary import write_binary
from tests.record.scenes import effect
from tests.record.test_spine import VERSIONS, assert_matches, moments, posed, slow
from tests.record.test_spine_sharing import document, rails

REWARD = """
timeline: {duration: 1}
nodes:
- type: particles
  id: coins
  transform: {position: [-100, -50]}
  emission: {rate: 0, bursts: [{count: 3}]}
  particle: {lifetime: 2, speed: 200, spread: 360, size: 20}
  modifiers: {trail: {time: 0.15, segments: 4}}
  triggers: [{when: arrival, emit: sparks, count: 1}]
- type: group
  id: hud
  transform: {position: [100, 100], rotation: 30}
  children:
  - type: attractor
    id: wallet
    name: The wallet
    movable: true
    radius: 0
    delay: {min: 0.1, max: 0.3}
    approach: {duration: 0.4, ease: ease_in, keep_velocity: true}
    affects: [coins]
    children: [{type: image, id: purse, size: [30, 30]}]
- {type: particles, id: sparks, emission: {rate: 0}, particle: {lifetime: 0.1, speed: 0}}
"""
MOVE, TARGET = (180, -240), np.array([280, -140])


def centres(frame, node, kind="region"):
    slots = (slot for slot in frame["slots"] if slot["slot"].startswith(node) and slot["type"] == kind)
    return np.array([np.reshape(slot["vertices"], (-1, 2)).mean(axis=0) for slot in slots])


def with_move(folder, times, *flags):
    return posed(folder, times, "--move", "wallet={},{}".format(*MOVE), *flags)


@pytest.mark.parametrize("binary", [slow(False), True])
@pytest.mark.parametrize("version", VERSIONS)
def test_particles_and_trails_start_where_they_did_and_land_on_the_bone(tmp_path, version, binary):
    played = effect(REWARD)
    played.record(tmp_path, "spine", spine_version=version, binary=binary)
    arrivals = np.array([event.time for event in played.events()])
    frames = with_move(tmp_path, [0, 0.05, 0.099, *(arrivals - 5e-5), *(arrivals + 0.05), *(arrivals + 0.1499)])[
        "frames"
    ]
    assert_matches(
        played, {"frames": [frame | {"slots": frame["slots"][:-1]} for frame in frames[:3]]}, moved=without_purse
    )

    def nearest(frame, node, kind="region"):
        return np.linalg.norm(centres(frame, node, kind) - TARGET, axis=1).min()

    assert len(arrivals) == 3 and nearest(frames[0], "purse") < 0.5
    assert max(nearest(frame, "coins") for frame in frames[3:6]) < 1
    assert max(nearest(frame, "sparks") for frame in frames[6:9]) < 1
    assert max(nearest(frame, "coins", "mesh") for frame in frames[9:]) < 1


def without_purse(frame, _):
    return type(frame)(width=frame.width, height=frame.height, items=frame.items[:-1])


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [{}, {"timeline.loop": True, "timeline.duration": 0.5}, {"wallet.radius": 20}, {"coins.play_speed": 1.5},
     {"wallet.approach": {"type": "pull", "speed": 900}}],
)  # fmt: skip
def test_the_preview_is_what_the_game_shows(tmp_path, change):
    played = effect(REWARD, change | {"coins.modifiers.trail.segments": 2})
    played.record(tmp_path, "spine")
    times, steering = moments(played.timeline.duration, 20), Steering(played)
    assert_matches(played, posed(tmp_path, times))
    moved = lambda frame, time: steering.moved(frame, time, {"wallet": MOVE})  # noqa: E731
    assert_matches(played, with_move(tmp_path, times), pixels=0.5 + 0.025 * 300, moved=moved)


@pytest.mark.parametrize("binary", [False, True])
def test_a_trail_that_has_arrived_as_a_loop_begins_is_at_the_moved_target(tmp_path, binary):
    played = effect(REWARD, {"timeline.loop": True, "timeline.duration": 0.52, "wallet.delay": 0.1})
    played.record(tmp_path, "spine", binary=binary)
    moved = lambda frame, time: Steering(played).moved(frame, time, {"wallet": MOVE})  # noqa: E731
    assert_matches(played, with_move(tmp_path, [0.01, 0.07, 0.2, 0.4]), pixels=0.5 + 0.025 * 300, moved=moved)


def test_a_system_that_one_target_carries_still_lands_on_another(tmp_path):
    coins, *rest = yaml.safe_load(REWARD)["nodes"]
    chest = {
        "type": "attractor",
        "id": "chest",
        "movable": True,
        "affects": ["sparks"],
        "delay": 9,
        "children": [coins],
    }
    played = effect(REWARD, {"nodes": [chest, *rest], "coins.triggers": [], "coins.modifiers.trail": None})
    played.record(tmp_path, "spine")
    poses = posed(tmp_path, [event.time - 5e-5 for event in played.events()] + [0.05, 0.3], "--move", "chest=90,0")
    for frame in poses["frames"][:3]:
        assert np.linalg.norm(centres(frame, "coins") - (100, 100), axis=1).min() < 1
    moved = lambda frame, time: Steering(played).moved(frame, time, {"chest": (90, 0)})  # noqa: E731
    assert_matches(played, poses, pixels=0.5 + 0.025 * 90, moved=moved)


def test_a_flight_that_crosses_the_seam_does_not_jump():
    played = effect(REWARD, {"timeline.loop": True, "timeline.duration": 0.4, "coins.modifiers.trail": None})
    steering, times = Steering(played), (0.4 - 1e-6, 1e-6)
    before, after = (steering.moved(played.draw_list(t, ["coins"]), t, {"wallet": MOVE}).items[0].matrix for t in times)
    assert np.abs(before - after[: len(before)]).max() < 0.1
    assert np.abs(before - played.draw_list(times[0], ["coins"]).items[0].matrix).max() > 10


def test_what_has_no_bones_is_warned_of(tmp_path):
    report = effect(REWARD).record(tmp_path, "spine", max_bones=10)
    assert report.warnings == ["coins: what it draws without bones cannot follow a moved target"]


def test_within_a_tight_budget_a_trail_moves_whole_with_its_particle(tmp_path):
    played = effect(REWARD)
    report = played.record(tmp_path, "spine", max_bones=15)
    assert report.warnings == [] and any("follows a moved target whole" in note for note in report.notes)
    assert_matches(played, posed(tmp_path, moments(1, 20)))
    arrivals = np.array([event.time for event in played.events()])
    first, *landed = with_move(tmp_path, [0.09, *(arrivals + 0.1499)])["frames"]
    assert_matches(played, {"frames": [first | {"slots": first["slots"][:-1]}]}, moved=without_purse)
    for frame in landed:
        assert np.linalg.norm(centres(frame, "coins", "mesh") - TARGET, axis=1).min() < 1


@pytest.mark.parametrize("version", VERSIONS)
def test_a_rail_bends_towards_the_moved_target_and_no_rib_turns_over(tmp_path, version):
    """Players rebuild a mirrored bone wrongly between two constraints, so a rail's bones must have only the one."""
    played = effect(REWARD, {"coins.modifiers.trail.segments": 8, "coins.particle": {"speed": 700, "direction": 150}})
    played.record(tmp_path, "spine", spine_version=version, binary=True)
    assert len(rails(document(tmp_path))) == 3
    times, steering = moments(1, 30), Steering(played)
    assert_matches(played, posed(tmp_path, times))
    moved = lambda frame, time: steering.moved(frame, time, {"wallet": MOVE})  # noqa: E731
    assert_matches(played, with_move(tmp_path, times), pixels=0.5 + 0.025 * 300, moved=moved)
    for frame in with_move(tmp_path, [event.time + 0.1499 for event in played.events()])["frames"]:
        assert np.linalg.norm(centres(frame, "coins", "mesh") - TARGET, axis=1).min() < 1


@pytest.mark.parametrize(
    ("version", "binary"), [slow("3.8", False), slow("4.1", True), ("4.2", True), slow("4.3", False)]
)
def test_particles_land_on_the_bone_whatever_the_game_does_to_their_own(tmp_path, version, binary):
    """The game's doing is written into the file, since the runtimes' script can only move a bone."""
    played = effect(REWARD, {"coins.modifiers.trail.segments": 8})
    played.record(tmp_path, "spine", spine_version=version, binary=binary)
    data = document(tmp_path)
    (own,) = (bone for bone in data["bones"] if bone["name"] == "coins")
    own |= {"x": 30, "y": 10, "rotation": 70, "scaleX": -1.3, "scaleY": 1.3}
    next(tmp_path.glob("fx.skel"), tmp_path / "fx.json").write_bytes(
        write_binary(data) if binary else json.dumps(data).encode()
    )
    arrivals = np.array([event.time for event in played.events()])
    first, *frames = with_move(tmp_path, [0, *(arrivals - 5e-5), *(arrivals + 0.1499)], "--move", "hud=0,40")["frames"]
    assert centres(first, "coins") == pytest.approx(np.tile((30, 10), (3, 1)), abs=1)
    for frame, kind in zip(frames, ["region"] * 3 + ["mesh"] * 3, strict=True):
        assert np.linalg.norm(centres(frame, "coins", kind) - TARGET - (0, 40), axis=1).min() < 1


@pytest.mark.parametrize("binary", [slow(False), True])
def test_the_bone_of_a_keyed_target_is_where_particles_land(tmp_path, binary):
    keys = [{"at": 0, "value": [0, 0], "ease": "ease_in"}, {"at": 1, "value": [-150, 60]}]
    played = effect(REWARD, {"tracks": [{"target": "wallet.transform.position", "keys": keys}]})
    played.record(tmp_path, "spine", binary=binary)
    assert_matches(played, posed(tmp_path, moments(1, 10)))
    for frame in with_move(tmp_path, [event.time - 5e-5 for event in played.events()], "--bones")["frames"]:
        bone = frame["bones"]["wallet"][4:]
        assert bone == pytest.approx(played.moment(frame["time"]).matrix("wallet")[:, 2] + MOVE, abs=0.3)
        assert np.linalg.norm(centres(frame, "coins") - bone, axis=1).min() < 1
        assert centres(frame, "purse")[0] == pytest.approx(bone, abs=1)


@pytest.mark.parametrize("binary", [slow(False), True])
def test_flights_go_on_across_the_joins_between_animations(tmp_path, binary):
    joins = [{"name": "in", "duration": 1, "into": "idle"}, {"name": "out", "duration": 1, "after": "idle"}]
    stream = {"coins.emission": {"rate": 4}, "coins.triggers": [], "coins.plays_in": ["in", "idle"]}
    played = effect(REWARD, stream | {"timeline": {"name": "idle", "duration": 1, "loop": True}, "animations": joins})
    played.record(tmp_path, "spine", binary=binary)

    def places(animation, time):
        (frame,) = with_move(tmp_path, [time], "--animation", animation)["frames"]
        return np.vstack([centres(frame, "coins"), centres(frame, "coins", "mesh")])

    idle = places("idle", 0.0005)
    for other in (places("in", 0.9995), places("out", 0.0005)):
        assert len(other) >= 4 and np.linalg.norm(other[:, None] - idle, axis=2).min(axis=1).max() < 8
    for event in played.playing("out").events():
        assert np.linalg.norm(places("out", event.time - 5e-5) - TARGET, axis=1).min() < 1
    assert played.playing("out").events()
    assert not len(centres(posed(tmp_path, [0], "--animation", "in")["frames"][0], "coins"))


@pytest.mark.parametrize(
    ("more", "change", "warning"),
    [("- {type: bloom, id: shine}", {}, "shine: its glow stays where the stage has it when the game moves a target"),
     ("- {type: image, id: m, image: 'builtin:glow'}", {"coins.mask": {"node": "m"}}, "coins: what it draws without")],
)  # fmt: skip
def test_frames_that_cannot_follow_the_target_are_warned_of(tmp_path, more, change, warning):
    report = effect(REWARD + more, change | {"timeline.fps": 4}).record(tmp_path, "spine", scale=0.25)
    assert any(each.startswith(warning) for each in report.warnings)
