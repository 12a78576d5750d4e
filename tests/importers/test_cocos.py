import json
import plistlib

import numpy as np
import pytest
from pytest import approx

import emberstage
from tests.importers.samples import COCOS, first, image_bytes, opened, pex, plist


@pytest.mark.parametrize("form", [plistlib.FMT_XML, plistlib.FMT_BINARY])
def test_gravity_mode_is_a_parabola_with_everything_linear_over_life(folder, form):
    effect = opened(folder, "a.plist", plist(form))
    p = first(effect, 1.5)
    assert p.age == approx(1.5 - np.arange(16) / 10)
    assert [p.x[0], p.y[0], p.rotation[0]] == approx([15 * 1.5**2, 150 - 20 * 1.5**2, -70])
    assert [p.width[0], p.height[0], *p.color[0]] == approx([17.5, 17.5, 0.25, 0, 0.75, 0.25])
    assert effect.warnings == [] and effect.project.nodes[0].appearance.blend == "add"


def test_a_flipped_y_reverses_both_axes(folder):
    p = first(opened(folder, "a.plist", plist(yCoordFlipped=-1)), 1)
    assert [p.x[0], p.y[0]] == approx([-15, -80])


def test_radius_mode(folder):
    mode = {"emitterType": 1.0, "maxRadius": 100, "minRadius": 20, "rotatePerSecond": 30, "angle": 15}
    p = first(opened(folder, "a.plist", plist(**mode)), 0.5)
    assert [p.x[0], p.y[0]] == approx([-80 * 3**0.5 / 2, -40])
    p = first(opened(folder, "a.plist", plist(**mode | {"minRadius": -1, "yCoordFlipped": -1})), 0.5)
    assert [p.x[0], p.y[0]] == approx([-50 * 3**0.5, 50])


def test_each_variance_is_its_own_even_draw(folder):
    varied = {"maxParticles": 4000, "startParticleSizeVariance": 30, "finishParticleSizeVariance": 10}
    varied |= {"sourcePositionVariancex": 60, "startColorVarianceGreen": 1, "gravityx": 0, "speedVariance": 50}
    p = first(opened(folder, "a.plist", plist(**varied)), 1.999)
    life = p.age / 2
    expected = np.mean(((1 - life) * 30) ** 2 + (life * 10) ** 2) / 3
    assert np.var(p.width - (40 - 30 * life)) == approx(expected, rel=0.08)
    assert [p.x.min(), p.x.max(), np.mean(p.color[:, 1] == 0)] == approx([-60, 60, 0.5], abs=0.1, rel=0.01)
    assert (p.vy + 40 * p.age).std() == approx(50 / 3**0.5, rel=0.05)


def test_a_lifespan_of_zero_keeps_the_pool_nearly_full(folder):
    effect = opened(folder, "a.plist", plist(particleLifespan=0, particleLifespanVariance=1, maxParticles=200))
    assert 190 <= len(first(effect, 1.5)) <= 200


def test_placeholders_odd_blends_and_missing_images_still_open(folder):
    text = plist(blendFuncSource=772, blendFuncDestination=771, textureImageData="", maxRadius=7.5).decode()
    effect = opened(folder, "a.plist", text.replace("7.5", "__maxRadius__"))
    assert [("772/771" in line, "gone.png" in line) for line in sorted(effect.warnings)] == [
        (True, False),
        (False, True),
    ]


def test_starling_has_y_down_and_keeps_the_images_shape(folder):
    p = first(opened(folder, "a.pex", pex()), 1)
    assert (len(p), p.width[0], p.height[0]) == (11, 40, 20)
    assert [p.x[0], p.y[0], *p.color[0]] == approx([15, 80, 1, 0.2, 0, 1])
    assert first(opened(folder, "a.pex", pex('<yCoordFlipped value="1"/>')), 1).y[0] == approx(-80)


def test_loose_xml_opens_as_it_does_in_the_engines(folder):
    (folder / "dot.png").rename(folder / "a&b.png")
    loose = b"<!-- sparks -->\n" + plist(textureFileName="a&b.png", yCoordFlipped=True).replace(b"&amp;", b"&")
    effect = opened(folder, "a.plist", loose)
    assert effect.project.nodes[0].appearance.images == ("a&b.png",)
    assert first(effect, 1).y[0] == approx(80)


def test_an_emission_rate_of_zero_is_no_rate(folder):
    assert [len(first(opened(folder, "a.plist", plist(emissionRate=rate)), 0.95)) for rate in (0, 4)] == [10, 4]


@pytest.mark.parametrize("duration", [0, 0.001, -0.5])
def test_the_shortest_duration_is_one_frame(folder, duration):
    assert len(first(opened(folder, "a.plist", plist(duration=duration, emissionRate=600)), 1)) == 10


def test_a_pex_with_no_duration_goes_on(folder):
    assert len(first(opened(folder, "a.pex", pex().replace('<duration value="-1.00"/>', "")), 1)) == 11


@pytest.mark.parametrize(("size", "drawn"), [((8, 4), (40, 20)), ((4, 16), (10, 40))])
def test_in_creator_the_size_is_the_longer_side_and_nothing_is_flipped(folder, size, drawn):
    (folder / "gone.png").write_bytes(image_bytes(size))
    effect = opened(folder, "a.plist", plist(positionType=2, yCoordFlipped=-1, finishParticleSize=-1))
    p = first(effect, 1)
    assert [p.width[0], p.height[0], p.y[0]] == approx([*drawn, 80]) and effect.project.nodes[0].space == "local"


@pytest.mark.parametrize(
    ("pair", "blend"),
    [((2, 1), "add"), ((2, 4), "normal"), ((7, 4), "multiply"), ((1, 8), "screen"), ((0, 0), "normal")],
)
def test_creators_own_blend_numbers(folder, pair, blend):
    effect = opened(folder, "a.plist", plist(positionType=0, blendFuncSource=pair[0], blendFuncDestination=pair[1]))
    assert effect.project.nodes[0].appearance.blend == blend and "no match" not in str(effect.warnings)


def test_missing_blend_factors_are_normal(folder):
    bare = {key: value for key, value in COCOS.items() if not key.startswith("blend")}
    effect = opened(folder, "a.json", json.dumps(bare))
    assert (effect.project.nodes[0].appearance.blend, effect.warnings) == ("normal", [])


@pytest.mark.parametrize("uuid", ["5c3b-77", "9e1f-42@f9941"])
def test_a_sprite_frame_is_found_by_its_uuid_among_the_assets(folder, uuid):
    art = folder / "assets" / "art" / "fx" / "soft" / "round"
    art.mkdir(parents=True)
    (art / "spark.png").write_bytes(image_bytes())
    meta = {"uuid": "9e1f-42", "subMetas": {"spark": {"uuid": "5c3b-77"}}}
    (art / "spark.png.meta").write_text(json.dumps(meta), encoding="utf-8")
    effect = opened(folder, "assets/effects/a.plist", plist(spriteFrameUuid=uuid))
    assert (effect.project.nodes[0].appearance.images, effect.warnings) == (("../art/fx/soft/round/spark.png",), [])
    lost = opened(folder, "assets/effects/a.plist", plist(spriteFrameUuid="0000-11"))
    assert len(lost.warnings) == 1 and "0000-11" in lost.warnings[0]


@pytest.mark.parametrize(("speed", "angle"), [(100, 60), (-100, -120), (0, 0)])
def test_rotation_is_dir_starts_along_the_velocity_and_keeps_the_spin(folder, speed, angle):
    p = first(opened(folder, "a.plist", plist(rotationIsDir=True, angle=60, speed=speed)), 1)
    assert p.rotation[0] == approx(angle - 40)


def test_a_config_name_cuts_the_radii_to_whole_numbers_except_in_creator(folder):
    ring = {"emitterType": 1, "maxRadius": 9.75, "minRadius": -1, "configName": "Halo"}
    radii = [-first(opened(folder, "a.plist", plist(**ring | more)), 1).y[0] for more in ({}, {"positionType": 0})]
    assert radii == approx([9, 9.75])


def test_starling_holds_a_colour_only_as_it_is_drawn(folder):
    text = pex().replace('<startColor red="1" green="0.2"', '<startColor red="1" green="1.4"')
    assert first(opened(folder, "a.pex", text), 1).color[0, 1] == approx(0.8)


def test_an_unknown_mode_is_refused_as_the_engines_refuse_it(folder):
    with pytest.raises(emberstage.EmberstageError, match=r"emitterType: .* not 2"):
        opened(folder, "a.plist", plist(emitterType=2))
