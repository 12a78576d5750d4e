import numpy as np
import pytest
from PIL import Image
from pytest import approx

from tests.importers.samples import first, image_bytes, libgdx, opened, scaled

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
    text = libgdx(
        Angle=scaled(180, curve=((0, 0), (1, 1))), Rotation=scaled(5, curve=((0, 1), (1, 1))), options="aligned: true"
    )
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


def counts_by_frame(least, most, rate, lives, duration, delay, continuous):
    """The live count at each of 360 frames, by the rules: emit, then top up, while the cycle lasts."""
    rng, deaths, owed, counts = np.random.default_rng(1), [], 1.0, []
    for frame in range(360):
        deaths = [death for death in deaths if death > frame]
        age = (frame % round((delay + duration) * 60) if continuous else frame) / 60 - delay
        if -1e-9 <= age < duration - 1e-9:
            due, owed = int(owed), owed % 1 + rate / 60
            born = min(max(due, least - len(deaths)), most - len(deaths))
            deaths += list(frame + rng.uniform(*lives, born) * 60)
        counts.append(len(deaths))
    return counts


@pytest.mark.parametrize(
    "case",
    [
        (200, 900, 400, (1, 1), 0.2, 0, True),
        (200, 900, 100, (0.7, 0.7), 1, 0, True),
        (200, 900, 100, (0.4, 1.4), 1, 0, True),
        (200, 900, 100, (0.4, 1.4), 3, 0.5, False),
        (200, 900, 300, (0.3, 0.6), 0.4, 1, True),
        (200, 900, 0, (2.3, 2.3), 0.2, 0.5, True),
        (200, 200, 100, (0.4, 1.4), 1, 0, True),
        (900, 200, 0, (1, 1), 0.1, 0, False),
    ],
    ids=str,
)
def test_the_count_follows_a_frame_by_frame_model(folder, case):
    least, most, rate, lives, duration, delay, continuous = case
    text = libgdx(
        Count=f"min: {least}\nmax: {most}",
        Emission=scaled(rate, active=False),
        Life=scaled((lives[0] * 1000, lives[1] * 1000), active=False) + "\nindependent: true",
        Duration=f"lowMin: {duration * 1000}\nlowMax: {duration * 1000}",
        Delay=f"active: true\nlowMin: {delay * 1000}\nlowMax: {delay * 1000}",
        options=f"continuous: {str(continuous).lower()}",
    )
    effect, expected, frames = opened(folder, "a.p", text), counts_by_frame(*case), range(3, 360, 12)
    ours = [len(first(effect, frame / 60)) for frame in frames]
    assert ours == approx([expected[frame] for frame in frames], abs=3 if lives[0] == lives[1] else 25)


def test_the_first_particle_comes_once_and_a_rate_is_a_whole_number(folder):
    text = libgdx(Emission=scaled(0.9, active=False), Life=scaled(9000, active=False), options="continuous: true")
    assert len(first(opened(folder, "a.p", text), 5)) == 1


def test_a_cycle_shorter_than_a_frame_emits_for_one_at_its_curves_end(folder):
    rising = scaled(3000, curve=((0, 0), (1, 1)), active=False)
    assert len(first(opened(folder, "a.p", libgdx(Duration="lowMin: 1\nlowMax: 1", Emission=rising)), 1)) == 50


@pytest.mark.parametrize(
    ("changes", "rotation"),
    [
        ({}, 90),
        ({"Angle": scaled(180, curve=((0, 0), (1, 1))), "Rotation": scaled(5)}, 5),
        ({"Velocity": "active: false"}, 0),
        ({"Velocity": "active: false", "Rotation": scaled(5)}, 95),
        ({"Velocity": "active: false", "Rotation": scaled(10, curve=FALLING)}, 5),
    ],
    ids=range(5),
)
def test_aligned_adds_the_angle_only_where_libgdx_sets_the_rotation(folder, changes, rotation):
    assert first(opened(folder, "a.p", libgdx(options="aligned: true", **changes)), 1).rotation[0] == approx(rotation)


def test_the_rim_of_a_flat_ellipse_is_a_point_that_keeps_its_angle(folder):
    text = libgdx(Spawn_Shape="shape: ellipse\nedges: true\nside: both", Spawn_Width=scaled(80, active=False))
    p = first(opened(folder, "a.p", text), 1)
    assert [p.x[0], p.y[0]] == approx([0, 100], abs=1e-9)


def test_animated_frames_keep_their_sizes_in_proportion_to_the_first(folder):
    (folder / "big.png").write_bytes(image_bytes((16, 8)))
    parts = {"Image_Paths": "dot.png\nbig.png", "X_Scale": scaled(8, active=False), "Velocity": "active: false"}
    parts |= {"Emission": scaled(0, active=False), "Transparency": scaled(1, active=False)}
    effect = opened(folder, "a.p", libgdx(options="spriteMode: animated", **parts))
    assert [np.count_nonzero(effect.image(time).max(axis=-1) > 128) for time in (0.5, 1.5)] == [32, 128]


def test_a_negative_scale_keeps_its_size(folder):
    shrinking = scaled((-40, -40), low=(-20, -10), curve=FALLING, active=False)
    assert first(opened(folder, "a.p", libgdx(X_Scale=shrinking)), 0).width == approx(40)


@pytest.mark.parametrize(
    ("size", "speed", "factor"), [(0.5, 2, 100), (2, 4, 50), (0.5, 20, 20), (0.01, 0.1, 1000), (2, 0, 1), (1, 40, 1)]
)
def test_metres_are_scaled_to_fit_and_pixel_art_is_not(folder, size, speed, factor):
    effect = opened(folder, "a.p", libgdx(X_Scale=scaled(size, active=False), Velocity=scaled(speed)))
    p = first(effect, 1)
    assert [p.width[0], p.y[0]] == approx([size * factor, speed * factor]) and len(effect.warnings) == (factor != 1)


def test_a_blank_name_does_not_take_the_image_above_it(folder):
    effect = opened(folder, "a.p", libgdx() + "\n" + libgdx("", options="behind: true"))
    assert [(node.name, *node.appearance.images) for node in effect.project.nodes] == [
        ("Puff", "dot.png"),
        ("Emitter", "dot.png"),
    ]
    assert len(effect.warnings) == 1 and "behind" in effect.warnings[0]


@pytest.mark.parametrize(
    "region",
    [
        "  rotate: true\n  xy: 2, 1\n  size: 3, 2\n  orig: 5, 4\n  offset: 1, 0\n  index: -1",
        "bounds:2,1,3,2\noffsets:1,0,5,4\nrotate:90",
    ],
    ids=["old", "new"],
)
def test_an_image_is_cut_from_an_atlas_turned_back_and_padded_again(folder, region):
    sprite, page = np.arange(1, 25, dtype=np.uint8).reshape(2, 3, 4), np.zeros((8, 8, 4), np.uint8)
    page[1:4, 2:4] = np.rot90(sprite)
    Image.fromarray(page).save(folder / "page.png")
    (folder / "fx.atlas").write_text(f"\npage.png\nsize: 8, 8\nother\nbounds:0,0,1,1\nspark\n{region}\n", "utf-8")
    effect = opened(folder, "a.p", libgdx(Image_Paths="/home/art/spark.png"))
    with Image.open(folder / effect.project.nodes[0].appearance.images[0]) as cut:
        assert np.array_equal(np.asarray(cut), np.pad(sprite, ((2, 0), (1, 1), (0, 0)))) and effect.warnings == []
