"""The kinds of value that fields hold, and `meta`, which declares a field."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

FAR = 1_000_000.0
"""The limit of positions, speeds and sizes."""
LONG = 100_000.0
"""The limit of lifetimes and delays, in seconds."""
MAX_SECONDS = 600.0
MAX_PARTICLES = 2_000_000
MAX_SIDE = 16_384


def meta(
    label: str,
    help: str,
    unit: str = "",
    *,
    low: float = -FAR,
    high: float = FAR,
    slider: tuple[float, float] | None = None,
    keyable: bool = True,
    when: tuple[str, tuple[object, ...]] | None = None,
    refers: tuple[str, ...] = (),
    initial: object = None,
) -> Meta:
    """Declare a field.

    `low` and `high` are hard limits on every number in it; typing may exceed `slider`. `when` is a sibling field
    and the values for which this one matters. `refers` lists the node types that a node id may name (empty: any).
    `initial` is what an optional field, or a new list item, starts as.
    """
    extra: dict[str, Any] = {
        "unit": unit,
        "low": low,
        "high": high,
        "slider": slider,
        "keyable": keyable,
        "when": when,
        "refers": refers,
        "initial": initial,
    }
    return Meta(title=label, description=help, extra=extra)


def _kind(kind: str, asset: str = "") -> Meta:
    return Meta(extra={"kind": kind, "asset": asset})


class Spec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of every struct. `kw_only` is not inherited, so each one repeats it."""


class Range(Spec, frozen=True, kw_only=True):
    """A number drawn once per particle, evenly between two ends."""

    min: Annotated[float, meta("Minimum", "One end of the range.")]
    max: Annotated[float, meta("Maximum", "The other end of the range.")]


def _formula(kind: str) -> Meta:
    return Meta(extra={"kind": kind, "formula": True})


# A string in any of these is a Molang expression.
Number: TypeAlias = Annotated[float | Range | str, _formula("number")]
Formula: TypeAlias = Annotated[float | str, _formula("float")]
CountFormula: TypeAlias = Annotated[int | str, _formula("int")]
Vec2Formula: TypeAlias = Annotated[tuple[float | str, float | str], _formula("vec2")]
Script: TypeAlias = Annotated[str, _formula("script")]

Vec2: TypeAlias = Annotated[tuple[float, float], _kind("vec2")]
Color: TypeAlias = Annotated[str, _kind("color")]
Seed: TypeAlias = Annotated[int, _kind("seed")]
NodeId: TypeAlias = Annotated[str, _kind("node")]
ImagePath: TypeAlias = Annotated[str, _kind("asset", "image")]
FontPath: TypeAlias = Annotated[str, _kind("asset", "font")]
VectorFieldPath: TypeAlias = Annotated[str, _kind("asset", "vector_field")]
ProjectPath: TypeAlias = Annotated[str, _kind("asset", "project")]
SkeletonPath: TypeAlias = Annotated[str, _kind("asset", "skeleton")]
AtlasPath: TypeAlias = Annotated[str, _kind("asset", "atlas")]


def rig_name(among: Literal["animations", "skins", "bones", "slots"]) -> Meta:
    """Marks a text as one of a rig's names."""
    return Meta(extra={"kind": "text", "among": among})


EaseName: TypeAlias = Literal[
    "linear", "step", "ease_in", "ease_out", "ease_in_out",
    "ease_in_sine", "ease_out_sine", "ease_in_out_sine",
    "ease_in_quad", "ease_out_quad", "ease_in_out_quad",
    "ease_in_cubic", "ease_out_cubic", "ease_in_out_cubic",
    "ease_in_quart", "ease_out_quart", "ease_in_out_quart",
    "ease_in_quint", "ease_out_quint", "ease_in_out_quint",
    "ease_in_expo", "ease_out_expo", "ease_in_out_expo",
    "ease_in_circ", "ease_out_circ", "ease_in_out_circ",
    "ease_in_back", "ease_out_back", "ease_in_out_back",
    "ease_in_elastic", "ease_out_elastic", "ease_in_out_elastic",
    "ease_in_bounce", "ease_out_bounce", "ease_in_out_bounce",
]  # fmt: skip
Ease: TypeAlias = Annotated[EaseName | tuple[float, float, float, float], _kind("ease")]
KeyEase: TypeAlias = Annotated[Ease, meta("Easing", "The shape of the span after this key.")]
KeyPlace: TypeAlias = Annotated[float, meta("Position", "Where the key sits, from 0 to 1.", low=0, high=1)]


class Key(Spec, frozen=True, kw_only=True, cache_hash=True):
    """One key of a curve."""

    at: KeyPlace
    value: Annotated[float, meta("Value", "The curve's value at this key.")]
    ease: KeyEase = "linear"


class Stop(Spec, frozen=True, kw_only=True, cache_hash=True):
    """One stop of a gradient."""

    at: KeyPlace
    value: Annotated[Color, meta("Colour", "The gradient's colour at this stop.")]
    ease: KeyEase = "linear"


Curve: TypeAlias = Annotated[tuple[Key, ...], _kind("curve")]
Gradient: TypeAlias = Annotated[tuple[Stop, ...], _kind("gradient")]
TrackValue: TypeAlias = Annotated[float | tuple[float, float] | str | Range, _kind("keyed")]

FLAT: Curve = (Key(at=0.0, value=1.0),)
RAMP: Curve = (Key(at=0.0, value=0.0), Key(at=1.0, value=1.0))
FADE: Curve = (Key(at=0.0, value=1.0), Key(at=1.0, value=0.0))
WHITE: Gradient = (Stop(at=0.0, value="#ffffff"),)

Blend: TypeAlias = Literal["normal", "add", "multiply", "screen"]
Enabled: TypeAlias = Annotated[bool, meta("Enabled", "Switches it off without losing its values.")]


def rgba(color: str) -> tuple[float, float, float, float]:
    """`#rrggbb` or `#rrggbbaa` as straight channels from 0 to 1."""
    red, green, blue, alpha = bytes.fromhex(color[1:].ljust(8, "f"))
    return red / 255, green / 255, blue / 255, alpha / 255


def hex_color(red: float, green: float, blue: float, alpha: float = 1.0) -> str:
    """The inverse of `rgba`. A solid alpha is left out."""
    text = bytes(round(min(max(channel, 0.0), 1.0) * 255) for channel in (red, green, blue, alpha)).hex()
    return "#" + (text[:6] if text[6:] == "ff" else text)


def ends(number: float | Range) -> tuple[float, float]:
    """The two ends of a per-particle number; equal when it is fixed."""
    return (number.min, number.max) if isinstance(number, Range) else (number, number)
