"""The gizmos of all the nodes, and picking by them."""

from typing import NamedTuple

from pygame import Vector2

from app.arrays import Floats
from app.editor.editor import Editor
from app.editor.kit.painter import DrawCalls, Painter
from app.editor.stage.gizmos.registry import draw_gizmo
from app.editor.stage.route import paint_route
from app.editor.stage.sketch import Body, Sketch
from app.errors import EmberstageError


class _Drawn(NamedTuple):
    calls: DrawCalls | None
    """None if it changes with time."""
    origin: Vector2
    bodies: list[Body]


class Gizmos:
    """During playback, a gizmo that does not move is not computed again: its recorded draw calls are replayed."""

    def __init__(self, editor: Editor) -> None:
        self.editor, self.document = editor, editor.document
        self._drawn: dict[str, _Drawn] = {}
        self._setting: tuple[object, ...] = ()

    def forget(self) -> None:
        self._setting = ()

    @property
    def bodies(self) -> list[Body]:
        return [body for drawn in self._drawn.values() for body in drawn.bodies]

    def origins(self) -> list[tuple[str, Vector2]]:
        """Those of the nodes that can be picked."""
        return [(name, drawn.origin) for name, drawn in self._drawn.items() if drawn.bodies]

    def _hovered(self, p: Painter) -> list[str]:
        return self.pick(p.pointer)[:1] if p.pointer is not None and p.over(p.scissor) else []

    def paint(self, p: Painter, view: Floats) -> bool:
        """False if it must be painted again: what is under the pointer is known only from the last painting."""
        document, hovered = self.document, self._hovered(p)
        setting = document.scene, document.selection, view.tolist(), hovered
        known = self._drawn if setting == self._setting else {}
        self._drawn, self._setting = {}, setting
        for name in known or self._shown():
            if name in known and (calls := known[name].calls) is not None:
                p.replay(calls)
                self._drawn[name] = known[name]
            else:
                self._drawn[name] = self._draw(p, view, name, name in hovered)
        return bool(known) or hovered == self._hovered(p)

    def _shown(self) -> list[str]:
        """The selection comes last, so that its handles are on top."""
        document, off = self.document, self.document.project.editor.no_gizmo
        names = sorted(document.scene.nodes, key=document.selection.__contains__) if self.editor.settings.gizmos else []
        return [name for name in names if document.scene.enabled(name) and not (name in off or document.hidden(name))]

    def _draw(self, p: Painter, view: Floats, name: str, hovered: bool) -> _Drawn:
        document, sketch = self.document, Sketch(self.editor, p, name, view, hovered=hovered)
        with p.recording() as calls:
            if sketch.selected and document.scene.tracks_under(name, "transform.position"):
                paint_route(sketch)
            try:
                draw_gizmo(sketch, sketch.node)
            except EmberstageError:
                # Its picture cannot be measured. The status line says why.
                sketch.mark_origin()
        return _Drawn(calls if sketch.still else None, sketch.origin, [] if document.locked(name) else sketch.bodies)

    def pick(self, at: Vector2, *, cycling: bool = False) -> list[str]:
        """The nodes at a point, in picking order. Among equals the selected one is first, unless `cycling`."""
        favoured = () if cycling else self.document.selection
        order = {name: -index for index, name in enumerate(self.document.scene.nodes)}
        hits = (body for body in self.bodies if body.node_id in order and body.hit(at))
        ranked = sorted(
            hits, key=lambda body: (body.rank, body.size, body.node_id not in favoured, order[body.node_id])
        )
        return list(dict.fromkeys(body.node_id for body in ranked))
