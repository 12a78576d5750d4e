"""However the work of a step is batched, the particles come out the same."""

import math
import threading

import numpy as np
import pytest
from pytest import approx

from app.sim.stepping import Updates
from app.threads import together
from tests.sim.scenes import assert_same, at, burst, node, play, system, track
from tests.sim.test_repeatability import EVERY_MODIFIER


def crowd(*tracks):
    """More than one lot of particles, some gently damped and some strongly."""
    particle = {"lifetime": {"min": 0.5, "max": 2}, "speed": 200, "spread": 360, "damping": {"min": 0, "max": 7.52}}
    systems = [system(name, {"rate": 900}, particle | {"spin": 90}, modifiers=EVERY_MODIFIER) for name in "st"]
    others = node("field", "f", (60, 20)), node("wind", "w", gust=0.5), node("collider", "c", (0, -90))
    return play(*systems, *others, node("attractor", "a", (200, 200), delay=0.7), tracks=list(tracks))


@pytest.mark.parametrize(
    "tracks",
    [(), (track("f.strength", (0, 0), (2, 40)),), (track("s.transform.position", (0, [0, 0]), (2, [90, 0])),)],
    ids=["still", "keyed field", "moving box"],
)
def test_kept_calls_do_what_asking_every_behaviour_at_every_step_does(tracks, monkeypatch):
    scene = crowd(*tracks)
    kept = at(scene, 1.31)
    assert (scene._runs["s"].system.updates.fixed is None) == bool(tracks)

    def take(updates, step):
        for update in updates._updates:
            update(step)
            step.flush()

    monkeypatch.setattr(Updates, "take", take)
    assert len(kept) > 600
    assert_same(kept, at(crowd(*tracks), 1.31))


@pytest.mark.parametrize(("name", "value"), [("TOGETHER", 1), ("FEW_CELLS", 0)])
def test_births_are_the_same_made_together_or_block_by_block(name, value, monkeypatch):
    emission = {"rate": 60, "prewarm": 0.7, "bursts": [{"time": 32 / 60, "count": 5, "shots": 9, "interval": 8 / 15}]}
    source = system(emission=emission, particle={"speed": {"min": 0, "max": 90}, "spread": 360})
    grouped = at(play(source), 5)
    monkeypatch.setattr(f"app.sim.run.{name}", value)
    assert_same(grouped, at(play(source), 5))


def test_keys_on_a_text_shape_reach_later_births():
    shape = {"type": "text", "text": "HI", "take_color": True}
    keyed = track("s.shape.color", (0, "#ff0000"), (1, "#0000ff"))
    scene = play(system(emission={"rate": 100}, shape=shape), tracks=[keyed])
    assert at(scene, 2).color[[0, -1], :3] == approx(np.array([[1, 0, 0], [0, 0, 1]]))


@pytest.mark.parametrize("damping", [1e-9, 0.05, 7.499, 7.501, 90])
def test_damping_is_exact_on_both_sides_of_the_series_limit(damping):
    source = system(emission=burst(), particle={"speed": 100, "damping": damping})
    assert at(play(source), 0.5).x == approx([-100 * math.expm1(-damping / 2) / damping], rel=1e-13)


def test_shared_jobs_keep_their_order_and_may_share_out_their_own():
    def pair(start):
        return lambda: together([lambda: start, lambda: start + 1])

    assert together([pair(0), pair(2), pair(4)]) == [[0, 1], [2, 3], [4, 5]]


def test_a_failed_job_waits_for_the_others():
    begun, ended = threading.Event(), []

    def fail():
        begun.wait()
        raise ValueError

    def linger():
        begun.set()
        ended.append(threading.Event().wait(0.05))

    with pytest.raises(ValueError):
        together([fail, linger])
    assert ended
