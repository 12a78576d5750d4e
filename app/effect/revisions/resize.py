"""The same look, larger or smaller. Each field changes by its unit."""

import re
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from app.effect.revisions.values import changed_everywhere, checked, outermost, tidy, within
from app.errors import EmberstageError
from app.resources.resources import Resources
from app.scene.layer_box import own_size
from project_schema.codec.describe import Field
from project_schema.codec.paths import value_at
from project_schema.codec.tree import map_nodes, nodes_by_id
from project_schema.forces import ForceField, VectorField
from project_schema.layers import Layer, TextLayer
from project_schema.nodes import Node
from project_schema.project import Project
from project_schema.shapes import ImageShape
from project_schema.system import ParticleSystem
from project_schema.values import Range

_POWERS = {"px": 1, "px/s": 1, "px/s²": 1, "px²/s": 2, "/px": -1}
_IN_THE_PICTURE = re.compile(r"\.flipbook\.|\.appearance\.flow\.")
"""These pixels are an image's own, and the image does not change."""
_LENGTHS = re.compile(r"\b(v|variable)\.particle_(x|y|vx|vy)\b", re.IGNORECASE)
_RETURN = re.compile(r"\breturn\b([^;}]*)", re.IGNORECASE)


def resized(project: Project, factor: float, resources: Resources, ids: Collection[str] | None = None) -> Project:
    """Without `ids` the canvas changes too. Nodes named in `ids` keep their places."""
    if not 0.01 <= factor <= 100:
        raise EmberstageError(f"cannot resize: the factor must be from 0.01 to 100, not {factor:g}")
    nodes, inside = nodes_by_id(project), within(project, ids)
    staying = {node.id for node in outermost(project, ids)} if ids else set()

    def change(path: str, field: Field, value: Any) -> Any:
        owner, _, name = path.partition(".")
        is_force = isinstance(nodes.get(owner), ForceField | VectorField) and name in ("strength", "vortex")
        power = 0 if _IN_THE_PICTURE.search(path) else _POWERS.get(field.unit, int(is_force))
        if field.formula:
            value = _reading_old_lengths(value, factor)
        if owner in staying and name.startswith("transform.position"):
            return _about(value, value_at(project, path), factor)
        if field.kind == "int" and power:
            return max(round(value * factor**power), 1)
        return _times(value, factor**power) if power else value

    sized = map_nodes(project, lambda node: _with_size(node, resources) if node.id in inside else node)
    result = changed_everywhere(sized, inside if ids else inside | {"camera", "canvas"}, change)
    return checked(result if ids else _with_frame_resized(result, factor), "resize")


def _with_size(node: Node, resources: Resources) -> Node:
    """What takes its size from a picture is given that size, so that it can be scaled."""
    if isinstance(node, Layer) and not isinstance(node, TextLayer) and node.size is None:
        return replace(node, size=tuple(map(float, own_size(node, resources))))
    if isinstance(node, ParticleSystem) and isinstance(node.shape, ImageShape) and node.shape.size is None:
        image = resources.image(node.shape.image)
        return replace(node, shape=replace(node.shape, size=(float(image.width), float(image.height))))
    return node


def _with_frame_resized(project: Project, factor: float) -> Project:
    """Export regions and the reference image are measured on the canvas."""
    exports = tuple(
        replace(each, region_origin=_times(each.region_origin, factor), region_size=_times(each.region_size, factor))
        if each.crop == "region"
        else each
        for each in project.exports
    )
    editor, reference = project.editor, project.editor.reference
    if reference:
        reference = replace(reference, position=_times(reference.position, factor), scale=reference.scale * factor)
    return replace(project, exports=exports, editor=replace(editor, reference=reference))


def _times(value: Any, factor: float) -> Any:
    if isinstance(value, tuple):
        return tuple(_times(part, factor) for part in value)
    if isinstance(value, Range):
        return Range(min=_times(value.min, factor), max=_times(value.max, factor))
    if not isinstance(value, str):
        return tidy(value * factor)
    if _RETURN.search(value):
        return _RETURN.sub(lambda found: f"return ({found[1].strip()}) * {factor:.12g}", value)
    return value if ";" in value.strip().rstrip(";") else f"({value.strip().rstrip(';')}) * {factor:.12g}"


def _reading_old_lengths(value: Any, factor: float) -> Any:
    """A formula goes on seeing places and velocities at their old size."""
    if isinstance(value, tuple):
        return tuple(_reading_old_lengths(part, factor) for part in value)
    return _LENGTHS.sub(lambda found: f"({found[0]} / {factor:.12g})", value) if isinstance(value, str) else value


def _about(value: Any, centre: Any, factor: float) -> Any:
    if isinstance(value, tuple):
        return tuple(_about(part, middle, factor) for part, middle in zip(value, centre, strict=True))
    return tidy(centre + (value - centre) * factor) if value != centre else value
