"""One particle system, ready to play: its behaviours, sorted into the phases in which they act."""

import math
from collections.abc import Callable, Collection, Hashable
from functools import cached_property
from typing import Any

import numpy as np

from app.arrays import Floats
from app.fluid.played import Played
from app.resources.resources import Resources
from app.scene.scene import Scene
from app.sim.behaviours.flight import attractors_of
from app.sim.behaviours.registry import behaviours_for
from app.sim.behaviours.sprite import Sprite
from app.sim.behaviours.trail import Trail
from app.sim.emission.births import Births
from app.sim.emission.launch import launched
from app.sim.emission.newborn import Newborn
from app.sim.emission.spawner import Spawner
from app.sim.particle_set import ParticleSet
from app.sim.rows import BIRTH, CORE_ROWS, END, FREE, GONE, INSTANT, KEY, LIFETIME
from app.sim.stepping import motion
from app.sim.stepping.step import Step, Updates
from app.sim.system import System
from project_schema.values import ends

_AT_ONCE = 16_384
"""Births are worked out this many at a time, so that they stay in the processor's cache."""


class CompiledSystem(System):
    """Holds no particles: it fills and steps the tables that it is given."""

    def __init__(
        self, scene: Scene, resources: Resources, node_id: str, fluid: Played | None = None,
        inherits: Collection[Hashable] = (),
    ) -> None:  # fmt: skip
        super().__init__(scene, resources, node_id, fluid, inherits)
        self.spawner = Spawner(self)
        self.behaviours = behaviours_for(self)
        movers = [behaviour.move for behaviour in self.behaviours if behaviour.moves_particles]
        move = movers[0] if movers else lambda step: step.run(motion.move)
        self.phases = *self._acting_in("push"), *self._acting_in("restrain"), move, *self._acting_in("settle")
        self.updates = Updates([lambda step: step.run(motion.begin, step.now), self._renew, *self.phases])
        self.shifts, self.paints, self.shapes = (self._acting_in(name) for name in ("shift", "paint", "shape"))
        self.sprite = next(behaviour for behaviour in self.behaviours if isinstance(behaviour, Sprite))
        self.trail = next((behaviour for behaviour in self.behaviours if isinstance(behaviour, Trail)), None)

    @cached_property
    def longest(self) -> float:
        """The longest possible life, in own time. It is infinite unless the project's numbers give a limit."""
        particle = self.node.particle
        held = self.outlives or any(attractor.must_arrive for attractor in attractors_of(self))
        if held or particle.endless or self.scene.tracks_under(self.id, "particle.lifetime"):
            return math.inf
        return math.inf if isinstance(particle.lifetime, str) else max(ends(particle.lifetime))

    def spawn(self, births: Births) -> Floats:
        """A state table with a column for each birth."""
        if 0 < len(births) <= _AT_ONCE:
            return self._spawn(births)
        state = np.zeros((self.rows, len(births)))
        for first in range(0, len(births), _AT_ONCE):
            part = self._spawn(births[first : first + _AT_ONCE])
            # Many rows are all zero, and take no memory until they are written to.
            used = part.view(np.int64).any(axis=1)
            state[used, first : first + _AT_ONCE] = part[used]
        return state

    def adopt(self, state: Floats | None, layout: dict[Hashable, slice]) -> Floats:
        """This system's table for the particles of another animation, whose own times count from this one's start."""
        if state is None or not state.shape[1]:
            return np.empty((self.rows, 0))
        born = self._newborn(Births.of(state[BIRTH], state[KEY].astype(np.uint64) << np.uint64(11), 0, 0))
        ages, dead = -state[BIRTH], state[BIRTH] + state[END] <= INSTANT
        born.state[:CORE_ROWS] = state[:CORE_ROWS]
        for name in layout.keys() & self.layout.keys():
            born.state[self.layout[name]] = state[layout[name]]
        if not any(isinstance(name, tuple) and name[0] == "flight" and name in layout for name in self.layout):
            # Its flight, if it had one, is not part of this animation.
            lifetime = np.inf if self.node.particle.endless else np.maximum(born[LIFETIME], ages + 2 * INSTANT)
            born[END], born[FREE] = np.where(np.isfinite(born[FREE]), lifetime, born[END]), np.inf
        now = ParticleSet(self.variables, born.state, slice(None), 0.0, ages)
        for row, value in self._present:
            now[row] = value(now)
        for behaviour in self.behaviours:
            behaviour.adopt(born, ages)
        born.state[END, dead], born.state[GONE] = state[END, dead], dead
        return born.state

    def _spawn(self, births: Births) -> Floats:
        return self._newborn(births).state

    def _newborn(self, births: Births) -> Newborn:
        born = launched(self, births)
        for row, value in self._at_birth:
            born[row] = value(born)
        if self._emitter_rows is not None:
            born.state[self._emitter_rows : self._emitter_rows + 6] = born.frame.reshape(-1, 6).T
        for behaviour in self.behaviours:
            behaviour.spawn(born)
        self.variables.keep(born)
        return born

    def _renew(self, step: Step) -> None:
        for row, value in self.each_step:
            step.middle[row] = value(step.middle)

    def _acting_in(self, phase: str) -> list[Callable[[Any], None]]:
        """That method of each behaviour that overrides it."""
        return [getattr(b, phase) for b in self.behaviours if b.acts_in(phase)]
