"""Where in its shape each particle is born."""

from collections.abc import Callable
from typing import Any

from app.sim.emission.newborn import Newborn
from app.sim.emission.shapes import borrowed, geometry, picture, skeleton
from app.sim.emission.shapes.spacing import Placement, Spacing
from project_schema import shapes

_SHAPES: dict[type, Callable[[Newborn, Any, Spacing], Placement]] = {
    shapes.Point: geometry.point,
    shapes.Circle: geometry.circle,
    shapes.Rect: geometry.rect,
    shapes.Line: geometry.line,
    shapes.Ring: geometry.ring,
    shapes.Cone: geometry.cone,
    shapes.Sphere: geometry.sphere,
    shapes.OnPath: borrowed.on_path,
    shapes.NodeBounds: borrowed.in_bounds,
    shapes.ImageShape: picture.on_picture,
    shapes.TextShape: picture.on_picture,
    shapes.SkeletonShape: skeleton.on_skeleton,
}


def place(born: Newborn, spacing: Spacing) -> Placement:
    shape = born.system.node.shape
    return _SHAPES[type(shape)](born, shape, spacing)
