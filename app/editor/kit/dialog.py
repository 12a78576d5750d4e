"""Modal dialogs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
import pygame_gui
from pygame import FRect
from pygame.event import Event

from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.buttons import button
from app.editor.kit.keyboard import ENTER, chord, chord_of
from app.editor.kit.labels import text_view
from app.editor.kit.layout import cut_bottom, cut_left, cut_right
from app.editor.kit.manager import Manager
from app.editor.kit.painter import Painter, wrapped
from app.editor.kit.pointer import Action
from app.editor.kit.popup import Popup
from app.editor.messages import tr_message

CHROME = 104
"""The height of a dialog's margins, title and buttons."""
_LINE = 20


class Answer(NamedTuple):
    """One of a dialog's buttons."""

    label: str
    action: Action
    destructive: bool = False
    """Whether it deletes or overwrites something. Such a button is never the default."""


class Dialog(Popup):
    """A title, a body and a row of buttons, from right to left. Enter presses the first that is not destructive."""

    STYLE = "@dialog"
    modal = True

    def __init__(self, ui: Manager, title: str) -> None:
        super().__init__(ui, title=theme.printable(title))
        self.title = title
        assert self.close_window_button is not None
        self.close_window_button.set_text("×")
        self.close_window_button.bind(pygame_gui.UI_BUTTON_PRESSED, self.close)

    def buttons(self) -> Sequence[Answer]:
        return [Answer(tr("Close"), self.close)]

    @property
    def default(self) -> Answer:
        return next(answer for answer in self.buttons() if not answer.destructive)

    def body(self, p: Painter, area: FRect) -> None:
        raise NotImplementedError

    def footer(self, p: Painter, row: FRect) -> None:
        """Fill the room to the left of the buttons."""

    def paint(self, p: Painter) -> None:
        area, default = self.bounds.inflate(-32, -14).move(0, -5), self.default.label
        row = cut_bottom(area, 28, 14)
        for label, action, destructive in self.buttons():
            style = "@primary" if label == default else "@destructive" if destructive else ""
            if (width := max(p.width(label) + 28, 80)) > row.w:
                row = cut_bottom(area, 28, 10)
            button(p, f"button:{label}", cut_right(row, width, 8), label, action, style)
        self.footer(p, row)
        self.body(p, area)

    def key(self, event: Event) -> bool:
        if event.key in ENTER:
            self.default.action()
        return event.key in ENTER


class Message(Dialog):
    """Text that can be selected and copied, and answers that each close it."""

    def __init__(self, ui: Manager, title: str, text: str, answers: Sequence[Answer] = (), leave: str = "") -> None:
        super().__init__(ui, title)
        self.text, self.answers = tr_message(text), answers
        self._leave = leave or (tr("Cancel") if answers else tr("Close"))
        self._lines = len(wrapped(self.text[:4000], 420))

    def size(self) -> tuple[float, float]:
        return 490, CHROME + min(self._lines, 16) * _LINE + 4

    def buttons(self) -> Sequence[Answer]:
        answers = [answer._replace(action=partial(self._answer, answer.action)) for answer in self.answers]
        return [*answers, Answer(self._leave, self.close)]

    def _answer(self, action: Action) -> None:
        self.close()
        action()

    def _copy(self) -> None:
        pygame.scrap.put_text(self.text)

    def footer(self, p: Painter, row: FRect) -> None:
        if not self.answers:
            button(p, "message:copy", cut_left(row, 80), tr("Copy"), self._copy)

    def body(self, p: Painter, area: FRect) -> None:
        text_view(p, "message", area, [(self.text, theme.TEXT)])

    def key(self, event: Event) -> bool:
        if chord_of(event) == chord("Ctrl+C"):
            self._copy()
            return True
        return super().key(event)
