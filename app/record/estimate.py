"""How large an export will be, judged by trying a few of its frames."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from app.effect.effect import Effect
from app.record.capture import Capture
from app.record.job import Job
from app.record.outputs import output_in
from app.record.recorder import record
from app.record.report import Report
from project_schema.exports import VELOCITY_FORMATS, Export

_SAMPLES = 5
_SAMPLE_FRAMES = 3


class Estimate(NamedTuple):
    frames: int
    size: tuple[int, int]
    bytes: int
    texture_bytes: int


def estimate(effect: Effect, options: Export, cancelled: Callable[[], bool] | None = None) -> Estimate:
    """A skeleton, a crop or a page budget depends on every frame, so those are tried in full."""
    options = replace(options, verify=False)
    plain = replace(options, crop="canvas") if options.crop == "content" else options
    spans = Capture(effect, plain, Job(), Report(Path(), "")).spans
    count = sum(len(span.frames) for span in spans)
    longest = max(spans, key=lambda span: len(span.frames)).frames
    trials = [options]
    needs_all = options.format == "spine" or plain is not options or (options.format == "sheet" and options.max_pages)
    needs_all = needs_all or (options.format in VELOCITY_FORMATS and options.velocity != "sequence")
    if not needs_all and len(longest) > _SAMPLES * _SAMPLE_FRAMES:
        starts = (longest[(2 * n + 1) * len(longest) // (2 * _SAMPLES) - 1] for n in range(_SAMPLES))
        trials = [replace(options, clips=False, first_frame=at, end_frame=at + _SAMPLE_FRAMES) for at in starts]
    with tempfile.TemporaryDirectory() as folder:
        out = output_in(Path(folder), "trial", options)
        reports = [record(effect, out, trial, cancelled=cancelled, force=True) for trial in trials]
    share = count / sum(report.frames for report in reports)
    return Estimate(
        count,
        reports[0].size,
        round(share * sum(report.bytes for report in reports)),
        round(share * sum(report.texture_bytes for report in reports)),
    )
