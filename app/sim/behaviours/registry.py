"""Which behaviours a system has, in the order that they act."""

from collections.abc import Callable

from app.sim.behaviour import Behaviour
from app.sim.behaviours.accelerations import OwnAcceleration, Rise, SpeedLimit, SpeedOverLife, SteadyPush
from app.sim.behaviours.carry import Carry
from app.sim.behaviours.collisions import Collisions
from app.sim.behaviours.color import Color
from app.sim.behaviours.drift import Drift
from app.sim.behaviours.drive import Drive
from app.sim.behaviours.expiry import Expiry
from app.sim.behaviours.fields import FieldForce, GridForce, Gusts
from app.sim.behaviours.flight import Flight, attractors_of
from app.sim.behaviours.follow_path import FollowPath
from app.sim.behaviours.noise import Noise
from app.sim.behaviours.pull import Pulled
from app.sim.behaviours.scripts import ParticleScripts
from app.sim.behaviours.sprite import Sprite
from app.sim.behaviours.trail import Trail
from app.sim.behaviours.turbulence import Turbulence
from app.sim.behaviours.turning import Facing, Flip, Spin, Stretch, Tumble
from app.sim.stepping.step import Step
from app.sim.system import System
from project_schema.forces import Collider, ForceField, Pull, SceneWind, VectorField
from project_schema.nodes import Node
from project_schema.values import FLAT

_FORCES: dict[type, Callable[[System, str], Behaviour]] = {
    ForceField: FieldForce,
    SceneWind: Gusts,
    VectorField: GridForce,
}


class Delayed(Behaviour):
    """A force whose node time starts later than the system's."""

    def __init__(self, force: Behaviour, start: float) -> None:
        super().__init__(force.system)
        self._force, self._start = force, start

    def push(self, step: Step) -> None:
        if step.time >= self._start:
            self._force.push(step)


def _force(system: System, node: Node) -> Behaviour:
    force, start = _FORCES[type(node)](system, node.id), system.scene.start(node.id)
    return Delayed(force, start) if start > 0 else force


def behaviours_for(system: System) -> list[Behaviour]:
    """The behaviours that a system needs. What it does not use costs nothing."""

    def modifiers(**makers: Callable[[System], Behaviour]) -> list[Behaviour]:
        return [make(system) for name, make in makers.items() if system.modifier(name)]

    def when(needed: object, make: Callable[[System], Behaviour]) -> list[Behaviour]:
        return [make(system)] if needed else []

    node, attractors = system.node, attractors_of(system)
    pulls = [number for number, attractor in enumerate(attractors, 1) if isinstance(attractor.approach, Pull)]
    must_arrive = any(attractor.must_arrive for attractor in attractors)
    return [
        *when(system.uses("particle.speed_over_life", FLAT), SpeedOverLife),
        *modifiers(gravity=lambda s: SteadyPush(s, "gravity"), wind=lambda s: SteadyPush(s, "wind")),
        *modifiers(acceleration=OwnAcceleration, rise=Rise, turbulence=Turbulence, follow_path=FollowPath),
        *([Drift(system, system.fluid)] if system.fluid else []),
        *(_force(system, force) for force in system.forces if type(force) in _FORCES),
        *when(node.space == "local" and system.scene.moves(system.id), Carry),
        *modifiers(drive=Drive, speed_limit=SpeedLimit),
        *when(system.modifier("box") or any(isinstance(force, Collider) for force in system.forces), Collisions),
        *when(system.modifier("expiry") and not must_arrive, Expiry),
        *(Pulled(system, number) for number in pulls),
        *when(len(pulls) < len(attractors), Flight),
        *when(system.uses("particle.spin") or system.uses("particle.spin_acceleration"), Spin),
        *when(system.variables.has("particle_step") or system.variables.has("die_when"), ParticleScripts),
        Color(system),
        Sprite(system),
        *when(node.appearance.facing != "fixed", Facing),
        *modifiers(noise=Noise, stretch=Stretch, flip=Flip, tumble=Tumble, trail=Trail),
    ]
