"""The same effect in another colour: every hue turns by one angle, so the colours keep their harmony."""

import cmath
import colorsys
import math
import re
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
from msgspec.structs import replace

from app.effect.revisions.values import changed_everywhere, checked, within
from app.errors import EmberstageError
from app.resources.resources import Resources
from project_schema.codec.describe import Field
from project_schema.codec.paths import leaves
from project_schema.codec.tree import map_nodes, nodes_by_id
from project_schema.nodes import Group, Node
from project_schema.project import Project
from project_schema.styles import ColorStyle, Styled
from project_schema.system import ParticleSystem
from project_schema.values import hex_color, rgba

_SHOWN_PICTURE = re.compile(r"(appearance\.|appearance\.random_color\.|modifiers\.trail\.)?images?(\.[0-9]+)?")
_GREY = 0.02
"""A picture whose mean chroma is below this has no hue of its own."""


def recolored(project: Project, to: float | str, resources: Resources, ids: Collection[str] | None = None) -> Project:
    """`to` is the angle to turn by, or a colour whose hue the main hue is to take.

    Colour fields are changed. A node whose pictures have colours of their own gets a `color` style instead.
    """
    inside = within(project, ids)
    nodes = [node for name, node in nodes_by_id(project).items() if name in inside]
    degrees = _turn_to(to, nodes, resources) if isinstance(to, str) else to
    if not math.isfinite(degrees):
        raise EmberstageError(f"cannot recolour: expected an angle or a colour, not {to}")
    styled = {node.id for node in nodes if _has_own_colors(node, resources)}

    def change(_: str, field: Field, value: Any) -> Any:
        if field.kind == "gradient":
            return tuple(replace(stop, value=_turned(stop.value, degrees)) for stop in value)
        return _turned(value, degrees) if field.kind == "color" else value

    project = changed_everywhere(project, inside - styled, change)
    return checked(map_nodes(project, lambda n: _with_style(n, degrees) if n.id in styled else n), "recolour")


def _turned(color: str, degrees: float) -> str:
    *channels, alpha = rgba(color)
    hue, saturation, value = colorsys.rgb_to_hsv(*channels)
    turned = hex_color(*colorsys.hsv_to_rgb((hue + degrees / 360) % 1, saturation, value), alpha)
    return turned if saturation else color


def _with_style(node: Any, degrees: float) -> Any:
    """It goes last, so that it turns the node's other styles too, and tracks keep their targets."""
    styles, style = node.styles, ColorStyle()
    if styles and isinstance(styles[-1], ColorStyle) and styles[-1].enabled:
        styles, style = styles[:-1], styles[-1]
    return replace(node, styles=(*styles, replace(style, hue=round((style.hue + degrees + 180) % 360 - 180, 3))))


def _hues(colors: Any) -> Any:
    """For straight colours, arrows that point at each one's hue, and are as long as its chroma times its alpha."""
    colors = np.asarray(colors, dtype=np.float64).reshape(-1, 4)
    return (colors[:, :3] @ np.exp(2j * np.pi * np.arange(3) / 3)) * colors[:, 3]


def _picture_hues(node: Node, resources: Resources) -> Iterator[Any]:
    """For each picture that it shows, the hue of its texels, scaled so that their sum is the mean."""
    takes_color = isinstance(node, ParticleSystem) and getattr(node.shape, "take_color", False)
    for path, field, value in leaves(node):
        if (
            field.asset == "image"
            and value
            and (_SHOWN_PICTURE.fullmatch(path) or (takes_color and path == "shape.image"))
        ):
            pixels = resources.image(value).rgba[::2, ::2] / 255
            yield _hues(pixels) / max(pixels[..., 3].sum(), 1e-9)


def _has_own_colors(node: Node, resources: Resources) -> bool:
    if not isinstance(node, Styled) or isinstance(node, Group):
        return False
    tinted = isinstance(node, ParticleSystem) and node.modifiers.tint is not None
    nested = any(field.asset not in ("", "image", "font", "vector_field") and value for _, field, value in leaves(node))
    return tinted or nested or any(np.abs(hues).sum() > _GREY for hues in _picture_hues(node, resources))


def _main_hue(node: Any, resources: Resources) -> complex:
    total = sum((complex(hues.sum()) for hues in _picture_hues(node, resources)), 0j)
    for _, field, value in leaves(node):
        if value and field.kind in ("color", "gradient"):
            total += _hues([rgba(value)] if field.kind == "color" else [rgba(stop.value) for stop in value]).mean()
    turns = sum(style.hue for style in getattr(node, "styles", ()) if isinstance(style, ColorStyle) and style.enabled)
    return total * cmath.rect(1, math.radians(turns))


def _turn_to(color: str, nodes: list[Node], resources: Resources) -> float:
    wanted, main = complex(_hues(rgba(color[:7]))[0]), sum((_main_hue(node, resources) for node in nodes), 0j)
    if abs(wanted) < 1e-3:
        raise EmberstageError(f"cannot recolour: {color} is a grey, which has no hue")
    if abs(main) < 1e-3:
        raise EmberstageError("cannot recolour: it has no main hue to change; set a colour on it instead")
    return math.degrees(cmath.phase(wanted / main))
