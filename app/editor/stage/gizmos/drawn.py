"""Drawn shapes and lightning."""

from pygame import Vector2

from app.editor.kit.pointer import Pointer
from app.editor.stage.gizmos import guides, layers
from app.editor.stage.gizmos.registry import gizmo
from app.editor.stage.sketch import Changes, Sketch, polar
from app.scene import affine
from app.scene.forms import own_box
from app.scene.layer_box import layer_box
from project_schema.drawn import Lightning, PathForm, RaysForm, RingForm, ShapeLayer, StarForm


@gizmo(ShapeLayer)
def shape(s: Sketch, node: ShapeLayer) -> None:
    form, (x, y, width, height) = node.form, layer_box(node, s.editor.resources)
    if isinstance(form, PathForm) and s.editing:
        own_x, own_y, own_width, own_height = own_box(form)
        across, up = width / own_width, height / own_height
        s.matrix = affine.compose(s.matrix, affine.pose(x - own_x * across, y - own_y * up, 0.0, across, up))
        guides.path_points(s, form, "form.")
        return
    layers.layer(s, node)
    if isinstance(form, StarForm | RingForm | RaysForm) and width and height:
        way = polar(1, 90 - 180 / form.points if isinstance(form, StarForm) else 0)

        def change(to: Vector2, _: Pointer) -> Changes:
            return {"form.inner": round(to.dot(way), 2)}

        disc = affine.compose(s.matrix, affine.pose(x, y, 0.0, width / 2, height / 2))
        s.handle("form.inner", way * form.inner, change, disc)


@gizmo(Lightning)
def lightning(s: Sketch, node: Lightning) -> None:
    start = s.pose_of(node.source or s.id)[:, 2]
    end = s.pose_of(node.target)[:, 2] if node.target else affine.apply(s.pose_of(s.id), *node.end)
    ends = [tuple(start), tuple(end)]
    s.edge(s.outline(ends, s.view, faint=True) if s.selected or s.hovered else s.place(ends, s.view))
    if not node.target:
        s.handle("end", node.end, lambda to, _: {"end": s.point(to)})
    s.mark_origin()
