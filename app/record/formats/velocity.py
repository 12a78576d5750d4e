"""A fluid's velocity, as flow maps or FGA vector fields. Both cover the fluid's box, along its own axes."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from app.errors import EmberstageError
from app.fluid.played import Played
from app.fluid.velocities import sampled
from app.record.capture import Capture
from app.resources.flow_maps import CONVENTIONS, flow_map_png
from app.resources.vectors import Vectors, fga_text
from project_schema.codec.paths import suggestion

_MOST_SAMPLES = 2048
"""Along a side."""


def write(capture: Capture, folder: Path, name: str) -> None:
    options, report = capture.options, capture.report
    fluid = _chosen(capture)
    box, scale = fluid.box, options.scale
    columns, rows = report.size = max(round(box.grid.columns * scale), 2), max(round(box.grid.rows * scale), 2)
    if max(columns, rows) > _MOST_SAMPLES:
        raise EmberstageError(
            f"{columns:,} × {rows:,} samples are over the limit of {_MOST_SAMPLES:,} a side: lower the scale"
        )
    reach = round(box.width * (1 - 1 / columns), 4), round(box.height * (1 - 1 / rows), 4)
    facts: dict[str, object] = {"size": [box.width, box.height], "fps": float(capture.spans[0].fps)}
    unit = 1.0
    if options.format == "flow":
        capture.job.total += report.frames
        unit = max(math.ceil(max(np.abs(vectors).max() for _, vectors in _grids(capture, fluid.id, name))), 1)
        facts |= {"fullSpeed": unit, "convention": CONVENTIONS[options.convention][1]}
        report.notes.append(f"Full deflection is {unit:,} px/s")
    for stem, vectors in _grids(capture, fluid.id, name):
        if options.format == "flow":
            (folder / f"{stem}.flow.png").write_bytes(flow_map_png(vectors / unit, options.convention))
        else:
            (folder / f"{stem}.fga").write_bytes(fga_text(vectors, *reach).encode())
        report.pages.append((columns, rows))
    if options.format == "fga" or options.convention == "uv_up":
        facts["vectorField"] = {"size": reach, "strength": unit / 100, "mode": "velocity"}
        report.notes.append(
            f"A vector field of size {reach[0]:g} × {reach[1]:g} and strength {unit / 100:g} plays it in velocity mode"
        )
    (folder / f"{name}.{options.format}.json").write_bytes(json.dumps(facts, indent=1).encode() + b"\n")


def _chosen(capture: Capture) -> Played:
    played, wanted = capture.effects[capture.spans[0].part].fluids.played, capture.options.fluid
    if not played:
        raise EmberstageError(f"the format {capture.options.format} holds a fluid's velocity, and no fluid is on")
    if wanted is None and len(played) > 1:
        raise EmberstageError(f"fluid: say whose velocity to write: {', '.join(played)}")
    if wanted is not None and wanted not in played:
        raise EmberstageError(f"fluid: no fluid that is on has the id {wanted!r}{suggestion(wanted, list(played))}")
    return played[wanted or next(iter(played))]


def _grids(capture: Capture, fluid_id: str, name: str) -> Iterator[tuple[str, Vectors]]:
    """The stem of each file, and its vectors in px/s."""
    which = capture.options.velocity
    for span in capture.spans:
        fluids = capture.effects[span.part].fluids
        fluid = fluids.played[fluid_id]
        sides = zip(capture.report.size, (fluid.box.width, fluid.box.height), strict=True)
        x, y = np.meshgrid(*(((np.arange(count) + 0.5) / count - 0.5) * side for count, side in sides))
        frames, total = span.frames[:1] if which == "instant" else span.frames, np.zeros((*x.shape, 2))
        for frame in capture.job.over(frames):
            with fluids.cancellable(capture.job.cancelled):
                fluid.reach(span.time(frame))
            vectors = np.moveaxis(sampled(fluid.box, fluid.velocity(span.time(frame)), x, y), 0, 2)
            total += vectors
            if which == "sequence":
                yield f"{span.named(name)}_{frame:04}", vectors
        if which != "sequence":
            yield span.named(name), total / len(frames)
