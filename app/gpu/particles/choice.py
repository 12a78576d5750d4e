"""Which systems the GPU steps."""

import math
from collections.abc import Iterator

import numpy as np

from app.scene.scene import Scene
from app.sim.behaviours import accelerations, fields, turning
from app.sim.behaviours.carry import Carry
from app.sim.behaviours.collisions import Collisions
from app.sim.behaviours.flight import Flight
from app.sim.behaviours.follow_path import FollowPath
from app.sim.behaviours.pull import Pulled
from app.sim.behaviours.registry import Delayed
from app.sim.behaviours.scripts import ParticleScripts
from app.sim.behaviours.turbulence import Turbulence
from app.sim.seeking.run import Run

LARGE = 20_000
"""`auto` leaves a system on the CPU if its cap, or the count of its births, is no more than this."""
_ON_GPU = (
    accelerations.SteadyPush, accelerations.OwnAcceleration, accelerations.Rise, accelerations.SpeedOverLife,
    accelerations.SpeedLimit, fields.FieldForce, fields.Gusts, fields.GridForce, Delayed, Turbulence, turning.Spin,
    turning.Facing,
)  # fmt: skip
_NAMES = {
    Collisions: "collisions (a collider or the box modifier)",
    Pulled: "an attractor",
    Flight: "an attractor",
    Carry: "local space on a moving emitter",
    ParticleScripts: "particle_step or die_when",
    FollowPath: "the follow_path modifier",
}


def obstacles(run: Run) -> list[str]:
    """The features of a system that only the CPU has."""
    return list(dict.fromkeys(_obstacles(run)))


def _obstacles(run: Run) -> Iterator[str]:
    system = run.system
    for behaviour in system.behaviours:
        if behaviour.acts_in_steps and not isinstance(behaviour, _ON_GPU):
            yield _NAMES.get(type(behaviour), f"the {type(behaviour).__name__.lower()} modifier")
    if run.sources or system.node.triggers:
        yield "sub-emitters"
    if system.scene.period and system.node.particle.endless:
        yield "endless lives in a loop"
    # A join is exact only if both of its animations work their particles out in the same way.
    if any(animation.into or animation.after for animation in system.scene.project.animations):
        yield "animations that join"
    for owner, path in system.renewed:
        if (f"{owner}:{path}" if owner else path) in system.variables.programs:
            yield f"an expression in {path} that changes"
        elif _is_range(system.scene, owner or system.id, path):
            yield f"a keyed range in {path}"


def _is_range(scene: Scene, node_id: str, path: str) -> bool:
    times = np.concatenate([keyed.times for keyed in scene.tracks_under(node_id, path)])
    return bool(np.not_equal(*scene.pair(node_id, path, times)).any())


def is_large(run: Run) -> bool:
    system = run.system
    if system.node.emission.max_particles <= LARGE:
        return False
    end = system.scene.period or system.scene.duration
    return math.isfinite(end) and system.spawner.at_most(LARGE, system.cycles.first_time - 1, end) is None
