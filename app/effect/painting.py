"""Draws the nodes that feed or block a fluid. The CPU does it on any device, so a fluid flows the same on all."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np

from app.arrays import Floats
from app.draw.build import build_source
from app.draw.items import DrawList, Meshes, Sprites, batches
from app.draw.moment import Moment
from app.draw.renderer import Motion
from app.draw.view import View
from app.effect.motion import INSTANT, ahead, with_fluids
from app.raster.renderer import Rasteriser
from app.resources.image import Pixels
from app.sim.simulation import OnDemand, Simulation

_RENDERER = Rasteriser(threads=1)


class Painter:
    """It is made before the simulation and the fluids that it draws, so it is given ways to reach them."""

    def __init__(self, moment: Callable[[float], Moment], simulation: Callable[[], Simulation]) -> None:
        self._moment_at, self._simulation = moment, simulation
        self._frame = lru_cache(maxsize=2)(self._build)
        self._last: dict[tuple[str, tuple[int, int]], tuple[DrawList, Floats, Pixels]] = {}

    def picture(self, node_id: str, time: float, matrix: Floats, size: tuple[int, int]) -> Pixels | None:
        frame = self._frame(node_id, time)
        if not frame.items:
            return None
        last = self._last.get((node_id, size))
        if last is None or not _same(last[:2], (frame, matrix)):
            last = self._last[node_id, size] = frame, matrix, _RENDERER.render(frame, View(*size, matrix))
        return last[2]

    def motion(
        self, node_id: str, time: float, seconds: float, matrix: Floats, size: tuple[int, int], speed: float
    ) -> Motion | None:
        """At its present speed. Looking a whole step ahead would make particles seek back to be shown."""
        instant = INSTANT / speed
        frames = partial(self._frame, node_id)
        if _same(frames(time), frames(time + instant)):
            return None
        now, soon = with_fluids(self._moment(time), *ahead(frames, time, instant, instant), instant)
        if all(np.array_equal(a.vertices, b.vertices) for a, b in zip(_shown(now), _shown(soon), strict=True)):
            return None
        return _RENDERER.motion(now, soon, View(*size, matrix)) * np.float32(seconds / instant)

    def _moment(self, time: float) -> Moment:
        moment = self._moment_at(time)
        moment.camera = None
        return moment

    def _build(self, node_id: str, time: float) -> DrawList:
        items = build_source(self._moment(time), OnDemand(self._simulation(), time), node_id)
        return DrawList(width=1, height=1, items=items)


def _shown(frame: DrawList) -> list[Sprites | Meshes]:
    return list({batch.key: batch for batch in batches(frame.items) if len(batch)}.values())


def _same(one: Any, other: Any) -> bool:
    """Whether two parts of a draw list would draw the same."""
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, np.ndarray):
        return np.array_equal(one, other)
    if isinstance(one, tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    if is_dataclass(one):
        return all(_same(getattr(one, field.name), getattr(other, field.name)) for field in fields(one))
    return bool(one == other)
