"""Nodes that are drawn from numbers, and need no image."""

from typing import Annotated, Literal, TypeAlias

from project_schema.guides import BezierPath, PathPoint
from project_schema.layers import Layer
from project_schema.node import NodeSeed
from project_schema.paint import Fill
from project_schema.styles import Styled
from project_schema.values import WHITE, Blend, Color, Gradient, NodeId, Spec, Vec2, meta

CornerRadius: TypeAlias = Annotated[
    float, meta("Corner radius", "Rounds the corners, as far as the sides allow.", "px", low=0, slider=(0, 100))
]
Inner: TypeAlias = Annotated[float, meta("Inner radius", "As a share of the outer radius.", low=0, high=1)]


class FormBase(Spec, frozen=True, kw_only=True, tag_field="type"):
    """What every form has."""


class StarForm(FormBase, frozen=True, kw_only=True, tag="star"):
    """A star with a point at the top."""

    points: Annotated[int, meta("Points", "How many points it has.", low=2, high=256, slider=(3, 24))] = 5
    inner: Inner = 0.5
    corner_radius: CornerRadius = 0.0


class RingForm(FormBase, frozen=True, kw_only=True, tag="ring"):
    """An ellipse with a hole. With an inner radius of 0 it has none."""

    inner: Inner = 0.8


class RectangleForm(FormBase, frozen=True, kw_only=True, tag="rect"):
    """A rectangle."""

    corner_radius: CornerRadius = 0.0


class PolygonForm(FormBase, frozen=True, kw_only=True, tag="polygon"):
    """A regular polygon with a corner at the top."""

    sides: Annotated[int, meta("Sides", "How many sides it has.", low=3, high=256, slider=(3, 12))] = 6
    corner_radius: CornerRadius = 0.0


class RaysForm(FormBase, frozen=True, kw_only=True, tag="rays"):
    """Wedges around the centre, with one at the top."""

    count: Annotated[int, meta("Count", "How many rays it has.", low=1, high=256, slider=(3, 48))] = 12
    width: Annotated[float, meta("Width", "The share of the circle that the rays cover.", low=0, high=1)] = 0.5
    inner: Inner = 0.0


class PathForm(FormBase, frozen=True, kw_only=True, tag="path"):
    """Any curve."""

    points: Annotated[tuple[PathPoint, ...], meta("Points", "The points that it passes through.")] = BezierPath(
        id=""
    ).points
    closed: Annotated[bool, meta("Closed", "Join the last point to the first.")] = False


Form: TypeAlias = StarForm | RingForm | RectangleForm | PolygonForm | RaysForm | PathForm


class Trim(Spec, frozen=True, kw_only=True):
    """Keeps a stretch of the stroke. Places are shares of the outline's length, clockwise from the top."""

    start: Annotated[float, meta("Start", "Where the stretch begins.", low=0, high=1)] = 0.0
    end: Annotated[float, meta("End", "Where the stretch ends.", low=0, high=1)] = 0.25
    offset: Annotated[float, meta("Offset", "Slides the stretch along. 1 is a whole lap.", slider=(0, 1))] = 0.0
    speed: Annotated[
        float, meta("Speed", "Laps that it slides each second.", "/s", low=-1000, high=1000, slider=(-2, 2))
    ] = 0.0


class Stroke(Spec, frozen=True, kw_only=True):
    """A line centred on the outline, in front of the fill."""

    width: Annotated[float, meta("Width", "The width of the line.", "px", low=0, high=2048, slider=(0, 64))] = 8.0
    color: Annotated[Color, meta("Colour", "The colour of the line.")] = "#ffb347"
    color_along: Annotated[
        Gradient, meta("Colour along", "Multiplies the colour, from the start of what is drawn to its end.")
    ] = WHITE
    join: Annotated[Literal["round", "miter", "bevel"], meta("Corners", "How the line turns a corner.")] = "round"
    cap: Annotated[Literal["round", "butt", "square"], meta("Ends", "How the line ends.")] = "round"
    trim: Annotated[Trim | None, meta("Trim", "Draws only a stretch of the line.")] = None


class ShapeLayer(Layer, frozen=True, kw_only=True, tag="shape"):
    """A drawn shape, fitted to its size."""

    form: Annotated[Form, meta("Form", "The outline that it draws.")] = StarForm()
    fill: Annotated[Fill | None, meta("Fill", "Paints the inside.")] = Fill()
    stroke: Annotated[Stroke | None, meta("Stroke", "Draws the outline.")] = None


class Lightning(Styled, frozen=True, kw_only=True, tag="lightning"):
    """A forked bolt between two places, which takes a new shape at each strike."""

    source: Annotated[NodeId | None, meta("From", "The node that it leaves. Unset, its own origin.")] = None
    target: Annotated[NodeId | None, meta("To", "The node that it strikes. Unset, its own end.")] = None
    end: Annotated[
        Vec2, meta("End", "Where it strikes, from its origin.", "px", when=("target", (None,)))
    ] = (240.0, 0.0)  # fmt: skip
    rate: Annotated[
        float, meta("Rate", "New shapes each second. 0 holds one.", "/s", low=0, high=1000, slider=(0, 30))
    ] = 12.0
    progress: Annotated[float, meta("Progress", "How far towards its end it has come.", low=0, high=1)] = 1.0
    width: Annotated[float, meta("Width", "The width of the line.", "px", low=0, high=1024, slider=(0, 16))] = 4.0
    color: Annotated[Color, meta("Colour", "The colour of the line.")] = "#ffffff"
    glow: Annotated[
        float, meta("Glow", "How far its light reaches either way.", "px", low=0, high=1024, slider=(0, 64))
    ] = 24.0
    glow_color: Annotated[Color, meta("Glow colour", "The colour of the light.")] = "#4d7dffb3"
    opacity: Annotated[float, meta("Opacity", "0 is invisible and 1 is solid.", low=0, high=1)] = 1.0
    blend: Annotated[Blend, meta("Blend", "How it mixes with what is behind it.")] = "add"
    roughness: Annotated[
        float,
        meta("Roughness", "The furthest that it strays, as a share of its length.", low=0, high=2, slider=(0, 0.6)),
    ] = 0.3
    detail: Annotated[
        int, meta("Detail", "How many times each straight piece is bent in two.", low=1, high=8, keyable=False)
    ] = 5
    forks: Annotated[int, meta("Forks", "How many branches leave it.", low=0, high=32, slider=(0, 8))] = 3
    fork_length: Annotated[
        float, meta("Fork length", "Of the longest branch, as a share of the bolt's.", low=0, high=2, slider=(0, 1))
    ] = 0.4
    fork_angle: Annotated[
        float, meta("Fork angle", "The furthest that a branch turns away.", "°", low=0, high=180, slider=(0, 90))
    ] = 45.0
    seed: NodeSeed = 0
