"""However the work of a step is batched, the particles come out the same."""

import math
import threading

import numpy as np
import pytest
from pytest import approx

from app.kernels.threads import together
from app.sim.stepping.chunks import run_routines
from app.sim.stepping.step import Updates
from tests.sim.scenes import assert_same, at, burst, node, play, system, track
from tests.sim.seeking.test_repeatability import EVERY_MODIFIER


def crowd(*tracks):
    """More than one lot of particles, some gently damped and some strongly."""
    particle = {"lifetime": {"min": 0.5, "max": 2}, "speed": 200, "spread": 360, "damping": {"min": 0, "max": 0.0602}}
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


def test_skipping_lots_of_the_dead_keeps_their_trails_and_changes_nothing(monkeypatch):
    def swarm():
        particle = {"lifetime": 0.1, "speed": 200, "spread": 360, "damping": 2}
        return play(system(emission={"rate": 9000}, particle=particle, modifiers={"trail": {"time": 0.1}}))

    skipping = at(swarm(), 0.509)
    monkeypatch.setattr("app.sim.seeking.block.run_routines", lambda *given: run_routines(*given[:-1], np.inf))
    assert len(skipping.ribbons.id) > 1.9 * len(skipping) > 1600
    assert_same(skipping, at(swarm(), 0.509))


@pytest.mark.parametrize(("name", "value"), [("TOGETHER", 1), ("FEW_CELLS", 0)])
def test_births_are_the_same_made_together_or_block_by_block(name, value, monkeypatch):
    emission = {"rate": 60, "prewarm": 0.7, "bursts": [{"time": 32 / 60, "count": 5, "shots": 9, "interval": 8 / 15}]}
    source = system(emission=emission, particle={"speed": {"min": 0, "max": 90}, "spread": 360})
    grouped = at(play(source), 5)
    monkeypatch.setattr(f"app.sim.seeking.run.{name}", value)
    assert_same(grouped, at(play(source), 5))


def test_keys_on_a_text_shape_are_read_at_each_birth():
    shape = {"type": "text", "text": "HI", "take_color": True}
    keyed = track("s.shape.color", (0, "#ff0000"), (1, "#0000ff"))
    scene = play(system(emission={"rate": 100}, shape=shape), tracks=[keyed])
    p = at(scene, 2)
    blue = np.minimum(2 - p.age, 1)
    assert p.color[:, :3] == approx(np.column_stack([1 - blue, 0 * blue, blue]))
    assert len(scene._runs["s"].system.assets) == 1


@pytest.mark.parametrize("edge", [False, True])
def test_a_key_that_holds_a_text_shapes_colour_changes_no_birth(edge):
    style = {"color": "#ff8000", "outline": 5, "outline_color": "#2040ff", "edge": edge}
    source = system(emission=burst(400), shape={"type": "text", "text": "Hi", "take_color": True} | style)
    keyed, plain = (at(play(source, tracks=keys), 0) for keys in ([track("s.shape.color", (0, "#ff8000"))], []))
    assert (keyed.x == plain.x).all() and (keyed.y == plain.y).all()
    assert keyed.color == approx(plain.color, abs=1 / 255)


def test_a_keyed_threshold_is_read_at_each_birth():
    shape = {"type": "image", "image": "builtin:glow", "edge": True, "size": [100, 100]}

    def reach(*tracks, **fields):
        p = at(play(system(emission={"rate": 100}, shape=shape | fields), tracks=list(tracks)), 0.5)
        return np.hypot(p.x, p.y)

    keyed = reach(track("s.shape.threshold", (0, 0.1), (0.5, 0.9)))
    for birth in (5, 20, 45):
        assert keyed[birth] == reach(threshold=0.1 + 0.8 * birth / 50)[birth]
    assert keyed[5] > 1.5 * keyed[45]


def test_keys_on_a_named_curve_reach_the_births_of_each_step():
    scripts = {"curves": [{"name": "push", "input": 0, "keys": [{"at": 0, "value": 0}]}]}
    source = system(emission={"rate": 100}, particle={"speed": "v.push", "direction": 0}, scripts=scripts)
    p = at(play(source, tracks=[track("s.scripts.curves.0.keys.0.value", (0, 0), (2, 120))]), 2)
    assert p.vx == approx(60 * (2 - p.age), abs=1.001)


@pytest.mark.parametrize("damping", [1e-9, 0.0599, 0.0601, 7.5, 90])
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
