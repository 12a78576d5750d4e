"""Choosing, fading, moving and joining sets of drawn particles."""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from app.arrays import Floats, Keys
from app.scene import affine
from app.sim.display.particles import Particles, Ribbons


def _arrays(part: Particles | Ribbons) -> dict[str, Any]:
    values = ((field.name, getattr(part, field.name)) for field in fields(part))
    return {name: value for name, value in values if isinstance(value, np.ndarray)}


class ById:
    """A value for some ids, and a default for the others."""

    def __init__(self, ids: Keys, values: Floats, default: Any) -> None:
        order = np.argsort(ids)
        self._ids, self._values = ids[order], np.concatenate([values[order], [default]])

    def __call__(self, ids: Keys) -> Floats:
        found = self._ids.searchsorted(ids)
        known = np.append(self._ids, np.uint64(0))[found] == ids
        return np.asarray(self._values[np.where(known, found, -1)])


def faded(particles: Particles, opacity: ById) -> Particles:
    """Those whose opacity is 0 are left out."""

    def fade(part: Any) -> Any:
        shares = opacity(part.id)
        kept = {name: values[shares > 0] for name, values in _arrays(part).items()}
        kept["color"][..., 3] *= shares[shares > 0].reshape(-1, *[1] * (kept["color"].ndim - 2))
        return replace(part, **kept)

    return replace(fade(particles), ribbons=particles.ribbons and fade(particles.ribbons))  # type: ignore[no-any-return]


def moved(particles: Particles, matrices: ById) -> Particles:
    matrix, ribbons = matrices(particles.id), particles.ribbons
    (x, y), (vx, vy) = affine.apply(matrix, particles.x, particles.y), affine.turn(matrix, particles.vx, particles.vy)
    if ribbons is not None:
        each = matrices(ribbons.id)[:, None]
        points = np.stack(affine.apply(each, ribbons.points[..., 0], ribbons.points[..., 1]), axis=-1)
        ribbons = replace(ribbons, points=points, width=ribbons.width * np.mean(affine.scales(each), axis=0))
    scale_x, scale_y = affine.scales(matrix)
    return replace(
        particles, x=x, y=y, vx=vx, vy=vy, matrix=affine.compose(matrix, particles.matrix), ribbons=ribbons,
        width=particles.width * scale_x, height=particles.height * scale_y,
        rotation=particles.rotation + np.degrees(np.arctan2(matrix[:, 1, 0], matrix[:, 0, 0])),
    )  # fmt: skip


def marked(particles: Particles, mark: np.uint64) -> Particles:
    """With a bit of each id flipped, so that they differ from those of another set."""
    ribbons = particles.ribbons and replace(particles.ribbons, id=particles.ribbons.id ^ mark)
    return replace(particles, id=particles.id ^ mark, ribbons=ribbons)


def joined(parts: list[Particles]) -> Particles:
    """One after another. Trails get the number of points that the first has."""
    trails = [part.ribbons for part in parts if part.ribbons is not None and len(part.ribbons.id)]
    filled = [part for part in parts if len(part)] or parts[:1]
    ribbons = _stacked([_resampled(each, trails[0].width.shape[1]) for each in trails]) if trails else None
    return replace(_stacked(filled), ribbons=ribbons)  # type: ignore[no-any-return]


def _stacked(parts: list[Any]) -> Any:
    columns = {name: np.concatenate([getattr(part, name) for part in parts]) for name in _arrays(parts[0])}
    return replace(parts[0], **columns)


def _resampled(ribbons: Ribbons, count: int) -> Ribbons:
    chosen = np.rint(np.linspace(0, ribbons.width.shape[1] - 1, count)).astype(int)
    return replace(ribbons, **{name: values[:, chosen] for name, values in _arrays(ribbons).items() if values.ndim > 1})
