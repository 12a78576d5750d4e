"""Gives pygame_gui the faces that the theme has open, since it would open the file again for each size."""

from typing import Any

import pygame
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.core.resource_loaders import IResourceLoader
from pygame_gui.core.utility import FontResource

from app.editor.kit import theme


class _SharedFont(GUIFontPygame):
    def __init__(self, pixels: int) -> None:
        self.point_size, self.antialiased, self.direction = pixels, True, pygame.DIRECTION_LTR
        self.underline_adjustment = 0.0

    @property
    def _GUIFontPygame__internal_font(self) -> pygame.Font:
        return theme.font(self.point_size)


class Loader(IResourceLoader):
    """It never counts as started, so it is also given the fonts of a theme at another scale."""

    def add_resource(self, resource: Any) -> None:
        if isinstance(resource, FontResource) and resource.location == str(theme.FONT_FILE):
            resource.loaded_font = _SharedFont(resource.size)
        else:
            resource.load()

    def start(self) -> None:
        pass

    def update(self) -> tuple[bool, float]:
        return True, 1.0

    def started(self) -> bool:
        return False
