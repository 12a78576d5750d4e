"""Small files that each follow a habit of other people's effects."""

from pathlib import Path

import numpy as np
from pytest import approx

import emberstage
from tests.importers.samples import first

FILES = Path(__file__).parent / "files"


def test_creators_emission_rate_fills_the_pool_at_once():
    effect = emberstage.load(FILES / "cocos-emission-rate.plist")
    assert (len(first(effect, 0.5)), effect.warnings) == (50, [])


def test_a_minimum_count_is_no_burst_in_every_cycle():
    effect = emberstage.load(FILES / "gdx-continuous-minimum.p")
    assert [len(first(effect, time)) for time in (0, 0.51, 3.01)] == [20, 40, 40]
    assert effect.warnings == []


def test_an_effect_in_metres_is_scaled_and_says_by_how_much():
    effect = emberstage.load(FILES / "gdx-metres.p")
    p = first(effect, 0.4)
    assert [p.width[0], np.hypot(p.x[0], p.y[0])] == approx([30, 120])
    assert len(effect.warnings) == 1 and "metres, so it is scaled by 100" in effect.warnings[0]


def test_circle_is_a_second_name_for_torus():
    effect = emberstage.load(FILES / "pixi-circle.json")
    p = first(effect, 0.99)
    assert np.quantile(np.hypot(p.x, p.y), [0.5, 1]) == approx([50, 100], rel=0.15) and effect.warnings == []
