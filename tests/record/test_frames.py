"""PNG sequences, and what all frame formats share."""

import tracemalloc

import numpy as np
import pytest
from PIL import Image

from app.errors import EmberstageError
from app.record.formats import sequence
from tests.record.scenes import BLOCK, PUFFS, effect, frames_of
from tests.storage.samples import contents

LOOP = {"timeline.loop": True, "puffs.emission.start": 0}


def read(folder, pattern="*.png"):
    return [np.asarray(Image.open(file)) for file in sorted(folder.glob(pattern))]


@pytest.mark.parametrize("alpha", ["straight", "premultiplied"])
def test_the_frames_are_the_effects(tmp_path, alpha):
    report = effect(PUFFS).record(tmp_path, alpha=alpha, verify=True)
    assert sorted(contents(tmp_path)) == [f"fx_{frame:04}.png" for frame in range(12)]
    assert np.array_equal(read(tmp_path), frames_of(effect(PUFFS), alpha=alpha))
    assert report.bytes == sum(map(len, contents(tmp_path).values())) and report.verification.error == 0


def test_an_instant_is_the_same_at_any_rate(tmp_path):
    effect(PUFFS).record(tmp_path / "24", fps=24)
    effect(PUFFS).record(tmp_path / "60", fps=60)
    assert np.array_equal(read(tmp_path / "24")[::2], read(tmp_path / "60")[::5])


def test_ranges_recorded_apart_equal_one_run(tmp_path):
    options = {"crop": "content", "motion_blur": 2, "supersample": 2}
    effect(PUFFS).record(tmp_path / "whole", **options)
    for frames in ((7, 12), (0, 7)):
        effect(PUFFS).record(tmp_path / "parts", frames=frames, **options)
    assert contents(tmp_path / "parts") == contents(tmp_path / "whole")


def test_half_transparent_white_stays_white(tmp_path):
    effect(BLOCK, {"block.appearance.opacity": 0.5}).record(tmp_path)
    *color, alpha = read(tmp_path)[0][24, 32]
    assert min(color) >= 253 and alpha in (127, 128)


def test_scale_background_region_and_content(tmp_path):
    effect(BLOCK).record(tmp_path / "scaled", scale=0.5, background="#00F")
    assert read(tmp_path / "scaled")[0].shape == (24, 32, 4) and tuple(read(tmp_path / "scaled")[0][0, 0]) == (
        0,
        0,
        255,
        255,
    )
    effect(BLOCK).record(tmp_path / "region", crop="region", region_origin=(30, 10), region_size=(20, 15))
    assert np.array_equal(read(tmp_path / "region")[2], effect(BLOCK).image(0.2)[10:25, 30:50])
    # 8 px wide, and 16 px further by the last frame.
    assert effect(BLOCK).record(tmp_path / "content", crop="content", background="#000").size == (24, 8)


def test_motion_blur_spreads_the_same_coverage(tmp_path):
    effect(BLOCK).record(tmp_path, motion_blur=4, shutter=1, frames=(0, 1))
    expected = np.convolve([255] * 8, [0.25] * 4)
    assert np.abs(read(tmp_path)[0][24, 28:39, 3] - expected).max() <= 1


def test_supersampling_averages_a_larger_picture(tmp_path):
    effect(PUFFS).record(tmp_path / "big", scale=2, alpha="premultiplied")
    effect(PUFFS).record(tmp_path / "fine", supersample=2, alpha="premultiplied")
    assert (
        np.abs(read(tmp_path / "big")[9].reshape(47, 2, 61, 2, 4).mean((1, 3)) - read(tmp_path / "fine")[9]).max()
        <= 0.5
    )


def test_only_chosen_nodes(tmp_path):
    effect(PUFFS + BLOCK.partition("nodes:")[2]).record(tmp_path, only=["puffs"])
    assert np.array_equal(read(tmp_path), frames_of(effect(PUFFS)))
    with pytest.raises(EmberstageError, match="did you mean 'puffs'"):
        effect(PUFFS).record(tmp_path, only=["puff"])


def test_intro_and_outro_join_the_loop(tmp_path):
    report = effect(PUFFS, LOOP).record(tmp_path, clips=True, verify=True)
    intro, loop, outro = (read(tmp_path, f"fx_{part}_*.png") for part in ("intro", "loop", "outro"))
    assert len(loop) == 12 and intro[0][..., 3].sum() < loop[0][..., 3].sum() and not outro[-1].any()
    assert np.array_equal(intro[-1], loop[-1]) and report.verification.seam == 0


def test_a_loop_of_a_broken_frame_count_shows_its_seam(tmp_path):
    report = effect(PUFFS, LOOP).record(tmp_path, fps=11, verify=True)
    assert report.verification.seam > 5 and "only a whole number has no seam" in report.warnings[0]


def test_the_report_names_cut_frames_and_what_straight_alpha_loses(tmp_path):
    # The right side is at 4 + 8 × frame, and the last column starts at 31.
    report = effect(BLOCK, {"block.particle.speed": 80}).record(tmp_path / "a", verify=True)
    assert report.cut == {"": [4]} and "Cut by the edge in frames 4\n" in str(report)
    report.cut = {"in": [4]}
    assert 'Cut by the edge in frames 4 of "in"' in str(report)
    assert report.verification.over_white == 0
    red_light = {"block.appearance.blend": "add", "block.appearance.color": "#f00"}
    assert effect(BLOCK, red_light).record(tmp_path / "b", verify=True).verification.over_white == 255


def test_verifying_reads_the_disk(tmp_path, monkeypatch):
    real = sequence.write_png
    monkeypatch.setattr(sequence, "write_png", lambda path, pixels: real(path, pixels // 2 * 2))
    assert effect(BLOCK).record(tmp_path, verify=True, alpha="premultiplied").verification.error == 1


@pytest.mark.parametrize("form", ["png", "gif", "apng", "webp"])
def test_memory_does_not_grow_with_length(tmp_path, form):
    played = effect(BLOCK, {"canvas.width": 256, "canvas.height": 256, "block.particle.speed": 5})
    played.record(tmp_path / "warm", form, frames=(0, 2))
    tracemalloc.start()
    try:
        played.record(tmp_path / "long", form, frames=(0, 80))
        assert tracemalloc.get_traced_memory()[1] < 20 * 256 * 256 * 4
    finally:
        tracemalloc.stop()


def test_too_large_a_frame_is_refused(tmp_path):
    with pytest.raises(EmberstageError, match="limit"):
        effect(BLOCK, {"canvas.width": 4096}).record(tmp_path / "out", scale=8)
    assert not (tmp_path / "out").exists()
