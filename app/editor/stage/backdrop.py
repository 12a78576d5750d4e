"""What the stage shows under and around the effect."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Rect, Surface, Vector2

from app.arrays import Floats
from app.editor.editor import Editor
from app.editor.inspector.color import solid
from app.editor.kit import theme
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import span
from app.editor.settings import Settings
from app.editor.stage.blit import blit
from app.editor.stage.viewport import mapped, unmapped
from app.editor.stage.worker import Frame, Request
from app.resources.image import Image

_VEIL, _VEIL_ALPHA = (27, 28, 32), 190


def backdrop_color(settings: Settings) -> str | None:
    """None is the checker."""
    return {"black": "#000000", "white": "#ffffff", "custom": settings.backdrop_color[:7]}.get(settings.backdrop)


@lru_cache(maxsize=64)
def surface_of_image(image: Image) -> Surface:
    return pygame.image.frombytes(image.rgba.tobytes(), (image.width, image.height), "RGBA")


@lru_cache(maxsize=2)
def _checker(size: tuple[int, int], cell: int) -> Surface:
    odd = (np.arange(size[0])[:, None] // cell + np.arange(size[1]) // cell) % 2
    return pygame.surfarray.make_surface(np.array([(44, 46, 51), (58, 60, 66)], dtype=np.uint8)[odd])


@lru_cache(maxsize=2)
def _part(image: Surface, part: tuple[int, ...], size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(image.subsurface(part), size)


def _stretched(p: Painter, image: Surface, place: FRect) -> tuple[Surface, Rect] | None:
    """Only the visible part is scaled, so that any zoom costs the same."""
    box = p.box(place)
    if box.size == image.size:
        return image, box
    seen = box.clip(p.box(p.scissor))
    if not seen:
        return None
    across, down = image.width / box.w, image.height / box.h
    part = Rect((seen.x - box.x) * across, (seen.y - box.y) * down, seen.w * across + 2, seen.h * down + 2)
    part = part.clip(image.get_rect())
    target = Rect(box.x + part.x / across, box.y + part.y / down, part.w / across, part.h / down)
    if not part or not target or target.w * target.h > 1 << 25:
        return None
    return _part(image, tuple(part), target.size), target


def paint_backdrop(p: Painter, settings: Settings, area: FRect) -> None:
    if color := backdrop_color(settings):
        p.fill(area, solid(color))
    else:
        p.surface.blit(_checker(p.box(area).size, round(10 * p.scale)), p.box(area))


def paint_reference(p: Painter, editor: Editor, *, in_front: bool) -> None:
    reference = editor.document.project.editor.reference
    if reference and reference.image and reference.in_front == in_front:
        image = editor.resources.image(reference.image)
        centre = mapped(editor.viewport.matrix, reference.position)
        half = Vector2(image.width, image.height) * reference.scale * editor.viewport.zoom / 2
        if shown := _stretched(p, surface_of_image(image), span(centre - half, centre + half)):
            shown[0].set_alpha(round(reference.opacity * 255))
            p.surface.blit(*shown)
            shown[0].set_alpha(255)


def paint_frame(p: Painter, frame: Frame, matrix: Floats) -> None:
    """A frame that was drawn for another view is moved and scaled to this one, until a new one comes."""
    drawn_with = np.reshape(frame.request.matrix, (2, 3))
    corners = (mapped(matrix, unmapped(drawn_with, corner)) for corner in ((0, 0), frame.request.size))
    if frame.picture and (shown := _stretched(p, frame.picture, span(*corners))):
        p.surface.blit(*shown, special_flags=0 if frame.request.backdrop else pygame.BLEND_PREMULTIPLIED)


def paint_picture(p: Painter, editor: Editor, area: FRect, frame: Frame | None, view: Request) -> None:
    """The effect with what is behind it, and a veil over what lies outside the canvas and will not be exported."""
    project, matrix = editor.document.project, editor.viewport.matrix
    half = Vector2(project.canvas.width, project.canvas.height) / 2
    canvas, reference = span(mapped(matrix, -half), mapped(matrix, half)), project.editor.reference
    inner, covers = canvas.clip(area) or FRect(area.topleft, (0, 0)), frame and frame.covers(view)
    if reference or not (covers and frame and frame.picture and _show(p, frame.picture, area, inner)):
        if not covers:
            paint_backdrop(p, editor.settings, area)
        paint_reference(p, editor, in_front=False)
        if frame:
            paint_frame(p, frame, matrix)
        paint_reference(p, editor, in_front=True)
        for veil in (
            FRect(area.x, area.y, area.w, inner.y - area.y),
            FRect(area.x, inner.bottom, area.w, area.bottom - inner.bottom),
            FRect(area.x, inner.y, inner.x - area.x, inner.h),
            FRect(inner.right, inner.y, area.right - inner.right, inner.h),
        ):
            p.wash(veil, _VEIL, 90 if reference else _VEIL_ALPHA)
    p.border(canvas.inflate(2, 2).clip(area.inflate(8, 8)), theme.LINE)


def _show(p: Painter, picture: Surface, area: FRect, inner: FRect) -> bool:
    """Copy and veil an opaque picture in one pass. False if its size or pixel format is not the surface's."""
    box, surface = p.box(area), p.surface
    if picture.size != box.size or picture.get_masks()[:3] != surface.get_masks()[:3]:
        return False
    if surface.get_bitsize() != 32 or not surface.get_rect().contains(box):
        return False
    clear = p.box(inner).move(-box.x, -box.y).clip(picture.get_rect()) or Rect()
    source, target = ((each._pixels_address, each.get_pitch()) for each in (picture, surface.subsurface(box)))
    blit(source, target, box.size, (*clear.topleft, *clear.bottomright), surface.map_rgb(_VEIL), _VEIL_ALPHA + 1)
    return True


def paint_grid(p: Painter, editor: Editor, area: FRect) -> None:
    matrix, step = editor.viewport.matrix, editor.settings.grid_size * editor.viewport.zoom
    while step < 8:
        step *= 2
    origin = mapped(matrix, (0, 0))
    for x in np.arange(area.x + (origin.x - area.x) % step, area.right, step):
        p.wash(FRect(x, area.y, 1, area.h), theme.FAINT, 150 if abs(x - origin.x) < 1 else 52)
    for y in np.arange(area.y + (origin.y - area.y) % step, area.bottom, step):
        p.wash(FRect(area.x, y, area.w, 1), theme.FAINT, 150 if abs(y - origin.y) < 1 else 52)
