"""A view's request for one widget."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from pygame import Rect

from app.editor.kit.pointer import HitRegion, KeyHandler


@dataclass(kw_only=True, slots=True)
class Placement(HitRegion):
    """It is also the widget's hit region, which may be larger than the element."""

    kind: type[Any]
    """A subclass of `Widget`."""
    box: Rect
    """The element's place, in the window's pixels."""
    scissor: Rect
    """The element is not drawn outside this."""
    look: Hashable = None
    """All that its picture depends on, besides its size. Elements that look alike are reused for each other."""
    paint: Callable[[Any], object] | None = None
    """For a self-painted element. It gets a `Painter`."""
    focusable: bool = False
    """Whether Tab stops here."""
    on_key: KeyHandler | None = None
    """Gets key presses while the widget has the focus."""
