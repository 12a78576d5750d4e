"""The same effect in another colour: every hue turns by one angle, so the colours keep their harmony."""

import cmath
import colorsys
import math
import re
from collections.abc import Callable, Collection, Iterator
from itertools import product
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from msgspec.structs import replace

from app.draw.view import View
from app.effect.effect import Effect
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

Progress: TypeAlias = Callable[[float], None]

_SHOWN_PICTURE = re.compile(r"(appearance\.|appearance\.random_color\.|modifiers\.trail\.)?images?(\.[0-9]+)?")
_PRIMARIES = np.exp(2j * np.pi * np.arange(3) / 3)
_SEEN_SIDE, _SEEN_AT = 128, (0.05, 0.15, 0.3, 0.5, 0.7, 0.9)
"""The main hue is measured in frames of this size, at these shares of each animation."""
_GREY = 0.02
"""A picture whose mean chroma is below this has no hue of its own."""


def recolored(project: Project, to: float | str, resources: Resources, ids: Collection[str] | None = None) -> Project:
    """`to` is the angle to turn by, or a colour whose hue the main hue is to take.

    Colour fields are changed. A node whose pictures have colours of their own gets a `color` style instead.
    """
    inside = within(project, ids)
    nodes = [node for name, node in nodes_by_id(project).items() if name in inside]
    degrees = turn_to(to, project, resources.folder, ids) if isinstance(to, str) else to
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
    return (colors[:, :3] @ _PRIMARIES) * colors[:, 3]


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


def _seen_hue(project: Project, folder: Path | None, ids: Collection[str] | None, progress: Progress) -> complex:
    """The hues of small frames of every animation, summed, so that what fills the picture counts most."""
    effect, canvas, total = Effect(project, folder, draft=True), project.canvas, 0j
    view = View.of_canvas(canvas.width, canvas.height, min(_SEEN_SIDE / max(canvas.width, canvas.height), 1.0))
    moments = list(product(map(effect.playing, effect.animations), _SEEN_AT))
    for done, (played, share) in enumerate(moments):
        progress(done / len(moments))
        pixels = played.render(share * played.timeline.duration, view, ids, background="#00000000")
        total += complex(pixels[..., :3].sum(axis=(0, 1)) @ _PRIMARIES) / 255
    return total


def _set_hue(project: Project, ids: Collection[str] | None) -> complex:
    """The hues of the colour fields, summed. It serves for nodes that draw nothing themselves, such as lights."""
    nodes = nodes_by_id(project)
    fields = (leaf for name in within(project, ids) for leaf in leaves(nodes[name]))
    return complex(_hues([rgba(value) for _, field, value in fields if value and field.kind == "color"]).sum())


def turn_to(
    color: str, project: Project, folder: Path | None, ids: Collection[str] | None = None,
    progress: Progress = lambda _: None,
) -> float:  # fmt: skip
    """The angle that turns the main hue into this colour's."""
    within(project, ids)  # It refuses an unknown id.
    wanted = complex(_hues(rgba(color[:7]))[0])
    if abs(wanted) < 1e-3:
        raise EmberstageError(f"cannot recolour: {color} is a grey, which has no hue")
    seen = _seen_hue(project, folder, ids, progress)
    main = seen if abs(seen) >= 1e-3 else _set_hue(project, ids)
    if abs(main) < 1e-3:
        raise EmberstageError("cannot recolour: it has no main hue to change; set a colour on it instead")
    return math.degrees(cmath.phase(wanted / main))
