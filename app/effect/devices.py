"""Picks the renderer. Nothing above this imports one directly."""

from app.draw.renderer import Renderer
from app.raster.renderer import Rasteriser


def default_renderer() -> Renderer:
    return Rasteriser()
