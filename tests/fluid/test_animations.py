"""Fluids under node time, and across the joins of animations."""

import numpy as np
import pytest

from project_schema.codec.problems import SchemaError
from tests.draw.scenes import drawn, scene
from tests.fluid.scenes import density, fluid, keyed, motes, plume, source, spot, velocity, wind

IDLE = {"name": "idle", "loop": True, "duration": 1}
ANIMATIONS = [
    {"name": "in", "duration": 0.71, "into": "idle"},
    {"name": "out", "duration": 1, "after": "idle", "set": ["s.opacity=0"]},
    {"name": "press", "duration": 0.4, "after": "idle", "into": "idle", "tracks": [
        keyed("f.buoyancy", (0, 300), (0.1, 3000), (0.4, 300))]},
]  # fmt: skip


def timed(*nodes, **time):
    return {"type": "group", "id": "g", "time": time, "children": list(nodes)}


def test_node_time_delays_it_and_speeds_it_up():
    moving = [keyed("s.transform.position", (0, [-20, -20]), (1, [20, -20]))]
    plain = scene(*plume(), wind(), tracks=moving)
    retimed = scene(timed(*plume(), wind(), offset=0.25, speed=2), tracks=moving)
    assert not drawn(retimed, 0.2).any() and drawn(plain, 0.5).max() > 200
    assert np.abs(drawn(retimed, 0.5) - drawn(plain, 0.5)).max() <= 2
    assert velocity(retimed, 0.5) == pytest.approx(2 * velocity(plain, 0.5), abs=0.5)


def test_sources_forces_and_drifting_particles_keep_their_own_clocks():
    late = scene(fluid(source(), edges="wrap"), timed(spot(), wind(60), offset=0.3))
    assert not density(late, 0.25).any() and density(late, 0.35).any()
    assert velocity(late, 0.5)[0] == pytest.approx(60 * 0.2, rel=1e-3)
    drifting = timed(motes(modifiers={"drift": {"fluid": "f"}}), speed=3)
    assert scene(fluid(edges="wrap"), wind(40, affects=["f"]), drifting).particles(1)["p"].x == pytest.approx(
        20, abs=0.1
    )


def test_a_loop_on_another_clock_repeats_bit_for_bit():
    effect = scene(timed(*plume(), offset=0.13, speed=0.7), timeline=IDLE)
    assert drawn(effect, 0).any()
    assert all(np.array_equal(drawn(effect, time), drawn(effect, time + 5)) for time in (0, 0.1, 0.13, 0.9))


@pytest.mark.parametrize("time", [{}, {"offset": 0.13, "speed": 1.3}])
def test_joins_are_exact_and_nothing_jumps_beside_them(time):
    idle = scene(timed(*plume(fade=4), **time), timeline=IDLE, animations=ANIMATIONS)
    enter, leave, press = (idle.playing(name) for name in ("in", "out", "press"))
    first, usual = drawn(idle, 0), np.abs(drawn(idle, 0.02) - drawn(idle, 0)).sum()
    assert first.any() and not drawn(enter, 0).any() and drawn(leave, 1).max() < 10
    for effect, at, beside in ((enter, 0.71, 0.69), (leave, 0, 0.02), (press, 0, 0.02), (press, 0.4, 0.38)):
        assert np.array_equal(drawn(effect, at), first)
        assert 0 < np.abs(drawn(effect, beside) - first).sum() < 3 * usual
    peak = time.get("offset", 0) + 0.1
    assert velocity(press, peak)[1].max() > 1.2 * velocity(idle, peak)[1].max()


def test_a_fluid_that_is_missing_from_the_way_in_is_warned_of():
    effect = scene(*plume(plays_in=["idle"]), timeline=IDLE, animations=ANIMATIONS[:1]).playing("in")
    assert any(line.startswith("f breaks a join") for line in effect.warnings)


def test_a_source_cannot_react_to_the_particles_that_its_fluid_carries():
    track = keyed("s.opacity", (0, 1), (1, 0)) | {"restart_on": {"when": "death", "node": "p"}}
    assert drawn(scene(*plume(), motes(), tracks=[track]), 0.1).any()
    with pytest.raises(SchemaError, match="feeds its own events"):
        scene(*plume(), motes(modifiers={"drift": {"fluid": "f"}}), tracks=[track])
