"""Sub-emitters."""

import numpy as np
import pytest
from pytest import approx

from project_schema.codec.problems import SchemaError
from tests.sim.scenes import at, burst, node, play, system, xy


def chain(trigger, parent=None, child=None, others=()):
    source = system(triggers=[{"emit": "child", **trigger}], **(parent or {}))
    return play(system("child", **{"emission": {"rate": 0}, **(child or {})}), source, *others)


def test_ten_deaths_of_five_give_fifty_at_the_exact_times_and_places():
    parent = {"emission": burst(10), "particle": {"lifetime": {"min": 0.1, "max": 1.5}, "speed": 100}}
    scene = chain({"when": "death", "count": 5}, parent)
    lifetimes, p = np.sort(at(scene, 0).lifetime), at(scene, 2, "child")
    assert len(set(p.id)) == 50
    assert 2 - p.age == approx(np.repeat(lifetimes, 5))
    assert p.x == approx(100 * (2 - p.age))
    assert [len(at(scene, lifetimes[0] + shift, "child")) for shift in (-1e-6, 1e-6)] == [0, 5]


def test_births_are_in_the_childs_shape_on_top_of_its_own_emission():
    child = {"emission": burst(3), "shape": {"type": "ring", "radius": 9, "spacing": "even"}}
    scene = chain({"when": "birth", "count": 4}, {"shape": {"type": "point", "offset": [100, 0]}}, child)
    assert xy(at(scene, 0, "child"))[3:] == approx(np.array([[109, 0], [100, 9], [91, 0], [100, -9]]))


def test_nothing_is_inherited_unless_asked():
    parent = {"particle": {"lifetime": 0.5, "speed": 80}, "appearance": {"color": "#ff000080"}}
    plain = at(chain({"count": 1}, parent), 1, "child")
    assert (plain.vx[0], plain.color[0].tolist()) == (0, [1, 1, 1, 1])
    heir = at(chain({"count": 1, "inherit_color": True, "inherit_velocity": 0.5}, parent), 1, "child")
    assert (heir.vx[0], heir.color[0].tolist()) == (40, [1, 0, 0, 1])


def test_each_real_hit_triggers_and_resting_does_not():
    def hits(**trigger):
        floor = node("collider", at=(0, -100), affects=["s"])
        return at(
            chain({"when": "collision", "count": 1, **trigger}, {"modifiers": {"gravity": {}}}, others=[floor]),
            8,
            "child",
        )

    fall = (200 / 980) ** 0.5
    assert (8 - hits().age)[:3] == approx([fall, 2 * fall, 2.5 * fall], abs=1e-5)
    assert len(set(hits().id)) == len(hits()) < 8
    assert hits().y == approx(-100, abs=1e-5)
    assert len(hits(min_speed=200)) == 2


def test_an_age_trigger_and_a_chance():
    p = at(chain({"when": "age", "at_age": 0.305, "count": 1}, {"particle": {"speed": 100}}), 1, "child")
    assert [*p.age, *p.x] == approx([0.695, 30.5])
    lucky = chain({"when": "birth", "count": 1, "chance": 0.25}, {"emission": burst(2000)})
    assert len(at(lucky, 0, "child")) == approx(500, abs=70)


def test_a_whole_emission_plays_at_each_event_and_only_there():
    parent = {"emission": burst(1, shots=2, interval=0.25), "particle": {"lifetime": 0.5, "speed": 100}}
    p = at(chain({"whole": True}, parent, {"emission": {"rate": 2, "duration": 1.2}}), 3, "child")
    assert 3 - p.age == approx([0.5, 0.75, 1, 1.25, 1.5, 1.75])
    assert p.x == approx(50)


def test_triggers_chain_and_cycles_are_refused():
    def link(node_id, target, emission):
        return system(node_id, emission, {"lifetime": 0.001}, triggers=[{"emit": target, "count": 3}])

    scene = play(system("c", {"rate": 0}), link("b", "c", {"rate": 0}), link("a", "b", burst(2)))
    assert at(scene, 0.01, "c").age == approx([0.008] * 18)
    with pytest.raises(SchemaError, match=r"cycle|itself"):
        play(link("a", "b", burst()), link("b", "a", burst()))


def test_triggers_whose_shares_do_not_overlap_take_turns():
    shares = [{"emit": "a", "chance": 0.3}, {"emit": "b", "chance_from": 0.3, "chance": 0.7}]
    source = system(emission=burst(1000), triggers=[{"when": "birth", "count": 1, **share} for share in shares])
    scene = play(source, system("a", emission={"rate": 0}), system("b", emission={"rate": 0}))
    a, b = (len(at(scene, 0, name)) for name in "ab")
    assert a + b == 1000 and a == approx(300, abs=50)
