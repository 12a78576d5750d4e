"""Tracks that restart on an event, and counters."""

import numpy as np
import pytest
from pytest import approx

import emberstage
from app.effect.effect import Effect
from app.scene.counter import written
from project_schema.codec.decode import decode_project, set_checked
from project_schema.codec.problems import SchemaError
from project_schema.cues import Counter
from tests.sim.scenes import burst, node, system, track

PULSE = track("hud.transform.rotation", (0, 10), (0.1, 0))


def effect(*nodes, cue, **top):
    hud = node("text", "hud", rotation=-5, text="x{}", counter={"value": 100, "count": cue | {"each": 5}})
    tracks = [PULSE | {"restart_on": cue}, *top.pop("tracks", ())]
    return Effect(decode_project({"nodes": [*nodes, hud], "tracks": tracks, **top}))


def check(played, times):
    def hud(time):
        return played.scene.node_at("hud", time)

    assert (hud(times[0] - 1e-3).transform.rotation, hud(times[0] - 1e-3).text) == (-5, "x100")
    for count, time in enumerate(times, 1):
        assert hud(time + 0.04).transform.rotation == approx(6, abs=1e-3)
        assert hud(time + 0.04).text == f"x{100 + 5 * count}"
    assert hud(1.99).text == f"x{100 + 5 * len(times)}"


STREAM = {"rate": 4, "start": 0.2, "duration": 0.7}
WALLET = node("attractor", "wallet", (100, 0), radius=0, delay=0.1)


def test_arrivals():
    check(effect(system("s", STREAM), WALLET, cue={"when": "arrival", "node": "wallet"}), [0.8, 1.05, 1.3])


def test_births_and_deaths():
    source = system("s", STREAM, {"lifetime": 0.3})
    check(effect(source, cue={"when": "birth", "node": "s"}), [0.2, 0.45, 0.7])
    check(effect(source, cue={"when": "death"}), [0.5, 0.75, 1.0])


def test_collisions_with_one_collider():
    ball = system(particle={"speed": 100, "direction": 90})
    walls = node("collider", "top", (0, 20), bounce=1), node("collider", "floor", (0, -20), bounce=1)
    check(effect(ball, *walls, cue={"when": "collision", "node": "floor"}), [0.6, 1.4])
    check(effect(ball, *walls, cue={"when": "collision", "node": "s"}), [0.2, 0.6, 1.0, 1.4, 1.8])


@pytest.mark.parametrize("named", [{"name": "hit"}, {"node": "hit"}])
def test_markers(named):
    markers = [{"time": 0.3, "name": "hit"}, {"time": 0.5, "name": "other"}, {"time": 0.9, "name": "hit"}]
    check(effect(cue={"when": "marker", **named}, timeline={"markers": markers}), [0.3, 0.9])


def test_a_reaction_carries_over_a_loops_seam():
    timeline = {"duration": 1, "loop": True, "markers": [{"time": 0.97}]}
    looping = effect(cue={"when": "marker"}, timeline=timeline)
    assert looping.scene.node_at("hud", 0.02).transform.rotation == approx(5)
    assert np.array_equal(looping.image(0), looping.image(1))


def test_one_reaction_can_cause_the_events_of_another():
    spurt = track("s.emission.rate", (0, 10, "step"), (0.05, 0)) | {"restart_on": {"when": "marker"}}
    source, timeline = system("s", {"rate": 0}, {"lifetime": 0.3}), {"markers": [{"time": 0.5}]}
    check(effect(source, cue={"when": "death"}, tracks=[spurt], timeline=timeline), [0.8])


def test_an_edit_moves_the_reactions():
    first = effect(system("s", STREAM), WALLET, cue={"when": "arrival"})
    check(first.with_project(set_checked(first.project, "wallet.delay", 0.3)), [1.0, 1.25, 1.5])


@pytest.mark.parametrize("target", ["wallet.radius", "holder.transform.rotation", "s.play_speed"])
def test_a_track_that_feeds_its_own_events_is_refused(target):
    nodes = [system("s", burst()), node("group", "holder", children=[WALLET])]
    with pytest.raises(SchemaError, match=f"{target} feeds its own events"):
        decode_project({"nodes": nodes, "tracks": [track(target, (0, 1)) | {"restart_on": {"when": "arrival"}}]})


def test_a_cue_names_a_node_where_such_events_happen():
    with pytest.raises(SchemaError, match="did you mean 'wallet'"):
        effect(WALLET, cue={"when": "arrival", "node": "walet"})
    with pytest.raises(SchemaError, match="birth events need particles"):
        effect(WALLET, cue={"when": "birth", "node": "wallet"})


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"value": 1234567.5, "group": ","}, "1,234,568"),
        ({"value": 1234.505, "group": ".", "decimals": 2}, "1.234,51"),
        ({"value": -0.2}, "0"),
        ({"value": -98765, "group": " ", "decimals": 1}, "-98 765.0"),
    ],
)
def test_how_a_number_is_written(fields, text):
    assert written(Counter(**fields), 0) == text


def test_a_keyed_counter_draws_as_the_same_text_typed():
    def drawn(tracks=(), **fields):
        top = {"canvas": {"width": 300, "height": 90}, "tracks": list(tracks)}
        return Effect(decode_project({"nodes": [node("text", "t", font_size=40, **fields)], **top})).image(0.5)

    counting = drawn([track("t.counter.value", (0, 0), (1, 5000))], text="+{}", counter={"group": ","})
    assert counting.any() and np.array_equal(counting, drawn(text="+2,500"))


def test_a_counter_counts_up_to_its_value_in_steps():
    text = {"type": "text", "id": "t", "text": "{}", "counter": {"value": 1000, "steps": 4}}
    track = {"target": "t.counter.progress", "keys": [{"at": 0, "value": 0}, {"at": 1, "value": 1}]}
    scene = emberstage.load({"schema_version": 4, "nodes": [text], "tracks": [track]}).scene
    assert [scene.node_at("t", time).text for time in (0, 0.3, 0.55, 1)] == ["0", "250", "500", "1000"]


@pytest.mark.parametrize("speed", [1, 2])
def test_a_reaction_runs_on_across_a_join(speed):
    pulse = track("hud.transform.rotation", (0, 10), (0.1 * speed, 0)) | {"restart_on": {"when": "marker"}}
    marked = {"tracks": [pulse], "markers": [{"time": 0.5}, {"time": 0.99}]}
    project = {
        "nodes": [node("image", "hud", rotation=-5, time={"speed": speed})],
        "timeline": {"name": "idle", "duration": 1, "loop": True, "markers": [{"time": 0.97}]},
        "tracks": [pulse],
        "animations": [{"name": "in", "into": "idle", **marked}, {"name": "out", "after": "idle", **marked}],
    }
    idle = Effect(decode_project(project))
    coming, going = idle.playing("in"), idle.playing("out")

    def turns(played, *times):
        return [played.scene.node_at("hud", time).transform.rotation for time in times]

    assert turns(coming, 0.4, 0.52, 0.98, 1) == approx([-5, 8, 9, 7]) and turns(idle, 0) == approx([7])
    assert turns(going, 0, 0.05, 0.52) == approx([7, 2, 8])
    assert coming.warnings == going.warnings == []


def test_a_counter_with_no_place_in_its_text_gets_a_warning():
    nodes = [node("text", "a", text="Score", counter={}), node("text", "b", text="{}", counter={})]
    assert Effect(decode_project({"nodes": nodes})).warnings == ["a: its counter is not shown; put {} in its text"]


def test_a_reaction_to_a_marker_that_is_not_there_gets_a_warning():
    timeline = {"markers": [{"time": 0.3, "name": "hit"}]}
    assert effect(cue={"when": "marker", "name": "hit"}, timeline=timeline).warnings == []
    assert effect(cue={"when": "marker", "name": "hti"}, timeline=timeline).warnings == [
        "hud.transform.rotation never restarts: this animation has no marker called hti"
    ]
