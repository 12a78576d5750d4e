"""Modal dialogs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect
from pygame.event import Event

from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.painter import Painter, wrapped
from app.editor.kit.panel import Popup
from app.editor.kit.ui import Ui
from app.editor.kit.widgets import Action, Scroll, button, cut_bottom, cut_right, cut_top

CHROME = 112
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

    modal = True

    def __init__(self, ui: Ui, title: str) -> None:
        super().__init__(ui)
        self.title = title

    def buttons(self) -> Sequence[Answer]:
        return [Answer(tr("Close"), self.close)]

    @property
    def default(self) -> Answer:
        return next(answer for answer in self.buttons() if not answer.destructive)

    def body(self, p: Painter, area: FRect) -> None:
        raise NotImplementedError

    def content(self, p: Painter) -> None:
        p.fill(self.rect.inflate(-2, -2), theme.PANEL, 5)
        p.border(self.rect, theme.FAINT, 6)
        area = self.rect.inflate(-32, -28)
        p.text(self.title, cut_top(area, 28, 10), size=15)
        row = cut_bottom(area, 28, 14)
        for label, action, _ in self.buttons():
            place = cut_right(row, max(p.width(label) + 28, 80), 8)
            button(p, f"button:{label}", place, label, action, primary=label == self.default.label)
        self.body(p, area)

    def key(self, event: Event) -> bool:
        if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.default.action()
        return True


class Message(Dialog):
    """Text, and answers that each close it."""

    def __init__(self, ui: Ui, title: str, text: str, answers: Sequence[Answer] = (), leave: str = "") -> None:
        super().__init__(ui, title)
        self.text, self.answers = text, answers
        self._leave = leave or (tr("Cancel") if answers else tr("Close"))
        self._lines = wrapped(text, 430)
        self._scroll = Scroll()

    def size(self) -> tuple[float, float]:
        return 490, CHROME + min(len(self._lines), 16) * _LINE

    def buttons(self) -> Sequence[Answer]:
        answers = [answer._replace(action=partial(self._answer, answer.action)) for answer in self.answers]
        return [*answers, Answer(self._leave, self.close)]

    def _answer(self, action: Action) -> None:
        self.close()
        action()

    def body(self, p: Painter, area: FRect) -> None:
        with p.clipped(area):
            top = self._scroll.begin(p, "message", area)
            for index, line in enumerate(self._lines):
                p.text(line, FRect(area.x, top + index * _LINE, area.w, _LINE), theme.MUTED)
            self._scroll.end(p, "message", top + len(self._lines) * _LINE)
