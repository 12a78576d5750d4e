"""Text entries. They add to pygame_gui's what it lacks: Escape, IME composition, completions and errors in place."""

import re
from typing import Any, NamedTuple

import pygame
from pygame import FRect
from pygame.event import Event
from pygame_gui.core import ObjectID, UIContainer, UIElement
from pygame_gui.elements import UITextEntryLine

from app.editor.kit import theme
from app.editor.kit.element import Widget
from app.editor.kit.keyboard import ENTER
from app.editor.kit.labels import Tooltip
from app.editor.kit.painter import Painter
from app.editor.kit.placement import Placement
from app.editor.kit.pointer import TextInput
from app.editor.messages import tr_message
from app.errors import EmberstageError

_BREAK = "¶"
_WORD = re.compile(r"[A-Za-z_][\w.]*$")
_OFFERS = 7
_WIDEST, _SPARE = 720, 60


class _Resting(NamedTuple):
    text: str
    style: str


class TextEntry(Widget, UITextEntryLine):
    """It keeps the focus after Enter or Escape, but rests, so that keys are shortcuts again."""

    def create(self, container: UIContainer) -> None:
        self.error = self.composing = self._first = ""
        self.editing = self._touched = False
        self.offers: list[str] = []
        self.hints: Tooltip | None = None
        text, style = self._resting
        box, ids = self.placement.box, ObjectID(None, style or None)
        UITextEntryLine.__init__(self, box, self.ui, container, object_id=ids, initial_text=text)

    @property
    def _resting(self) -> _Resting:
        return self.placement.look if isinstance(self.placement.look, _Resting) else _Resting("", "")

    @property
    def input(self) -> TextInput:
        assert self.placement.text_input is not None
        return self.placement.text_input

    @property
    def typed(self) -> str:
        return self.text.replace(_BREAK, "\n") if self.input.lines else self.text

    def restyle(self) -> None:
        # Setting the text of an entry that is being typed in would lose the caret.
        if not self.editing:
            self._show(*self._resting)
        elif self.drawable_shape and self.drawable_shape.containing_rect.size != self.rect.size:
            self._show(self.text, "@editing")

    def _show(self, text: str, style: str) -> None:
        self.text, self.font, self.cursor_has_moved_recently = text, None, self.editing
        self.use_style(style)
        self.rebuild_from_changed_theme_data()

    def focus(self) -> None:
        UIElement.focus(self)

    def unfocus(self) -> None:
        UIElement.unfocus(self)

    def update(self, time_delta: float) -> None:
        if self.editing:
            super().update(time_delta)

    # Starting and ending

    def begin(self) -> None:
        self.take_focus()
        self.editing, self._touched, self.ui.entry = True, False, self
        self._original = self.input.text
        self._first = theme.printable(self._original)
        self._show(self._first, "@editing")
        self.edit_position, self.select_range = len(self._first), [0, len(self._first)]
        pygame.key.start_text_input()
        pygame.key.set_text_input_rect(pygame.Rect([side / self.ui.density for side in self.rect]))

    def commit(self) -> bool:
        """Hand the text over and end, or show why it was refused and go on."""
        # What the text is handed to may open a dialog, which must not find this entry still at work.
        self.ui.entry = None
        try:
            # Untouched text may be a rounded number, which must not replace the exact one.
            if self._touched or self.text != self._first:
                self.input.commit(self.typed)
        except EmberstageError as error:
            self.error, self.offers, self.ui.entry = tr_message(str(error)), [], self
            return False
        self.end()
        return True

    def finish(self) -> None:
        if not self.commit():
            self.ui.report(self.error)
            self.end()

    def cancel(self) -> None:
        self.end()

    def end(self) -> None:
        self.error, self.composing, self.offers = "", "", []
        self.editing = self.selection_in_progress = self.cursor_on = False
        self._select_range, self.edit_position = [0, 0], 0
        self._show_hints()
        if self.ui.entry in (self, None):
            self.ui.entry = None
            self.ui.listen_for_shortcuts()
        self.owner.dirty = self.ui.stale = True
        self._rest()

    def _rest(self) -> None:
        self._show(*self._resting)

    # Typing

    def process_event(self, event: Event) -> bool:
        if not self.editing:
            clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and self.hover_point(*event.pos)
            if started := clicked or self.activated_by(event, pygame.K_F2, *(() if self.owner.modal else ENTER)):
                self.begin()
            return started
        if event.type not in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING):
            return super().process_event(event)
        before = self.text
        used = self._type(event)
        if self.editing:
            if self.text != before:
                self.error, self.offers = "", self._completions()
                self._changed()
            self._show_hints()
        return used

    def _changed(self) -> None:
        if self.input.change:
            self.input.change(self.typed)

    def _type(self, event: Event) -> bool:
        if event.type == pygame.TEXTEDITING:
            self.composing = event.text
        elif event.type == pygame.TEXTINPUT:
            self.composing, self._touched = "", True
            super().process_event(Event(event.type, text=theme.printable(event.text)))
        elif not self.composing and not (self.input.key and self.input.key(event)):
            return self._key(event)
        return True

    def _key(self, event: Event) -> bool:
        """False leaves the key to the window: Tab moves on, and Escape in untouched text closes a dialog."""
        if self.offers and event.key in (pygame.K_UP, pygame.K_DOWN):
            turn = 1 if event.key == pygame.K_DOWN else -1
            self.offers = self.offers[turn:] + self.offers[:turn]
        elif self.offers and event.key == pygame.K_TAB:
            self._insert(self.offers[0], len(self._word()))
        elif event.key == pygame.K_TAB:
            return not self.commit()
        elif event.key == pygame.K_ESCAPE:
            untouched = self.text == self._first
            if self.input.change:
                self.input.change(self._original)
            self.end()
            return not (untouched and self.owner.modal)
        elif event.key not in ENTER:
            super().process_event(event)
        elif event.mod & pygame.KMOD_SHIFT and self.input.lines:
            super().process_event(Event(pygame.TEXTINPUT, text=_BREAK))
        elif self.commit():
            if self.input.entered:
                self.input.entered()
            return not self.owner.one_field
        return True

    def _word(self) -> str:
        found = _WORD.search(self.text[: self.edit_position])
        return found.group() if found else ""

    def _completions(self) -> list[str]:
        word = self._word().lower()
        names = self.input.names() if self.input.names and word else ()
        return [name for name in names if name.lower().startswith(word) and name.lower() != word]

    def _insert(self, word: str, replacing: int) -> None:
        at = self.edit_position
        self.set_text(self.text[: at - replacing] + word + self.text[at:])
        self.edit_position, self.cursor_has_moved_recently = at - replacing + len(word), True

    def _show_hints(self) -> None:
        parts = [(self.composing, theme.KEYED), (self.error, theme.RED)]
        parts += [(name, theme.MUTED if index else theme.ACCENT) for index, name in enumerate(self.offers[:_OFFERS])]
        if self.hints:
            self.hints.kill()
        self.hints = (
            Tooltip(self.ui, self.ui.units(self.rect), parts) if any(text.strip() for text, _ in parts) else None
        )


class FloatingEntry(TextEntry):
    """It lies over a number or a name only while that is typed, and grows to the left as an expression needs."""

    def create(self, container: UIContainer) -> None:
        super().create(container)
        self.starting_height = self.ui_group.get_top_layer() + 1
        self.change_layer(self.starting_height)
        self._before = self.ui.get_focus_set()

    def begin(self) -> None:
        self._make_room(theme.printable(self.input.text))
        super().begin()

    def _changed(self) -> None:
        self._make_room(self.text)
        super()._changed()

    def _make_room(self, text: str) -> None:
        own, wanted, room = self.placement, self.ui.width(text) + 20, self.ui.bounds.inflate(-8, 0)
        most = min(_WIDEST, room.w)
        if own.rect.w < min(wanted, most):
            width = min(wanted + _SPARE, most)
            own.rect = own.visible = FRect(max(own.rect.right - width, room.x), own.rect.y, width, own.rect.h)
            own.box = self.ui.pixels(own.rect)
            self.follow(own)

    def get_focus_set(self) -> Any:
        return self._focus_set

    def _rest(self) -> None:
        if self.is_focused:
            self.ui.set_focus_set(self._before)
        self.kill()


def float_entry(widget: Widget, key: str, rect: FRect, text_input: TextInput) -> None:
    """Start typing over a rectangle. The focus then returns to `widget`."""
    ui = widget.ui
    widget.take_focus()
    boxes = {"box": ui.pixels(rect), "scissor": ui.pixels(ui.bounds)}
    placement = Placement(kind=FloatingEntry, key=key, rect=rect, visible=rect, text_input=text_input, **boxes)  # type: ignore[arg-type]
    root = ui.get_root_container()
    assert isinstance(root, UIContainer)
    FloatingEntry(ui, root, widget.owner, placement).begin()


def text_box(p: Painter, key: str, rect: FRect, text_input: TextInput, hint: str = "", tip: str = "") -> None:
    """`hint` shows while the text is empty."""
    text = theme.elided(text_input.text or hint, p.whole(theme.FONT_SIZE), p.whole(rect.w - 14))
    look = _Resting(text, "" if text_input.text else "@faint")
    if rect.w > 20:
        cursor = pygame.SYSTEM_CURSOR_IBEAM
        p.widget(TextEntry, key, rect, look=look, text_input=text_input, tip=tip, focusable=True, cursor=cursor)
