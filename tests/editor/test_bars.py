"""The timeline's bars and ticks agree with the simulation, and the duration can be fitted to it."""

import pytest
from pygame import Vector2
from pytest import approx

from app.effect.effect import Effect
from project_schema.emission import Burst, Emission, Particle, Trigger
from project_schema.forces import Attractor, Timed
from project_schema.layers import ImageLayer
from project_schema.node import Transform
from project_schema.project import Marker, Timeline, Track, TrackKey
from project_schema.system import ParticleSystem

BURST = Emission(rate=0, bursts=(Burst(count=1),))
WALLET = Attractor(id="a", transform=Transform(position=(300, 0)), radius=0, delay=1.2, must_arrive=True)


def span(ed, key):
    return approx(tuple(ed.shell.timeline.axis.time(x) for x in (ed.rect(key).left, ed.rect(key).right)), abs=1e-3)


def test_a_system_of_bursts_has_a_bar_as_long_as_their_particles_live(ed):
    ed.load(ParticleSystem(id="s", emission=Emission(rate=0, bursts=(Burst(time=0.1, shots=3),))))
    ed.survey()
    assert span(ed, "bar:s") == (0.1, 0.1 + 2 * 0.1 + 1)
    ed.drag("bar:s", ed.at("bar:s") + Vector2(0.3 * ed.shell.timeline.axis.per_second, 0))
    assert ed.get("s.emission.start") == 0.3 and span(ed, "bar:s") == (0.4, 1.6)
    ed.menu(ed.moment(1.5, "bar:s"), "Add a burst here", button=3)
    assert ed.get("s.emission.bursts.1.time") == 1.2


def test_a_bar_lasts_until_its_particles_arrive_and_the_arrival_is_a_tick(ed):
    ed.load(ParticleSystem(id="s", emission=BURST), WALLET)
    ed.survey()
    assert span(ed, "bar:s") == (0, 1.2 + Timed().duration)
    ed.click("tick:a:arrival:0")
    assert ed.document.time == approx(1.7) and not ed.find("tick:a:arrival:1")


@pytest.mark.parametrize("whole", [False, True])
def test_a_triggered_system_has_a_bar_from_its_trigger(ed, whole):
    child = ParticleSystem(id="c", emission=BURST if whole else Emission(rate=0), particle=Particle(lifetime=0.25))
    ed.load(ParticleSystem(id="s", emission=BURST, triggers=(Trigger(emit="c", whole=whole),)), child)
    ed.survey()
    assert span(ed, "bar:c") == (1, 1.25) and ed.at("tick:c:death:0").x == approx(ed.moment(1).x, abs=1)


def test_a_bar_follows_keyed_play_speed(ed):
    # At speed 1 + 2t the system's own time is t + t², which reaches 0.75 at 0.5 s and 2 at 1 s.
    speed = Track(target="s.play_speed", keys=(TrackKey(at=0, value=1), TrackKey(at=2, value=5)))
    ed.load(ParticleSystem(id="s", emission=Emission(duration=2, bursts=(Burst(time=0.75),))), tracks=(speed,))
    assert span(ed, "bar:s") == (0, 1) and ed.at("burst:s:0").x == approx(ed.moment(0.5).x, abs=0.1)
    ed.drag("bar:s:end", by=(0.5 * ed.shell.timeline.axis.per_second, 0))
    assert ed.get("s.emission.duration") == approx(1.5 + 1.5**2)


def test_a_bar_covers_the_births_of_a_fast_system_that_starts_late(ed):
    ed.load(ParticleSystem(id="s", play_speed=2, emission=Emission(rate=1000, start=0.4, duration=1)))
    births = Effect(ed.project).simulation.lives("s").birth
    assert span(ed, "bar:s") == (births.min(), births.max())


def test_a_loop_shows_the_lives_that_cross_its_seam(ed):
    late = Emission(rate=0, bursts=(Burst(time=1.5),))
    ed.load(ParticleSystem(id="s", emission=late), timeline=Timeline(loop=True))
    ed.survey()
    assert ed.document.surveyed[1].alive["s"] == [approx((0, 0.5)), approx((1.5, 2))]


def fit(ed):
    ed.click("timeline.fit")
    ed.until(lambda: not ed.editor.tasks)
    return ed.project.timeline.duration


@pytest.mark.parametrize(("lifetime", "frames"), [(0.51, 16), (3.01, 91)])
def test_fitting_the_duration_keeps_every_frame_that_shows_something(ed, lifetime, frames):
    ed.load(ParticleSystem(id="s", emission=BURST, particle=Particle(lifetime=lifetime, speed=50)))
    assert fit(ed) == frames / 30 and ed.steps == 1
    effect = Effect(ed.project)
    assert effect.image((frames - 1) / 30).any() and not effect.image(frames / 30).any()


def test_fitting_keeps_the_resting_picture_and_the_markers(ed):
    slide = Track(target="i.transform.position.x", keys=(TrackKey(at=0, value=0), TrackKey(at=0.5, value=300)))
    ed.load(ImageLayer(id="i"), tracks=(slide,))
    assert fit(ed) == 16 / 30
    ed.document.set("timeline.markers", [Marker(time=1.0)])
    assert fit(ed) == 1


def test_an_endless_stream_cannot_be_fitted(ed):
    assert fit(ed) == 2 and "never comes to rest" in ed.editor.notice[0]
