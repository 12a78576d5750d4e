"""How large an export will be, judged by trying a few of its frames."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from app.effect.effect import Effect
from app.record.capture import Capture
from app.record.costs import LIMITS, Cost, excesses, heaviest_first
from app.record.engines import for_engine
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
    costs: dict[str, Cost]
    total: Cost
    excesses: list[str]
    """The limits that it would break."""


def estimate(effect: Effect, options: Export, cancelled: Callable[[], bool] | None = None) -> Estimate:
    """A skeleton, a crop or a page budget depends on every frame, so those are tried in full."""
    wanted, options = options, replace(for_engine(options), verify=False, **dict.fromkeys(LIMITS))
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
    total = _scaled([report.total for report in reports], share)
    nodes = dict.fromkeys(node for report in reports for node in report.costs)
    costs = heaviest_first({node: _scaled([each.costs.get(node, Cost()) for each in reports], share) for node in nodes})
    return Estimate(count, reports[0].size, total.bytes, total.texture, costs, total, [*excesses(total, costs, wanted)])


def _scaled(trials: list[Cost], share: float) -> Cost:
    """What is stored grows with the frames. What a frame draws does not."""
    most = Cost(*map(max, zip(*(vars(cost).values() for cost in trials), strict=True)))
    most.bytes = round(share * sum(cost.bytes for cost in trials))
    most.texture = round(share * sum(cost.texture for cost in trials))
    return most
