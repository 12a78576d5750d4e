"""The node that plays a Spine rig."""

from typing import Annotated

from project_schema.appearance import ClipLoop, RigAnimation, RigAtlas, RigFile
from project_schema.styles import Styled
from project_schema.values import LONG, Color, meta, rig_name

RIG_ASSETS = ("skeleton", "atlas")


class Skeleton(Styled, frozen=True, kw_only=True, tag="skeleton"):
    """A Spine rig, playing."""

    file: RigFile = None
    atlas: RigAtlas = None
    animation: RigAnimation = None
    skin: Annotated[str | None, meta("Skin", "The skin that it wears."), rig_name("skins")] = None
    start: Annotated[
        float,
        meta("Start", "When the animation begins. Until then it holds its first pose.", "s", low=-LONG, high=LONG,
             slider=(0, 2), keyable=False),
    ] = 0.0  # fmt: skip
    speed: Annotated[
        float, meta("Speed", "How fast the animation plays.", low=0, high=100, slider=(0, 4), keyable=False)
    ] = 1.0
    loop: ClipLoop = False
    unit_size: Annotated[
        float,
        meta("Unit size", "The length of one of the rig's units. Unlike scale, it leaves followers their own size.",
             "px", low=0.0001, high=10_000, slider=(0.1, 2), keyable=False),
    ] = 1.0  # fmt: skip
    color: Annotated[Color, meta("Colour", "Multiplies the image.")] = "#ffffff"
    opacity: Annotated[float, meta("Opacity", "0 is invisible and 1 is solid.", low=0, high=1)] = 1.0
