"""Flights that leave the picture are reported by frame."""

import pytest

import emberstage
from app.effect.flights import flight_warnings
from tests.shared import FAULTS

ARC = FAULTS / "arc-leaves-canvas.ember.yaml"
LINEAR = {"wallet.delay": 0, "wallet.approach.ease": "linear", "wallet.radius": 0}


def test_the_report_names_the_frames_in_which_the_arc_is_off_the_canvas(tmp_path):
    # The bow is 4 × 0.8 × 280 × u × (1 - u) px at the share u of 24 frames, and the edge is 90 px away.
    outside = [frame for frame in range(24) if 896 * frame / 24 * (1 - frame / 24) > 90]
    assert (outside[0], outside[-1]) == (3, 21)
    effect = emberstage.load(ARC, LINEAR)
    assert effect.record(tmp_path / "all").warnings == ["coin: a flight leaves the picture in frames 3-21"]
    assert effect.record(tmp_path / "late", frames=(10, 30)).warnings[0].endswith("frames 10-21")
    assert effect.record(tmp_path / "wallet", only=["wallet"]).warnings == []


@pytest.mark.parametrize(
    "changes",
    [
        {"wallet.approach.arc": 0.3},
        {"camera.zoom": 0.3},
        {"coin.transform.position": [0, -400], "wallet.approach.arc": 0},
        {"wallet.delay": 5, "coin.particle.speed": 900},
    ],
    ids=["a flat arc", "a wide camera", "flying in from outside", "leaving before the flight"],
)
def test_nothing_is_said_unless_a_flight_leaves(changes):
    assert flight_warnings(emberstage.load(ARC, LINEAR | changes)) == []


def test_a_flight_across_a_loops_seam_is_followed():
    loop = {"timeline.loop": True, "coin.emission.bursts.0.time": 0.5}
    assert flight_warnings(emberstage.load(ARC, LINEAR | loop))[0].endswith("frames 0-6, 18-29")
