"""One particle system, compiled: its rows of state, and its behaviours in the order that they act."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from app.resources.resources import Resources
from app.sim import motion
from app.sim.batch import Batch
from app.sim.behaviour import Behaviour, Newborn
from app.sim.behaviours import cast
from app.sim.behaviours.flight import attractors_of
from app.sim.behaviours.launch import launch
from app.sim.behaviours.sprite import Sprite
from app.sim.behaviours.trail import Trail
from app.sim.births import Births
from app.sim.columns import CORE_ROWS, DAMPING, INSTANT, WHOLE, WORK_ROWS
from app.sim.dependencies import forces_on
from app.sim.drawn import Floats
from app.sim.hashing import salt
from app.sim.integral import Clock
from app.sim.routine import LOT
from app.sim.scene import Scene
from app.sim.stepping import Step, Updates
from app.sim.timetable import Timetable
from app.sim.variables import Variables
from project_schema.modifiers import Modifier
from project_schema.paths import value_in
from project_schema.system import ParticleSystem
from project_schema.values import ends

_AT_ONCE = 16_384
"""Births are worked out in lots of this many, which stay in the processor's cache."""
Convert = Callable[[Batch, Any], Any]


class System:
    """Holds no particles: it fills, steps and displays the tables that it is given."""

    def __init__(self, scene: Scene, resources: Resources, node_id: str) -> None:
        node = scene.nodes[node_id]
        assert isinstance(node, ParticleSystem)
        self.scene, self.resources, self.id, self.node = scene, resources, node_id, node
        self.root = salt(scene.project.seed, node_id, node.seed)
        self.forces = forces_on(scene, node_id)
        self.warnings: dict[str, None] = {}
        self.assets: dict[tuple[Any, ...], object] = {}
        """The resources that it has read, by the call that gave each."""
        self.rows = CORE_ROWS
        self.linger = 0.0
        """How long a dead particle is kept for its trail."""
        self.outlives = bool((expiry := self.modifier("expiry")) and expiry.outlive)
        self.can_die = False
        """Whether anything but age can end a life."""
        self._at_birth: list[tuple[int, Callable[[Batch], Any]]] = []
        self._each_step: list[tuple[int, Callable[[Batch], Any]]] = []
        self._frame: int | None = None
        self._phases: list[Clock] = []
        self.clock = Clock(scene, node_id, "play_speed")
        self.variables = Variables(self)
        self.timetable = Timetable(self)
        self.live("particle.damping", keyed=False, fresh=True, row=DAMPING)
        self.move: Callable[[Step], None] = lambda step: step.run(motion.move)
        self.behaviours = cast(self)
        self.now = np.zeros(len(self.moment(0.0, 0.0, True)))
        """The moment of the step that routines are taking."""
        self.scratch = np.empty((WORK_ROWS, LOT))
        phases = *self._phase("push"), *self._phase("restrain"), self.move, *self._phase("settle")
        self.updates = Updates([lambda step: step.run(motion.begin, step.now), self._renew, *phases])
        self.shifts, self.paints, self.shapes = (self._phase(name) for name in ("shift", "paint", "shape"))
        self.sprite = next(behaviour for behaviour in self.behaviours if isinstance(behaviour, Sprite))
        self.trail = next((behaviour for behaviour in self.behaviours if isinstance(behaviour, Trail)), None)

    @cached_property
    def longest(self) -> float:
        """No life lasts longer, in its own time. It is infinite unless that is plain from the project."""
        particle = self.node.particle
        held = self.outlives or any(attractor.must_arrive for attractor in attractors_of(self))
        if held or particle.endless or self.scene.tracks_under(self.id, "particle.lifetime"):
            return math.inf
        return math.inf if isinstance(particle.lifetime, str) else max(ends(particle.lifetime))

    def warn(self, message: str) -> None:
        self.warnings[f"{self.id}: {message}"] = None

    def asset(self, loader: str, *arguments: object) -> Any:
        """Ask a method of the resources, and remember it so that a change on disk is noticed."""
        if (loader, *arguments) not in self.assets:
            self.assets[loader, *arguments] = getattr(self.resources, loader)(*arguments)
        return self.assets[loader, *arguments]

    def modifier(self, name: str) -> Any:
        """The modifier if it is on, else None."""
        modifier: Modifier | None = getattr(self.node.modifiers, name)
        return modifier if modifier and modifier.enabled and self.node.modifiers.enabled else None

    def step_index(self, times: Any) -> Any:
        steps = (times + INSTANT) / self.scene.steps.seconds
        return math.floor(steps) if isinstance(steps, float) else np.floor(steps).astype(np.int64)

    def uses(self, path: str, nothing: object = 0.0) -> bool:
        """Whether a field is ever anything but the value at which it does nothing."""
        return value_in(self.node, path.split(".")) != nothing or bool(self.scene.tracks_under(self.id, path))

    def _phase(self, name: str) -> list[Callable[[Any], None]]:
        return [getattr(b, name) for b in self.behaviours if getattr(type(b), name) is not getattr(Behaviour, name)]

    # Reserving rows

    def reserve(self, count: int = 1) -> int:
        """The first of some new rows, which start as 0."""
        self.rows += count
        return self.rows - count

    def live(
        self,
        path: str,
        owner: str | None = None,
        *,
        convert: Convert = lambda batch, value: value,
        keyed: bool = True,
        fresh: bool = False,
        row: int | None = None,
    ) -> int:
        """A row that holds a number for each particle, renewed each step if it can change.

        Without `keyed`, its keys reach only later births. With `fresh`, an expression draws anew each step.
        """

        def value(batch: Batch) -> Any:
            return convert(batch, batch.number(path, owner, fresh))

        row = self.reserve() if row is None else row
        self._at_birth.append((row, value))
        if self.variables.changes(path, owner, fresh) or (keyed and self.scene.tracks_under(owner or self.id, path)):
            self._each_step.append((row, value))
        return row

    def trait(self, path: str, changing: bool = False) -> Callable[[Batch], Any]:
        """A birth value for the display. If `changing`, an expression that can change is read at each draw."""
        stored = self.scene.tracks_under(self.id, path) or path in self.variables.programs
        if not stored or (changing and self.variables.changes(path)):
            return lambda batch: batch.number(path)
        row = self.reserve()
        self._at_birth.append((row, lambda batch: batch.number(path)))
        return lambda batch: batch[row]

    def frame(self) -> int:
        """Six rows that hold the emitter's matrix at each birth or, if it carries its particles, at present."""
        if self._frame is None:
            self._frame = self.reserve(6)
        return self._frame

    def phase(self, clock: Clock) -> int:
        """An entry of `now` that holds a clock's phase in the middle of each step."""
        self._phases.append(clock)
        return WHOLE + len(self._phases)

    # Running

    def moment(self, t0: Any, t1: Any, whole: Any) -> list[Any]:
        """The entries of `now` for a step, or for an array of them."""
        own = self.clock.own
        return [own(t0), own(t1), whole * 1.0, *[clock.phase((t0 + t1) / 2) for clock in self._phases]]

    def preview(self, births: Births) -> Newborn:
        """New particles with only their lifetimes, places and velocities."""
        born = Newborn(self, births)
        launch(born)
        return born

    def spawn(self, births: Births) -> Floats:
        if 0 < len(births) <= _AT_ONCE:
            return self._spawn(births)
        p = np.empty((self.rows, len(births)))
        for first in range(0, len(births), _AT_ONCE):
            p[:, first : first + _AT_ONCE] = self._spawn(births[first : first + _AT_ONCE])
        return p

    def _spawn(self, births: Births) -> Floats:
        born = self.preview(births)
        for row, value in self._at_birth:
            born[row] = value(born)
        if self._frame is not None:
            born.p[self._frame : self._frame + 6] = born.frame.reshape(-1, 6).T
        for behaviour in self.behaviours:
            behaviour.spawn(born)
        self.variables.keep(born)
        return born.p

    def _renew(self, step: Step) -> None:
        for row, value in self._each_step:
            step.middle[row] = value(step.middle)
