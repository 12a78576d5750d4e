"""Cutting rectangles into strips. Each `cut_` function shrinks its rectangle, and returns the strip that it took."""

from pygame import FRect, Vector2


def cut_left(rect: FRect, width: float, gap: float = 0) -> FRect:
    strip = FRect(rect.x, rect.y, min(width, max(rect.w, 0)), rect.h)
    rect.update(strip.right + gap, rect.y, max(rect.w - strip.w - gap, 0), rect.h)
    return strip


def cut_right(rect: FRect, width: float, gap: float = 0) -> FRect:
    width = min(width, max(rect.w, 0))
    strip = FRect(rect.right - width, rect.y, width, rect.h)
    rect.w = max(rect.w - width - gap, 0)
    return strip


def cut_top(rect: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(rect.x, rect.y, rect.w, min(height, max(rect.h, 0)))
    rect.update(rect.x, strip.bottom + gap, rect.w, max(rect.h - strip.h - gap, 0))
    return strip


def cut_bottom(rect: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(rect.x, rect.bottom - height, rect.w, height)
    rect.h = max(rect.h - height - gap, 0)
    return strip


def columns(rect: FRect, count: int, gap: float = 4) -> list[FRect]:
    width = (rect.w - gap * (count - 1)) / count
    return [FRect(rect.x + index * (width + gap), rect.y, width, rect.h) for index in range(count)]


def around(centre: Vector2 | tuple[float, float], radius: float) -> FRect:
    return FRect(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
