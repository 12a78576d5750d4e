"""What feeds, stirs and blocks a fluid, and what it moves in turn."""

import numpy as np
import pytest

from project_schema.codec.problems import SchemaError
from tests.draw.scenes import centre, drawn, layer, save, scene, solid
from tests.fluid.scenes import PUFF, density, fluid, keyed, motes, plume, source, spot, velocity, wind
from tests.skeleton.rigs import mill, save_rig, windmill


@pytest.mark.parametrize(
    "node",
    [
        spot((8, -6), 20),
        {"type": "text", "id": "s", "text": "F", "font_size": 40},
        {"type": "shape", "id": "s", "size": [30, 16], "transform": {"rotation": 30}},
        {"type": "group", "id": "s", "children": [spot((-9, 9), id="a"), spot((12, 0), id="b", blend="add")]},
        motes(5, id="s", shape={"type": "rect", "size": [40, 40]}, particle={"speed": 0, "size": 20}),
    ],
    ids=lambda node: node["type"],
)
def test_a_still_fluid_takes_the_shape_of_any_source(node):
    alone = drawn(scene(node), 0.1).max(axis=2) / 255
    fed = density(scene(node, fluid(source(), detail=2), camera={"zoom": 3}), 0.1)
    assert alone.sum() > 50 and np.abs(fed - alone).max() < 0.01


def test_a_black_and_white_picture_feeds_it_by_brightness(tmp_path):
    picture = layer("s", save(tmp_path, "bars.png", np.tile(np.repeat([0, 51, 255, 0], 16), (64, 1))))
    for kind, expected in (("alpha", [1, 1, 1]), ("brightness", [0, 0.2, 1])):
        effect = scene(picture, fluid(source(solid=kind)), folder=tmp_path)
        assert density(effect, 0.1)[16, [4, 12, 20]] == pytest.approx(expected)


def test_a_rig_leaves_a_trail_and_drags_the_fluid_round(tmp_path):
    save_rig(tmp_path, windmill())
    still, pushed = (scene(mill(animation="turn"), fluid(source("mill", push=n)), folder=tmp_path) for n in (0, 1))
    # The hand is at 45°, and passed 20° a while ago.
    assert density(still, 0.5)[[9, 12], [23, 25]].min() > 0.9 and not density(still, 0.5)[:, :8].any()
    right, up = velocity(pushed, 0.5)[:, 23, 23]
    assert right < -5 and up > 5


def test_hide_leaves_the_source_out_of_the_picture():
    for hide in (True, False):
        assert drawn(scene(spot(), fluid(source(hide=hide, density=0))), 0.1).any() != hide


def test_ink_takes_the_colour_of_each_source():
    spots = spot((-14, 0), color="#ff0000"), spot((14, 0), id="t", color="#0080ff")
    picture = drawn(scene(*spots, fluid(source(ink=True), source("t", ink=True))), 0.1)
    assert np.abs(picture[32, [18, 46]] - [(255, 0, 0, 255), (0, 128, 255, 255)]).max() <= 3


def test_density_and_heat_die_away_at_their_rates():
    played = scene(spot(), fluid(source(), fade=0.7, cooling=2), tracks=[PUFF]).fluids.played["f"]
    before, after = (played.matter(time).sum(axis=(1, 2)) for time in (0.1, 0.6))
    assert after / before == pytest.approx(np.exp([-0.35, -1]), rel=1e-3)


@pytest.mark.parametrize("transform", [{}, {"rotation": 90, "scale": [1.5, 1.5]}])
def test_wind_accelerates_it_as_it_would_a_particle(transform):
    effect = scene(
        spot((-10, 0)), fluid(source(), edges="wrap", detail=4, transform=transform), wind(40), tracks=[PUFF]
    )
    assert centre(drawn(effect, 1)[..., 3]) == pytest.approx((-10 + 40 / 2, 0), abs=0.7)


def test_buoyancy_is_an_acceleration_at_heat_1():
    everywhere = layer("s", size=[200, 200])
    effect = scene(everywhere, fluid(source(heat=0.5), buoyancy=80, edges="wrap"))
    assert velocity(effect, 0.5)[1] == pytest.approx(80 * 0.5 * 0.5, rel=1e-3)


def test_a_force_that_names_others_leaves_it_alone():
    assert not velocity(scene(fluid(), motes(), wind(affects=["p"])), 0.2).any()
    assert velocity(scene(fluid(), motes(), wind(affects=["f"])), 0.2)[0].min() > 0


def test_a_vortex_turns_it_counter_clockwise_at_its_strength():
    field = {"type": "field", "id": "v", "strength": 0, "vortex": 0.2, "radius": 26, "falloff": "constant"}
    assert velocity(scene(fluid(), field), 0.1)[1, 15:17, 24] == pytest.approx(20 * 0.1, rel=0.05)


def test_a_vector_field_carries_it_and_painted_flow_pushes_it(tmp_path):
    right = solid(tmp_path, "right.png", 1, 128, 0)
    field = {"type": "vector_field", "id": "v", "file": right, "mode": "velocity", "strength": 0.3}
    assert velocity(scene(fluid(edges="wrap"), field, folder=tmp_path), 0.5)[0] == pytest.approx(30, rel=0.01)
    painted = layer("s", size=[200, 200], flow={"map": right, "strength": 12, "period": 0.5})
    effect = scene(painted, fluid(source(), edges="wrap"), folder=tmp_path)
    assert velocity(effect, 0.2)[0] == pytest.approx(24, rel=0.01)


@pytest.mark.parametrize("push", [0, 0.5, 1])
def test_a_source_gives_its_share_of_its_own_motion(push):
    moving = keyed("s.transform.position", (0, [0, 0]), (1, [30, -20]))
    effect = scene(layer("s", size=[300, 300]), fluid(source(push=push), edges="wrap"), tracks=[moving])
    assert velocity(effect, 0.2).mean(axis=(1, 2)) == pytest.approx((30 * push, -20 * push), abs=0.2)


def test_colliders_and_pictures_block_it():
    roof, lid = {"type": "collider", "id": "c"}, layer("c", size=[80, 6])
    free, *held = (
        density(scene(*extra, *plume(edges="closed", obstacles=obstacles)), 1.5)[:14].sum()
        for extra, obstacles in (((), []), ((roof,), []), ((lid,), ["c"]))
    )
    assert free > 5 and max(held) < 0.01


def test_particles_drift_at_its_velocity_and_follow_its_edits():
    def drifting(strength):
        return scene(fluid(edges="wrap"), wind(strength, affects=["f"]), motes(modifiers={"drift": {"fluid": "f"}}))

    effect = drifting(40)
    assert effect.particles(1)["p"].x == pytest.approx(20, abs=0.05)
    assert effect.with_project(drifting(-20).project).particles(1)["p"].x == pytest.approx(-10, abs=0.05)


def test_it_drives_a_layers_flow_as_the_same_map_would(tmp_path):
    current = {"type": "vector_field", "id": "v", "mode": "velocity", "strength": 0.1}
    current["file"] = solid(tmp_path, "right.png", 1, 128, 0)

    def picture(**flow):
        coin = layer("coin", "builtin:coin", size=[40, 40], flow={"strength": 10, **flow})
        coin["transform"] = {"rotation": 90}
        return drawn(scene(fluid(edges="wrap", prewarm=1), current, coin, folder=tmp_path), 0.3)

    followed = picture(fluid="f")
    assert np.abs(followed - picture(map=solid(tmp_path, "down.png", 128, 255, 0))).max() <= 1
    assert np.abs(followed - picture(strength=0)).max() > 50


def test_a_flame_adds_light_in_front_of_its_smoke():
    flame = [{"at": 0, "value": "#80400000"}, {"at": 1, "value": "#804000"}]
    effect = scene(spot(size=30), fluid(source(density=0.25), flame=flame, glow=1))
    assert np.abs(drawn(effect, 0.1)[32, 32] - (64 + 128, 64 + 64, 64, 64)).max() <= 1


@pytest.mark.parametrize(("direction", "side"), [(0, -1), (180, 1)])
def test_smoke_is_brighter_on_the_side_of_the_light(direction, side):
    sun = {"type": "light", "id": "sun", "kind": "directional", "direction": direction, "elevation": 20}
    picture = drawn(scene(layer("s", "builtin:glow", size=[60, 60]), fluid(source(), shading={}), sun), 0.1)
    assert centre(picture[..., 0])[0] * side > 2


def test_a_threshold_makes_cartoon_smoke():
    alpha = drawn(scene(*plume(styles=[{"type": "threshold", "level": 0.3, "softness": 0}])), 0.8)[..., 3]
    assert (alpha == 255).sum() > 100 > (alpha % 255 > 0).sum() / 1.5


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ([fluid(cells=5000)], "1,?024"),
        ([fluid(cells=1000, detail=4)], "lower the cells or the detail"),
        ([fluid(source("f"))], "cannot feed on itself, and this one does: f <- f"),
        ([{"type": "group", "id": "g", "children": [fluid(obstacles=["g"])]}], "f <- g <- f"),
        ([fluid(source("p")), motes(modifiers={"drift": {"fluid": "f"}})], "f <- p <- f"),
        ([fluid(source()), spot(flow={"fluid": "f"})], "f <- s <- f"),
        ([fluid(source()), spot(mask={"node": "f"})], "f <- s <- f"),
        ([fluid(source("g")), fluid(source("f"), id="g")], "f <- g <- f"),
    ],
)
def test_what_cannot_be_simulated_is_refused(nodes, message):
    with pytest.raises(SchemaError, match=message):
        scene(*nodes)


@pytest.mark.parametrize("transform", [{"scale": [0, 0]}, {"scale": [1e4, 1e-9]}, {"position": [1e6, 1e6]}])
def test_absurd_poses_and_settings_leave_it_finite(transform):
    feed = source(density=100, heat=100, push=100, jet=[1e6, -1e6], expansion=1000)
    wild = fluid(feed, transform=transform, buoyancy=1e6, swirl=100, turbulence=1e6, size=[1, 1e6], obstacles=["s"])
    effect = scene(spot(), wild, wind(1e6), motes(modifiers={"drift": {"fluid": "f"}}))
    effect.render(0.2)
    assert np.isfinite(velocity(effect, 0.2)).all() and np.isfinite(effect.particles(0.2)["p"].x).all()
