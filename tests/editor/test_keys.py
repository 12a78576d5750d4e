"""Copying and retiming keys, the graph view, and the motion path."""

import numpy as np
import pygame
import pytest
from pygame import Vector2
from pytest import approx

from app.editor.model.retiming import bezier_of, mirrored
from app.scene.easing import ease
from project_schema.codec.describe import EASE_NAMES
from project_schema.forces import Attractor
from project_schema.layers import ImageLayer
from project_schema.node import Transform
from project_schema.nodes import Group
from project_schema.project import Track, TrackKey

RADIUS = Track(
    target="a.radius",
    keys=(
        TrackKey(at=0.2, value=10, ease="ease_in_cubic"),
        TrackKey(at=0.4, value=50, ease=(0.1, 0.6, 0.7, 1.2)),
        TrackKey(at=1.0, value=110),
    ),
)
TIMES = np.linspace(0.2, 1, 41)


@pytest.fixture
def ed(ed):
    ed.load(Attractor(id="a"), Attractor(id="b"), ImageLayer(id="i"), tracks=(RADIUS,))
    ed.select("a")
    return ed


def keys(ed, target="a.radius"):
    return [(key.at, key.value) for track in ed.project.tracks if track.target == target for key in track.keys]


def radii(ed, times):
    return ed.document.scene.values("a", "radius", times)


def test_keys_are_pasted_on_another_node_at_the_playhead(ed):
    ed.click("row:a.radius")
    ed.key("Ctrl+C")
    ed.click("tree:b", ed.moment(1))
    ed.key("Ctrl+V")
    assert keys(ed, "b.radius") == [(1, 10), (1.2, 50), (1.8, 110)] and ed.steps == 1
    assert ed.project.tracks[1].keys[1].ease == RADIUS.keys[1].ease
    ed.key("Delete")
    assert ed.project.tracks == (RADIUS,) and len(ed.project.nodes) == 3


def test_cut_keys_are_pasted_in_another_window(ed, open_editor):
    ed.click("key:a.radius:1")
    ed.key("Ctrl+X")
    other = open_editor()
    other.load(Attractor(id="z"))
    other.select("z")
    other.key("Ctrl+V")
    assert keys(ed) == [(0.2, 10), (1, 110)] and keys(other, "z.radius") == [(0, 50)]


@pytest.mark.parametrize(
    "text",
    [
        "words",
        '{"emberstage_keys": 3}',
        '{"emberstage_keys": [{"target": "a.radius", "keys": [{"at": 0, "value": -5}]}]}',
    ],
)
def test_a_bad_clipboard_changes_nothing_and_says_so(ed, text):
    ed.click("row:a.radius")
    pygame.scrap.put_text(text)
    ed.key("Ctrl+V")
    assert ed.steps == 0 and ed.editor.notice[1]


def test_a_node_without_the_field_refuses_the_keys(ed):
    ed.click("row:a.radius")
    ed.key("Ctrl+C")
    ed.click("tree:i")
    ed.key("Ctrl+V")
    assert ed.steps == 0 and "fields of the copied keys" in ed.editor.notice[0]


def test_delete_after_duplicate_removes_the_copy(ed):
    ed.click("key:a.radius:2")
    ed.key("Ctrl+D")
    assert keys(ed)[-1] == (31 / 30, 110)
    ed.key("Delete")
    assert ed.project.tracks == (RADIUS,)


def test_arrows_move_keys_by_frames_but_never_onto_another(ed):
    ed.click("ruler")
    ed.key("Home", "]", *["Right"] * 8)
    assert keys(ed) == [(11 / 30, 10), (0.4, 50), (1, 110)]


def test_stretched_keys_play_the_same_curve_more_slowly(ed):
    before = radii(ed, TIMES)
    ed.click("row:a.radius")
    ed.drag("stretch:1", by=(0.8 * ed.shell.timeline.axis.per_second, 0))
    assert radii(ed, 2 * TIMES - 0.2) == approx(before) and ed.steps == 1
    ed.menu("key:a.radius:0", "Stretch keys", "50%", button=3)
    assert ed.project.tracks == (RADIUS,)


def test_reversed_keys_play_the_curve_backwards(ed):
    before = radii(ed, TIMES)
    ed.click("row:a.radius")
    ed.menu("bar:Playback", "Reverse keys")
    assert radii(ed, TIMES[::-1]) == approx(before)
    ed.menu("bar:Playback", "Reverse keys")
    assert ed.project.tracks == (RADIUS,)


def test_every_easing_but_a_step_has_a_mirror_image():
    t = np.linspace(0, 1, 50)
    for name in set(EASE_NAMES) - {"step"}:
        assert ease(mirrored(name), t) == approx(1 - ease(name, 1 - t), abs=1e-9), name


@pytest.mark.parametrize("name", ["linear", "ease_in", "ease_out_cubic", "ease_out_back"])
def test_the_handles_of_a_cubic_easing_give_the_same_curve(name):
    t = np.linspace(0, 1, 50)
    assert ease(bezier_of(name), t) == approx(ease(name, t), abs=1e-6)


def test_in_the_graph_a_key_moves_in_time_and_value(ed):
    ed.click("timeline.graph")
    low, high = (ed.at(f"graph:a.radius:{index}.0") for index in (0, 1))
    ed.drag("graph:a.radius:0.0", by=(high - low) / 2)
    assert keys(ed)[0] == (0.3, 30) and ed.steps == 1


def test_a_bezier_handle_bends_its_span(ed):
    ed.key("Shift+T")
    ed.click("graph:a.radius:0.0")
    start, end = (ed.at(f"graph:a.radius:{index}.0") for index in (0, 1))
    ed.drag("bezier:a.radius:0.0:0", Vector2(start.lerp(end, 0.25).x, end.y))
    assert ed.project.tracks[0].keys[0].ease == approx((0.25, 1, 2 / 3, 0), abs=0.01)


def test_the_graph_moves_one_channel_and_shows_only_the_selected_track(ed):
    color = Track(target="i.color", keys=(TrackKey(at=0.5, value="#ff8040"),))
    place = Track(target="i.transform.position", keys=(TrackKey(at=0.5, value=(0, 100)),))
    ed.load(ImageLayer(id="i"), tracks=(color, place))
    ed.select("i")
    ed.key("Shift+T")
    ed.click("row:i.color")
    assert not ed.find("graph:i.transform.position:0.0")
    ed.drag("graph:i.color:0.1", by=(0, 400))
    assert keys(ed, "i.color") == [(0.5, "#ff0040")]


@pytest.mark.parametrize("split", [False, True])
def test_the_motion_path_moves_and_adds_keys_without_moving_the_playhead(ed, split):
    def track(path, *values):
        keys = tuple(TrackKey(at=at, value=value) for at, value in enumerate(values))
        return Track(target=f"a.transform.{path}", keys=keys)

    parts = (track("position.x", -75, 75), track("position.y", 0, 0))
    parent = Group(id="g", transform=Transform(scale=(2, 2)), children=(Attractor(id="a", radius=5),))
    ed.load(parent, tracks=parts if split else (track("position", (-75, 0), (75, 0)),))
    ed.select("a")
    ed.key("Ctrl+1")
    ed.drag(ed.scene(150, 0), by=(0, -100))
    ed.drag(ed.scene(0, 50), by=(0, 90))
    places = [ed.document.scene.node_at("a", time).transform.position for time in (0, 0.5, 1)]
    assert places == [(-75, 0), (0, -20), (75, 50)] and (ed.document.time, ed.steps) == (0, 2)
    ed.menu(ed.scene(0, -40), "Remove key", button=3)
    assert ed.document.scene.node_at("a", 0.5).transform.position == (0, 25)
