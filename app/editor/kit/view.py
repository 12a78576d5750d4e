"""Views: the containers whose contents are listed by a `paint` method. A panel is a view that is docked."""

from collections.abc import Mapping

import pygame
from pygame import FRect, Rect
from pygame.event import Event
from pygame_gui.core import UIContainer, UIElement

from app.editor.kit.element import Background, Widget
from app.editor.kit.entry import TextEntry, float_entry
from app.editor.kit.manager import Manager
from app.editor.kit.painter import Painter
from app.editor.kit.placement import Placement
from app.editor.kit.pointer import Action, HitRegion, TextInput
from app.editor.kit.pool import Pool


class View:
    """`paint` draws the background and lists the widgets. It runs again whenever the view is `dirty`."""

    modal = False
    """Whether it blocks everything under it until it is closed."""
    takes_focus = True
    """Whether a click on it moves the focus. The menu bar leaves the focus where its commands will act."""
    focusable = False
    """Whether Tab stops at the background, which then gets keys through `key`."""
    one_field = False
    """Whether Enter in a text entry also answers it, since it asks for nothing else."""
    still_within_parts = False
    """Whether its look depends only on which of its parts the pointer is in, and not on where in them."""
    urgent = False
    """Whether it keeps up with every move of a drag in another view."""

    def set_up(self, ui: Manager, container: UIContainer, *, transparent: bool) -> None:
        self.ui, self._container, self._transparent = ui, container, transparent
        self.dirty = True
        self.behind = False
        """Whether the parts that move with the playhead are out of date. `follow` repaints only those."""
        self.painted = 0.0
        self.placements: list[Placement] = []
        self._watched: list[FRect] = []
        self.pool = Pool(ui, container, self)
        self._background = Background(ui, container, self, self._whole())

    def paint(self, p: Painter) -> None:
        raise NotImplementedError

    def follow(self, p: Painter) -> None:
        """Paint what moves with the playhead over the last painting. Widgets with keys are updated; none is added."""
        self.paint(p)

    def key(self, event: Event) -> bool:
        """Take a key press that the focused widget has left, before the shortcuts get it."""
        return False

    def selection_actions(self) -> Mapping[str, Action] | None:
        """What commands such as `edit.delete` do to the things selected inside this view, while it has the focus.

        A command that is left out is disabled. None means that the commands act on the selected nodes.
        """
        return None

    @property
    def background(self) -> Background:
        return self._background

    @property
    def bounds(self) -> FRect:
        """Its place in the window, in unscaled units."""
        return self.ui.units(self._container.rect)

    @property
    def focused(self) -> Widget | None:
        """Its widget that has the focus."""
        widgets = (element for element in self.ui.get_focus_set() or () if isinstance(element, Widget))
        return next((widget for widget in widgets if widget.owner is self), None)

    @property
    def regions(self) -> list[HitRegion]:
        """From bottom to top, with those of the widgets that are scrolled out of view."""
        inner = (region for widget in self.pool.widgets for region in widget.regions()[1:])
        return [*self.background.inner, *self.placements, *inner]

    def find(self, key: str) -> HitRegion | None:
        return next((region for region in reversed(self.regions) if region.key == key), None)

    def parts(self) -> list[FRect]:
        return [*self._watched, *(region.visible for region in self.regions)]

    # Painting

    def _whole(self) -> Placement:
        box, rect = Rect(self._container.rect), self.bounds
        return Placement(kind=Background, key="", rect=rect, visible=rect, box=box, scissor=box, look=self._transparent)

    @property
    def moved(self) -> bool:
        """Whether its place has changed since it was painted."""
        return self.background.placement.rect != self.bounds

    def repaint(self, *, everything: bool = False) -> None:
        """With `everything`, a long form also lists the widgets that are far out of view."""
        self.background.follow(self._whole())
        p = self._painter()
        if self._transparent:
            p.surface.fill((0, 0, 0, 0))
        self.dirty, self.painted, p.everything = False, self.ui.clock(), everything
        self.paint(p)
        self.background.inner, self.placements, self._watched = p.regions, p.placements, p.watched
        self.pool.follow(placement for placement in p.placements if placement.box.colliderect(placement.scissor))

    def catch_up(self) -> None:
        if self.moved:
            self.repaint()
            return
        p = self._painter()
        self.follow(p)
        for placement in p.placements:
            if type(widget := self.pool.by_key.get(placement.key)) is placement.kind and widget:
                widget.follow(placement)

    def _painter(self) -> Painter:
        self.behind = False
        self.ui.damaged.append(Rect(self._container.rect))
        return self.background.painter()

    # The keyboard

    def menu_anchor(self) -> FRect:
        """Where the keyboard's menu key clicks."""
        return (self.focused or self.background).placement.visible

    def reveal(self, key: str) -> HitRegion | None:
        """Scroll until a widget or a region is in view."""
        self.repaint(everything=True)
        region = self.find(key)
        if region and region.scroll and region.visible != region.rect:
            region.scroll.reveal(region.rect)
            self.repaint()
            region = self.find(key)
        return region

    def edit(self, key: str, text_input: TextInput | None = None) -> None:
        """Start typing in a widget, or over a region."""
        self.ui.finish_typing()
        region = self.reveal(key)
        widget = self.pool.by_key.get(key, self.background)
        if isinstance(widget, TextEntry):
            widget.begin()
        elif region and (text_input := text_input or region.text_input):
            float_entry(widget, key, region.rect, text_input)

    def go_to(self, key: str) -> None:
        """Give the focus to a widget, as Tab does. An empty key is the background."""
        region = self.reveal(key) if key else None
        self.pool.by_key.get(key, self.background).take_focus()
        if region and region.text_input:
            self.edit(key)

    def tab_order(self) -> list[str]:
        """The keys of the widgets that take the focus, row by row from the top left."""
        self.repaint(everything=True)
        stops = [one for one in self.placements if one.focusable and one.key]
        # What is scrolled out of view still comes between the widgets above and below its area.
        stops.sort(key=lambda one: (one.scroll.view.top if one.scroll else one.rect.top, one.rect.top))
        rows: list[list[Placement]] = []
        for one in stops:
            first = rows[-1][0] if rows else None
            if first and first.scroll is one.scroll and one.rect.top < first.rect.top + 10:
                rows[-1].append(one)
            else:
                rows.append([one])
        keys = [one.key for row in rows for one in sorted(row, key=lambda one: one.rect.x)]
        return keys + [""] * self.focusable


class Panel(View, UIContainer):  # type: ignore[misc]
    """A docked view. A `Split` gives it its place."""

    def __init__(self, ui: Manager) -> None:
        UIContainer.__init__(self, Rect(0, 0, 1, 1), ui, element_id=["panel"])
        self.set_up(ui, self, transparent=False)

    def process_event(self, event: Event) -> bool:
        return event.type == pygame.KEYDOWN and self.focused is not None and self.key(event)

    def set_dimensions(self, dimensions: pygame.typing.Point, clamp_to_container: bool = False) -> None:
        super().set_dimensions(dimensions)  # type: ignore[arg-type]
        self.dirty = self.ui.stale = True

    def on_contained_elements_changed(self, target: UIElement) -> None:  # type: ignore[override]
        """No widget is anchored to another, so nothing has to follow one that moves."""
