import numpy as np
from pytest import approx

from tests.importers.samples import first, libgdx, opened, scaled

FALLING = ((0, 1), (1, 0))


def test_a_plain_emitter_is_native_and_finds_its_image_by_its_bare_name(folder):
    effect = opened(folder, "a.p", libgdx(Delay="active: true\nlowMin: 500\nlowMax: 500"))
    p = first(effect, 2)
    assert p.age == approx(1.5 - np.arange(10) / 10)
    assert [p.x[0], p.y[0], p.width[0], p.height[0], *p.color[0]] == approx([0, 150, 32, 16, 1, 0.2, 0, 0.25], abs=1e-9)
    assert effect.warnings == [] and effect.project.nodes[0].scripts.birth == ""
    assert effect.project.timeline.duration == 3.4


def test_velocity_wind_and_gravity_are_velocities_at_each_moment(folder):
    slowing, rise = scaled(100, low=20, curve=FALLING), scaled(-30, curve=((0, 0), (1, 1)))
    native = first(opened(folder, "a.p", libgdx(Velocity=slowing, Gravity=rise)), 1)
    assert native.y[0] == approx(100 - 20 - 7.5)
    windy = first(opened(folder, "a.p", libgdx(Velocity=slowing, Gravity=rise, Wind=scaled(10, 5, relative=True))), 1)
    assert [windy.x[0], windy.y[0]] == approx([15, native.y[0]])
    assert first(opened(folder, "a.p", libgdx(Velocity="active: false", Gravity=rise)), 1).y[0] == 0


def test_a_changing_angle_steers_and_turns_an_aligned_sprite(folder):
    text = libgdx(Angle=scaled(180, curve=((0, 0), (1, 1))), Rotation=scaled(5), options="aligned: true")
    p = first(opened(folder, "a.p", text), 1)
    assert [p.x[0], p.y[0], p.rotation[0]] == approx([200 / np.pi, 200 / np.pi, 95], rel=1e-3)


def test_the_minimum_count_is_a_burst_and_is_topped_up(folder):
    none = scaled(0, active=False)
    assert len(first(opened(folder, "a.p", libgdx(Count="min: 7\nmax: 50", Emission=none)), 0)) == 7
    held = opened(folder, "a.p", libgdx(Count="min: 7\nmax: 50", Emission=none, Life=scaled(300, active=False)))
    assert [len(first(held, time)) for time in (0, 0.5, 0.95, 1.4)] == [7, 7, 7, 0]


def test_emission_follows_its_curve_over_each_cycle(folder):
    text = libgdx(Emission=scaled(80, curve=FALLING, active=False), options="continuous: true")
    assert [len(first(opened(folder, "a.p", text), time)) for time in (0.499, 1.499)] == [30, 70]


def test_shapes(folder):
    def born(shape):
        sizes = {"Spawn_Width": scaled(80, active=False), "Spawn_Height": scaled(40, active=False)}
        return first(opened(folder, "a.p", libgdx(Spawn_Shape=shape, Count="min: 2000\nmax: 2000", **sizes)), 0)

    line, square, oval = born("shape: line"), born("shape: square"), born("shape: ellipse\nedges: false")
    assert line.y == approx(line.x / 2) and [line.x.min(), line.x.max()] == approx([0, 80], abs=0.5)
    assert [square.x.min(), square.y.max()] == approx([-40, 20], abs=0.5)
    assert np.mean(np.hypot(oval.x / 40, oval.y / 20) < 0.5) == approx(0.25, abs=0.04)
    rim = born("shape: ellipse\nedges: true\nside: top")
    assert np.hypot(rim.x / 40, rim.y / 20) == approx(1) and rim.y.max() <= 0
    assert rim.vx == approx(100 * rim.x / 40)


def test_several_emitters_in_the_old_layout_with_windows_line_ends(folder):
    old = libgdx("Old one").replace("X Scale", "Scale").replace("Image Paths", "Image Path")
    effect = opened(folder, "a.p", (old + "\n\n" + libgdx("Old one", Image_Paths="gone.png")).replace("\n", "\r\n"))
    assert [(node.id, node.name) for node in effect.project.nodes] == [("old_one", "Old one"), ("old_one_2", "Old one")]
    assert effect.project.nodes[0].appearance.images == ("dot.png",)
    assert len(effect.warnings) == 1 and "gone.png" in effect.warnings[0]


def test_life_offset_starts_a_particle_part_of_the_way_through_life(folder):
    fade = "colorsCount: 6\n" + "".join(f"colors{i}: {int(i < 3)}\n" for i in range(6))
    fade += "timelineCount: 2\ntimeline0: 0\ntimeline1: 1"
    text = libgdx(Life_Offset=scaled(500), Velocity=scaled(100, curve=FALLING), Tint=fade)
    effect = opened(folder, "a.p", text)
    born, later = first(effect, 0), first(effect, 1)
    assert [born.lifetime[0], born.y[0], *born.color[0]] == approx([1.5, 37.5, 0.75, 0.75, 0.75, 0.75])
    assert [later.y[0], *later.color[0]] == approx([87.5, 0.25, 0.25, 0.25, 0.25])
    assert effect.warnings == []


def test_an_emitter_may_be_named_like_the_start_of_another_format(folder):
    for name in ("[fx] smoke", "<new>"):
        assert opened(folder, "a.p", libgdx(name)).project.nodes[0].name == name
