"""When particles are born, and what they start with."""

from typing import Annotated, Literal

from project_schema.values import (
    FLAT,
    LONG,
    MAX_PARTICLES,
    MAX_SECONDS,
    CountFormula,
    Curve,
    Formula,
    NodeId,
    Number,
    Seed,
    Spec,
    Vec2,
    meta,
)


class Burst(Spec, frozen=True, kw_only=True):
    """Many births at one instant."""

    time: Annotated[
        float, meta("Time", "When it fires, counted from the emission's start.", "s", low=0, high=LONG, slider=(0, 2))
    ] = 0.0
    count: Annotated[
        CountFormula, meta("Count", "Particles in each shot.", low=0, high=MAX_PARTICLES, slider=(0, 200))
    ] = 12
    shots: Annotated[int, meta("Shots", "How many times it fires.", low=1, high=10_000, slider=(1, 20))] = 1
    interval: Annotated[float, meta("Interval", "The time between shots.", "s", low=0, high=LONG, slider=(0, 1))] = 0.1
    jitter: Annotated[
        float, meta("Jitter", "Each shot is late by a random time up to this.", "s", low=0, high=60, slider=(0, 0.5))
    ] = 0.0
    seed: Annotated[
        Seed | None, meta("Seed", "Picks this burst's random draws. Unset, its place in the list does.", initial=0)
    ] = None


class Emission(Spec, frozen=True, kw_only=True):
    """The timetable of births."""

    rate: Annotated[
        Formula, meta("Rate", "Particles born each second.", "/s", low=0, high=10_000_000, slider=(0, 300))
    ] = 30.0
    start: Annotated[float, meta("Start", "When emission begins.", "s", low=0, high=LONG, slider=(0, 2))] = 0.0
    duration: Annotated[
        float | None,
        meta(
            "Duration", "How long it emits. Unset, it never stops.", "s", low=0, high=LONG, slider=(0, 4), initial=1.0
        ),
    ] = None
    repeat: Annotated[bool, meta("Repeat", "Emit for the duration, sleep, and start again.")] = False
    sleep: Annotated[
        float,
        meta("Sleep", "The pause between cycles.", "s", low=0, high=LONG, slider=(0, 4), when=("repeat", (True,))),
    ] = 0.0
    per_distance: Annotated[
        float,
        meta("Per distance", "Particles born for each pixel that the emitter moves.", "/px", low=0, high=100,
             slider=(0, 1)),
    ] = 0.0  # fmt: skip
    prewarm: Annotated[
        float,
        meta("Prewarm", "Start as if it had already run this long.", "s", low=0, high=MAX_SECONDS, slider=(0, 5)),
    ] = 0.0
    max_particles: Annotated[
        int,
        meta("Max particles", "Births are skipped while this many are alive.", low=0, high=MAX_PARTICLES,
             slider=(0, 10_000), keyable=False),
    ] = 10_000  # fmt: skip
    bursts: Annotated[tuple[Burst, ...], meta("Bursts", "Groups of particles born at one instant.")] = ()


class Particle(Spec, frozen=True, kw_only=True):
    """What a particle is born with."""

    lifetime: Annotated[
        Number, meta("Lifetime", "How long it lives. Life curves span this.", "s", low=0, high=LONG, slider=(0, 5))
    ] = 1.0
    size: Annotated[Number, meta("Size", "Its width.", "px", low=0, slider=(0, 256))] = 32.0
    speed: Annotated[Number, meta("Speed", "Its speed at birth.", "px/s", slider=(0, 1000))] = 200.0
    direction: Annotated[
        Number, meta("Direction", "Where it heads: 0 is right and 90 is up.", "°", slider=(-180, 180))
    ] = 90.0
    spread: Annotated[Number, meta("Spread", "The whole fan of directions.", "°", low=0, high=360)] = 30.0
    damping: Annotated[Number, meta("Damping", "How fast its speed dies away.", "/s", low=0, slider=(0, 10))] = 0.0
    rotation: Annotated[Number, meta("Rotation", "Its angle at birth.", "°", slider=(-180, 180))] = 0.0
    spin: Annotated[Number, meta("Spin", "How fast it turns.", "°/s", slider=(-720, 720))] = 0.0
    random_spin_direction: Annotated[bool, meta("Spin either way", "Half of the particles spin backwards.")] = False
    speed_over_life: Annotated[Curve, meta("Speed over life", "Multiplies how fast it moves.", slider=(0, 2))] = FLAT
    spin_over_life: Annotated[Curve, meta("Spin over life", "Multiplies how fast it turns.", slider=(0, 2))] = FLAT
    endless: Annotated[bool, meta("Endless", "Never die of age. Life curves hold their last value.")] = False
    height: Annotated[
        Number | None,
        meta("Height", "Its height. Unset, it keeps the image's shape.", "px", low=0, slider=(0, 256), initial=32.0),
    ] = None
    pivot: Annotated[
        Vec2, meta("Pivot", "The point that it turns about, from its centre, in sizes.", low=-100, high=100,
                   slider=(-0.5, 0.5))
    ] = (0.0, 0.0)  # fmt: skip
    spin_acceleration: Annotated[Number, meta("Spin gain", "How fast its spin grows.", "°/s²", slider=(-720, 720))] = (
        0.0
    )
    spin_damping: Annotated[
        Number, meta("Spin damping", "How fast its spin dies away.", "/s", low=0, slider=(0, 10))
    ] = 0.0


class Inherit(Spec, frozen=True, kw_only=True):
    """What a system takes from its parent, and its particles from it."""

    position: Annotated[bool, meta("Parent position", "The emitter moves with its parent.")] = True
    rotation: Annotated[bool, meta("Parent rotation", "The emitter turns with its parent.")] = True
    scale_speed: Annotated[bool, meta("Scale speed", "The emitter's scale multiplies the speed at birth.")] = True
    velocity: Annotated[
        Number,
        meta("Emitter velocity", "The share of the emitter's velocity that a particle is born with.", low=-100,
             high=100, slider=(0, 1)),
    ] = 0.0  # fmt: skip


class Trigger(Spec, frozen=True, kw_only=True):
    """Births in another system, at the time and place of an event in this one."""

    when: Annotated[
        Literal["birth", "death", "collision", "arrival", "age"], meta("When", "The event that sets it off.")
    ] = "death"
    emit: Annotated[NodeId | None, meta("Emit", "The system that gives birth.", refers=("particles",))] = None
    count: Annotated[
        int,
        meta("Count", "Particles born for each event.", low=0, high=100_000, slider=(0, 50), when=("whole", (False,))),
    ] = 5
    at_age: Annotated[
        float,
        meta(
            "Age",
            "How old the particle is when it fires.",
            "s",
            low=0,
            high=LONG,
            slider=(0, 2),
            when=("when", ("age",)),
        ),
    ] = 0.5
    min_speed: Annotated[
        float,
        meta(
            "Minimum speed",
            "Slower hits do not set it off.",
            "px/s",
            low=0,
            slider=(0, 500),
            when=("when", ("collision",)),
        ),
    ] = 0.0
    chance: Annotated[float, meta("Chance", "The share of events that set it off.", low=0, high=1)] = 1.0
    chance_from: Annotated[
        float,
        meta("Chance from", "Where its share begins. Triggers whose shares do not overlap take turns.", low=0, high=1),
    ] = 0.0
    whole: Annotated[
        bool, meta("Whole emission", "Play that system's own stream and bursts at the event, and only there.")
    ] = False
    inherit_color: Annotated[bool, meta("Inherit colour", "Tint them with the parent particle's colour.")] = False
    inherit_velocity: Annotated[
        float,
        meta("Inherit velocity", "The share of the parent particle's velocity that they get.", low=-100, high=100,
             slider=(0, 1)),
    ] = 0.0  # fmt: skip
