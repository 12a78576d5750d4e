"""Buttons of every kind: each is a UIButton with its own class in the theme."""

from typing import Any, NamedTuple

import pygame
from pygame import FRect
from pygame.event import Event
from pygame_gui.core import ObjectID, UIContainer
from pygame_gui.elements import UIButton

from app.editor.kit import theme
from app.editor.kit.element import Widget
from app.editor.kit.keyboard import ENTER
from app.editor.kit.layout import around
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Action


class Look(NamedTuple):
    style: str = ""
    """A class in the theme."""
    text: str = ""
    text_x: int | None = None
    """The pixels from the left edge. None centres the text."""
    icon: str = ""
    icon_size: int = 0
    icon_x: float = 0.5
    """From 0 at the left edge to 1 at the right."""


class Button(Widget, UIButton):
    @property
    def look(self) -> Look:
        assert isinstance(self.placement.look, Look)
        return self.placement.look

    def create(self, container: UIContainer) -> None:
        style, box = ObjectID(None, self.look.style or None), self.placement.box
        UIButton.__init__(self, box, self.look.text, self.ui, container, object_id=style, command=self._pressed)

    def restyle(self) -> None:
        self.text, self.colours = self.look.text, {}
        self.use_style(self.look.style)
        self.rebuild_from_changed_theme_data()

    def _pressed(self) -> None:
        if self.placement.click:
            self.placement.click(self.ui.pointer)

    def rebuild(self) -> None:
        look = self.look
        self.text_horiz_alignment = "center" if look.text_x is None else "left"
        self.text_horiz_alignment_padding = look.text_x or 0
        self.normal_images, self.hovered_images = (self._icons(state) for state in ("normal", "hovered"))
        self.selected_images = self.hovered_images
        places = [(look.icon_x, 0.5)]
        self.normal_image_positions = self.hovered_image_positions = self.selected_image_positions = places
        UIButton.rebuild(self)
        assert self.drawable_shape is not None
        # The other states are drawn when they are first needed.
        self.drawable_shape.states_to_redraw_queue.clear()
        if self.hovered:
            self.drawable_shape.set_active_state("hovered")

    def _icons(self, state: str) -> list[pygame.Surface]:
        if not self.look.icon:
            return []
        red, green, blue, _ = self.ui_theme.get_colour(f"{state}_text", self.combined_element_ids)
        image = theme.icon_image(self.look.icon, self.look.icon_size, (red, green, blue))
        # pygame_gui blends an image as straight alpha, so on a clear background it lands as it is.
        clear = self.ui_theme.get_colour(f"{state}_bg", self.combined_element_ids).a == 0
        return [image.premul_alpha() if clear else image]

    def _set_any_images_from_theme(self) -> bool:
        return False

    def park(self) -> None:
        self.held = self.hovered = False
        self.on_unhovered()
        super().park()

    def process_event(self, event: Event) -> bool:
        if self.activated_by(event, *ENTER, pygame.K_SPACE):
            if not self.ui.repeating:
                self._pressed()
            return True
        if event.type == pygame.KEYDOWN and self.is_focused and self.placement.on_key:
            return self.placement.on_key(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            if (context := self.placement.context) and self.hover_point(*event.pos):
                self.ui.set_focus_set(self.get_focus_set())
                context(self.ui.pointer)
                return True
            return False
        if event.type == pygame.MOUSEBUTTONUP and self.held:
            # pygame_gui would test the drawn shape, and a small button answers in a wider area than that.
            event = Event(
                event.type, button=event.button, pos=self.rect.center if self.hover_point(*event.pos) else (-1, -1)
            )
        return event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and super().process_event(event)


class SectionHeader(Button):
    LAYER = 2


def _place(p: Painter, key: str, rect: FRect, look: Look, action: Action, **more: Any) -> None:
    p.widget(more.pop("kind", Button), key, rect, look=look, click=lambda _: action(), **{"focusable": True, **more})


def _fitted(p: Painter, text: str, room: float) -> str:
    return theme.elided(text, p.whole(theme.FONT_SIZE), p.whole(room))


def button(p: Painter, key: str, rect: FRect, label: str, action: Action, style: str = "", **more: Any) -> None:
    """`style` is a class in the theme, such as `@primary`, `@destructive` or `@flat`."""
    _place(p, key, rect, Look(style, _fitted(p, label, rect.w - 8)), action, **more)


def icon_button(
    p: Painter,
    key: str,
    rect: FRect,
    icon: str,
    action: Action,
    tip: str,
    *,
    on: bool = False,
    style: str = "",
    **more: Any,
) -> None:
    if rect.w >= 12:
        look = Look(style or ("@icon_on" if on else "@icon"), icon=icon, icon_size=p.whole(15 if rect.w > 22 else 13))
        _place(p, key, rect, look, action, tip=tip, drawn=around(rect.center, min(rect.size) / 2 - 1), **more)


def key_button(p: Painter, key: str, rect: FRect, action: Action, tip: str, *, animated: bool, keyed: bool) -> None:
    """The diamond beside a field. The field's menu does the same, so Tab passes it by."""
    look = Look("@key_on" if animated else "@key", icon="diamond:filled" if keyed else "diamond", icon_size=p.whole(10))
    _place(p, key, rect, look, action, tip=tip, drawn=around(rect.center, 6), focusable=False)


def checkbox(p: Painter, key: str, rect: FRect, on: bool, action: Action, tip: str = "") -> None:
    look = Look("@checkbox_on", icon="check", icon_size=p.whole(12)) if on else Look("@checkbox")
    _place(p, key, rect, look, action, tip=tip, drawn=FRect(rect.x, rect.centery - 8, 16, 16))


def switch(p: Painter, key: str, rect: FRect, on: bool, action: Action, tip: str = "") -> None:
    look = Look(
        "@switch_on" if on else "@switch", icon="circle:filled", icon_size=p.whole(12), icon_x=0.92 if on else 0.1
    )
    _place(p, key, rect, look, action, tip=tip, drawn=FRect(rect.centerx - 12, rect.centery - 7, 24, 14))


def dropdown(p: Painter, key: str, rect: FRect, label: str, action: Action, *, unset: bool = False) -> None:
    """`action` opens the menu. pygame_gui's own list would be cut off by its panel."""
    text, arrow = _fitted(p, label, rect.w - 26), 1 - 5 / max(rect.w - 12, 5)
    look = Look("@unset" if unset else "", text, p.whole(6), "chevron-down", p.whole(12), arrow)
    _place(p, key, rect, look, action)


def section_header(
    p: Painter,
    key: str,
    rect: FRect,
    label: str,
    action: Action,
    *,
    opened: bool,
    indent: float,
    style: str,
    **more: Any,
) -> None:
    text, icon = _fitted(p, label, rect.w - indent - 86), "chevron-down" if opened else "chevron-right"
    look = Look(style, text, p.whole(indent + 22), icon, p.whole(12), (indent + 7) / max(rect.w - 12, 1))
    _place(p, key, rect, look, action, kind=SectionHeader, **more)
