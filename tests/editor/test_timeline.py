"""Gestures in the timeline, keying and playback."""

import pytest
from pygame import Vector2
from pytest import approx

from project_schema.emission import Burst, Emission
from project_schema.forces import Attractor
from project_schema.project import Track, TrackKey
from project_schema.system import ParticleSystem

RADIUS = Track(target="a.radius", keys=tuple(TrackKey(at=at, value=at * 100) for at in (0.0, 0.5, 1.0)))


@pytest.fixture
def ed(ed):
    emission = Emission(start=0.2, duration=1.0, bursts=(Burst(time=0.2),))
    ed.load(ParticleSystem(id="s", emission=emission), Attractor(id="a"), tracks=(RADIUS,))
    ed.select("a")
    return ed


def keys(ed, index=0):
    return [(key.at, key.value) for key in ed.project.tracks[index].keys]


def seconds(ed, amount):
    return Vector2(amount * ed.shell.timeline.axis.per_second, 0)


def test_scrubbing_and_stepping_land_on_frames(ed):
    ed.drag(ed.moment(0.1), ed.moment(0.71))
    assert ed.document.time == 21 / 30 and ed.get("a.radius") == approx(70)
    ed.key(".", ".", ",", "Shift+.")
    assert ed.document.time == 32 / 30 and ed.steps == 0


def test_playing_keeps_to_the_range_at_its_speed(ed):
    ed.drag("range:0", by=seconds(ed, 0.5))
    ed.drag("range:1", by=seconds(ed, -1))
    ed.menu("timeline:speed", "2×")
    ed.key("Space")
    ed.wait(0.2)
    assert ed.document.time == approx(0.9)
    ed.wait(0.1)
    assert ed.document.time == approx(0.6)
    ed.key("L")
    ed.wait(0.25)
    assert (ed.document.time, ed.document.playback.playing) == (1.0, False)


def test_auto_key_keeps_the_old_value_at_the_start(ed):
    ed.key("Ctrl+1", "A")
    ed.click(ed.moment(1))
    ed.drag(ed.scene(5, 5), by=(80, 0))
    assert keys(ed, 1) == [(0, (0, 0)), (1, (80, 0))] and ed.steps == 1
    ed.click(ed.moment(0.5))
    assert ed.get("a.transform.position") == (40, 0)


def test_an_animated_field_is_keyed_when_edited_and_keeps_its_value_when_freed(ed):
    ed.click(ed.moment(1.5))
    ed.enter("a.radius", "7")
    assert keys(ed)[-1] == (1.5, 7)
    ed.click("a.radius:key")
    assert len(keys(ed)) == 3
    ed.menu("row:a.radius", "Remove animation", button=3)
    assert (ed.project.tracks, ed.get("a.radius")) == ((), 100)


def test_colours_and_the_camera_can_be_keyed_but_not_seeds_or_caps(ed):
    ed.select("s")
    for search, path, keyable in (
        ("colour", "appearance.color", True),
        ("seed", "seed", False),
        ("max", "emission.max_particles", False),
    ):
        ed.search(search)
        assert ed.find(f"s.{path}") and bool(ed.find(f"s.{path}:key")) == keyable
    ed.click("row:camera")
    ed.search("zoom")
    ed.click("camera.zoom:key", ed.moment(1))
    ed.enter("camera.zoom", "3")
    assert ed.document.scene.camera_at(0.5).zoom == 2


def test_keys_are_selected_moved_eased_and_deleted(ed):
    ed.drag(ed.moment(1.2, "lane:a.radius"), ed.moment(0.3, "lane:a.radius"))
    ed.drag("key:a.radius:1", by=seconds(ed, 0.3))
    assert keys(ed) == [(0, 0), (0.8, 50), (1.3, 100)] and ed.steps == 1
    ed.menu("key:a.radius:1", "Easing", "Step", button=3)
    assert [key.ease for key in ed.project.tracks[0].keys] == ["linear", "step", "step"]
    ed.key("Delete")
    assert keys(ed) == [(0, 0)] and ed.document.selection == ("a",)
    ed.double(ed.moment(1, "lane:a.radius"))
    assert keys(ed) == [(0, 0), (1, 0)]


def test_a_key_is_edited_by_its_numbers(ed):
    ed.double("key:a.radius:1")
    ed.enter("key:at", "1.25")
    ed.enter("key:value", "9")
    ed.menu("key:ease", "Bézier")
    ed.enter("key:ease.1", "0.3")
    assert ed.project.tracks[0].keys[-1] == TrackKey(at=1.25, value=9, ease=(0.42, 0.3, 0.58, 1))


def test_the_emission_bar_moves_and_trims_and_bursts_drag(ed):
    ed.drag("bar:s", by=seconds(ed, 0.3))
    ed.drag("bar:s:start", by=seconds(ed, 0.1))
    ed.drag("bar:s:end", by=seconds(ed, 0.2))
    ed.drag("burst:s:0", by=seconds(ed, 0.1))
    assert ed.get("s.emission") == Emission(start=0.6, duration=1.1, bursts=(Burst(time=0.3),)) and ed.steps == 4
    ed.menu(ed.moment(1.5, "bar:s"), "Add a burst here", button=3)
    assert ed.get("s.emission.bursts.1.time") == 0.9


def test_markers(ed):
    ed.key("M")
    ed.drag("timeline.markers.0", by=seconds(ed, 0.5))
    ed.double("timeline.markers.0")
    ed.type("hit")
    ed.key("Return")
    assert [(marker.time, marker.name) for marker in ed.project.timeline.markers] == [(0.5, "hit")]
    ed.menu("timeline.markers.0", "Delete", button=3)
    assert not ed.project.timeline.markers


def test_the_inspector_follows_a_keyed_field_to_the_end_of_playback(ed):
    ed.document.playback.range = (0.0, 0.51)
    ed.key("L", "Space")
    for step, text in ((0.25, "25"), (0.25, "50"), (0.02, "51")):
        ed.wait(step)
        assert ed.find("a.radius")[1].text_input.text == text


def test_the_duration_box_shows_a_change_at_once(ed):
    ed.document.set("timeline.duration", 7.0)
    ed.redraw()
    assert ed.find("timeline:duration")[1].text_input.text == "7"
