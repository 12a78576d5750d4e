"""Selecting keys, and what the pointer and the Edit commands do to them. The rows and the graph share this."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import FRect, Vector2

from app.editor.commands.registry import items_for
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.inspector.easing import ease_items
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.menu import RULE, Item, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Action, Drag, Pointer, span
from app.editor.model import key_copying, keying, retiming
from app.editor.model.keying import KeyId
from app.editor.timeline.axis import Axis
from app.editor.timeline.key_editor import KeyEditor
from project_schema.project import Track

_MENU = ("keys.reverse", "keys.stretch", "", "edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete")


class Keys:
    def __init__(self, editor: Editor, axis: Axis) -> None:
        self.editor, self.document, self.axis = editor, editor.document, axis
        self.box: FRect | None = None
        self._shown: list[tuple[Vector2, set[KeyId]]] = []

    @property
    def selected(self) -> set[KeyId]:
        return self.document.selected_keys

    def deselect(self, _: Pointer | None = None) -> None:
        self.document.selected_keys = set()

    def begin(self) -> None:
        """Call before each painting."""
        self._shown = []
        self.forget_removed()

    def forget_removed(self) -> None:
        self.selected.intersection_update(
            (track.target, key.at) for track in self.document.project.tracks for key in track.keys
        )

    def actions(self) -> dict[str, Action]:
        """What the commands that act on a selection do to keys."""
        document = self.document
        return {
            "edit.delete": self._delete,
            "edit.deselect": self.deselect,
            "edit.select_all": lambda: self.selected.update(*(ids for _, ids in self._shown)),
            "edit.copy": self._copy,
            "edit.cut": lambda: (self._copy(), self._delete()),  # type: ignore[func-returns-value]
            "edit.paste": lambda: key_copying.paste(document, pygame.scrap.get_text()),
            "edit.duplicate": partial(key_copying.duplicate, document),
            "scene.nudge_left": partial(self._nudge, -1),
            "scene.nudge_right": partial(self._nudge, 1),
        }

    def _copy(self) -> None:
        pygame.scrap.put_text(key_copying.copied_text(self.document))

    def _delete(self) -> None:
        self.document.remove_keys(self.selected)

    def _nudge(self, frames: int) -> None:
        """The keys stop short of another key, which would be lost."""
        project = self.document.project
        seconds = frames * (10 if self.editor.ui.pointer.shift else 1) / project.timeline.fps
        seconds = max(seconds, -retiming.extent(self.selected)[0])
        met = ((target, keying.key_at(keying.track_of(project, target), at + seconds)) for target, at in self.selected)
        if not any(key and (target, key.at) not in self.selected for target, key in met):
            self.document.history.extend()
            retiming.shift(self.document, project, self.selected, seconds)

    # Painting

    def paint(self, p: Painter, name: str, lane: FRect, tracks: list[Track]) -> None:
        """One diamond for each time at which any of the tracks has a key."""
        by_time: dict[float, set[KeyId]] = {}
        for track in tracks:
            for key in track.keys:
                by_time.setdefault(key.at, set()).add((track.target, key.at))
        for index, time in enumerate(sorted(by_time)):
            centre = Vector2(self.axis.x(time), lane.centery)
            self.diamond(p, f"key:{name}:{index}", centre, by_time[time], partial(self._move, time))

    def diamond(
        self, p: Painter, key: str, centre: Vector2, ids: set[KeyId], drag: Callable[[Pointer], Drag | None]
    ) -> None:
        self._shown.append((centre, ids))
        if p.scissor.inflate(20, 20).collidepoint(centre):
            lit = p.region(
                key,
                around(centre, 7),
                press=partial(self._select, ids),
                drag=drag,
                double=partial(self._edit, ids),
                context=partial(self._menu, ids),
            )
            color = theme.KEYED if ids <= self.selected else theme.WHITE if lit else theme.TEXT
            p.diamond(centre, 6.5, theme.WINDOW)
            p.diamond(centre, 5 if lit else 4.5, color)

    def paint_grips(self, p: Painter) -> None:
        """A bracket on each side of the selected keys, which stretches them in time."""
        heights = [centre.y for centre, ids in self._shown if ids & self.selected]
        if self.box or not heights or (ends := retiming.extent(self.selected))[0] == ends[1]:
            return
        top, height = min(heights) - 9, max(heights) - min(heights) + 18
        for end, side in enumerate((-1, 1)):
            grip = FRect(self.axis.x(ends[end]) + side * 10 - 1, top, 2, height)
            drag, cursor = partial(self._stretch, end), pygame.SYSTEM_CURSOR_SIZEWE
            lit = p.region(f"stretch:{end}", grip.inflate(5, 0), drag=drag, cursor=cursor, tip=tr("Stretch keys"))
            for part in (grip, *(FRect(grip.x - 3 * end, y, 5, 2) for y in (grip.top, grip.bottom - 2))):
                p.fill(part, theme.WHITE if lit else theme.KEYED)

    # The pointer

    def _select(self, ids: set[KeyId], pointer: Pointer) -> None:
        if pointer.shift or pointer.command:
            self.selected.symmetric_difference_update(ids)
        elif not ids <= self.selected:
            self.document.selected_keys = set(ids)

    def _move(self, held: float, press: Pointer) -> Drag | None:
        shift = partial(retiming.shift, self.document, self.document.project, set(self.selected))
        return Drag(lambda now: shift(self.axis.moved(held, press, now) - held)) if self.selected else None

    def _stretch(self, end: int, press: Pointer) -> Drag:
        stretch = partial(retiming.stretch, self.document, self.document.project, set(self.selected))
        first, last = retiming.extent(self.selected)
        least = min(1 / self.axis.timeline.fps, last - first)

        def move(now: Pointer) -> None:
            if end:
                stretch(first, max(self.axis.moved(last, press, now), first + least))
            else:
                stretch(min(self.axis.moved(first, press, now), last - least), last)

        return Drag(move)

    def select_box(self, press: Pointer) -> Drag:
        kept = set(self.selected) if press.shift or press.command else set()

        def move(now: Pointer) -> None:
            self.box = box = span(press.at, now.at)
            inside = (ids for centre, ids in self._shown if box.inflate(8, 8).collidepoint(centre))
            self.document.selected_keys = kept.union(*inside)

        return Drag(move, end=lambda: setattr(self, "box", None))

    def _edit(self, ids: set[KeyId], pointer: Pointer) -> None:
        target, time = min(ids)
        self.document.playback.seek_exactly(self.axis.timeline, time)
        KeyEditor(self.editor, around(pointer.at, 8), target, time).open()

    def _menu(self, ids: set[KeyId], pointer: Pointer) -> None:
        self._select(ids, Pointer(pointer.at))
        target, time = min(ids)
        first = keying.key_at(keying.track_of(self.document.project, target), time)

        def ease_all(ease: object) -> None:
            eased = keying.map_keys(self.document.project, self.selected, lambda key: replace(key, ease=ease))
            self.document.apply(eased, tr("Easing"))

        easing = Item(tr("Easing"), items=ease_items(first.ease if first else None, ease_all))
        items = [Item(tr("Edit…"), partial(self._edit, ids, pointer)), easing, RULE, *items_for(self.editor, *_MENU)]
        show_menu(self.editor.ui, pointer.at, items)
