"""Number boxes: drag to scrub, click to type."""

import random
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import pygame
from pygame import FRect

from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.buttons import icon_button
from app.editor.kit.element import Canvas
from app.editor.kit.layout import columns, cut_left, cut_right
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer, TextInput
from app.editor.model.arithmetic import calculate, round_step, short, snapped
from app.editor.model.slot import Slot, starting_value
from app.errors import EmberstageError
from project_schema.codec.describe import Field
from project_schema.values import FAR, Range

Names = Callable[[], Sequence[str]] | None
_SCRUB_WIDTH = 200
"""How far the pointer travels to cross a slider's range."""


def slider_of(field: Field) -> tuple[float, float] | None:
    return field.slider or ((field.low, field.high) if field.high - field.low <= 1000 else None)


def within(field: Field, number: float) -> float:
    return min(max(number, field.low), field.high)


def _parsed(field: Field, text: str) -> float | str:
    if field.kind == "seed" and re.fullmatch(r"\s*-?\d{1,100}\s*", text):
        return int(text)
    number = calculate(text, field.unit)
    if number is not None:
        return round(number) if field.kind in ("int", "seed") else number
    if field.formula and text.strip(" ="):
        return text.strip().removeprefix("=").strip()
    raise EmberstageError(tr("Type a number, or arithmetic such as 360/7."))


def _scrub(field: Field, start: float, change: Callable[[float], object], press: Pointer) -> Drag:
    low, high = slider_of(field) or (0, _SCRUB_WIDTH)
    whole = field.kind in ("int", "seed")
    travelled, last = 0.0, press.at.x

    def move(now: Pointer) -> None:
        nonlocal travelled, last
        speed = (high - low) / _SCRUB_WIDTH * (0.1 if now.shift else 10 if now.command else 1)
        travelled, last = travelled + (now.at.x - last) * speed, now.at.x
        if field.kind == "seed":
            change(start + round(travelled))
        else:
            travelled = within(field, start + travelled) - start
            number = within(field, snapped(start + travelled, round_step(speed / 2)))
            change(round(number) if whole else number)

    return Drag(move)


class _Number(NamedTuple):
    field: Field
    value: float | str
    prefix: str


class NumberBox(Canvas):
    """A number over a bar that shows where it lies in its usual range, or the expression that stands in its place."""

    ID = "number_box"

    def paint(self, p: Painter) -> None:
        assert isinstance(self.placement.look, _Number)
        (field, value, prefix), rect, lit = self.placement.look, self.area, self.lit(p)
        inner = rect.inflate(-12, 0)
        p.well(rect, lit)
        if isinstance(value, str):
            text = value if field.kind == "script" else f"={value}"
            p.text(text or tr("None"), inner, theme.GREEN if text else theme.FAINT)
            return
        if field.kind != "seed" and not prefix and (slider := slider_of(field)):
            low, high = slider
            ends = sorted(min(max((number - low) / (high - low), 0), 1) for number in (0, value))
            with p.scissored(FRect(rect.x + ends[0] * rect.w, rect.y, (ends[1] - ends[0]) * rect.w, rect.h)):
                p.fill(rect, theme.mix(theme.SELECTED, theme.ACCENT, 0.2) if lit else theme.SELECTED, theme.RADIUS)
        if prefix:
            p.text(prefix, cut_left(inner, p.width(prefix, theme.SMALL) + 1, 4), theme.FAINT, size=theme.SMALL)
        shown = next(
            (text for places in (3, 1, 0) if p.width(text := short(value, places)) <= inner.w), short(value, 6)
        )
        p.text(shown, inner)
        if p.width(shown) + p.width(field.unit, theme.SMALL) + 3 < inner.w:
            p.text(field.unit, inner, theme.MUTED, "right", theme.SMALL)


def number_box(
    p: Painter,
    key: str,
    rect: FRect,
    field: Field,
    value: float | str,
    change: Callable[[float | str], object],
    prefix: str = "",
    names: Names = None,
    tip: str = "",
) -> None:
    text = f"={value}" if isinstance(value, str) else short(value, 6)
    text_input = TextInput(text, lambda new: change(_parsed(field, new)), names=names if field.formula else None)
    handlers: dict[str, Any] = (
        {"tip": value, "cursor": pygame.SYSTEM_CURSOR_IBEAM}
        if isinstance(value, str)
        else {"drag": partial(_scrub, field, value, change), "cursor": pygame.SYSTEM_CURSOR_SIZEWE, "tip": tip}
    )
    p.widget(
        NumberBox, key, rect, look=_Number(field, value, prefix), text_input=text_input, focusable=True, **handlers
    )


def script_box(p: Painter, slot: Slot, rect: FRect, names: Names) -> None:
    """Like an expression, it is typed in an entry that grows beyond the panel."""
    text_input, look = TextInput(slot.value, slot.set, names=names, lines=True), _Number(slot.field, slot.value, "")
    cursor = pygame.SYSTEM_CURSOR_IBEAM
    p.widget(
        NumberBox, slot.path, rect, look=look, text_input=text_input, focusable=True, tip=slot.value, cursor=cursor
    )


def slot_box(p: Painter, slot: Slot, rect: FRect, names: Names = None) -> None:
    number_box(p, slot.path, rect, slot.field, slot.value, slot.set, names=names)


def seed_box(p: Painter, slot: Slot, rect: FRect) -> None:
    dice = cut_right(rect, 22, 2)
    icon_button(p, f"{slot.path}:dice", dice, "dices", lambda: slot.set(random.randrange(10**6)), tr("Random seed"))
    slot_box(p, slot, rect)


def vector_boxes(p: Painter, slot: Slot, rect: FRect, names: Names, *, linked: bool = False) -> None:
    """While they are `linked`, changing one number keeps the ratio between the two."""
    # A drag may pass through zero, so the ratio is taken before it starts.
    before = slot.value

    def change(axis: int, number: float | str) -> None:
        new = [number if index == axis else old for index, old in enumerate(slot.value)]
        if linked and not any(isinstance(part, str) for part in (number, *before)):
            new[1 - axis] = round(number * before[1 - axis] / before[axis], 6) if before[axis] else number
        slot.set(new)

    for axis, (place, value) in enumerate(zip(columns(rect, 2), slot.value, strict=True)):
        number_box(p, f"{slot.path}.{'xy'[axis]}", place, slot.field, value, partial(change, axis), "XY"[axis], names)


def toggle_range(slot: Slot) -> None:
    """Switch between a fixed number and a range around it. An expression becomes a fixed number."""
    value, field = slot.value, slot.field
    if isinstance(value, Range):
        slot.set(round((value.min + value.max) / 2, 9))
    elif isinstance(value, str):
        slot.set(field.default if isinstance(field.default, float) else starting_value(field))
    else:
        low, high = slider_of(field) or (0, min(field.high, FAR) / 1000)
        reach = abs(value) / 4 or (high - low) / 20
        slot.set(Range(min=within(field, round(value - reach, 9)), max=within(field, round(value + reach, 9))))


def per_particle_boxes(p: Painter, slot: Slot, rect: FRect, names: Names) -> None:
    value = slot.value
    ranged = isinstance(value, Range)
    tip = tr("Use a random range") if isinstance(value, int | float) else tr("Use one number")
    icon = "sigma" if isinstance(value, str) else "chevrons-left-right"
    icon_button(p, f"{slot.path}:range", cut_right(rect, 20, 2), icon, partial(toggle_range, slot), tip, on=ranged)
    if not ranged:
        slot_box(p, slot, rect, names)
        return

    def change(end: str, number: float | str) -> None:
        ends = {"min": value.min, "max": value.max, end: number}
        slot.set(number if isinstance(number, str) else ends)

    for end, place in zip(("min", "max"), columns(rect, 2), strict=True):
        number_box(p, f"{slot.path}.{end}", place, slot.field, getattr(value, end), partial(change, end), names=names)
