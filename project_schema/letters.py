"""How a text's letters come and go."""

from typing import Annotated, Literal

from project_schema.values import LONG, Ease, Spec, Vec2, meta


class LetterMotion(Spec, frozen=True, kw_only=True):
    """Moves each letter in turn between its place and the pose given here."""

    start: Annotated[
        float, meta("Start", "When the first letter sets off.", "s", low=-LONG, high=LONG, slider=(0, 2))
    ] = 0.0
    duration: Annotated[
        float, meta("Duration", "The time that one letter takes.", "s", low=0, high=LONG, slider=(0, 2))
    ] = 0.3
    stagger: Annotated[
        float, meta("Stagger", "The time from one letter to the next.", "s", low=0, high=LONG, slider=(0, 0.5))
    ] = 0.05
    by: Annotated[Literal["letter", "word", "line"], meta("By", "What moves as one.")] = "letter"
    order: Annotated[
        Literal["forward", "backward", "outward", "random"],
        meta("Order", "As it is read, the other way, from the middle, or shuffled."),
    ] = "forward"
    ease: Annotated[Ease, meta("Easing", "The shape of one letter's motion.")] = "ease_out_back"
    offset: Annotated[
        Vec2, meta("Offset", "Where a letter is while it is away: right and up.", "px", slider=(-200, 200))
    ] = (0.0, -40.0)
    scale: Annotated[
        Vec2, meta("Scale", "Its scale while it is away.", low=-100, high=100, slider=(0, 4))
    ] = (1.0, 1.0)  # fmt: skip
    rotation: Annotated[float, meta("Rotation", "How far it is turned while it is away.", "°", slider=(-180, 180))] = (
        0.0
    )
    opacity: Annotated[float, meta("Opacity", "Its opacity while it is away.", low=0, high=1)] = 0.0
