"""Each way of saving keys, on a motion whose cheapest keys are known."""

import json

import numpy as np
import pytest

from app.record.spine.fitting import Style, fit
from app.record.spine.leeway import leeway
from tests.record.scenes import BLOCK, effect, weighted
from tests.record.test_spine import VERSIONS, assert_matches, moments, posed, regions
from tests.record.test_spine_light import document

TIMES = np.linspace(1, 2, 401)
STREAM = {"block.emission": {"rate": 10}, "block.particle.lifetime": 0.07, "timeline.duration": 0.4}
FADE = {"block.appearance.opacity_over_life": [{"at": 0, "value": 1}, {"at": 1, "value": 0}]}


def fitted(values, error, **style):
    run = fit(TIMES, values[:, None], np.full((1, 1), 1 / error), Style(1, 9, 16, **style), False)
    assert np.abs(run.at(TIMES)[:, 0] - values).max() <= error
    return run


def test_a_curve_moves_its_handles_in_time():
    """With its handles at thirds it would be a cubic, and no cubic comes near."""
    values = 100 * (1 - np.exp(5 - 5 * TIMES))
    assert np.std(np.polyval(np.polyfit(TIMES, values, 3), TIMES) - values) > 1
    assert len(fitted(values, 0.5).times) == 2


def test_the_first_key_may_leave_its_sample_too():
    """The best line is an eighth off at both ends and in the middle. From the sample itself it would be 0.17 off."""
    run = fitted((TIMES - 1) ** 2, 0.135, terse=False)
    assert run.cost == 18 and run.values[:, 0] == pytest.approx([-0.125, 0.875], abs=0.011)


def test_each_number_has_only_the_digits_that_it_needs():
    weights = np.where(TIMES < 1.1, 1 / 0.004, 1 / 0.5)[:, None]
    run = fit(TIMES[::400], np.array([[0.122], [7.012]]), weights[::400], Style(1, 9, 16), False)
    assert run.values[:, 0].tolist() == [0.12, 7]


def test_an_error_across_another_takes_little_of_what_is_left():
    """A point that is 0.3 off along x may go 0.4 along y, and only 0.2 along x."""
    wanted, fitted_, point = np.array([[0, 0, 0, 0, 0, 1, 1.0]]), np.array([[0.3, 0, 0, 0, 0, 1, 1]]), [[10.0, 10]]
    room = [leeway(wanted, fitted_, np.array(point), np.array([0.5]), np.eye(7)[column])[0] for column in (5, 6)]
    assert room == pytest.approx([0.02, 0.04])


def test_what_a_bone_begins_by_holding_is_its_setup_pose(tmp_path):
    turned = [{"at": 0, "value": 30, "ease": "step"}, {"at": 0.2, "value": 75}]
    played = effect(BLOCK, STREAM | {"tracks": [{"target": "block.particle.rotation", "keys": turned}]})
    played.record(tmp_path, "spine")
    data = document(tmp_path)
    timelines = data["animations"]["fx"]["bones"]["block"]
    assert data["bones"][1]["rotation"] == 30 and [key["value"] for key in timelines["rotate"]] == [45]
    assert set(timelines) == {"rotate", "translatex"}
    assert data["skins"][0]["attachments"]["block"] == {"square": {"width": 8, "height": 8}}
    assert_matches(played, posed(tmp_path, moments(0.4, 40)))


@pytest.mark.parametrize(("version", "binary"), list(zip(VERSIONS, [False, True, False, True], strict=True)))
def test_a_slot_that_has_faded_out_waits_unseen_for_its_next_picture(tmp_path, version, binary):
    played = effect(BLOCK, STREAM | FADE)
    played.record(tmp_path, "spine", spine_version=version, binary=binary)
    gap = posed(tmp_path, [0.0701, 0.085, 0.09997])["frames"]
    assert [[slot["rgba"][3] for slot in frame["slots"]] for frame in gap] == [[0]] * 3
    assert_matches(played, posed(tmp_path, [0.10003, *moments(0.4, 40)]))


@pytest.mark.parametrize("change", [{}, FADE | {"block.emission": {"rate": 5}}])
def test_a_slot_is_emptied_if_it_would_show_or_wait_long(tmp_path, change):
    effect(BLOCK, STREAM | change).record(tmp_path, "spine")
    assert posed(tmp_path, [0.085])["frames"][0]["slots"] == []


def test_spare_slots_are_weighed_against_draw_order_keys(tmp_path):
    """With 8 alive, a move takes 2 bytes of a binary file and about 30 of JSON."""
    coins = {"block.emission": {"rate": 20}, "block.particle.lifetime": 0.39, "timeline.duration": 0.8}
    played, counts = effect(BLOCK, coins | {"block.appearance.images": ["builtin:coin"]}), []
    for binary in (False, True):
        played.record(tmp_path / str(binary), "spine", binary=binary)
        poses = posed(tmp_path / str(binary), moments(0.8, 20))
        assert_matches(played, poses)
        counts.append(len({slot["slot"] for frame in poses["frames"] for slot in frame["slots"]}))
    assert counts[1] == 8 and counts[0] in (8, 16)


def test_a_picture_takes_the_bone_whose_size_it_has(tmp_path):
    sizes = [{"at": n / 10, "value": size, "ease": "step"} for n, size in enumerate([8, 20, 20, 20, 8])]
    bursts = [{"time": time, "count": 1} for time in (0, 0.11, 0.31, 0.41)]
    changes = {"block.emission": {"rate": 0, "bursts": bursts}, "block.particle.lifetime": 0.15}
    effect(BLOCK, changes | {"tracks": [{"target": "block.particle.size", "keys": sizes}]}).record(tmp_path, "spine")
    assert len(document(tmp_path)["slots"]) == 2 and "scale" not in json.dumps(document(tmp_path))


@pytest.mark.parametrize(("version", "binary"), [("3.8", False), ("4.1", True), ("4.2", False), ("4.3", True)])
def test_a_flipbook_at_an_even_pace_is_one_attachment_with_a_key_for_each_life(tmp_path, version, binary):
    book = {"block.appearance.images": ["builtin:puff"], "block.appearance.flipbook": {"type": "grid", "rate": 70}}
    lives = {"block.emission": {"rate": 2}, "block.particle.lifetime": 0.4, "timeline.duration": 0.95}
    played = effect(BLOCK, book | lives | {"block.particle.size": 200})
    played.record(tmp_path, "spine", spine_version=version, binary=binary)
    if version == "4.2":
        (own,) = document(tmp_path)["animations"]["fx"]["attachments"]["default"]["block"].values()
        assert [key.get("time", 0) for key in own["sequence"]] == pytest.approx([0, 0.5], abs=2e-5)
    sheet, stored = played.resources.image("builtin:puff").rgba, regions(tmp_path)
    cell = len(sheet) // 4
    times = [birth + n / 70 + late for birth in (0, 0.5) for n in range(28) for late in (0.0011, 1 / 70 - 0.0011)]
    for frame in posed(tmp_path, times)["frames"]:
        row, column = divmod(int(frame["time"] % 0.5 * 70) % 16, 4)
        expected = sheet[row * cell :, column * cell :][:cell, :cell]
        assert np.array_equal(weighted(stored[frame["slots"][0]["region"]]), weighted(expected)), frame["time"]


def test_a_picture_that_has_no_width_for_all_of_its_life_gets_none(tmp_path):
    sizes = [{"at": 0, "value": 0, "ease": "step"}, {"at": 0.15, "value": 30}]
    played = effect(
        BLOCK, STREAM | {"block.particle.height": 20, "tracks": [{"target": "block.particle.size", "keys": sizes}]}
    )
    played.record(tmp_path, "spine")
    assert_matches(played, posed(tmp_path, [0.03, 0.13, 0.23]))
