"""A target that the game moves, in the real runtimes."""

import numpy as np
import pytest

from app.effect.steering import Steering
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
