"""The one text entry that exists while something is being typed."""

import re
from typing import TYPE_CHECKING

import pygame
from pygame import FRect, Rect
from pygame.event import Event
from pygame_gui.elements import UITextEntryLine

from app.editor.kit import theme
from app.editor.kit.panel import Bubble, Panel
from app.editor.kit.spots import Typed
from app.errors import EmberstageError

if TYPE_CHECKING:
    from app.editor.kit.ui import Ui

_BREAK = "¶"
_WORD = re.compile(r"[A-Za-z_][\w.]*$")
_OFFERS = 7
_WIDEST, _SPARE = 720, 60


def _cleaned(event: Event) -> Event:
    return Event(event.type, text=theme.printable(event.text))


class Entry:
    """Adds to pygame_gui's entry what it lacks: Tab, Escape, IME composition, completions and errors in place."""

    def __init__(self, ui: "Ui", panel: Panel, key: str, rect: FRect, typed: Typed) -> None:
        self.ui, self.panel, self.key, self.rect, self.typed = ui, panel, key, rect, typed
        self.error = ""
        self.composing = ""
        self.offers: list[str] = []
        self.bubble: Bubble | None = None
        self._first = theme.printable(typed.text)
        self._make_room(self._first)
        box = self._box()
        self.line = UITextEntryLine(box, ui.manager, initial_text=self._first)
        self.line.change_layer(90)
        ui.manager.set_focus_set(self.line)
        self.line.edit_position = len(self._first)
        self.line.select_range = [0, len(self._first)]
        self.line.cursor_has_moved_recently = True
        pygame.key.start_text_input()
        pygame.key.set_text_input_rect(box)

    def _box(self) -> Rect:
        return Rect(*(round(side * self.ui.scale) for side in self.rect))

    def _make_room(self, text: str) -> bool:
        """Grow to the left when the text no longer fits, as an expression soon does. True if it grew."""
        wanted, room = self.ui.width(text) + 20, self.ui.bounds.inflate(-8, 0)
        most = min(_WIDEST, room.w)
        if not self.rect.w < min(wanted, most):
            return False
        width = min(wanted + _SPARE, most)
        self.rect = FRect(max(self.rect.right - width, room.x), self.rect.y, width, self.rect.h)
        return True

    @property
    def text(self) -> str:
        text: str = self.line.get_text()
        return text.replace(_BREAK, "\n") if self.typed.lines else text

    def handle(self, event: Event) -> None:
        before = self.text
        if event.type == pygame.TEXTEDITING:
            self.composing = event.text
        elif event.type != pygame.KEYDOWN or not (self.composing or self._own_key(event)):
            self.composing = "" if event.type == pygame.TEXTINPUT else self.composing
            self.line.process_event(event if event.type != pygame.TEXTINPUT else _cleaned(event))
        if self.ui.entry is not self:
            return
        if self.text != before:
            self.error, self.offers = "", self._completions()
            if self._make_room(self.line.get_text()):
                self.line.set_position(self._box().topleft)
                self.line.set_dimensions(self._box().size)
                self.line.rebuild()  # type: ignore[no-untyped-call]
                self.line.cursor_has_moved_recently = True
            if self.typed.change:
                self.typed.change(self.text)
        self._show_hints()

    def _own_key(self, event: Event) -> bool:
        shift = event.mod & pygame.KMOD_SHIFT
        if self.offers and event.key in (pygame.K_UP, pygame.K_DOWN):
            turn = 1 if event.key == pygame.K_DOWN else -1
            self.offers = self.offers[turn:] + self.offers[:turn]
        elif self.offers and event.key == pygame.K_TAB:
            self._insert(self.offers[0], len(self._word()))
        elif event.key == pygame.K_ESCAPE:
            if self.typed.change:
                self.typed.change(self.typed.text)
            self.close()
        elif event.key == pygame.K_TAB:
            if self.commit():
                self.ui.type_next(self.panel, self.key, -1 if shift else 1)
        elif event.key not in (pygame.K_RETURN, pygame.K_KP_ENTER):
            return False
        elif shift and self.typed.lines:
            self.line.process_event(Event(pygame.TEXTINPUT, text=_BREAK))
        elif self.commit() and self.typed.entered:
            self.typed.entered()
        return True

    def _word(self) -> str:
        found = _WORD.search(self.line.get_text()[: self.line.edit_position])
        return found.group() if found else ""

    def _completions(self) -> list[str]:
        word = self._word().lower()
        names = self.typed.names() if self.typed.names and word else ()
        return [name for name in names if name.lower().startswith(word) and name.lower() != word]

    def _insert(self, word: str, replacing: int) -> None:
        text, at = self.line.get_text(), self.line.edit_position
        self.line.set_text(text[: at - replacing] + word + text[at:])
        self.line.edit_position = at - replacing + len(word)
        self.line.cursor_has_moved_recently = True

    def _show_hints(self) -> None:
        parts = [(self.composing, theme.KEYED), (self.error, theme.RED)]
        parts += [(name, theme.MUTED if index else theme.ACCENT) for index, name in enumerate(self.offers[:_OFFERS])]
        if self.bubble:
            self.bubble.discard()
        self.bubble = Bubble(self.ui, self.rect, parts) if any(text.strip() for text, _ in parts) else None

    def commit(self) -> bool:
        """Hand the text over and close, or show why it was refused and stay open."""
        try:
            # Untouched text may be a rounded number, which must not replace the exact one.
            if self.line.get_text() != self._first:
                self.typed.commit(self.text)
        except EmberstageError as error:
            self.error, self.offers = str(error), []
            return False
        self.close()
        return True

    def close(self) -> None:
        self.ui.manager.set_focus_set(None)
        self.line.kill()  # type: ignore[no-untyped-call]
        if self.bubble:
            self.bubble.discard()
        if self.ui.entry is self:
            self.ui.entry = None
        self.ui.listen_for_shortcuts()
