"""The stage: the picture, the gizmos, picking and the toolbar."""

from functools import partial

import numpy as np
from pygame import FRect, Vector2

from app.arrays import Floats
from app.draw.overdraw import LEGEND
from app.editor.commands.registry import command_button, items_for
from app.editor.commands.scene import NODE_MENU, add_items
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.buttons import dropdown
from app.editor.kit.layout import cut_left, cut_right, cut_top
from app.editor.kit.menu import RULE, Item, menu_opener, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer, span
from app.editor.kit.view import Panel
from app.editor.model.arithmetic import short
from app.editor.stage import backdrop
from app.editor.stage.overlay import Gizmos
from app.editor.stage.sketch import scene_matrix
from app.editor.stage.tools import TOOLS, move_drag, pan_drag
from app.editor.stage.viewport import unmapped
from app.editor.stage.worker import Request
from app.scene import affine
from project_schema.codec.paths import PathError, field_at
from project_schema.system import ParticleSystem
from project_schema.values import Range

_TOGGLES = ("view.backdrop", "view.gizmos", "view.motion_paths", "view.onion_skin", "view.snap", "view.grid")
_MAX_PATHS = 60


class StagePanel(Panel):
    urgent = focusable = True

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui)
        self.editor, self.document = editor, editor.document
        self.gizmos = Gizmos(editor)
        self.says_slow = False
        self._box: FRect | None = None
        self._held: str | None = None
        self._system: str | None = None

    def paint(self, p: Painter) -> None:
        self.gizmos.forget()
        self.follow(p)
        self._toolbar(p, cut_top(self.bounds.copy(), theme.BAR))

    def follow(self, p: Painter) -> None:
        editor, area = self.editor, self.bounds.copy()
        cut_top(area, theme.BAR)
        editor.viewport.place(area, self.document.project.canvas)
        request, frame = self._request(p, area), editor.worker.frame
        editor.worker.post(request)
        with p.scissored(area):
            handlers = {"press": self._press, "click": self._click, "drag": self._drag, "context": self._menu}
            p.region("stage", area, pan=partial(pan_drag, editor), wheel=self._wheel, **handlers)
            backdrop.paint_picture(p, editor, area, frame, request)
            if editor.settings.grid:
                backdrop.paint_grid(p, editor, area)
            view = scene_matrix(editor)
            self._motion_paths(p, view)
            self.dirty |= not self.gizmos.paint(p, view)
            TOOLS[editor.tool](editor, p, area)
            p.marquee(self._box)
            self._readout(p, area)
            if editor.settings.overdraw:
                self._legend(p, area)
            self.says_slow = editor.worker.slow
            if frame is None or self.says_slow:
                waiting = tr("Preparing the picture. The first use of a feature takes a while.")
                card = FRect(0, area.bottom - 50, p.width(waiting) + 24, 26)
                card.centerx = area.centerx
                p.fill(card, theme.HEADER, theme.RADIUS)
                p.text(waiting, card, theme.TEXT, "centre")

    def _request(self, p: Painter, area: FRect) -> Request:
        editor, document, box = self.editor, self.document, p.box(area)
        left, top = p.pixel((0, 0))
        matrix = editor.viewport.matrix * p.scale + ((0, 0, left - box.x), (0, 0, top - box.y))
        reference = document.project.editor.reference
        covered = reference and reference.image and not reference.in_front
        systems = [name for name, node in document.scene.nodes.items() if isinstance(node, ParticleSystem)]
        ghosts = editor.settings.onion_skin and not (document.playback.playing or editor.settings.overdraw)
        return Request(
            document.stored,
            document.folder,
            document.time,
            (max(box.w, 1), max(box.h, 1)),
            tuple(matrix.ravel().tolist()),
            document.shown(),
            None if covered else backdrop.backdrop_color(editor.settings),
            self._traced([name for name in systems if document.scene.enabled(name)]),
            onion_frames=editor.settings.onion_frames if ghosts else 0,
            draft=document.history.changing,
            velocities=editor.settings.fluid_velocity,
            animation=document.animation,
            device=editor.device or editor.settings.device,
            overdraw=editor.settings.overdraw,
            moves=tuple(move for move in editor.moved_targets.items() if move[0] in document.selection),
        )

    def _traced(self, systems: list[str]) -> str | None:
        """The system last selected, so that its paths stay while a field is dragged."""
        choices = (*reversed(self.document.selection), self._system, *systems)
        self._system = next((name for name in choices if name in systems), None)
        return self._system if self.editor.settings.motion_paths else None

    def _motion_paths(self, p: Painter, view: Floats) -> None:
        frame = self.editor.worker.frame
        if frame and frame.paths:
            with p.faded(0.45):
                for line in frame.paths[:: len(frame.paths) // _MAX_PATHS + 1]:
                    p.lines(np.column_stack(affine.apply(view, *line.T)), theme.KEYED)

    def _legend(self, p: Painter, area: FRect) -> None:
        title = tr("Pictures on a pixel")
        card = FRect(area.x + 8, area.y + 8, p.width(title, 12) + 24 + 26 * len(LEGEND), 26)
        p.fill(card, theme.HEADER, theme.RADIUS)
        card.inflate_ip(-16, -8)
        for count, color in reversed(LEGEND.items()):
            p.fill(swatch := cut_right(card, 26), color)
            p.text(str(count), swatch, theme.WHITE if count < 4 else theme.WINDOW, "centre", size=12)
        p.text(title, card, size=12)

    def _readout(self, p: Painter, area: FRect) -> None:
        """The dragged node's numbers, beside the pointer."""
        document, key = self.document, p.active
        dragged = self._held if key == "stage" else key.startswith(("handle:", "move:", "rotate:", "scale:"))
        if not self.ui.dragging or not dragged or not document.selection or self._box:
            return
        kind, _, rest = key.partition(":")
        own = {"rotate": "transform.rotation", "scale": "transform.scale"}.get(kind, rest.partition(":")[0])
        heading = own.replace("strength", "direction").replace("speed", "direction")
        lines = []
        for name in dict.fromkeys(("transform.position", "radius", "strength", own, heading)):
            path = f"{document.selection[-1]}.{name}"
            try:
                field, value = field_at(document.project, path), document.get(path)
            except PathError:
                continue
            parts = (
                (value.min, value.max) if isinstance(value, Range) else value if isinstance(value, tuple) else (value,)
            )
            if all(isinstance(part, int | float) for part in parts):
                lines.append(f"{tr(field.label)}  {', '.join(short(part, 2) for part in parts)} {field.unit}")
        card = FRect(
            self.ui.pointer.at + Vector2(18, 18), (max(p.width(line, 12) for line in lines) + 16, 18 * len(lines) + 8)
        )
        card.clamp_ip(area)
        p.fill(card, theme.HEADER, theme.RADIUS)
        for index, line in enumerate(lines):
            p.text(line, FRect(card.x + 8, card.y + 4 + 18 * index, card.w, 18), size=12)

    def _toolbar(self, p: Painter, bar: FRect) -> None:
        editor = self.editor
        p.fill(bar, theme.HEADER)
        bar.inflate_ip(-8, -2)
        for name in TOOLS:
            command_button(p, editor, f"tool.{name}", cut_left(bar, 28))
        if bar.w > 80:
            place = cut_right(bar, 74, 6).inflate(0, -6)
            zooms = partial(items_for, editor, "view.fit", "view.actual_size", "", "view.zoom_in", "view.zoom_out")
            percent = f"{editor.viewport.zoom * self.ui.scale:.0%}"
            dropdown(p, "stage:zoom", place, percent, menu_opener(self.ui, place, zooms))
        for name in _TOGGLES:
            if bar.w >= 28:
                command_button(p, editor, name, cut_right(bar, 28))

    # The pointer

    def _wheel(self, pointer: Pointer, turn: Vector2) -> None:
        viewport = self.editor.viewport
        if turn.y:
            viewport.zoom_to(viewport.zoom * 1.15 ** max(min(turn.y, 20), -20), pointer.at)
        else:
            viewport.pan(viewport.centre, Vector2(-30 * turn.x, 0))

    def _press(self, pointer: Pointer) -> None:
        hits, selection = self.gizmos.pick(pointer.at, cycling=pointer.alt), self.document.selection
        self._held = hits[0] if hits else None
        if pointer.alt and hits:
            current = next((index for index, name in enumerate(hits) if name in selection), -1)
            self._held = hits[(current + 1) % len(hits)]
            self.document.select([self._held])
        elif self._held and self._held not in selection and not (pointer.shift or pointer.command):
            self.document.select([self._held])

    def _click(self, pointer: Pointer) -> None:
        if not (pointer.shift or pointer.command):
            self.document.select([self._held] if self._held else [])
        elif self._held:
            self.document.toggle_selected(self._held)

    def _drag(self, press: Pointer) -> Drag | None:
        document = self.document
        if self._held:
            if self._held not in document.selection:
                document.select([self._held])
            return move_drag(self.editor, press)
        kept = document.selection if press.shift or press.command else ()

        def select(now: Pointer) -> None:
            self._box = box = span(press.at, now.at)
            document.select([*kept, *(name for name, origin in self.gizmos.origins() if box.collidepoint(origin))])

        return Drag(select, end=lambda: setattr(self, "_box", None))

    def _menu(self, pointer: Pointer) -> None:
        hits = self.gizmos.pick(pointer.at)
        if hits and hits[0] not in self.document.selection:
            self.document.select(hits[:1])
        x, y = unmapped(scene_matrix(self.editor), pointer.at)
        add = Item(tr("Add"), items=add_items(self.editor, (float(round(x)), float(round(y)))))
        rest = NODE_MENU if hits else ("edit.paste", "view.fit")
        show_menu(self.ui, pointer.at, [add, RULE, *items_for(self.editor, *rest)])
