"""All the fluids of a scene, at any time."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import numpy as np

from app.arrays import Floats
from app.errors import Cancelled, EmberstageError
from app.fluid.box import Box
from app.fluid.checkpoints import BUDGET
from app.fluid.dependencies import fingerprint
from app.fluid.grid import Plane
from app.fluid.run import Join, Run
from app.fluid.solver import Forcing, Solver, State
from app.fluid.stimuli import Painter, Stimuli
from app.resources.resources import Resources
from app.scene.scene import Scene
from project_schema.codec.feeding import needs
from project_schema.fluid import Fluid
from project_schema.system import ParticleSystem
from project_schema.values import MAX_SECONDS

LOOP_WARMING = 2.0
"""The fewest seconds that a loop has run before time 0."""
_LATEST = 2 * MAX_SECONDS
_UNSEEN = 1 / 512
"""A density too thin to see."""
_LONGEST_TAIL = 10.0


class Played:
    """One fluid. An edit that cannot have changed its flow hands it on to the next `Fluids`."""

    def __init__(self, owner: "Fluids", fluid: Fluid, key: object) -> None:
        self.id, self.key, self.box = fluid.id, key, Box.of(fluid, draft=owner.draft)
        self.solver = Solver(self.box.grid, self.box.detail, ink=any(source.ink for source in fluid.sources))
        self.attach(owner)
        self._run: Run | None = None

    def attach(self, owner: "Fluids") -> None:
        self._owner, self.steps = owner, owner.scene.steps
        self._stimuli = Stimuli(owner.scene, owner.resources, owner.painter, self.id, self.box)

    def forget(self) -> None:
        """Free its checkpoints now. They are in a cycle of references, which the collector may be slow to find."""
        self._run = None

    def matter(self, time: float) -> Plane:
        """The solver's planes of matter, without their ghost cells."""
        state, following, share = self.around(time)
        return self.solver.fine.cells(self.solver.between(state, following, share) if share else state.matter)

    def velocity(self, time: float) -> Floats:
        """2 × rows × columns, bottom row first: px/s along the node's axes, in the middle of each cell."""
        state, following, share = self.around(time)
        faces = state.velocity + (following.velocity - state.velocity) * np.float32(share)
        return np.asarray(self.box.grid.centred(faces) * (np.reshape(self.box.cell, (2, 1, 1)) / self.steps.seconds))

    def cover(self, time: float) -> Floats:
        """Rows × columns: how far its sources cover each cell, from 0 to 1."""
        cover = np.zeros((self.box.grid.rows, self.box.grid.columns))
        for feed in self.run.forcing(self.steps.floor(time)).feeds:
            if feed.density or feed.heat:
                cover[feed.rows, feed.columns] += self.solver.coarse(feed.cover)
        return cover.clip(0, 1)

    @property
    def repeats(self) -> bool:
        return bool(self.steps.per_period) and self._owner.part == "whole"

    @property
    def run(self) -> Run:
        self._run = self._run or self._new_run()
        self._run.checkpoints.budget = self._owner.budget // max(len(self._owner.played), 1)
        return self._run

    def around(self, time: float) -> tuple[State, State, float]:
        """The states on either side of a time, and how far it is from the first to the second."""
        owner, steps = self._owner, self.steps
        repeats = owner.scene.period is not None and owner.part != "outro"
        if not repeats and time > _LATEST:
            raise EmberstageError(f"{self.id}: a fluid is simulated for up to {_LATEST:,.0f} seconds, not {time:g}")
        passed, step, phase = steps.split(time)
        share = (phase - steps.time(step)) / steps.seconds
        played = self
        if owner.loop and owner.part == "intro" and passed > 0:
            played = owner.loop.played[self.id]
        elif owner.part != "whole":
            step += passed * steps.per_period
        state = played.run.state(step, owner.check)
        return (state, played.run.state(step + 1, owner.check), share) if share > 1e-9 else (state, state, 0.0)

    def _new_run(self) -> Run:
        owner, steps, empty = self._owner, self.steps, self.solver.empty()
        fluid: Fluid = owner.scene.node_at(self.id, 0.0)
        period, closing = steps.per_period, (steps.per_period + 1) // 2
        if owner.loop:
            loop = owner.loop.played[self.id].run
            if owner.part == "outro":
                return Run(self.solver, self._after_the_loop, 0, loop.state(0, owner.check))
            return Run(self.solver, self._forcing, 0, empty, Join(period, closing, loop.state))
        warming = math.ceil(max(fluid.prewarm, LOOP_WARMING if period else 0.0) / steps.seconds - 1e-9)
        if not period:
            return Run(self.solver, self._forcing, -warming, empty)
        join = Join(period, closing, lambda step, check: self.run.state(step, check))
        return Run(self.solver, self._forcing, -warming - closing, empty, join)

    def _forcing(self, step: int) -> Forcing:
        return self._stimuli.forcing(step % self.steps.per_period if self.repeats else step)

    def _after_the_loop(self, step: int) -> Forcing:
        """Particles feed it until they die, and every other source stops."""
        return self._stimuli.forcing(step, only=ParticleSystem)


class Fluids:
    """For one thread at a time. An intro or an outro needs the fluids of its `loop`.

    In a `draft`, each fluid that must be simulated afresh has few enough cells to follow a drag.
    """

    def __init__(
        self, scene: Scene, resources: Resources, painter: Painter, *, part: str = "whole",
        loop: "Fluids | None" = None, previous: "Fluids | None" = None, draft: bool = False,
    ) -> None:  # fmt: skip
        self.scene, self.resources, self.painter, self.part, self.loop = scene, resources, painter, part, loop
        self.draft, self.budget = draft, BUDGET
        self._cancelled: Callable[[], bool] | None = None
        self.played: dict[str, Played] = {}
        known = dict(previous.played) if previous and part == previous.part == "whole" else {}
        for fluid in scene.nodes.values():
            if isinstance(fluid, Fluid) and scene.enabled(fluid.id):
                key, old = (fingerprint(scene, fluid.id), resources, resources.changes), known.get(fluid.id)
                if old and old.key == key and (draft or old.box == Box.of(fluid)):
                    self.played[fluid.id] = known.pop(fluid.id)
                    old.attach(self)
                else:
                    self.played[fluid.id] = Played(self, fluid, key)
        for outdated in known.values():
            outdated.forget()

    def reach(self, time: float) -> None:
        """Simulate up to a time. Done first, it lets the particles that feed a fluid play only forwards."""
        for played in self.played.values():
            played.around(time)

    @contextmanager
    def cancellable(self, cancelled: Callable[[], bool] | None) -> Iterator[None]:
        self._cancelled = cancelled
        try:
            yield
        finally:
            self._cancelled = None

    def check(self) -> None:
        if self._cancelled and self._cancelled():
            raise Cancelled

    def end(self, last_deaths: Mapping[str, float]) -> float:
        """When an outro has faded away, given when the last particle of each system dies."""

        def end_of(fluid: Fluid) -> float:
            rate = min(fluid.fade, fluid.cooling) if fluid.flame else fluid.fade
            most = max([1.0, *(max(source.density, source.heat) for source in fluid.sources)])
            fed = max(last_deaths.get(need.node, 0.0) for need in needs(self.scene.nodes, fluid.id))
            return fed + min(math.log(most / _UNSEEN) / max(rate, 1e-9), _LONGEST_TAIL)

        return max((end_of(self.scene.node_at(fluid_id, 0.0)) for fluid_id in self.played), default=0.0)
