"""WebM and ProRes with alpha, and H.264 without it or with it beside the colour."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from app.errors import EmberstageError
from app.record.capture import Capture
from app.record.pixels import bled
from app.record.spans import Span
from app.resources.image import Pixels

_CODECS = {"webm": ("libvpx-vp9", "yuva420p"), "mov": ("prores_ks", "yuva444p10le"), "mp4": ("libx264", "yuv420p")}
_BT709 = 1
_VIDEO_RANGE = 1
_REPEATABLE = {"fflags": "+bitexact"}
"""Or a WebM gets a random id."""
_THREADS = 8
"""H.264's bytes depend on their number, so it does not follow the machine."""


class _Output(io.FileIO):
    """Keeps a failed write from FFmpeg, which would leave its own file open, or print the tracebacks of ours."""

    _failure: OSError | None = None

    def write(self, data: Any) -> int:
        rest = memoryview(data)
        try:
            while rest and not self._failure:
                rest = rest[super().write(rest) :]
        except OSError as error:
            self._failure = error
        return len(data)

    def check(self) -> None:
        if self._failure:
            raise self._failure


def _settings(form: str, quality: int) -> dict[str, str]:
    loss = str(round(8 + (100 - quality) * 0.4))
    return {
        # VP9's slower searches save about a tenth of the bytes, and no error.
        "webm": {"crf": loss, "b": "0", "deadline": "realtime", "cpu-used": "6", "row-mt": "1", "auto-alt-ref": "0"},
        "mov": {"profile": "4444", "vendor": "apl0"},
        "mp4": {"crf": loss},
    }[form]


def write(capture: Capture, span: Span, path: Path) -> None:
    # FFmpeg takes long to load, and the editor should not wait for it.
    import av

    form = capture.options.format
    codec, layout = _CODECS[form]
    width, height = capture.window[2:]
    side = capture.options.pack_alpha if form == "mp4" else "none"
    if form == "mp4" and (width % 2 or height % 2):
        width, height = width + width % 2, height + height % 2
        capture.report.notes.append(f"H.264 needs even sides, so the edge is repeated to {width} × {height}")
    if side != "none":
        capture.report.notes.append(f"The video is {2 * width} × {height}, with the alpha in its {side} half")
    elif form == "mp4" and len(capture.background) > 7:
        capture.report.notes.append("H.264 has no alpha, so the effect is shown over black")
    straight, halves = capture.straight and form != "mp4", 1 + (side != "none")
    rate = span.fps.limit_denominator(1001)
    try:
        with _Output(path, "w") as file, av.open(file, "w", format=form, options=_REPEATABLE) as container:
            stream: Any = container.add_stream(codec, rate, _settings(form, capture.options.quality))
            context = stream.codec_context
            context.width, context.height, context.thread_count = halves * width, height, _THREADS
            context.pix_fmt, context.color_range = layout, _VIDEO_RANGE
            context.colorspace = context.color_primaries = context.color_trc = _BT709
            for index, (_, pixels) in enumerate(capture.frames(span, straight=straight)):
                margins = ((0, height - len(pixels)), (0, width - pixels.shape[1]), (0, 0))
                padded = np.pad(bled(pixels) if straight else pixels, margins, mode="edge")
                padded = padded if side == "none" else _packed(padded, side)
                picture = av.VideoFrame.from_ndarray(padded, "rgba").reformat(format=layout, dst_colorspace="ITU709")
                picture.pts, picture.time_base, picture.duration = index, 1 / rate, 1
                # ProRes takes each frame's header from the frame, and not from the stream.
                picture.colorspace = picture.color_primaries = picture.color_trc = _BT709
                container.mux(stream.encode(picture))
                file.check()
            container.mux(stream.encode())
        file.check()
    except av.FFmpegError as error:
        raise EmberstageError(f"{path.name}: the {form} encoder failed at {width} × {height}: {error}") from None


def _packed(premultiplied: Pixels, side: str) -> Pixels:
    """The alpha is grey, so that it is kept at the full resolution of luma."""
    halves = [premultiplied, premultiplied[..., 3:].repeat(4, axis=2)]
    return np.hstack(halves if side == "right" else halves[::-1])


def unpacked(pixels: Pixels, side: str) -> Pixels:
    color, alpha = np.split(pixels, 2, axis=1)[:: 1 if side == "right" else -1]
    return np.dstack([color[..., :3], alpha[..., 1]])


def read(path: Path, span: Span) -> Iterator[tuple[int, Pixels]]:
    import av

    with path.open("rb") as file, av.open(file, "r") as container:
        stream = container.streams.video[0]
        # FFmpeg's own VP9 decoder drops the alpha.
        decoder: Any = av.CodecContext.create("libvpx-vp9", "r") if stream.name == "vp9" else stream.codec_context
        pictures = (picture for packet in container.demux(stream) for picture in decoder.decode(packet))
        for frame, picture in zip(span.frames, pictures, strict=False):
            yield frame, picture.to_ndarray(format="rgba", src_colorspace="ITU709")
