"""How sprites turn: spin, facing, stretch, coin flips and tumbles."""

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline
from app.kernels.routines import routine
from app.scene import affine
from app.sim.behaviour import Behaviour, Look
from app.sim.emission.newborn import Newborn
from app.sim.rows import AGE, BIRTH, CURVE, DRAWN_VX, DRAWN_VY, END, OWN1, ROTATION, SPARE, SPIN
from app.sim.stepping.motion import all_gentle, weights
from app.sim.stepping.step import Step
from app.sim.system import System


class Spin(Behaviour):
    """spin' = acceleration - damping × spin, and rotation' = spin × spin_over_life."""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.gain = system.number_row("particle.spin_acceleration", keyed=False, fresh=True)
        self.damping = system.number_row("particle.spin_damping", keyed=False, fresh=True)
        self.way = system.reserve(1, "spin")

    def spawn(self, born: Newborn) -> None:
        backwards = self.system.node.particle.random_spin_direction & (born.random("particle.spin_direction") < 0.5)
        born[SPIN], born[self.way] = born.number("particle.spin"), np.where(backwards, -1.0, 1.0)

    def settle(self, step: Step) -> None:
        step.over_life(step.value("particle.spin_over_life"))
        step.run(_spin, step.now, self.gain, self.damping, self.way)


@routine
def _spin(state: Floats, scratch: Floats, n: int, now: Floats, gain: int, damping: int, way: int) -> None:
    own1, rows = now[OWN1], (gain, damping, way)
    for i in range(n):
        scratch[SPARE, i] = max(min(own1 - state[BIRTH, i], state[END, i]) - scratch[AGE, i], 0.0)
    _turn(state, scratch, n, rows, True) if all_gentle(state[damping], scratch[SPARE], n) else _turn(
        state, scratch, n, rows, False
    )


@inline
def _turn(state: Floats, scratch: Floats, n: int, rows: tuple[int, int, int], gentle: bool) -> None:
    gain, damping, way = rows
    for i in range(n):
        kept, near, far = weights(state[damping, i], scratch[SPARE, i], gentle)
        state[ROTATION, i] += state[way, i] * scratch[CURVE, i] * (state[SPIN, i] * near + state[gain, i] * far)
        state[SPIN, i] = state[SPIN, i] * kept + state[gain, i] * near


class Facing(Behaviour):
    """Adds a heading in the scene to the particle's own rotation."""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.mode = system.node.appearance.facing
        self.heading = system.reserve(2, "heading")

    def spawn(self, born: Newborn) -> None:
        moving = np.hypot(born[DRAWN_VX], born[DRAWN_VY]) > born.number("appearance.facing_min_speed")
        for offset, drawn in enumerate((DRAWN_VX, DRAWN_VY)):
            born[self.heading + offset] = np.where(moving, born[drawn], born.heading[offset])

    def settle(self, step: Step) -> None:
        if self.mode == "velocity":
            step.run(_remember_heading, self.heading, float(step.value("appearance.facing_min_speed")))

    def shape(self, look: Look) -> None:
        emitter, local = self.system.scene.matrix(self.system.id, look.now), self.system.node.space == "local"
        if self.mode == "emitter":
            look.rotation = look.rotation + (0.0 if local else affine.heading(emitter))
            return
        if self.mode == "velocity":
            x, y = look[self.heading], look[self.heading + 1]
        else:
            angle = np.radians(look.number("appearance.facing_direction"))
            x, y = np.cos(angle), np.sin(angle)
        if local:
            x, y = affine.turn(affine.inverse(emitter), x, y)
        look.rotation = look.rotation + np.degrees(np.arctan2(y, x))


@routine
def _remember_heading(state: Floats, scratch: Floats, n: int, heading: int, least: float) -> None:
    for i in range(n):
        if state[DRAWN_VX, i] ** 2 + state[DRAWN_VY, i] ** 2 > least * least:
            state[heading, i], state[heading + 1, i] = state[DRAWN_VX, i], state[DRAWN_VY, i]


class Stretch(Behaviour):
    """width += speed × time."""

    def shape(self, look: Look) -> None:
        look.width = look.width + np.hypot(look[DRAWN_VX], look[DRAWN_VY]) * look.number("modifiers.stretch.time")


class Flip(Behaviour):
    """Across its axis the sprite is scaled by cos(phase + speed × age), so its back is its mirror image."""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.speed, self.phase = (
            system.birth_value("modifiers.flip.speed"),
            system.birth_value("modifiers.flip.phase", True),
        )

    def shape(self, look: Look) -> None:
        shrink = np.cos(np.radians(self.phase(look) + self.speed(look) * look.age)) - 1
        axis = np.radians(look.number("modifiers.flip.axis"))
        x, y = np.sin(axis), -np.cos(axis)
        look.deform_by(1 + shrink * x * x, shrink * x * y, shrink * x * y, 1 + shrink * y * y)


class Tumble(Behaviour):
    """A turn about an axis drawn evenly from the sphere (Rodrigues' formula), seen flat."""

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self.speed = system.birth_value("modifiers.tumble.speed")

    def shape(self, look: Look) -> None:
        z, bearing = 2 * look.random("modifiers.tumble.z") - 1, 2 * np.pi * look.random("modifiers.tumble.bearing")
        x, y = np.sqrt(1 - z * z) * np.cos(bearing), np.sqrt(1 - z * z) * np.sin(bearing)
        angle = np.radians(360 * look.random("modifiers.tumble.phase") + self.speed(look) * look.age)
        cos, twist = np.cos(angle), np.sin(angle) * z
        a, b, c, d = (
            cos + (1 - cos) * x * x,
            (1 - cos) * x * y - twist,
            (1 - cos) * x * y + twist,
            cos + (1 - cos) * y * y,
        )
        look.deform_by(a, b, c, d)
        look.rgba[:, :3] *= (1 - look.number("modifiers.tumble.shading") * (1 - np.abs(a * d - b * c))).clip(0, 1)[
            :, None
        ]
