"""Keeps a container's elements in step with a view's placements. Creating an element is slow, so they are reused."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable

from pygame_gui.core import UIContainer

from app.editor.kit.element import Widget
from app.editor.kit.manager import Manager, Owner
from app.editor.kit.placement import Placement

_MOST_PARKED = 300


class Pool:
    def __init__(self, ui: Manager, container: UIContainer, owner: Owner) -> None:
        self._ui, self._container, self._owner = ui, container, owner
        self.widgets: list[Widget] = []
        self.by_key: dict[str, Widget] = {}
        self._parked: OrderedDict[Hashable, list[Widget]] = OrderedDict()

    def follow(self, placements: Iterable[Placement]) -> None:
        """A placement gets the element that had its key, or else one that looks the same, or else a new one."""
        wanted = [(placement, self._claim(placement)) for placement in placements]
        claimed = {widget for _, widget in wanted}
        free: dict[Hashable, list[Widget]] = {}
        for widget in reversed(self.widgets):
            if widget not in claimed:
                if widget.is_focused:
                    self._owner.background.take_focus()  # type: ignore[attr-defined]
                free.setdefault(widget.drawn, []).append(widget)
        self.widgets = [self._fill(placement, widget, free) for placement, widget in wanted]
        self.by_key = {widget.placement.key: widget for widget in self.widgets if widget.placement.key}
        for appearance, spare in free.items():
            for widget in spare:
                widget.park()
                if widget.POOLED:
                    self._parked.setdefault(appearance, []).append(widget)
        while len(self._parked) > _MOST_PARKED:
            self._parked.popitem(last=False)

    def clear(self) -> None:
        self.follow(())
        self._parked.clear()

    def _claim(self, placement: Placement) -> Widget | None:
        widget = self.by_key.get(placement.key)
        return self.by_key.pop(placement.key) if type(widget) is placement.kind else None

    def _fill(self, placement: Placement, widget: Widget | None, free: dict[Hashable, list[Widget]]) -> Widget:
        if widget is None:
            appearance = placement.kind.appearance_of(placement)
            if free.get(appearance):
                widget = free[appearance].pop()
            elif parked := self._parked.pop(appearance, None):
                widget = parked.pop()
                widget.unpark(self._container)
                if parked:
                    self._parked[appearance] = parked
            else:
                created: Widget = placement.kind(self._ui, self._container, self._owner, placement)
                return created
        widget.follow(placement)
        return widget
