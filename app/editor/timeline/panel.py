"""The timeline: the transport, and a row for the camera, each node and each track."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise

from pygame import FRect, Surface, Vector2

from app.editor.commands.animations import restart_items
from app.editor.commands.playback import speeds
from app.editor.commands.registry import command_button, items_for
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.icons import look_of
from app.editor.inspector.numbers import number_box
from app.editor.kit import theme
from app.editor.kit.buttons import dropdown
from app.editor.kit.labels import label
from app.editor.kit.layout import cut_left, cut_right, cut_top
from app.editor.kit.menu import Item, menu_opener, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Action, Pointer
from app.editor.kit.scroll import Scroll
from app.editor.kit.view import Panel
from app.editor.model import keying
from app.editor.timeline import animations
from app.editor.timeline.axis import Axis
from app.editor.timeline.graph import Graph, color_of
from app.editor.timeline.keys import Keys
from app.editor.timeline.lanes import LANE_PAINTERS, Lane
from app.editor.timeline.ruler import paint_ruler, ticks
from app.scene.tracks import KeyedField
from project_schema.codec.describe import Field, fields_of, tag_of
from project_schema.codec.paths import field_at
from project_schema.codec.reactions import plain_cue
from project_schema.project import Timeline, Track

_ROW, _RULER, _CAMERA = 22, 28, "camera"
_TRANSPORT = 484
"""The width of the transport's buttons and boxes."""


class TimelinePanel(Panel):
    focusable = True

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui)
        self.editor, self.document = editor, editor.document
        self.axis, self.scroll = Axis(), Scroll()
        self.keys = Keys(editor, self.axis)
        self.graph = Graph(editor, self.axis, self.keys)
        self.selected_tracks: set[str] = set()
        """The targets that the graph is narrowed to."""
        self._graphed: list[KeyedField] = []
        self.unfolded: dict[str, bool] = {}
        self._revealed: tuple[str, ...] = ()
        self._still: tuple[Surface, FRect, FRect] | None = None
        """A copy of the panel without the playhead and the clock, then the lanes' and the clock's rectangles."""
        self._head = FRect()

    def selection_actions(self) -> Mapping[str, Action] | None:
        self.keys.forget_removed()
        return self.keys.actions() if self.keys.selected else None

    def paint(self, p: Painter) -> None:
        p.fill(self.bounds, theme.PANEL)
        area, axis = self.bounds.copy(), self.axis
        bar = cut_top(area, theme.BAR)
        # The tabs take a row of their own only where the transport has no room for them.
        apart = bar.w - _TRANSPORT < animations.width(p, self.editor) and self.document.stored.animations
        if apart:
            animations.paint_animations(p, self.editor, cut_top(area, animations.HEIGHT))
        lanes = area.copy()
        cut_left(lanes, min(max(self.editor.settings.tree_width + 4, 150), area.w * 0.4))
        axis.place(lanes, self.document.project.timeline)
        self._transport(p, bar, tabs=bool(self.document.stored.animations and not apart))
        corner = cut_top(area, _RULER)
        if self.editor.ui.focus is not self or self.document.selection != self._revealed:
            # Keys are highlighted only while commands act on them.
            self.keys.deselect()
        if self.document.selection != self._revealed:
            self.selected_tracks.clear()
        self.keys.begin()
        self._graphed = self._tracks_to_graph() if self.editor.settings.graph_view else []
        p.fill(FRect(lanes.x, area.y, lanes.w, area.h), theme.WELL)
        with p.scissored(area):
            y = self.scroll.begin(p, "timeline", area)
            handlers = {"click": self.keys.deselect, "context": self._menu, "wheel": self._wheel, "pan": axis.pan}
            if self.editor.settings.graph_view:
                handlers["double"] = self._add_graphed_keys
            p.region("lanes", lanes, drag=self.keys.select_box, **handlers)
            with p.scissored(lanes):
                for time in ticks(axis):
                    p.fill(FRect(axis.x(time), area.y, 1, area.h), theme.PANEL)
            for owner, track in self._rows():
                lane, y = FRect(lanes.x, y, lanes.w, _ROW), y + _ROW
                if lane.colliderect(area):
                    name = FRect(area.x, lane.y, lanes.x - area.x, _ROW)
                    self._track_row(p, name, lane, track) if track else self._owner_row(p, name, lane, owner)
            with p.scissored(lanes):
                if self.editor.settings.graph_view:
                    self.graph.paint(p, p.scissor.copy(), self._graphed)
                self.keys.paint_grips(p)
            p.marquee(self.keys.box)
            self.dirty |= self.scroll.end(p, "timeline", y + 4)
        self._follow_selection(area)
        with p.scissored(lanes):
            end = axis.x(axis.timeline.duration)
            p.wash(FRect(end + 7, area.y, lanes.right - end, area.h), theme.PANEL, 110)
            paint_ruler(p, self.editor, self, axis, FRect(lanes.topleft, (lanes.w, _RULER)))
        self._still = p.surface.copy(), lanes, cut_left(corner, lanes.x - corner.x).inflate(-16, -6)
        self.follow(p)

    def follow(self, p: Painter) -> None:
        if self._still is None:
            return
        picture, lanes, clock = self._still
        for part in map(p.box, (self._head, clock.inflate(4, 4))):
            p.surface.blit(picture, part, part)
        with p.scissored(lanes):
            x, color = round(self.axis.x(self.document.time)), theme.RED if self.document.auto_key else theme.ACCENT
            self._head = FRect(x - 8, lanes.y, 16, lanes.h)
            p.fill(FRect(x - 0.5, lanes.y + 8, 2, lanes.h), color)
            p.polygon([(x - 5, lanes.y + 6), (x + 5, lanes.y + 6), (x, lanes.y + 13)], color)
        self._clock(p, clock.copy())

    def _follow_selection(self, area: FRect) -> None:
        """Scroll to a node that was selected elsewhere, with as many of its tracks as fit."""
        selection, before = self.document.selection, self._revealed
        self._revealed = selection
        if selection and selection != before and self.editor.ui.focus is not self:
            index = list(self._rows()).index((selection[-1], None))
            own = sum(owner == selection[-1] for owner, _ in self._rows())
            for row in (index + own - 1, index):
                self.scroll.reveal(FRect(area.x, area.y - self.scroll.offset + row * _ROW, 1, _ROW))
            self.dirty = True

    def _tracks_to_graph(self) -> list[KeyedField]:
        """The selected tracks, or else all those of the selected nodes, or else the camera's."""
        project = self.document.project
        tracks: dict[str, list[KeyedField]] = {}
        for track in project.tracks:
            tracks.setdefault(keying.owner_of(track.target), []).append(
                KeyedField(track, field_at(project, track.target))
            )
        selected = [keyed for own in tracks.values() for keyed in own if keyed.track.target in self.selected_tracks]
        return selected or [keyed for name in self.document.selection or [_CAMERA] for keyed in tracks.get(name, ())]

    def _add_graphed_keys(self, pointer: Pointer) -> None:
        self.document.seek(self.axis.time(pointer.at.x))
        self.document.add_keys(keyed.track.target for keyed in self._graphed)

    def _menu(self, pointer: Pointer) -> None:
        show_menu(self.ui, pointer.at, items_for(self.editor, "edit.paste", "", "timeline.graph", "timeline.fit"))

    def _wheel(self, pointer: Pointer, turn: Vector2) -> None:
        if pointer.command or pointer.shift or not turn.y:
            self.axis.wheel(pointer, turn)
        else:
            self.scroll.move_to(self.scroll.offset - turn.y * _ROW)

    def _transport(self, p: Painter, bar: FRect, *, tabs: bool) -> None:
        editor, playback = self.editor, self.document.playback
        p.fill(bar, theme.HEADER)
        bar.inflate_ip(-8, -2)
        if bar.w > 560 and not (tabs and bar.w < _TRANSPORT + animations.width(p, editor) + 76):
            label(p, tr("Timeline"), cut_left(bar, 76).move(6, 0))
        for name in ("play.start", "play.back", "play.toggle", "play.forward", "play.end", "play.repeat"):
            command_button(
                p, editor, name, cut_left(bar, 28), "pause" if name == "play.toggle" and playback.playing else ""
            )
        cut_left(bar, 10)
        command_button(p, editor, "key.auto", cut_left(bar, 28), style="@icon_alert" if self.document.auto_key else "")
        for name in ("key.add", "key.marker", "timeline.graph"):
            command_button(p, editor, name, cut_left(bar, 28))
        if not self.document.stored.animations and bar.w > 300:
            command_button(p, editor, "animation.add", cut_left(bar, 28), "list-plus")
        bar.inflate_ip(0, -6)
        if bar.w > 70:
            place = cut_right(bar, 66, 8)
            dropdown(
                p, "timeline:speed", place, f"{playback.speed:g}×", menu_opener(self.ui, place, partial(speeds, editor))
            )
        if bar.w > 170:
            command_button(p, editor, "timeline.fit", cut_right(bar, 28, 2).inflate(0, 6))
            field, change = fields_of(Timeline)["duration"], partial(self.document.set, "timeline.duration")
            number_box(
                p,
                "timeline:duration",
                cut_right(bar, 72, 6),
                field,
                self.axis.timeline.duration,
                change,
                tip=tr(field.label),
            )
            if (room := bar.w - tabs * animations.width(p, editor)) > p.width(tr(field.label)) or not tabs:
                label(p, tr(field.label), cut_right(bar, min(room, 76)), "@muted", "right")
        if tabs:
            animations.paint_animations(p, editor, bar.inflate(0, 6))

    def _clock(self, p: Painter, rect: FRect) -> None:
        document, timeline = self.document, self.axis.timeline
        frames = round(timeline.duration * timeline.fps)
        field = Field(kind="int", low=0, high=max(frames, 1))

        def seek(frame: float | str) -> None:
            document.seek(float(frame) / timeline.fps)

        def seek_exactly(time: float | str) -> None:
            document.playback.seek_exactly(timeline, float(time))

        frame = int(document.time * timeline.fps + 1e-6)
        number_box(p, "timeline:frame", cut_left(rect, min(rect.w * 0.6, 104), 6), field, frame, seek, tr("Frame"))
        seconds = Field(kind="float", unit="s", low=0, high=timeline.duration)
        shown = round(document.time, 2) if document.playback.playing else document.time
        number_box(p, "timeline:time", rect, seconds, shown, seek_exactly)

    def _is_unfolded(self, owner: str) -> bool:
        return self.unfolded.get(owner, owner in self.document.selection or owner == _CAMERA)

    def _rows(self) -> Iterator[tuple[str, Track | None]]:
        for owner in (*self.document.scene.nodes, _CAMERA):
            yield owner, None
            if owner in self.document.scene.tracks and self._is_unfolded(owner):
                yield from ((owner, track) for track in keying.tracks_under(self.document.project, owner))

    def _select(self, ids: list[str], _: Pointer) -> None:
        self.keys.deselect()
        self.selected_tracks.clear()
        self.document.select(ids)

    def _select_track(self, track: Track, pointer: Pointer) -> None:
        """Its keys are selected with it. Shift or Ctrl adds to the selection."""
        if not (pointer.shift or pointer.command):
            self.selected_tracks.clear()
            self.keys.deselect()
        self.selected_tracks ^= {track.target}
        keys = {(track.target, key.at) for key in track.keys}
        (self.keys.selected.update if track.target in self.selected_tracks else self.keys.selected.difference_update)(
            keys
        )

    def _owner_row(self, p: Painter, name: FRect, lane: FRect, owner: str) -> None:
        document, node = self.document, self.document.scene.nodes.get(owner)
        tracks = keying.tracks_under(document.project, owner)
        lit = p.region(f"row:{owner}", name.copy(), press=partial(self._select, [owner] if node else []))
        if owner in document.selection or lit:
            p.fill(name, theme.SELECTED if owner in document.selection else theme.HEADER)
            p.wash(
                lane, theme.SELECTED, 70 if owner in document.selection and not self.editor.settings.graph_view else 0
            )
        cut_left(name, 2 + min(10 * (len(document.lineage(owner)) - 1 if node else 0), 50))
        fold, unfolded = cut_left(name, 16), self._is_unfolded(owner)
        if tracks:
            p.region(f"row:{owner}:fold", fold, click=lambda _: self.unfolded.update({owner: not unfolded}))
            p.icon("chevron-down" if unfolded else "chevron-right", fold.center, theme.MUTED, 12)
        icon, color = look_of(tag_of(node)) if node else ("video", theme.MUTED)
        p.icon(icon, cut_left(name, 18, 4).center, color)
        p.text(document.label_of(owner) if node else tr("Camera"), name)
        if self.editor.settings.graph_view:
            return
        with p.scissored(lane):
            if node:
                for paint in LANE_PAINTERS:
                    paint(p, Lane(self.editor, self.axis, lane, node, partial(self._select, [owner])))
            self.keys.paint(p, owner, lane, tracks)

    def _track_row(self, p: Painter, name: FRect, lane: FRect, track: Track) -> None:
        document, target = self.document, track.target

        def menu(pointer: Pointer) -> None:
            restart = Item(tr("Restart on"), items=restart_items(self.editor, target))
            remove = Item(tr("Remove animation"), partial(document.stop_animating, target))
            show_menu(self.ui, pointer.at, [restart, remove])

        def add(pointer: Pointer) -> None:
            document.seek(self.axis.time(pointer.at.x))
            document.add_keys([target])

        lit = p.region(f"row:{target}", name, press=partial(self._select_track, track), context=menu, tip=target)
        if lit or target in self.selected_tracks:
            p.fill(name, theme.SELECTED if target in self.selected_tracks else theme.HEADER)
        place = cut_right(name, 24)
        p.region(f"row:{target}:key", place, click=lambda _: document.toggle_key(target))
        p.diamond(place.center, 4, theme.KEYED, hollow=document.playback.playing or not document.keyed_here(target))
        mark = cut_left(name, 40)
        if keyed := next((keyed for keyed in self._graphed if keyed.track.target == target), None):
            for channel in range({"vec2": 2, "color": 3}.get(keyed.field.kind, 1)):
                p.dot((mark.right - 9 - 7 * channel, mark.centery), 2.5, color_of(self._graphed, keyed, channel))
        if track.restart_on and not keyed:
            p.icon("zap", (mark.right - 10, mark.centery), theme.KEYED, 12)
        p.text(self._track_label(target), name, theme.MUTED, size=12)
        if self.editor.settings.graph_view:
            return
        with p.scissored(lane):
            p.region(f"lane:{target}", lane, click=self.keys.deselect, double=add, drag=self.keys.select_box)
            for time in document.cues.get(plain_cue(track.restart_on), ())[:500] if track.restart_on else ():
                p.fill(FRect(round(self.axis.x(time)), lane.bottom - 7, 1, 6), theme.KEYED)
            for first, last in pairwise(track.keys):
                if first.value != last.value and first.ease != "step":
                    left, color = self.axis.x(first.at), theme.LINE if first.ease == "linear" else theme.PRIMARY
                    p.fill(FRect(left, lane.centery - 1, self.axis.x(last.at) - left, 2), color)
            self.keys.paint(p, target, lane, [track])

    def _track_label(self, target: str) -> str:
        """Its field, after the block that holds it where that tells fields apart."""
        parts = target.split(".")
        paths = [".".join(parts[:end]) for end in range(2, len(parts) + 1) if parts[end - 1] != "transform"]
        labels = dict.fromkeys(tr(field_at(self.document.project, path).label) for path in paths[-2:])
        return " · ".join(labels)
