import plistlib

import numpy as np
import pytest
from pytest import approx

from tests.importers.samples import first, opened, pex, plist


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
