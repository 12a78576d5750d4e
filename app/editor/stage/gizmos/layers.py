"""Layers, lights and bloom."""

from weakref import WeakSet

from pygame import Vector2

from app.draw.moment import Moment
from app.draw.wave import waved
from app.editor.commands.registry import command
from app.editor.editor import Editor
from app.editor.kit.pointer import Pointer
from app.editor.stage.gizmos.registry import gizmo
from app.editor.stage.sketch import Changes, Rank, Sketch, angle_of, arc, corners, polar
from app.editor.stage.viewport import mapped
from app.errors import EmberstageError
from app.scene import affine
from app.scene.layer_box import layer_box
from project_schema.layers import Layer
from project_schema.light import Bloom, Light

_WIREFRAMES: WeakSet[Editor] = WeakSet()
_BEAM = 70


@command("view.wireframe", "Wireframe", menu="View", group=1, keys=("Shift+W",), checked=_WIREFRAMES.__contains__)
def toggle_wireframe(editor: Editor) -> None:
    _WIREFRAMES.symmetric_difference_update({editor})


@gizmo(Layer)
def layer(s: Sketch, node: Layer) -> None:
    scene, resources = s.editor.document.scene, s.editor.resources
    try:
        x, y, width, height = layer_box(node, resources)
    except EmberstageError:
        # The status line says why it has no picture.
        s.mark_origin()
        return
    box = s.shifted((x, y))
    if node.wave and s.editor in _WIREFRAMES:
        points, _ = waved(Moment(scene, resources, s.time), s.id, node.wave, width, height)
        for line in (*points, *points.swapaxes(0, 1)):
            s.p.lines(s.place(line, box), s.ink)
    if s.selected or s.hovered:
        s.outline(corners(width, height), box)
    if s.selected:
        s.p.dot(s.origin, 2.5, s.ink)
    # What is only a mask cannot be seen, so it must not get in the way of what can.
    unseen = any(other.mask and other.mask.hide and other.mask.node == s.id for other in scene.nodes.values())
    if s.selected or not unseen:
        s.area(Rank.LAYER, box, width, height)
    s.size_handles("size", (width, height), pivot=node.pivot)


@gizmo(Light)
def light(s: Sketch, node: Light) -> None:
    if node.kind == "point" and (s.selected or s.hovered):
        s.outline(arc(node.radius), s.round_matrix)
        s.radius_handle("radius", node.radius, s.round_matrix)
    elif node.kind == "directional":
        size = max(float(affine.mean_scale(s.matrix)), 1e-9)
        way = polar(1 / size, node.direction)
        for side in (-14, 0, 14):
            aside = way.rotate(90) * side
            s.arrow(mapped(s.matrix, aside + way * 16), mapped(s.matrix, aside + way * (_BEAM - abs(side))), head=6)

        def turn(to: Vector2, pointer: Pointer) -> Changes:
            return {"direction": s.angle(angle_of(to), pointer)}

        s.handle("direction", way * (_BEAM + 4), turn)
    s.mark_origin()


@gizmo(Bloom)
def bloom(s: Sketch, _: Bloom) -> None:
    """It has no place, so it shows only once it is selected in the tree."""
    if s.selected:
        s.mark_origin()
