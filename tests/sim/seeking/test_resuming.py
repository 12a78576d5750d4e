"""Keeping up with edits: a late key keeps what was worked out before it, and a drag draws a draft."""

import numpy as np
import pytest

from app.effect.effect import Effect
from app.scene.scene import Scene
from app.sim.seeking.block import BlockPlayer
from app.sim.simulation import Simulation
from project_schema.codec.decode import decode_project
from project_schema.codec.paths import with_value
from tests.sim.scenes import at, node, play, system, track, xy

NODES = [
    system(emission={"rate": 20}, particle={"speed": 30, "spread": 360}, modifiers={"gravity": {}, "trail": {}},
           inherit={"velocity": 1}, triggers=[{"when": "age", "at_age": 0.5, "emit": "child"}]),
    system("child", {"rate": 0}, modifiers={"gravity": {}}),
    node("field", "n", radius=5000, affects=["s"]),
]  # fmt: skip


def scene_with(target, *values):
    return {"timeline": {"duration": 8}, "tracks": [track(target, *zip((0, 3, 5.35, 6), values, strict=True))]}


@pytest.mark.parametrize(
    ("target", "before", "after", "first_replayed"),
    [
        ("n.strength", (1, 2, 3, 4), (1, 2, 3, 40), 5.35),
        ("s.emission.rate", (9, 20, 30, 4), (9, 20, 50, 4), 3),
        ("s.transform.position", ([0, 0], [9, 0], [0, 9], [5, 5]), ([0, 0], [9, 0], [0, 9], [500, 5]), 5.35),
        ("s.modifiers.gravity.strength", (1, 2, 3, 4), (100, 2, 3, 4), 0),
        ("s.modifiers.trail.time", (0.2, 0.2, 0.2, 0.3), (0.2, 0.2, 0.2, 0.31), 0),
    ],
)
def test_it_plays_on_from_before_the_key_to_the_same_frame(monkeypatch, target, before, after, first_replayed):
    old = play(*NODES, **scene_with(target, *before))
    old.particles(7)
    edited = Simulation(
        Scene(decode_project({"nodes": NODES, **scene_with(target, *after)})), old.resources, previous=old
    )
    times, advance = [], BlockPlayer.advance
    monkeypatch.setattr(BlockPlayer, "advance", lambda self, until: (times.append(self.time), advance(self, until)))
    edited.particles(7)
    assert first_replayed - 0.6 < min(times) <= first_replayed
    fresh = play(*NODES, **scene_with(target, *after))
    for time in (7, 1):
        for name in ("s", "child"):
            assert np.array_equal(xy(at(edited, time, name)), xy(at(fresh, time, name)))


def test_a_draft_draws_crowded_trails_with_fewer_segments_and_moves_nothing():
    project = decode_project(
        {"nodes": [system(emission={"rate": 300}, particle={"speed": 50}, modifiers={"trail": {}})]}
    )
    exact, draft = Effect(project), Effect(project, draft=True)
    (coarse, sprites), (fine, expected) = (each.draw_list(1, held=True).items for each in (draft, exact))
    assert coarse.grid[1] < fine.grid[1] / 2 and np.array_equal(sprites.matrix, expected.matrix)
    assert np.allclose(coarse.vertices[:, [0, -1]], fine.vertices[:, [0, -1]], atol=0.01)
    assert np.array_equal(draft.draw_list(1).items[0].vertices, fine.vertices)


@pytest.mark.parametrize("time", [0, 0.4, 3, 3.004])
@pytest.mark.parametrize(
    "fields",
    [
        {"emission": {"rate": 80, "prewarm": 0.7, "bursts": [{"count": 5}, {"time": 2.5, "count": 7}]}},
        {"emission": {"rate": 80}, "play_speed": 0.5},
        {"emission": {"rate": 80, "max_particles": 20}},
    ],
)
def test_a_draft_has_the_very_particles_of_an_exact_run(fields, time):
    modifiers = {"turbulence": {}, "trail": {}, "gravity": {}}
    particle = {"lifetime": {"min": 0.5, "max": 1}, "speed": 50}
    project = decode_project(
        {"nodes": [system(particle=particle, modifiers=modifiers, **fields), {"type": "field", "id": "f"}]}
    )
    draft, exact = Effect(project, draft=True), Effect(project)
    for moment in (time, time + 0.5):
        (found,), (expected,) = (each.particles(moment).values() for each in (draft, exact))
        assert len(expected) and np.array_equal(found.id, expected.id) and np.array_equal(found.matrix, expected.matrix)
        assert np.array_equal(found.ribbons.points, expected.ribbons.points)
        assert draft.simulation.capped(moment) == exact.simulation.capped(moment)


def test_a_draft_saves_no_checkpoint_for_its_first_picture():
    draft = Effect(decode_project({"nodes": [system(emission={"rate": 80}, particle={"lifetime": 1})]}), draft=True)
    (particles,), (playback,) = draft.particles(30).values(), draft.simulation.playbacks.values()
    assert len(particles) == 80 and not draft.simulation.capped(30) and not playback.run.has_played


@pytest.mark.parametrize(
    ("path", "value", "kept"),
    [("f.transform.position", (30.0, 5.0), True), ("s.emission.rate", 50.0, False), ("seed", 3, False)],
)
def test_a_drag_keeps_the_births_only_if_it_moves_a_force(path, value, kept):
    project = decode_project({"nodes": [system(emission={"rate": 80}), {"type": "field", "id": "f"}]})
    first = Effect(project, draft=True)
    first.particles(3)
    second = first.with_project(with_value(project, path, value), draft=True)
    assert np.array_equal(second.particles(3)["s"].matrix, Effect(second.project).particles(3)["s"].matrix)
    one, other = (each.simulation.playbacks["s"].run.glimpsed_births[2] for each in (first, second))
    assert (one is other) == kept
