"""Reads an export's frames from disk again, to play them or to prove them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from app.errors import EmberstageError
from app.record.capture import Capture
from app.record.formats import animations, sequence, sheet, video
from app.record.outputs import span_file
from app.record.report import Verification
from app.record.spans import Span
from app.resources.image import Pixels, premultiply, straighten
from project_schema.exports import Export


def written_frames(out: Path, name: str, span: Span, options: Export) -> Iterator[tuple[int, Pixels]]:
    """A span's frames by number, premultiplied as a game would do it."""
    match options.format:
        case "png":
            frames = sequence.read(out, name, span)
        case "sheet":
            frames = sheet.read(out, name, span, options.engine)
        case "gif" | "apng" | "webp":
            frames = animations.read(out.with_name(span_file(out, span.part)), span)
        case _:
            frames = video.read(out.with_name(span_file(out, span.part)), span)
    for frame, pixels in frames:
        pixels = video.unpacked(pixels, options.pack_alpha) if _packs_alpha(options) else pixels
        yield frame, premultiply(pixels) if _is_straight(options) else pixels


def _packs_alpha(options: Export) -> bool:
    return options.format == "mp4" and options.pack_alpha != "none"


def _is_straight(options: Export) -> bool:
    return options.format == "gif" or (options.alpha == "straight" and options.format != "mp4")


def verify(capture: Capture, out: Path, name: str) -> Verification:
    options = capture.options
    result = Verification(over_white=0 if _is_straight(options) else None)

    def error(found: Pixels, span: Span, frame: int) -> int:
        meant = capture.frame(span, frame, straight=_is_straight(options))
        meant = premultiply(meant) if _is_straight(options) else meant
        channels = 3 if options.format == "mp4" and not _packs_alpha(options) else 4
        return _largest(found[: len(meant), : meant.shape[1], :channels], meant[..., :channels])

    for span in capture.spans:
        before = result.frames
        capture.job.total += len(span.frames)
        for frame, found in capture.job.over(written_frames(out, name, span, options)):
            result.frames += 1
            result.error = max(result.error, error(found, span, frame))
            if span.loop and frame == span.frames.start:
                result.seam = error(found, span, span.frames.stop)
            if result.over_white is not None:
                true = capture.frame(span, frame, straight=False)
                lost = _largest(_over_white(true), _over_white(premultiply(straighten(true))))
                result.over_white = max(result.over_white, lost)
        expected = len(animations.gif_delays(span) if options.format == "gif" else span.frames)
        if result.frames - before != expected:
            raise EmberstageError(f"verifying failed: {result.frames - before} of {expected} frames could be read back")
    return result


def _over_white(premultiplied: Pixels) -> Pixels:
    shown: Pixels = np.minimum(premultiplied[..., :3], premultiplied[..., 3:]) + (255 - premultiplied[..., 3:])
    return shown


def _largest(a: Pixels, b: Pixels) -> int:
    return int((np.maximum(a, b) - np.minimum(a, b)).max())
