"""Death on fading out or shrinking, and lives that go on until they do."""

from functools import lru_cache

import numpy as np

from app.arrays import Floats
from app.kernels.routines import routine
from app.scene.curves import VALUE, curve_at, curve_table, evaluate, gradient_table
from app.sim.behaviour import Behaviour
from app.sim.emission.newborn import Newborn
from app.sim.rows import AGE, BIRTH, CURVE, END, LIFETIME, OWN1, SCALE_X, SPARE
from app.sim.stepping.step import Step
from app.sim.system import System
from project_schema.values import Curve, Gradient, Key

INVISIBLE = 1e-9


@lru_cache(maxsize=256)
def continued(keys: Curve) -> Curve:
    """A curve that is still falling at the end of life, carried on straight until it reaches zero."""
    if len(keys) < 2 or keys[-1].at < 1 or keys[-2].at >= 1 or not 0 < keys[-1].value < keys[-2].value:
        return keys
    slope = (keys[-2].value - keys[-1].value) / (1 - keys[-2].at)
    return (*keys[:-1], Key(at=1.0, value=keys[-1].value), Key(at=1 + keys[-1].value / slope, value=0.0))


def life_curve(system: System, keys: Curve) -> Curve:
    """A size or opacity curve as this system plays it."""
    return continued(keys) if system.outlives else keys


@lru_cache(maxsize=256)
def _alpha_table(stops: Gradient) -> Floats:
    return np.ascontiguousarray(gradient_table(stops)[:, [*range(VALUE), VALUE + 3]])


class Expiry(Behaviour):
    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.spec = spec = system.modifier("expiry")
        system.can_die = True
        if spec.faded:
            self.opacity = system.number_row("appearance.opacity"), system.reserve(1, "seen opacity")
        if spec.below_size is not None:
            width = system.number_row(
                "particle.size", keyed=False, convert=lambda particles, size: size * particles[SCALE_X]
            )
            self.width = width, system.reserve(1, "seen width")

    def spawn(self, born: Newborn) -> None:
        look = self.system.node.appearance
        curves = (look.opacity_over_life, look.size_over_life, look.width_over_life, look.height_over_life)
        ends = [continued(keys)[-1] for keys in curves if keys]
        if self.spec.outlive:
            born[END] *= max(min((end.at for end in ends if end.value <= 0), default=1.0), 1.0)

    def settle(self, step: Step) -> None:
        def table(name: str) -> Floats:
            return curve_table(life_curve(self.system, step.value(f"appearance.{name}_over_life")))

        if self.spec.faded:
            alpha = _alpha_table(step.value("appearance.color_over_life"))
            step.run(_expire, step.now, *self.opacity, table("opacity"), alpha, INVISIBLE)
        if self.spec.below_size is not None:
            limit = max(float(step.value("modifiers.expiry.below_size")), INVISIBLE)
            step.run(_expire, step.now, *self.width, table("size"), table("width"), limit)


@routine
def _expire(
    state: Floats,
    scratch: Floats,
    n: int,
    now: Floats,
    base: int,
    seen: int,
    first: Floats,
    second: Floats,
    limit: float,
) -> None:
    """Find when base × both curves falls to the limit, after having been above it."""
    own1, life = now[OWN1], scratch[SPARE]
    for i in range(n):
        life[i] = min(own1 - state[BIRTH, i], state[END, i]) / max(state[LIFETIME, i], 1e-12)
    evaluate(first, 0, life, scratch[CURVE], n)
    evaluate(second, 0, life, life, n)
    for i in range(n):
        low, high, lifetime = (
            scratch[AGE, i],
            min(own1 - state[BIRTH, i], state[END, i]),
            max(state[LIFETIME, i], 1e-12),
        )
        if low >= high:
            continue
        if state[base, i] * scratch[CURVE, i] * scratch[SPARE, i] > limit:
            state[seen, i] = 1.0
        elif (
            state[seen, i]
            or state[base, i] * curve_at(first, low / lifetime) * curve_at(second, low / lifetime) > limit
        ):
            for _ in range(30):
                middle = (low + high) / 2
                above = (
                    state[base, i] * curve_at(first, middle / lifetime) * curve_at(second, middle / lifetime) > limit
                )
                low, high = (middle, high) if above else (low, middle)
            state[END, i] = high
