"""How the inside of a shape or a text is coloured."""

from typing import Annotated, Literal

from project_schema.values import WHITE, Gradient, Spec, meta


class Fill(Spec, frozen=True, kw_only=True):
    """A gradient over a layer's box. One stop gives a flat colour."""

    gradient: Annotated[Gradient, meta("Gradient", "Its colours, which the layer's colour multiplies.")] = WHITE
    form: Annotated[
        Literal["linear", "radial", "angular"],
        meta("Form", "Run across the box, out from its centre, or clockwise around it."),
    ] = "linear"
    direction: Annotated[
        float,
        meta("Direction", "The way that it runs, or where it starts around. -90 is down.", "°", slider=(-180, 180),
             when=("form", ("linear", "angular"))),
    ] = -90.0  # fmt: skip
