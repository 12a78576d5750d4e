"""Nodes that act on the particles of any system."""

from typing import Annotated, Literal, TypeAlias

from project_schema.node import Affects, AffectsFluidsToo, NodeBase, NodeSeed
from project_schema.values import FLAT, LONG, Curve, Ease, Number, Spec, Vec2, VectorFieldPath, meta

Radius: TypeAlias = Annotated[float, meta("Radius", "From the centre to the edge.", "px", low=0, slider=(0, 500))]
Size: TypeAlias = Annotated[Vec2, meta("Size", "Its width and height.", "px", low=0, slider=(0, 1000))]


class ForceField(NodeBase, frozen=True, kw_only=True, tag="field"):
    """Inside its radius, an acceleration of 100 × strength × falloff px/s² towards its centre."""

    strength: Annotated[
        float, meta("Strength", "10 is about as strong as gravity. Negative repels.", slider=(-50, 50))
    ] = 10.0
    radius: Radius = 100.0
    falloff: Annotated[
        Literal["constant", "linear", "inverse"], meta("Falloff", "How its strength changes with distance.")
    ] = "linear"
    vortex: Annotated[float, meta("Vortex", "Its strength around the centre, counter-clockwise.", slider=(-50, 50))] = (
        0.0
    )
    affects: AffectsFluidsToo = None


class SceneWind(NodeBase, frozen=True, kw_only=True, tag="wind"):
    """A gusting wind over the whole scene."""

    strength: Annotated[float, meta("Strength", "The mean acceleration.", "px/s²", slider=(0, 1000))] = 200.0
    direction: Annotated[
        float, meta("Direction", "Where it blows, before the node's rotation.", "°", slider=(-180, 180))
    ] = 0.0
    gust: Annotated[
        float, meta("Gusts", "How far the strength swings either way, as a share.", low=0, high=100, slider=(0, 2))
    ] = 0.5
    gust_period: Annotated[
        float, meta("Gust period", "The typical time between gusts.", "s", low=0.01, high=LONG, slider=(0.1, 5))
    ] = 1.0
    influence: Annotated[Number, meta("Influence", "How much of it each particle feels.", slider=(0, 2))] = 1.0
    seed: NodeSeed = 0
    affects: AffectsFluidsToo = None


class Schedule(Spec, frozen=True, kw_only=True):
    """Arrival times, spread evenly in birth order. It replaces the delay."""

    first: Annotated[
        float, meta("First arrival", "When the first particle arrives.", "s", low=0, high=LONG, slider=(0, 4))
    ] = 0.6
    last: Annotated[
        float, meta("Last arrival", "When the last particle arrives.", "s", low=0, high=LONG, slider=(0, 4))
    ] = 1.2


class Timed(Spec, frozen=True, kw_only=True, tag_field="type", tag="timed"):
    """Takes a particle out of the physics and flies it to the attractor in a set time."""

    duration: Annotated[float, meta("Duration", "The time in flight.", "s", low=0, high=LONG, slider=(0, 2))] = 0.5
    path: Annotated[Literal["curve", "straight"], meta("Path", "Fly in an arc, or in a straight line.")] = "curve"
    ease: Annotated[Ease, meta("Easing", "How its speed changes along the way.")] = "linear"
    arc: Annotated[
        float,
        meta("Arc", "How far the curve bows out, as a share of the distance.", low=-10, high=10, slider=(-1, 1),
             when=("path", ("curve",))),
    ] = 0.2  # fmt: skip
    side: Annotated[
        Literal["random", "left", "right"],
        meta("Side", "Which way the curve bows, seen along the flight.", when=("path", ("curve",))),
    ] = "random"
    keep_velocity: Annotated[bool, meta("Keep velocity", "Set off with the velocity it had, without a kink.")] = False
    schedule: Annotated[Schedule | None, meta("Schedule", "Sets when the first and the last particle arrive.")] = None


class Pull(Spec, frozen=True, kw_only=True, tag_field="type", tag="pull"):
    """Adds a velocity towards a target to a particle's own motion."""

    speed: Annotated[
        Number, meta("Speed", "How fast it is drawn in. Negative pushes away.", "px/s", slider=(-500, 1000))
    ] = 300.0
    speed_over_life: Annotated[Curve, meta("Speed over life", "Multiplies the pull.", slider=(0, 2))] = FLAT
    orbit: Annotated[
        Number, meta("Orbit", "How fast it circles the target, counter-clockwise.", "°/s", slider=(-720, 720))
    ] = 0.0
    target: Annotated[
        Literal["point", "segment", "emitter"],
        meta("Target", "This node's origin, a line along its x axis, or the particle's own emitter."),
    ] = "point"
    length: Annotated[
        float, meta("Length", "From end to end.", "px", low=0, slider=(0, 1000), when=("target", ("segment",)))
    ] = 200.0


class Attractor(NodeBase, frozen=True, kw_only=True, tag="attractor"):
    """Gathers particles. One that enters its radius arrives, and dies."""

    radius: Annotated[
        float, meta("Radius", "A particle arrives on entering this. 0 is a point.", "px", low=0, slider=(0, 200))
    ] = 20.0
    delay: Annotated[
        Number, meta("Delay", "The wait before a particle is drawn in.", "s", low=0, high=LONG, slider=(0, 2))
    ] = 0.1
    delay_mode: Annotated[
        Literal["per_particle", "shared"], meta("Delay from", "Count the delay from each birth, or from time 0.")
    ] = "per_particle"
    must_arrive: Annotated[bool, meta("Must arrive", "Particles outlive their lifetime until they arrive.")] = False
    movable: Annotated[
        bool, meta("Movable", "In a Spine skeleton it is a bone, named by its id, that the game may move.")
    ] = False
    approach: Annotated[Timed | Pull, meta("Approach", "How particles get here.")] = Timed()
    affects: Affects = None


class LineWall(Spec, frozen=True, kw_only=True, tag_field="type", tag="line"):
    """An endless line along the node's x axis."""


class RectWall(Spec, frozen=True, kw_only=True, tag_field="type", tag="rect"):
    """A rectangle."""

    size: Size = (100.0, 100.0)


class CircleWall(Spec, frozen=True, kw_only=True, tag_field="type", tag="circle"):
    """A circle."""

    radius: Radius = 50.0


Wall: TypeAlias = LineWall | RectWall | CircleWall


class Collider(NodeBase, frozen=True, kw_only=True, tag="collider"):
    """Something that particles hit."""

    shape: Annotated[Wall, meta("Shape", "The surface that particles hit.")] = LineWall()
    contain: Annotated[
        bool, meta("Contain", "Keep particles inside the shape, or above the line, instead of out of it.")
    ] = False
    response: Annotated[Literal["bounce", "stick", "die"], meta("Response", "What a hit does to a particle.")] = (
        "bounce"
    )
    bounce: Annotated[
        Number,
        meta("Bounce", "The share of its speed into the surface that comes back.", low=0, high=2, slider=(0, 1),
             when=("response", ("bounce",))),
    ] = 0.5  # fmt: skip
    friction: Annotated[
        Number,
        meta("Friction", "The share of its speed along the surface that a hit takes.", low=0, high=1,
             when=("response", ("bounce",))),
    ] = 0.0  # fmt: skip
    particle_radius: Annotated[
        Number, meta("Particle radius", "How far from the surface a particle's centre stops.", "px", low=0,
                     slider=(0, 64))
    ] = 0.0  # fmt: skip
    affects: AffectsFluidsToo = None


class VectorField(NodeBase, frozen=True, kw_only=True, tag="vector_field"):
    """A grid of vectors from a file. A sample times 100 × strength is px/s² or px/s."""

    file: Annotated[VectorFieldPath | None, meta("File", "An FGA file, or a flow map image.")] = None
    size: Size = (512.0, 512.0)
    strength: Annotated[float, meta("Strength", "Multiplies every vector.", slider=(-10, 10))] = 1.0
    mode: Annotated[Literal["force", "velocity"], meta("Mode", "Accelerate particles, or carry them along.")] = "force"
    plane: Annotated[Literal["xy", "xz", "yz"], meta("Plane", "The file's two axes that become right and up.")] = "xy"
    slice: Annotated[float, meta("Slice", "Where the plane cuts the third axis.", low=0, high=1)] = 0.5
    affects: AffectsFluidsToo = None
