"""Gizmos by the struct that they draw: a node, an emitter's shape or a modifier."""

from collections.abc import Callable
from typing import Any, TypeAlias

from app.editor.stage.sketch import Sketch

Gizmo: TypeAlias = Callable[[Sketch, Any], None]
_GIZMOS: dict[type, Gizmo] = {}


def gizmo(*structs: type) -> Callable[[Gizmo], Gizmo]:
    """Register the decorated function for structs and their subclasses."""

    def register(draw: Gizmo) -> Gizmo:
        _GIZMOS.update(dict.fromkeys(structs, draw))
        return draw

    return register


def draw_gizmo(sketch: Sketch, struct: object) -> None:
    if draw := next((_GIZMOS[kind] for kind in type(struct).__mro__ if kind in _GIZMOS), None):
        draw(sketch, struct)
