"""Whose doing the cost of an export of frames is."""

from collections import defaultdict

import numpy as np

from app.arrays import Floats
from app.draw.items import Meshes, Sprites, batches
from app.record.capture import Capture
from app.record.costs import Cost

_SAMPLES = 12


def share_out(capture: Capture) -> None:
    """Frames mix all nodes, so each is charged by the area that it draws in some of them."""
    report, areas = capture.report, defaultdict[str, float](float)
    for span in capture.spans:
        for frame in span.frames[len(span.frames) // (2 * _SAMPLES) :: max(len(span.frames) // _SAMPLES, 1)]:
            capture.job.check()
            for batch in batches(capture.effects[span.part].draw_list(span.time(frame), capture.options.only).items):
                areas[batch.node] += _area(batch) * len(span.frames)
    for node, area in areas.items():
        share = area / (sum(areas.values()) or 1)
        wholes = (report.bytes * capture.share, report.texture_bytes * capture.share, report.total.overdraw)
        size, texture, overdraw = (share * each for each in wholes)
        report.costs[node] = Cost(round(size), round(texture), overdraw=round(overdraw, 3))


def _area(batch: Sprites | Meshes) -> float:
    if isinstance(batch, Sprites):
        return _spanned(batch.matrix)
    corners: Floats = batch.vertices[:, batch.triangles]
    return _spanned(corners[:, :, 1:] - corners[:, :, :1]) / 2


def _spanned(sides: Floats) -> float:
    """The area of parallelograms, each given by two rows. numpy's determinant is much slower."""
    return float(np.abs(sides[..., 0, 0] * sides[..., 1, 1] - sides[..., 0, 1] * sides[..., 1, 0]).sum())
