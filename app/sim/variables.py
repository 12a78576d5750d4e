"""What a system's expressions can read, and the scripts that write it."""

import weakref
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from app.expr.machine import Scope
from app.expr.names import EMITTER_VARIABLES, PARTICLE_VARIABLES, variable_name
from app.expr.program import Program, compile_expression
from app.scene.curves import sample_curve
from app.scene.hashing import child_keys, draw
from app.sim.context import SystemContext
from app.sim.particle_set import EmitterSamples, ParticleSet
from app.sim.rows import DRAWN_VX, DRAWN_VY, LIFETIME, X, Y
from project_schema.codec.describe import Field
from project_schema.codec.paths import field_in, leaves, value_in

_EMITTER_SCRIPTS = ("scripts.create", "scripts.emitter_step")
_EMITTER_SCOPE = (*_EMITTER_SCRIPTS, "scripts.emit_while", "scripts.stop_when", "emission.")
_ROWS = {
    "variable.particle_lifetime": LIFETIME,
    "variable.particle_x": X,
    "variable.particle_y": Y,
    "variable.particle_vx": DRAWN_VX,
    "variable.particle_vy": DRAWN_VY,
}
_CHANGING = {"variable.particle_age", "variable.emitter_age", "query.life_time", *_ROWS} - {
    "variable.particle_lifetime"
}


class Variables:
    """The emitter's variables are stored for each step. A particle's variables are rows of the state table.

    A particle reads the emitter's variable of a name until it assigns one of its own.
    """

    def __init__(self, system: SystemContext) -> None:
        self.system = system
        scripts = system.node.scripts
        self.programs = dict(self._programs())
        self._declared = {
            variable_name(v.name): f"scripts.variables.{i}.value" for i, v in enumerate(scripts.variables)
        }
        self._curves = {variable_name(curve.name): i for i, curve in enumerate(scripts.curves)}
        self._emitter_names = self._written(_EMITTER_SCRIPTS, set(self._declared))
        others = tuple(path for path in self.programs if not path.startswith((*_EMITTER_SCOPE, "scripts.draw")))
        own = self._written(others, {*self._declared, *self._emitter_names})
        self._rows = {name: system.reserve(name=name) for name in sorted(own)}
        self._history: list[dict[str, float]] = []
        self._fields: dict[str, Field] = {}
        self._following: set[str] = set()
        self._changing = _CHANGING | set(self._curves)
        self._changing |= self._written(("scripts.emitter_step", "scripts.particle_step", "scripts.draw"), own)
        self._changing |= {name for name, path in self._declared.items() if system.scene.tracks_under(system.id, path)}
        for path, program in self.programs.items():
            if not path.startswith("scripts.") and program.reads & self._changing:
                self._changing |= program.writes

    def _programs(self) -> Iterator[tuple[str, Program]]:
        owners = [("", self.system.node), *((f"{node.id}:", node) for node in self.system.forces)]
        for prefix, node in owners:
            for path, field, value in leaves(node, prefix):
                for axis, part in enumerate(value if isinstance(value, tuple) else (value,)) if field.formula else ():
                    if isinstance(part, str) and part.strip():
                        yield (f"{path}.{axis}" if field.kind == "vec2" else path), compile_expression(part)

    def _written(self, paths: tuple[str, ...], known: set[str]) -> set[str]:
        """The variables that these programs assign, with the members of the structs that they copy."""
        programs = [self.programs[path] for path in paths if path in self.programs]
        names = {name for program in programs for name in program.writes}
        for to, source in (copy for program in programs for copy in program.copies):
            members = [name for name in names | known if name.startswith(source + ".")]
            names |= {to + name[len(source) :] for name in members[:256]}
        return {name for name in names if name.startswith("variable.")}

    def check(self) -> None:
        """Warn, before anything has run, of what will read 0 and of what cannot loop."""
        known = {*self._declared, *self._curves, *self._emitter_names, *self._rows, *EMITTER_VARIABLES}
        known |= self._written(("scripts.draw",), known)
        for path, program in self.programs.items():
            visible = known if path.startswith(_EMITTER_SCOPE) else known | set(PARTICLE_VARIABLES)
            for name in sorted(program.needs - visible - program.writes):
                if not any(other.startswith(name + ".") for other in visible):
                    compile_expression(name).run(Scope(warn=partial(self._warn, path)), lambda site: 0.0)
        steps = self.system.scene.steps
        if steps.per_period and "scripts.emitter_step" in self.programs:
            again = self._emitter_step(self._emitter_at(steps.per_period - 1), 0)
            for name in sorted(name for name, value in self._emitter_at(0).items() if again[name] != value):
                self.system.warn(f"{name} builds up from step to step, so it starts again at the loop's seam")

    def _warn(self, path: str, message: str) -> None:
        self.system.warn(f"{path}: {message}")

    def changes(self, path: str, owner: str | None = None, fresh: bool = False) -> bool:
        """Whether a number is an expression that can change in a particle's life."""
        program = self.programs.get(f"{owner}:{path}" if owner else path)
        return program is not None and (bool(program.reads & self._changing) or (fresh and program.draws))

    def has(self, script: str) -> bool:
        return f"scripts.{script}" in self.programs

    # Running

    def script(self, particles: ParticleSet, name: str) -> Any:
        """Run one of the system's scripts, if it has it. Its draws are new at each moment."""
        path = f"scripts.{name}"
        return self._run(particles, self.programs[path], path, fresh=True) if path in self.programs else 0.0

    def formula(
        self, particles: ParticleSet, text: str, path: str, owner: str | None = None, fresh: bool = False
    ) -> Any:
        """A number's expression, held within the field's limits."""
        name = f"{owner}:{path}" if owner else path
        if name not in self._fields:
            self._fields[name] = field_in(self.system.scene.nodes[owner or self.system.id], path.split("."))
        field = self._fields[name]
        return np.minimum(
            np.maximum(self._run(particles, compile_expression(text), name, fresh), field.low), field.high
        )

    def _run(self, particles: ParticleSet, program: Program, path: str, fresh: bool) -> Any:
        scope, moment = particles.scope, particles.moment if fresh else ""
        outer, scope.warn = scope.warn, partial(self._warn, path)
        value = program.run(scope, lambda site: particles.random(f"{path}#{site}@{moment}"))
        scope.warn = outer
        return value

    def keep(self, particles: ParticleSet, where: Any = True) -> None:
        """Store what expressions have written for these particles."""
        for name, row in self._rows.items():
            particles[row] = np.where(where, particles.scope.values.get(name, np.nan), particles[row])

    def clear(self, particles: ParticleSet) -> None:
        for row in self._rows.values():
            particles[row] = np.nan

    # Reading

    def scope(self, particles: ParticleSet) -> Scope:
        values = self._emitter_values(particles)
        for name, row in self._rows.items() if particles.has_particles else ():
            own = particles[row]
            values[name] = np.where(np.isnan(own), values.get(name, np.nan), own)
        return self._scope(values, particles)

    def _scope(self, values: dict[str, Any], particles: ParticleSet) -> Scope:
        # The set keeps its scope, and a reference cycle would keep its table alive until the next collection.
        return Scope(values, partial(self._lookup, weakref.proxy(particles)))

    def _declared_values(self, particles: ParticleSet) -> dict[str, Any]:
        return {name: particles.number(path) for name, path in self._declared.items()}

    def _emitter_values(self, particles: ParticleSet) -> dict[str, Any]:
        values = self._declared_values(particles)
        if self._emitter_names:
            steps, index = np.unique(self.system.step_index(particles.time), return_inverse=True)
            history = [self._emitter_at(int(step)) for step in steps]
            for name in self._emitter_names:
                column = np.array([row.get(name, np.nan) for row in history])
                values[name] = column[0] if len(history) == 1 else column[index]
        return values

    def _emitter_at(self, step: int) -> dict[str, float]:
        first = self.system.cycles.first_step
        wanted = max(step - first, 0) if self.has("emitter_step") else 0
        while len(self._history) <= wanted:
            before = self._history[-1] if self._history else None
            self._history.append(self._emitter_step(before, first + len(self._history)))
        return self._history[wanted]

    def _emitter_step(self, before: dict[str, float] | None, step: int) -> dict[str, float]:
        particles = EmitterSamples(self, child_keys(self.system.root, step), self.system.scene.steps.time(step))
        particles.scope = self._scope(self._declared_values(particles) | (before or {}), particles)
        if before is None:
            self.script(particles, "create")
        self.script(particles, "emitter_step")
        values = {name: float(np.ravel(value)[0]) for name, value in particles.scope.values.items()}
        return {name: value for name, value in values.items() if name in self._emitter_names and not np.isnan(value)}

    def _lookup(self, particles: ParticleSet, name: str) -> Any:
        cycles = self.system.cycles
        if name in self._curves:
            return self._curve(particles, name)
        if name in PARTICLE_VARIABLES and particles.has_particles:
            return (
                particles[_ROWS[name]]
                if name in _ROWS
                else particles.age
                if name.endswith("age")
                else particles.random(name)
            )
        if name in EMITTER_VARIABLES and "random" in name:
            keys = child_keys(self.system.root, cycles.cycle_and_age(particles.time)[0])
            return draw(keys, name) if np.ndim(particles.time) else draw(keys, name)[0]
        match name:
            case "variable.emitter_age":
                return cycles.cycle_and_age(particles.time)[1]
            case "variable.emitter_lifetime":
                return cycles.active if np.isfinite(cycles.active) else self.system.scene.duration
            case "variable.entity_scale":
                return 1.0
            case "query.life_time":
                return particles.time
            case "query.delta_time":
                return self.system.scene.steps.seconds
        return None

    def _curve(self, particles: ParticleSet, name: str) -> Any:
        if name in self._following or len(self._following) > 3:
            self.system.warn(f"the curve {name} reads itself, or too long a chain of curves, so it reads 0 there")
            return 0.0
        self._following.add(name)
        try:
            path = f"scripts.curves.{self._curves[name]}"
            place, reach = particles.number(f"{path}.input"), particles.number(f"{path}.range")
        finally:
            self._following.remove(name)
        system, parts, at = self.system, f"{path}.keys".split("."), np.where(reach == 0, 0.0, place / reach)
        if not system.scene.tracks_under(system.id, f"{path}.keys"):
            return sample_curve(value_in(system.node, parts), at)[()]
        if not np.ndim(particles.time):
            return sample_curve(value_in(system.scene.node_at(system.id, particles.time), parts), at)[()]
        values, steps = np.array(np.broadcast_to(at, particles.time.shape)), system.step_index(particles.time)
        for step in np.unique(steps).tolist():
            node, chosen = system.scene.node_at(system.id, system.scene.steps.time(step)), steps == step
            values[chosen] = sample_curve(value_in(node, parts), values[chosen])
        return values
