"""What all of the editor's elements share, and the base of the self-painted ones."""

from collections.abc import Callable, Hashable
from typing import Any, ClassVar

import pygame
from pygame import FRect, Rect, Surface, Vector2
from pygame.event import Event
from pygame_gui.core import ObjectID, UIContainer, UIElement

from app.editor.kit.keyboard import ENTER
from app.editor.kit.manager import Manager, Owner
from app.editor.kit.painter import Painter
from app.editor.kit.placement import Placement
from app.editor.kit.pointer import HitRegion


class Widget(UIElement):
    """An element that a view keeps in step with a `Placement`. List it before the pygame_gui class that it extends."""

    LAYER: ClassVar[int] = 4
    """Its height within the view: the background is 1, rows are 2, labels 3, controls 4 and scroll bars 5."""
    POOLED: ClassVar[bool] = True
    """Whether it is kept for reuse once its view no longer wants it."""

    def __init__(self, ui: Manager, container: UIContainer, owner: Owner, placement: Placement) -> None:
        self.ui, self.owner, self.placement = ui, owner, placement
        self.drawn = self.appearance_of(placement)
        self.create(container)
        # pygame_gui's constructors take the box to be relative to the container.
        self.set_position(placement.box.topleft)
        self._crop()

    def create(self, container: UIContainer) -> None:
        """Call pygame_gui's constructor."""
        raise NotImplementedError

    def restyle(self) -> None:
        """Draw itself again, since its look or its size has changed."""

    @classmethod
    def appearance_of(cls, placement: Placement) -> Hashable:
        return cls, placement.look, placement.box.size

    def follow(self, placement: Placement) -> None:
        self.placement = placement
        if self.rect.topleft != placement.box.topleft:
            self.set_position(placement.box.topleft)
        if (appearance := self.appearance_of(placement)) != self.drawn:
            self.drawn = appearance
            self.rect.size = self.relative_rect.size = placement.box.size
            self.restyle()
        self._crop()

    def park(self) -> None:
        """Leave the tree. A hidden element would still cost time in every update."""
        self.hovered = False
        self.kill()

    def unpark(self, container: UIContainer) -> None:
        self._focus_set = {self}
        self.add(self.ui_group)
        container.add_element(self)
        self.set_position(self.rect.topleft)

    def regions(self) -> list[HitRegion]:
        """From bottom to top."""
        return [self.placement]

    def region_at(self, wanted: Callable[[HitRegion], object]) -> HitRegion | None:
        at = self.ui.pointer.at
        return next((one for one in reversed(self.regions()) if one.visible.collidepoint(at) and wanted(one)), None)

    def activated_by(self, event: Event, *keys: int) -> bool:
        """Whether a key presses it. The focus must have come by keyboard, so that Space plays after a click."""
        ui = self.ui
        return event.type == pygame.KEYDOWN and event.key in keys and self.is_focused and ui.focus_visible

    def use_style(self, style: str = "", size: str = "") -> None:
        """Take another class from the theme."""
        self._create_valid_ids(None, None, ObjectID(size or None, style or None), self.element_ids[-1])

    def _crop(self) -> None:
        """Show only the part inside the scrolled area. pygame_gui's own way copies the image."""
        data: list[Any] = self.blit_data
        if self.placement.scissor.contains(self.rect):
            data[1:3] = self.rect, None
        else:
            seen = self.placement.scissor.clip(self.rect)
            data[1:3] = seen, seen.move(-self.rect.x, -self.rect.y)

    # pygame_gui's hooks

    def _update_container_clip(self) -> None:
        pass

    def _setup_container(self, container_like: Any) -> None:
        self.starting_height = self.LAYER
        super()._setup_container(container_like)

    def _create_valid_ids(
        self, container: Any, parent_element: Any, object_id: Any, element_id: str, element_base_id: str | None = None
    ) -> None:
        # The cost of a theme look-up grows with the cube of the number of ancestors, so they are left out.
        super()._create_valid_ids(None, None, object_id, element_id, element_base_id)

    def hover_point(self, hover_x: float, hover_y: float) -> bool:
        scale = self.ui.scale
        return self.placement.visible.collidepoint((hover_x + 0.5) / scale, (hover_y + 0.5) / scale)

    def check_hover(self, time_delta: float, hovered_higher_element: bool) -> bool:
        if not self.hovered and (hovered_higher_element or not self.hover_point(*self.ui.mouse_position)):
            return False
        if blocks := super().check_hover(time_delta, hovered_higher_element):
            self.ui.hovered_owner = self.owner
        return blocks

    def get_focus_set(self) -> Any:
        """What a click on it gives the focus to."""
        if not self.owner.takes_focus:
            return self.ui.get_focus_set()
        own = self.placement.focusable or self is self.owner.background
        return self._focus_set if own else self.owner.background.get_focus_set()

    def take_focus(self) -> None:
        self.ui.set_focus_set(self._focus_set)


class Canvas(Widget):
    """A self-painted element. While it paints, it declares the hit regions that answer the pointer."""

    ID: ClassVar[str] = "canvas"

    def create(self, container: UIContainer) -> None:
        self.inner: list[HitRegion] = []
        box = self.placement.box
        UIElement.__init__(self, box, self.ui, container, starting_height=1, layer_thickness=1, element_id=[self.ID])
        # The painter works in straight alpha.
        self.blendmode = 0
        # It must be in its place before it paints, or it would leave out what seems to be out of view.
        self.set_position(box.topleft)
        self.restyle()
        self._repaint()

    @classmethod
    def appearance_of(cls, placement: Placement) -> Hashable:
        return cls, placement.box.size

    def restyle(self) -> None:
        self.image = Surface(self.placement.box.size, pygame.SRCALPHA, 32)

    def follow(self, placement: Placement) -> None:
        super().follow(placement)
        self._repaint()

    def paint(self, p: Painter) -> None:
        """Subclasses paint their placement's `look`. A plain canvas is given a function."""
        if self.placement.paint:
            self.placement.paint(p)

    def painter(self) -> Painter:
        ui, image = self.ui, self.image
        assert image is not None
        image.set_clip(None)
        p = Painter(image, Rect(self.rect).topleft, ui.scale, ui.units(self.placement.scissor))
        p.scroll = self.placement.scroll
        p.pointer = ui.pointer.at if ui.hovered_owner is self.owner and not ui.dragging else None
        p.active = ui.gesture.region.key if ui.gesture else ""
        return p

    def _repaint(self) -> None:
        p = self.painter()
        p.surface.fill((0, 0, 0, 0))
        self.paint(p)
        self.inner = p.regions

    @property
    def area(self) -> FRect:
        """Exactly its pixels, in unscaled units."""
        return self.ui.units(self.rect)

    def lit(self, p: Painter) -> bool:
        return p.active == self.placement.key or p.over(self.placement.rect)

    def regions(self) -> list[HitRegion]:
        return [self.placement, *self.inner]

    def process_event(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN:
            return self.is_focused and self._key(event)
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
            return False
        if not self.hover_point(*self.ui.mouse_position):
            return False
        return self._press(event.button) if event.type == pygame.MOUSEBUTTONDOWN else self._wheel(event)

    def _press(self, button: int) -> bool:
        if button == pygame.BUTTON_RIGHT:
            region = self.region_at(lambda one: one.context)
        else:
            region = self.region_at(lambda one: one.pan if button == pygame.BUTTON_MIDDLE else one.pressable)
        if region is None:
            return False
        self.ui.set_focus_set(self.get_focus_set())
        if button == pygame.BUTTON_RIGHT and region.context:
            region.context(self.ui.pointer)
        else:
            self.ui.begin_gesture(self.owner, region, button)
        return True

    def _wheel(self, event: Event) -> bool:
        region = self.region_at(lambda one: one.wheel)
        if region and region.wheel:
            region.wheel(self.ui.pointer, Vector2(event.precise_x, event.precise_y))
        return region is not None

    def _key(self, event: Event) -> bool:
        own = self.placement
        if own.on_key and own.on_key(event):
            return True
        if own.click and self.activated_by(event, *ENTER, pygame.K_SPACE):
            own.click(self.ui.pointer)
        elif own.text_input and self.activated_by(event, pygame.K_F2, *(() if self.owner.modal else ENTER)):
            self.owner.edit(own.key)
        else:
            return False
        return True


class Row(Canvas):
    """A self-painted row of a list, which lies under labels and controls."""

    ID, LAYER = "row", 2


class Overlay(Canvas):
    """A mark over a view's widgets, which the pointer passes through."""

    ID, LAYER = "overlay", 6

    def hover_point(self, hover_x: float, hover_y: float) -> bool:
        return False


class Background(Canvas):
    """The whole of a view, under its widgets. The view paints it."""

    ID, LAYER = "background", 1

    def restyle(self) -> None:
        # A popup's card shows through. A panel is opaque, which is much quicker to draw.
        self.image = Surface(self.placement.box.size, pygame.SRCALPHA if self.placement.look else 0, 32)

    def _repaint(self) -> None:
        pass

    def get_top_layer(self) -> int:
        """Windows must open above every widget that the view may ever have."""
        return int(self.layer) + 10
