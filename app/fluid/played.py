"""One fluid in one animation: its node time, its loop, and the first frames that it starts and ends on."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from app.arrays import Floats
from app.errors import EmberstageError
from app.fluid.box import Box
from app.fluid.grid import Plane
from app.fluid.run import Check, Join, Run
from app.fluid.solver import Forcing, Solver, State
from app.fluid.stimuli import Painter, Stimuli
from app.resources.resources import Resources
from app.scene.scene import Scene
from app.scene.timestep import FixedTimestep
from project_schema.fluid import Fluid
from project_schema.system import ParticleSystem
from project_schema.values import MAX_SECONDS

LOOP_WARMING = 2.0
"""The fewest seconds that a loop has run before time 0."""
_DRAFT_RATE, _DRAFT_WARMING = 20, 1.0
"""The most steps that a draft takes in a second, and the most seconds that it has run before time 0."""
_LATEST = 2 * MAX_SECONDS
_DIGITS = 7
"""Of a step. A time is rounded to these, so that a loop repeats bit for bit on any clock."""


class Setting(NamedTuple):
    """What a fluid plays in."""

    scene: Scene
    """On the animation's clock."""
    resources: Resources
    painter: Painter
    check: Check
    budget: Callable[[], int]
    """Bytes for its checkpoints."""
    part: str = "whole"
    before: "dict[str, Played] | None" = None
    """The fluids of the animation whose first frame this one starts on. For an outro that is its loop."""
    next: "dict[str, Played] | None" = None
    """Those of the one whose first frame it ends on. For an intro that is its loop."""


class _Place(NamedTuple):
    played: "Played"
    step: int
    share: float
    """How far through the step."""


class Played:
    """Every time and every velocity that goes in or comes out is on the animation's clock."""

    def __init__(self, setting: Setting, fluid: Fluid, box: Box, key: object) -> None:
        self.id, self.key, self.box = fluid.id, key, box
        self.solver = Solver(box.grid, box.detail, ink=any(source.ink for source in fluid.sources))
        self.attach(setting)
        self._run: Run | None = None

    def attach(self, setting: Setting) -> None:
        """After an edit that cannot have changed its flow."""
        self._setting, self._scene = setting, setting.scene.seen_by(self.id)
        timeline = self._scene.project.timeline
        rate = min(timeline.step_rate, _DRAFT_RATE) if self.box.draft else timeline.step_rate
        self._steps = FixedTimestep(replace(timeline, duration=self._scene.duration, step_rate=rate))
        self._stimuli = Stimuli(self._scene, setting.resources, setting.painter, self.id, self.box, self._steps.seconds)
        self.repeats = self._scene.period is not None and setting.part == "whole"
        self.step_seconds = self._steps.seconds / self._scene.base.speed
        start, joined = float(self._scene.base.local(0.0)), setting.before is not None or setting.next is not None
        # An animation that only leads into another starts empty, and a delayed fluid in it waits for its own time 0.
        self._origin = (
            0.0 if not joined else start if setting.before is not None or self._scene.period else max(start, 0)
        )
        """The start of step 0, on its own clock."""

    def forget(self) -> None:
        """Free its checkpoints now. They are in a cycle of references, which the collector may be slow to find."""
        self._run = None

    def state(self, time: float) -> State:
        played, step, share = self._place(time)
        return played.solver.between(*played._ends(step, share), share)

    def reach(self, time: float) -> None:
        played, step, share = self._place(time)
        played._ends(step, share)

    def matter(self, time: float) -> Plane:
        """The solver's planes of matter, without their ghost cells."""
        return self.solver.fine.cells(self.state(time).matter)

    def velocity(self, time: float) -> Floats:
        """2 × rows × columns, bottom row first: px/s along the node's axes, in the middle of each cell."""
        played, step, share = self._place(time)
        state, following = played._ends(step, share)
        faces = state.velocity + (following.velocity - state.velocity) * np.float32(share)
        return np.asarray(self.box.grid.centred(faces) * (np.reshape(self.box.cell, (2, 1, 1)) / played.step_seconds))

    def cover(self, time: float) -> Floats:
        """Rows × columns: how far its sources cover each cell, from 0 to 1."""
        played, step, _ = self._place(time)
        cover = np.zeros((self.box.grid.rows, self.box.grid.columns))
        for feed in played._forcing(step).feeds:
            if feed.density or feed.heat:
                cover[feed.rows, feed.columns] += self.solver.coarse(feed.cover)
        return cover.clip(0, 1)

    @property
    def run(self) -> Run:
        self._run = self._run or self._new_run()
        self._run.checkpoints.budget = self._setting.budget()
        return self._run

    def _ends(self, step: int, share: float) -> tuple[State, State]:
        state = self.run.state(step, self._setting.check)
        return state, self.run.state(step + 1, self._setting.check) if share else state

    def _place(self, time: float) -> _Place:
        scene, main = self._scene, self._setting.scene
        if (following := self._alike(self._setting.next)) and time > main.duration - 1e-9:
            return following._place(time - main.duration if time > main.duration + 1e-9 else 0.0)
        own = scene.base.local(main.steps.split(time)[2] if self.repeats else float(time)) - self._origin
        if not (self.repeats or own <= _LATEST):
            raise EmberstageError(f"{self.id}: a fluid is simulated for up to {_LATEST:,.0f} seconds, not {own:g}")
        step, share = divmod(round(own / self._steps.seconds, _DIGITS), 1.0)
        return _Place(self, int(step) % self._steps.per_period if self.repeats else int(step), round(share, _DIGITS))

    def _alike(self, others: "dict[str, Played] | None") -> "Played | None":
        """The same fluid in another animation, unless it is absent there or has other cells."""
        other = others.get(self.id) if others else None
        return other if other and (other.box, other.solver.planes) == (self.box, self.solver.planes) else None

    def _state_in(self, others: "dict[str, Played] | None", time: float) -> State:
        other = self._alike(others)
        return other.state(time) if other else self.solver.empty()

    def _new_run(self) -> Run:
        setting, scene, steps = self._setting, self._scene, self._steps
        if setting.before is not None or setting.next is not None:
            return Run(self.solver, self._forcing, 0, self._state_in(setting.before, 0.0), self._into_the_next())
        prewarm = max(scene.node_at(self.id, 0.0).prewarm, LOOP_WARMING if self.repeats else 0.0)
        prewarm = min(prewarm, _DRAFT_WARMING) if self.box.draft else prewarm
        warming, closing = math.ceil(prewarm / steps.seconds - 1e-9), (steps.per_period + 1) // 2
        join = Join(steps.per_period, closing, lambda step: self._ends(step - steps.per_period, 0.0)[0])
        return Run(self.solver, self._forcing, -warming - closing, self.solver.empty(), join if self.repeats else None)

    def _into_the_next(self) -> Join | None:
        """Over its second half it is steered into what the next animation would have been before its first frame."""
        setting, scene = self._setting, self._scene
        if setting.next is None:
            return None
        end = (scene.base.local(setting.scene.duration) - self._origin) / self._steps.seconds
        last = max(math.floor(end + 1e-7), 1)
        return Join(last, (last + 1) // 2, lambda step: self._state_in(setting.next, (step - end) * self.step_seconds))

    def _forcing(self, step: int) -> Forcing:
        steps = self._steps
        step = step % steps.per_period if self.repeats else step
        # In an outro, particles feed it until they die, and every other source stops.
        only = ParticleSystem if self._setting.part == "outro" else object
        return self._stimuli.forcing(self._origin + steps.time(step), self._origin + steps.time(step + 1), only)
