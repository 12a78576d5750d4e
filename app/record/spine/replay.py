"""Plays a written skeleton with our own player, and measures it against the effect."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from app.draw.items import DrawList
from app.draw.rig_meshes import Copies, rig_items
from app.effect.devices import default_renderer
from app.errors import EmberstageError
from app.record.capture import Capture
from app.record.report import Report, Verification
from app.record.spans import Span
from app.resources.image import Pixels
from app.resources.resources import Resources
from app.skeleton.model import load_model, model_problem
from app.skeleton.player import Player


def replayed_frames(report: Report, span: Span, folder: Path) -> Iterator[tuple[int, Pixels]]:
    """By number, premultiplied."""
    replay, resources, renderer = report.replays[span.part], Resources(folder), default_renderer()
    model = load_model(resources, replay.file, replay.atlas)
    if model is None:
        raise EmberstageError(model_problem(resources, replay.file, replay.atlas))
    rig, (width, height) = model.rig, report.size
    player = Player(rig, rig.animations[replay.animation], rig.skins.get(replay.skin, -1), *replay.pace)
    for frame, time, matrix in zip(span.frames, replay.times, replay.matrices, strict=True):
        poses = player.poses(np.array([time]))
        items = rig_items(Copies("", model, poses, np.zeros(1, np.uint64), matrix[None], np.ones((1, 4))))
        yield frame, renderer.render(DrawList(width=width, height=height, items=tuple(items)))


def verify_skeleton(capture: Capture, folder: Path) -> Verification:
    result, total, count = Verification(), 0, 0
    for span in capture.spans:
        effect = capture.effects[span.part]
        capture.job.total += len(span.frames)
        for frame, found in capture.job.over(replayed_frames(capture.report, span, folder)):
            meant = effect.render(span.time(frame), capture.view, capture.options.only, background="#00000000")
            result.frames += 1
            result.error = max(result.error, _beyond(found, meant), _beyond(meant, found))
            total += int((np.maximum(found, meant) - np.minimum(found, meant)).sum(dtype=np.int64))
            count += 4 * int(np.count_nonzero(found.view(np.uint32) | meant.view(np.uint32)))
    result.mean = total / max(count, 1)
    return result


def _beyond(one: Pixels, other: Pixels) -> int:
    """How far any channel lies outside the range that the other picture has within a pixel of it."""
    low = high = np.pad(other, ((1, 1), (1, 1), (0, 0)))
    low, high = (
        np.minimum(np.minimum(low[:-2], low[2:]), low[1:-1]),
        np.maximum(np.maximum(high[:-2], high[2:]), high[1:-1]),
    )
    low = np.minimum(np.minimum(low[:, :-2], low[:, 2:]), low[:, 1:-1])
    high = np.maximum(np.maximum(high[:, :-2], high[:, 2:]), high[:, 1:-1])
    return int(max((np.maximum(one, high) - high).max(), (low - np.minimum(one, low)).max()))
