"""Animations and video, read back by decoders that did not write them."""

import sys

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.record.scenes import PUFFS, difference, effect, frames_of

ODD_NAME = "a 火" if sys.platform == "win32" else "a: 火"
LOOP = {"timeline.loop": True}


def played_by_pillow(path):
    with Image.open(path) as file:
        shown = [(np.asarray(frame.convert("RGBA")), frame.info["duration"]) for frame in ImageSequence.Iterator(file)]
        return [pixels for pixels, _ in shown], [delay for _, delay in shown], file.info.get("loop")


def played_by_ffmpeg(path):
    with av.open(str(path)) as container:
        stream = container.streams.video[0]
        decoder = av.CodecContext.create("libvpx-vp9", "r") if stream.name == "vp9" else stream.codec_context
        frames = [frame for packet in container.demux(stream) for frame in decoder.decode(packet)]
        return [frame.to_ndarray(format="rgba") for frame in frames], (container.duration or 0) / av.time_base


@pytest.mark.parametrize("form", ["apng", "webp"])
@pytest.mark.parametrize("loops", [False, True])
def test_lossless_animations(tmp_path, form, loops):
    played = effect(PUFFS, LOOP if loops else {})
    played.record(tmp_path / f"a.{form}")
    frames, delays, loop = played_by_pillow(tmp_path / f"a.{form}")
    assert (
        np.array_equal(frames, frames_of(played)) and sum(delays) == pytest.approx(400) and loop == (0 if loops else 1)
    )


def test_ffmpeg_agrees_on_apng_and_gif(tmp_path):
    effect(PUFFS).record(tmp_path / "a.apng")
    assert np.array_equal(played_by_ffmpeg(tmp_path / "a.apng")[0], frames_of(effect(PUFFS)))
    report = effect(PUFFS).record(tmp_path / "a.gif")
    solid = [frame[..., 3] > 0 for frame in played_by_ffmpeg(tmp_path / "a.gif")[0]]
    assert np.array_equal(solid, [frame[..., 3] >= 128 for frame in frames_of(effect(PUFFS))])
    assert "no partial transparency" in report.warnings[0]


def test_lossy_webp_keeps_alpha(tmp_path):
    effect(PUFFS).record(tmp_path / "a.webp", quality=80)
    error = difference(played_by_pillow(tmp_path / "a.webp")[0], frames_of(effect(PUFFS)))
    assert error[..., 3].max() == 0 and error.max() < 16


def test_gif_over_a_background(tmp_path):
    played = effect(PUFFS, LOOP | {"canvas.background": "#102030"})
    assert played.record(tmp_path / "a.gif").warnings == []
    frames, delays, loop = played_by_pillow(tmp_path / "a.gif")
    assert difference(frames, frames_of(played)).max() <= 3 and (sum(delays), loop) == (400, 0)


@pytest.mark.parametrize("fps", [25, 60, 120])
def test_a_gif_keeps_its_length_with_delays_that_browsers_honour(tmp_path, fps):
    effect(PUFFS).record(tmp_path / "a.gif", fps=fps, verify=True)
    _, delays, loop = played_by_pillow(tmp_path / "a.gif")
    assert sum(delays) == 400 and min(delays) >= 20 and loop is None


@pytest.mark.parametrize(("form", "allowed"), [("webm", 12), ("mov", 3)])
def test_video_with_alpha(tmp_path, form, allowed):
    report = effect(PUFFS).record(tmp_path / f"{ODD_NAME}.{form}", verify=True)
    frames, seconds = played_by_ffmpeg(tmp_path / f"{ODD_NAME}.{form}")
    error = difference(frames, frames_of(effect(PUFFS))).max()
    assert error <= allowed and seconds == pytest.approx(0.4, abs=0.002)
    assert report.verification.error == pytest.approx(error, abs=1)


def test_h264_is_padded_to_even_sides_and_keeps_its_colours(tmp_path):
    played = effect(PUFFS, {"canvas.background": "#20c040"})
    played.record(tmp_path / "a.mp4")
    frames, seconds = played_by_ffmpeg(tmp_path / "a.mp4")
    assert np.shape(frames) == (12, 48, 62, 4) and seconds == pytest.approx(0.4, abs=0.002)
    error = difference(np.array(frames)[:, :47, :61], frames_of(played))
    assert error[:, 0, 0].max() <= 3 and error.mean() < 2


def test_clips_are_separate_files(tmp_path):
    effect(PUFFS, LOOP).record(tmp_path / "a.webp", clips=True)
    loops = {file.name: played_by_pillow(file)[2] for file in tmp_path.iterdir()}
    assert loops == {"a_intro.webp": 1, "a_loop.webp": 0, "a_outro.webp": 1}


@pytest.mark.parametrize("form", ["webp", "apng"])
@pytest.mark.parametrize(("fps", "warned"), [(60, False), (90, False), (95, True), (120, True)])
def test_delays_that_browsers_would_stretch_are_warned_of(tmp_path, form, fps, warned):
    report = effect(PUFFS).record(tmp_path / f"fx.{form}", fps=fps)
    with Image.open(tmp_path / f"fx.{form}") as animation:
        delays = [frame.convert("RGBA").info["duration"] for frame in ImageSequence.Iterator(animation)]
    assert any("browsers play as 100 ms" in warning for warning in report.warnings) == warned == (min(delays) < 11)
