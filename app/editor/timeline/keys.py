"""Selecting, moving and easing keys."""

from functools import partial

from msgspec.structs import replace
from pygame import FRect, Vector2

from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.inspector.easing import ease_items
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.menu import Item, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer, span
from app.editor.model import keying
from app.editor.model.keying import KeyId
from app.editor.model.playback import on_frame
from app.editor.timeline.axis import Axis
from app.editor.timeline.key_editor import KeyEditor
from project_schema.project import Track


class Keys:
    def __init__(self, editor: Editor, axis: Axis) -> None:
        self.editor, self.document, self.axis = editor, editor.document, axis
        self.chosen: set[KeyId] = set()
        self.box: FRect | None = None
        self._shown: list[tuple[Vector2, set[KeyId]]] = []

    def begin(self) -> None:
        self._shown = []
        self.chosen &= {(track.target, key.at) for track in self.document.project.tracks for key in track.keys}

    def paint(self, p: Painter, name: str, lane: FRect, tracks: list[Track]) -> None:
        """One diamond for each time at which any of the tracks has a key."""
        by_time: dict[float, set[KeyId]] = {}
        for track in tracks:
            for key in track.keys:
                by_time.setdefault(key.at, set()).add((track.target, key.at))
        for index, time in enumerate(sorted(by_time)):
            ids, centre = by_time[time], Vector2(self.axis.x(time), lane.centery)
            self._shown.append((centre, ids))
            if lane.inflate(20, 0).collidepoint(centre):
                lit = p.region(
                    f"key:{name}:{index}",
                    around(centre, 7),
                    press=partial(self._choose, ids),
                    drag=partial(self._move, time),
                    double=partial(self._edit, ids),
                    context=partial(self._menu, ids),
                )
                p.diamond(centre, 6.5, theme.WINDOW)
                p.diamond(
                    centre, 5 if lit else 4.5, theme.KEYED if ids <= self.chosen else theme.WHITE if lit else theme.TEXT
                )

    def _choose(self, ids: set[KeyId], pointer: Pointer) -> None:
        if pointer.shift or pointer.command:
            self.chosen ^= ids
        elif not ids <= self.chosen:
            self.chosen = set(ids)

    def _move(self, held: float, press: Pointer) -> Drag | None:
        project, chosen = self.document.project, set(self.chosen)

        def move(now: Pointer) -> None:
            shift = max(self.axis.moved(held, press, now) - held, -min(time for _, time in chosen))
            times = {time: self._tidy(time + shift) for _, time in chosen}
            moved = keying.map_keys(project, chosen, lambda key: replace(key, at=times[key.at]))
            self.document.apply(moved, tr("Move keys"))
            self.chosen = {(target, times[time]) for target, time in chosen}

        return Drag(move) if chosen else None

    def _tidy(self, time: float) -> float:
        """A key that rounding has put beside a frame goes exactly on it."""
        frame = on_frame(self.axis.timeline, time)
        return frame if abs(frame - time) < 1e-9 else time

    def select_box(self, press: Pointer) -> Drag:
        kept = set(self.chosen) if press.shift or press.command else set()

        def move(now: Pointer) -> None:
            self.box = box = span(press.at, now.at)
            self.chosen = kept.union(*(ids for centre, ids in self._shown if box.inflate(8, 8).collidepoint(centre)))

        return Drag(move, end=lambda: setattr(self, "box", None))

    def delete(self) -> None:
        self.document.remove_keys(self.chosen)

    def _edit(self, ids: set[KeyId], pointer: Pointer) -> None:
        target, time = min(ids)
        self.document.seek(time)
        KeyEditor(self.editor, around(pointer.at, 8), target, time).open()

    def _menu(self, ids: set[KeyId], pointer: Pointer) -> None:
        self._choose(ids, Pointer(pointer.at))
        target, time = min(ids)
        first = keying.key_at(keying.track_of(self.document.project, target), time)

        def ease_all(ease: object) -> None:
            eased = keying.map_keys(self.document.project, self.chosen, lambda key: replace(key, ease=ease))
            self.document.apply(eased, tr("Easing"))

        easing = Item(tr("Easing"), items=ease_items(first.ease if first else None, ease_all))
        items = [Item(tr("Edit…"), partial(self._edit, ids, pointer)), easing, Item(tr("Delete"), self.delete)]
        show_menu(self.editor.ui, pointer.at, items)
