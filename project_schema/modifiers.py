"""Optional behaviour of one particle system. An absent modifier is off."""

from typing import Annotated, Literal, TypeAlias

from project_schema.values import (
    FADE,
    FLAT,
    RAMP,
    WHITE,
    Blend,
    Curve,
    Enabled,
    Gradient,
    ImagePath,
    NodeId,
    Number,
    Spec,
    Vec2,
    meta,
)

Push: TypeAlias = Annotated[
    Number, meta("Strength", "The acceleration. Negative reverses it.", "px/s²", slider=(-2000, 2000))
]
PushDirection: TypeAlias = Annotated[
    Number, meta("Direction", "Where it pushes: 0 is right and -90 is down.", "°", slider=(-180, 180))
]
OverLife: TypeAlias = Annotated[Curve, meta("Over life", "Multiplies it through a particle's life.", slider=(0, 2))]
Source: TypeAlias = Literal["history", "present", "none"]


class Modifier(Spec, frozen=True, kw_only=True):
    """What every modifier has."""

    enabled: Enabled = True


class Gravity(Modifier, frozen=True, kw_only=True):
    """A steady pull, in scene space."""

    strength: Push = 980.0
    direction: PushDirection = -90.0
    over_life: OverLife = FLAT


class Wind(Modifier, frozen=True, kw_only=True):
    """A steady push, in scene space."""

    strength: Push = 100.0
    direction: PushDirection = 0.0
    over_life: OverLife = FLAT


class Noise(Modifier, frozen=True, kw_only=True):
    """A smooth wander of the drawn position, by at most range × strength / 100 on each axis."""

    strength: Annotated[Number, meta("Strength", "The share of the range that is used.", "%", low=0, high=100)] = 30.0
    range: Annotated[Number, meta("Range", "The furthest that it wanders.", "px", low=0, slider=(0, 500))] = 100.0
    speed: Annotated[Number, meta("Speed", "Changes of course each second.", "/s", low=0, slider=(0, 10))] = 1.0
    speed_over_life: Annotated[Curve, meta("Speed over life", "Multiplies how fast it wanders.", slider=(0, 2))] = FLAT


class Turbulence(Modifier, frozen=True, kw_only=True):
    """Swirling currents (curl noise) that carry particles without bunching them."""

    strength: Annotated[Number, meta("Strength", "The typical speed of the currents.", "px/s", slider=(0, 500))] = 100.0
    size: Annotated[float, meta("Size", "The width of a swirl.", "px", low=0.01, slider=(10, 600))] = 160.0
    speed: Annotated[float, meta("Speed", "How often the currents change.", "/s", low=0, high=1000, slider=(0, 5))] = (
        0.5
    )
    over_life: OverLife = FLAT


class Rise(Modifier, frozen=True, kw_only=True):
    """An upward velocity added to the motion, which damping does not slow."""

    speed: Annotated[Number, meta("Speed", "How fast it rises. Negative sinks.", "px/s", slider=(-500, 500))] = 100.0
    over_life: OverLife = FLAT


class Drift(Modifier, frozen=True, kw_only=True):
    """A fluid's velocity, added to the motion of the particles in its box."""

    fluid: Annotated[NodeId | None, meta("Fluid", "The fluid that carries them.", refers=("fluid",))] = None
    share: Annotated[Number, meta("Share", "How much of its velocity they take on.", slider=(0, 2))] = 1.0
    over_life: OverLife = FLAT


class Acceleration(Modifier, frozen=True, kw_only=True):
    """A particle's own acceleration."""

    x: Annotated[Number, meta("X", "Acceleration to the right.", "px/s²", slider=(-1000, 1000))] = 0.0
    y: Annotated[Number, meta("Y", "Acceleration upwards.", "px/s²", slider=(-1000, 1000))] = 0.0
    forward: Annotated[
        Number, meta("Forward", "Acceleration along the direction it was born with.", "px/s²", slider=(-1000, 1000))
    ] = 0.0
    radial: Annotated[Number, meta("Radial", "Acceleration away from the emitter.", "px/s²", slider=(-1000, 1000))] = (
        0.0
    )
    tangential: Annotated[
        Number, meta("Tangential", "Acceleration counter-clockwise about the emitter.", "px/s²", slider=(-1000, 1000))
    ] = 0.0


class SpeedLimit(Modifier, frozen=True, kw_only=True):
    """A top speed."""

    speed: Annotated[Number, meta("Speed", "The fastest that it may move.", "px/s", low=0, slider=(0, 2000))] = 300.0


class FollowPath(Modifier, frozen=True, kw_only=True):
    """Carries particles along a path. Their own motion is an offset from it."""

    path: Annotated[NodeId | None, meta("Path", "The path to follow.", refers=("path",))] = None
    speed: Annotated[
        Number | None,
        meta("Speed", "A constant speed along it. Unset, the progress curve is used.", "px/s", slider=(0, 1000),
             initial=200.0),
    ] = None  # fmt: skip
    progress: Annotated[
        Curve,
        meta("Progress", "How far along it is through its life, from 0 to 1.", slider=(0, 1), when=("speed", (None,))),
    ] = RAMP
    start: Annotated[Number, meta("Start", "Where on the path it begins, from 0 to 1.", slider=(0, 1))] = 0.0


class Expiry(Modifier, frozen=True, kw_only=True):
    """Ends a life when the particle can no longer be seen."""

    faded: Annotated[bool, meta("When faded", "Die on fading out, after having been visible.")] = True
    below_size: Annotated[
        float | None,
        meta("Below size", "Die on shrinking under this width, after having been larger.", "px", low=0, slider=(0, 32),
             initial=1.0),
    ] = None  # fmt: skip
    outlive: Annotated[
        bool, meta("Outlive", "Go on past the lifetime, with falling curves continued, until invisible.")
    ] = False


class Box(Modifier, frozen=True, kw_only=True):
    """Kills or hides particles outside a box in the emitter's space."""

    size: Annotated[Vec2, meta("Size", "Its width and height.", "px", low=0, slider=(0, 1000))] = (600.0, 600.0)
    offset: Annotated[Vec2, meta("Offset", "Moves the box from the emitter's origin.", "px")] = (0.0, 0.0)
    outside: Annotated[Literal["die", "hide"], meta("Outside", "What happens to a particle outside the box.")] = "die"


class Stretch(Modifier, frozen=True, kw_only=True):
    """Widens a particle by the distance that it covers in a set time. Use it with facing along the velocity."""

    time: Annotated[Number, meta("Time", "Speed times this is added to the width.", "s", low=0, slider=(0, 0.3))] = 0.05


class Flip(Modifier, frozen=True, kw_only=True):
    """Turns a particle over like a coin."""

    speed: Annotated[Number, meta("Speed", "How fast it turns over.", "°/s", slider=(-1440, 1440))] = 720.0
    axis: Annotated[Number, meta("Axis", "The line that it turns about: 90 is upright.", "°", slider=(0, 180))] = 90.0
    phase: Annotated[Number, meta("Phase", "How far it is turned over at birth.", "°", slider=(0, 360))] = 0.0


class Tumble(Modifier, frozen=True, kw_only=True):
    """Turns a particle like a falling leaf, about its own random axis in three dimensions."""

    speed: Annotated[Number, meta("Speed", "How fast it turns over.", "°/s", slider=(-1440, 1440))] = 360.0
    shading: Annotated[float, meta("Shading", "How much darker it is when seen edge-on.", low=0, high=1)] = 0.3


class Drive(Modifier, frozen=True, kw_only=True):
    """Sets motion outright, in place of physics. It is meant for expressions."""

    x: Annotated[
        Number | None, meta("X", "Its place to the right of the emitter.", "px", slider=(-500, 500), initial=0.0)
    ] = None
    y: Annotated[Number | None, meta("Y", "Its place above the emitter.", "px", slider=(-500, 500), initial=0.0)] = None
    velocity_x: Annotated[
        Number | None, meta("Velocity X", "Its speed to the right.", "px/s", slider=(-500, 500), initial=0.0)
    ] = None
    velocity_y: Annotated[
        Number | None, meta("Velocity Y", "Its speed upwards.", "px/s", slider=(-500, 500), initial=0.0)
    ] = None
    rotation: Annotated[Number | None, meta("Rotation", "Its angle.", "°", slider=(-180, 180), initial=0.0)] = None


class Tint(Modifier, frozen=True, kw_only=True):
    """Multiplies each colour channel by its own number."""

    red: Annotated[Number, meta("Red", "Multiplies the red channel.", low=0, high=1)] = 1.0
    green: Annotated[Number, meta("Green", "Multiplies the green channel.", low=0, high=1)] = 1.0
    blue: Annotated[Number, meta("Blue", "Multiplies the blue channel.", low=0, high=1)] = 1.0
    gradient_at: Annotated[
        Number | None,
        meta(
            "Gradient at", "Where colour over life is read. Unset, at the particle's age.", slider=(0, 1), initial=0.5
        ),
    ] = None


class Crop(Modifier, frozen=True, kw_only=True):
    """Shows one rectangle of the image, in shares of it from the top left. It replaces a flipbook."""

    left: Annotated[Number, meta("Left", "Where the rectangle starts across the image.", slider=(0, 1))] = 0.0
    top: Annotated[Number, meta("Top", "Where the rectangle starts down the image.", slider=(0, 1))] = 0.0
    width: Annotated[Number, meta("Width", "Its share of the image's width. Negative mirrors it.", slider=(0, 1))] = 1.0
    height: Annotated[
        Number, meta("Height", "Its share of the image's height. Negative mirrors it.", slider=(0, 1))
    ] = 1.0


class Trail(Modifier, frozen=True, kw_only=True):
    """A ribbon along a particle's recent path. Curves run from its head (0) to its tail (1)."""

    time: Annotated[float, meta("Time", "How far back it reaches.", "s", low=0, high=10, slider=(0, 1))] = 0.3
    segments: Annotated[int, meta("Segments", "More make it smoother.", low=1, high=256, slider=(1, 64))] = 16
    image: Annotated[ImagePath, meta("Image", "Stretched along it, with its right side at the head.")] = (
        "builtin:ribbon"
    )
    blend: Annotated[
        Blend | None, meta("Blend", "How it mixes with what is behind it. Unset, as its particle.", initial="add")
    ] = None
    width: Annotated[
        float,
        meta("Width", "A share of the particle's size, or pixels if it takes none from it.", low=0, slider=(0, 2)),
    ] = 0.5
    width_along: Annotated[Curve, meta("Width along", "Multiplies the width from head to tail.", slider=(0, 1))] = FADE
    color_along: Annotated[Gradient, meta("Colour along", "Multiplies the colour from head to tail.")] = WHITE
    opacity_along: Annotated[
        Curve, meta("Opacity along", "Multiplies the opacity from head to tail.", slider=(0, 1))
    ] = FADE
    width_from: Annotated[Source, meta("Width from", "The particle's size back then, now, or neither.")] = "history"
    color_from: Annotated[Source, meta("Colour from", "The particle's colour back then, now, or neither.")] = "history"
    opacity_from: Annotated[Source, meta("Opacity from", "The particle's opacity back then, now, or neither.")] = (
        "present"
    )
    linger: Annotated[bool, meta("Linger", "When the particle dies, its trail runs out instead of vanishing.")] = True


class Modifiers(Spec, frozen=True, kw_only=True):
    """A system's modifiers."""

    enabled: Annotated[bool, meta("Enabled", "Switches all of this system's modifiers at once.")] = True
    gravity: Annotated[Gravity | None, meta("Gravity", "A steady pull.")] = None
    wind: Annotated[Wind | None, meta("Wind", "A steady push.")] = None
    noise: Annotated[Noise | None, meta("Noise", "A smooth wander of each particle.")] = None
    turbulence: Annotated[Turbulence | None, meta("Turbulence", "Swirling currents.")] = None
    rise: Annotated[Rise | None, meta("Rise", "An upward drift.")] = None
    drift: Annotated[Drift | None, meta("Drift in a fluid", "A fluid carries the particles.")] = None
    acceleration: Annotated[Acceleration | None, meta("Acceleration", "A particle's own acceleration.")] = None
    speed_limit: Annotated[SpeedLimit | None, meta("Speed limit", "A top speed.")] = None
    follow_path: Annotated[FollowPath | None, meta("Follow path", "Carries particles along a path.")] = None
    expiry: Annotated[Expiry | None, meta("Expiry", "Death on fading out or shrinking.")] = None
    box: Annotated[Box | None, meta("Box", "Kills or hides particles outside a box.")] = None
    stretch: Annotated[Stretch | None, meta("Stretch", "Lengthens fast particles.")] = None
    flip: Annotated[Flip | None, meta("Coin flip", "Turns particles over about an axis.")] = None
    tumble: Annotated[Tumble | None, meta("Leaf tumble", "Turns particles about random axes.")] = None
    drive: Annotated[Drive | None, meta("Drive", "Sets position, velocity or rotation outright.")] = None
    tint: Annotated[Tint | None, meta("Tint", "Sets each colour channel apart.")] = None
    crop: Annotated[Crop | None, meta("Crop", "Shows one rectangle of the image.")] = None
    trail: Annotated[Trail | None, meta("Trail", "A ribbon behind each particle.")] = None
