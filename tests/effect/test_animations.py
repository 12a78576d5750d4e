"""Named animations, and their joins."""

import numpy as np
import pytest
from pytest import approx

from app.effect.effect import Effect
from app.errors import EmberstageError
from project_schema.codec.decode import decode_project
from project_schema.codec.problems import SchemaError
from tests.sim.scenes import burst, node, system, track, xy

DUST = {"lifetime": {"min": 0.4, "max": 0.9}, "speed": {"min": 20, "max": 70}, "spread": 360, "size": 12}
IN = {
    "name": "in",
    "duration": 1,
    "into": "idle",
    "tracks": [track("panel.transform.scale", (0, [0, 0]), (0.7, [1, 1]))],
}
OUT = {"name": "out", "duration": 1, "after": "idle", "tracks": [track("panel.transform.rotation", (0, 0), (1, 90))]}
PRESS = {"name": "press", "duration": 1.25, "after": "idle", "into": "idle"}


def panel(*children, animations=(IN, OUT, PRESS), loop=True, **top):
    timeline = {"name": "idle", "duration": 1.5, "loop": loop}
    nodes = [node("group", "panel", children=list(children))]
    plain = {"nodes": nodes, "timeline": timeline, "animations": list(animations), **top}
    return Effect(decode_project(plain | {"canvas": {"width": 128, "height": 128}}))


def gap(one, other):
    return np.abs(one.astype(int) - other).max()


SCENES = {
    "world": [system("s", {"rate": 30}, DUST, modifiers={"gravity": {"strength": 50}, "trail": {"time": 0.1}})],
    "local": [system("s", {"rate": 30}, DUST, space="local")],
    "late": [system("s", {"rate": 30}, DUST, time={"offset": 0.21, "speed": 1.3})],
    "long": [system("s", {"rate": 8}, DUST | {"lifetime": 3.3, "speed": 9})],
    "triggers": [
        system("s", {"rate": 6}, DUST | {"lifetime": 0.3}, triggers=[{"emit": "sparks", "count": 3}]),
        system("sparks", {"rate": 0}, DUST | {"lifetime": 0.4}),
    ],
    "flights": [system("s", {"rate": 20}, DUST), node("attractor", "a", (40, 40), radius=4)],
    "cycling": [
        node("image", "flag", size=[40, 30], wave={"period": 0.7}, scroll=[0.9, 0], time={"offset": 0.1}),
        node("path", "p", scale=(0.2, 0.2), closed=True),
        node("image", "dot", size=[9, 9], path_motion={"path": "p", "duration": 0.8}),
    ],
}


@pytest.mark.parametrize("children", SCENES.values(), ids=SCENES)
def test_joins_are_exact_and_are_reached_without_a_jump(children):
    idle = panel(*children)
    first = idle.image(0, "premultiplied")
    assert first.any()
    for name, time, near in (("in", 1, -1e-5), ("out", 0, 1e-5), ("press", 0, 1e-5), ("press", 1.25, -1e-5)):
        played = idle.playing(name)
        assert gap(played.image(time, "premultiplied"), first) <= 1, name
        assert gap(played.image(time + near, "premultiplied"), idle.image(near % 1.5, "premultiplied")) <= 2, name
    assert not idle.playing("in").image(0).any()


@pytest.mark.parametrize("scene", ["world", "local", "triggers", "late"])
@pytest.mark.parametrize("name", ["in", "out", "press"])
def test_each_particle_lives_from_its_birth_to_its_death_and_never_jumps(scene, name):
    played = panel(*SCENES[scene]).playing(name)
    lives, before = played.simulation.lives("s"), None
    for time in np.arange(0.0013, played.timeline.duration, 0.01):
        now = played.particles(time)["s"]
        assert sorted(now.id) == sorted(lives.id[(lives.birth <= time) & (lives.death > time)])
        if before is not None:
            _, old, new = np.intersect1d(before.id, now.id, return_indices=True)
            assert np.abs(xy(before)[old] - xy(now)[new]).max(initial=0) < 3
        before = now
    assert played.warnings == []


def test_a_stream_keeps_its_rate_through_a_join():
    idle = panel(system("s", {"rate": 20}, DUST | {"lifetime": 0.52}))
    assert idle.playing("in").simulation.lives("s").birth == approx(np.arange(21) / 20)
    assert idle.playing("out").simulation.lives("s").birth == approx(np.arange(-10, 21) / 20)


def test_inherited_particles_go_along_with_the_new_animation():
    still = system("s", burst(time=1), {"lifetime": 1.4}, space="local", shape={"type": "point", "offset": [30, 0]})
    out = panel(still | {"plays_in": ["idle"]}).playing("out")
    assert xy(out.particles(0.5)["s"]) == approx(np.array([[30, 30]]) / 2**0.5)
    assert len(out.particles(0.91)["s"]) == 0


def test_an_attractor_of_the_new_animation_gathers_inherited_particles():
    dust = system("s", {"rate": 10}, DUST | {"lifetime": 0.75}, plays_in=["in", "idle", "press"])
    idle = panel(dust, node("attractor", "a", (50, 0), radius=0, delay=0.1, must_arrive=True, plays_in=["out"]))
    assert [event.time for event in idle.playing("out").events()] == approx([0.6] * len(idle.particles(0)["s"]))
    assert idle.events() == []


def test_a_prewarmed_animation_that_does_not_loop_can_be_joined():
    idle = panel(system("s", {"rate": 30, "prewarm": 2}, DUST), loop=False)
    assert len(idle.particles(0)["s"]) > 10
    assert len(idle.playing("in").particles(0.05)["s"]) <= 2
    assert np.sort(idle.playing("in").particles(1 - 1e-7)["s"].x) == approx(
        np.sort(idle.particles(0)["s"].x)[np.sort(idle.particles(0)["s"].x) != 0], abs=1e-3
    )


def test_tracks_markers_and_overrides_belong_to_their_animation():
    other = {"name": "blue", "duration": 0.5, "set": ["box.color=#0000ff"], "markers": [{"time": 0.1, "name": "go"}]}
    box = node("image", "box", image="builtin:square", size=[20, 20])
    idle = panel(box, animations=[other], tracks=[track("box.opacity", (0, 0.2))])
    blue = idle.playing("blue")
    assert idle.animations == ["idle", "blue"] and blue.timeline.duration == 0.5
    assert tuple(blue.image(0)[64, 64]) == (0, 0, 255, 255) and tuple(idle.image(0)[64, 64]) == (255, 255, 255, 51)
    assert [event.name for event in blue.events()] == ["go"] and idle.events() == []


def test_a_node_is_absent_from_the_animations_that_it_does_not_play_in():
    idle = panel(node("image", "box", plays_in=["flash"]), animations=[{"name": "flash"}])
    assert not idle.image(0.3).any() and idle.playing("flash").image(0.3).any()


def test_what_breaks_a_join_is_named():
    broken = IN | {"duration": 0.5}
    box, dust = node("image", "box", plays_in=["idle"]), system("s", {"rate": 10}, DUST | {"lifetime": 0.85})
    warnings = "\n".join(panel(box, dust, animations=[broken]).playing("in").warnings)
    assert "panel.transform.scale breaks a join: it is [0.714286, 0.714286] at the end of in, and [1, 1]" in warnings
    assert "box breaks a join" in warnings
    assert "s: the animation in is too short" in warnings and "needs 0.8 s" in warnings


@pytest.mark.parametrize(
    ("animations", "message"),
    [
        ([{"name": "a", "into": "idel"}], "no animation 'idel'; did you mean 'idle'"),
        ([{"name": "a", "into": "b"}, {"name": "b", "after": "a"}], "circle: "),
        ([{"name": "a", "after": "a"}], "circle: a -> a"),
        ([{"name": "Idle"}], "another animation is called"),
        ([{"name": "a", "loop": True, "into": "idle"}], "a loop joins only itself"),
        ([{"name": "a", "tracks": [track("nobody.opacity", (0, 1))]}], "animations.0.tracks.0.target"),
    ],
)
def test_bad_animations_are_refused(animations, message):
    with pytest.raises(SchemaError, match=message):
        panel(animations=animations)


def test_an_unknown_animation_is_refused():
    with pytest.raises(EmberstageError, match="the animations are idle, in, out, press"):
        panel().playing("hover")
    with pytest.raises(SchemaError, match=r"s\.plays_in\.0: there is no animation 'hover'"):
        panel(system(plays_in=["hover"]))


def test_a_node_of_version_3_may_be_called_animations():
    nodes, tracks = [node("group", "animations")], [track("animations.opacity", (0, 0.5))]
    assert Effect(decode_project({"nodes": nodes, "tracks": tracks})).scene.node_at("animations", 0).opacity == 0.5


@pytest.mark.parametrize(
    "nodes",
    [
        [node("image", "it", size=[60, 60], dissolve={"wipe": "w"}), node("wipe", "w", length=100, duration=0.5)],
        [
            node(
                "shape",
                "holder",
                size=[9, 9],
                children=[node("shape", "it", size=[20, 20], path_motion={"path": "p", "repeat": False})],
            ),
            node("path", "p", points=[{"position": [-40, 0]}, {"position": [40, 0]}]),
        ],
    ],
)
def test_a_picture_that_plays_by_itself_is_named_if_it_would_jump(nodes):
    idle = panel(node("shape", "still", (50, 50), size=[9, 9]), *nodes)
    assert gap(idle.playing("in").image(1), idle.image(0)) > 100
    assert idle.playing("in").warnings == [
        "it breaks a join: it looks different at the end of in and the start of idle"
    ]
    assert idle.playing("out").warnings == []


def test_a_system_that_starts_after_the_end_of_a_lead_in_gets_a_warning():
    late = panel(system("s", {"rate": 30}, DUST, time={"offset": 1.2})).playing("in")
    assert late.warnings == ["s: its particles appear at once when idle starts; in ends before its offset"]
