"""Keeps the views up to date, and draws the parts of the window that have changed."""

from collections.abc import Callable, Iterator, Mapping

import pygame
from pygame import FRect, Rect, Surface

from app.editor.kit import theme
from app.editor.kit.element import Widget
from app.editor.kit.labels import Tooltip
from app.editor.kit.manager import Manager, UndoHistory
from app.editor.kit.pointer import Action, HitRegion
from app.editor.kit.popup import Popup
from app.editor.kit.view import Panel, View

TIP_DELAY = 0.55
LAG = 0.1
"""How long a drag lets the other panels wait, so that the stage and the simulation have the time."""


class Screen(Manager):
    """The half of `Ui` that handles no events."""

    def __init__(self, history: UndoHistory, report: Callable[[str], None]) -> None:
        super().__init__(history, report)
        self.panels: list[Panel] = []
        """In the order that Tab goes through them."""
        self.focus: Panel | None = None
        """The panel that has the focus, or that will have it back when the popups close."""
        self.tooltip: Tooltip | None = None
        self._resting_since: float | None = None
        self._drawn = 0.0
        self._surface: Surface | None = None

    @property
    def popups(self) -> list[Popup]:
        return [window for window in self.ui_window_stack.stack if isinstance(window, Popup)]

    @property
    def views(self) -> list[View]:
        return [*self.panels, *self.popups]

    @property
    def focused(self) -> Widget | None:
        return next((element for element in self.get_focus_set() or () if isinstance(element, Widget)), None)

    @property
    def busy(self) -> bool:
        """Whether the user is in the middle of something that must not be interrupted."""
        return bool(self.gesture or self.entry or any(popup.modal for popup in self.popups))

    @property
    def waiting(self) -> bool:
        """Whether a caret is blinking or a tooltip is due."""
        return self.entry is not None or self._resting_since is not None

    def set_focus_set(self, focus: object) -> None:
        super().set_focus_set(focus)
        owner = self.focused.owner if self.focused else None
        if isinstance(owner, Panel) and owner.takes_focus:
            self.focus = owner

    def selection_actions(self) -> Mapping[str, Action] | None:
        """Those of the topmost popup that is not a menu, or else of the panel that has the focus."""
        view = next((popup for popup in reversed(self.popups) if not popup.is_menu), self.focus)
        return view.selection_actions() if view else None

    def close_popups(self) -> None:
        while self.popups:
            self.popups[-1].close()

    def resize(self, size: tuple[int, int], scale: float) -> None:
        self.finish_typing()
        if scale != self.scale:
            self.scale = scale
            self.ui_theme.load_theme(theme.scaled(scale))
            for view in self.views:
                view.pool.clear()
            for popup in self.popups:
                popup.rescale()
        self.set_window_resolution(size)
        self.invalidate()

    def invalidate(self) -> None:
        self.stale = True
        self.mark_dirty()

    def mark_dirty(self) -> None:
        for view in self.views:
            view.dirty = True

    def under_pointer(self, wanted: Callable[[HitRegion], object]) -> HitRegion | None:
        """The topmost region of the hovered view that has what is wanted."""
        view = self.hovered_owner
        if not isinstance(view, View):
            return None
        widgets = sorted((view.background, *view.pool.widgets), key=lambda widget: -widget.LAYER)
        near = (widget for widget in widgets if widget.placement.visible.collidepoint(self.pointer.at))
        return next((region for widget in near if (region := widget.region_at(wanted))), None)

    # Painting

    def refresh(self) -> None:
        for popup in self.popups:
            if not popup.applies():
                popup.close()
        waiting = self._left_waiting()
        for view in self.views:
            if view.dirty and view not in waiting:
                view.repaint()
            elif view.behind:
                view.catch_up()

    def _left_waiting(self) -> list[Panel]:
        """The panels to skip this turn. During a drag, those that are not urgent repaint one at a time, every LAG s."""
        if not (self.gesture and self.gesture.moved):
            return []
        others = [p for p in self.panels if p.dirty and not p.urgent and p is not self.gesture.owner and not p.moved]
        others.sort(key=lambda panel: panel.painted)
        return others[1:] if others and self.clock() - others[0].painted >= LAG else others

    def draw(self, surface: Surface) -> bool:
        """Paint the window. False if nothing had changed."""
        now = self.clock()
        if self._resting_since is not None and now - self._resting_since > TIP_DELAY:
            self._resting_since = None
            if not self.gesture and not self.entry and (region := self.under_pointer(lambda region: region.tip)):
                self.tooltip = Tooltip(self, FRect(self.pointer.at - (0, 8), (1, 26)), [(region.tip, theme.TEXT)])
        self.stale |= self.entry is not None or surface is not self._surface
        # While the effect plays only self-painted elements change, and pygame_gui has nothing to update.
        widgets_changed = self.stale or any(view.dirty for view in self.views)
        self.refresh()
        if widgets_changed:
            self._update(min(now - self._drawn, 0.1))
        if not self.stale and not self.damaged:
            return False
        for _ in self._clipped_to_changes(surface):
            self.draw_ui(surface)
            self._draw_focus_ring(surface)
        self.stale, self.damaged, self._drawn, self._surface = False, [], now, surface
        return True

    def _update(self, seconds: float) -> None:
        region = self.gesture.region if self.gesture else self.under_pointer(lambda one: one.pressable or one.cursor)
        self.set_active_cursor(pygame.Cursor((region and region.cursor) or pygame.SYSTEM_CURSOR_ARROW))
        settled = [view for view in self.views if not view.dirty]
        self.update(seconds)
        # The update has found what is hovered, and has moved any scroll bar or window that is being dragged.
        for view in settled:
            if view.dirty:
                view.repaint()
        self.ui_group.update_visibility()

    def _clipped_to_changes(self, surface: Surface) -> Iterator[None]:
        for part in [None] if self.stale else dict.fromkeys(map(tuple, self.damaged)):
            surface.set_clip(part)
            yield
        surface.set_clip(None)

    def _draw_focus_ring(self, surface: Surface) -> None:
        widget = self.focused
        if not self.focus_visible or self.entry or widget is None or not isinstance(widget.owner, View):
            return
        whole = widget is widget.owner.background
        if not whole or widget.owner.focusable:
            ring = Rect(widget.rect).inflate(0 if whole else 4, 0 if whole else 4).clip(widget.placement.scissor)
            radius = 0 if whole else round(theme.RADIUS * self.scale) + 1
            pygame.draw.rect(surface, theme.FOCUS, ring, round(1.5 * self.scale), radius)
