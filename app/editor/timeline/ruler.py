"""The ruler, with the play range and the markers."""

import math
from functools import partial

import pygame
from pygame import FRect

from app.editor.commands.playback import add_marker
from app.editor.commands.registry import items_for
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.menu import RULE, Item, show_menu
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer, TextInput
from app.editor.kit.view import Panel
from app.editor.model.arithmetic import round_step, short
from app.editor.timeline.axis import Axis


def ticks(axis: Axis) -> list[float]:
    step = round_step(56 / axis.per_second)
    return [n * step for n in range(int(axis.first / step), math.ceil(axis.time(axis.rect.right) / step))]


def paint_ruler(p: Painter, editor: Editor, panel: Panel, axis: Axis, rect: FRect) -> None:
    document, timeline = editor.document, axis.timeline

    def seek(pointer: Pointer) -> None:
        document.seek(axis.time(pointer.at.x))

    def menu(pointer: Pointer) -> None:
        marker = Item(tr("Add marker"), partial(add_marker, document, axis.time(pointer.at.x)))
        ranges = items_for(editor, "play.range_start", "play.range_end", "play.range_all")
        show_menu(editor.ui, pointer.at, [marker, RULE, *ranges])

    p.region("ruler", rect, press=seek, drag=lambda _: Drag(seek), context=menu, wheel=axis.wheel, pan=axis.pan)
    for time in ticks(axis):
        p.fill(FRect(axis.x(time), rect.bottom - 7, 1, 7), theme.LINE)
        label, left = f"{short(time)}s", axis.x(time) + 4
        if left + p.width(label, theme.SMALL) <= rect.right:
            p.text(label, FRect(left, rect.y + 7, 50, 16), theme.FAINT, size=theme.SMALL)
    limits = document.playback.limits(timeline)
    left, right = map(axis.x, limits)
    p.fill(FRect(left, rect.y + 2, right - left, 3), theme.ACCENT if document.playback.range else theme.LINE)
    for end, time in enumerate(limits):

        def drag(press: Pointer, end: int = end, time: float = time) -> Drag:
            return Drag(lambda now: document.playback.set_limit(timeline, end, axis.moved(time, press, now)))

        grip = FRect(axis.x(time) - (0 if end else 7), rect.y, 7, 9)
        lit = p.region(f"range:{end}", grip, drag=drag, tip=tr("Play range"), cursor=pygame.SYSTEM_CURSOR_SIZEWE)
        p.fill(grip, theme.WHITE if lit else theme.FAINT, 2)
    for index in range(len(timeline.markers)):
        _marker(p, editor, panel, axis, rect, index)


def _marker(p: Painter, editor: Editor, panel: Panel, axis: Axis, ruler: FRect, index: int) -> None:
    document, markers = editor.document, axis.timeline.markers
    marker, path = markers[index], f"timeline.markers.{index}"
    flag = FRect(axis.x(marker.time), ruler.bottom - 17, min(p.width(marker.name, theme.SMALL), 120) + 10, 16)

    def drag(press: Pointer) -> Drag:
        return Drag(lambda now: document.set(f"{path}.time", axis.moved(marker.time, press, now)))

    def rename(_: Pointer | None = None) -> None:
        panel.edit(f"{path}:name", TextInput(marker.name, partial(document.set, f"{path}.name")))

    def menu(pointer: Pointer) -> None:
        remove = partial(document.set, "timeline.markers", markers[:index] + markers[index + 1 :])
        show_menu(editor.ui, pointer.at, [Item(tr("Rename"), rename), Item(tr("Delete"), remove)])

    p.region(f"{path}:name", FRect(flag.x, ruler.y + 3, 120, 22).clamp(ruler))
    lit = p.region(path, flag, drag=drag, click=lambda _: document.seek(marker.time), double=rename, context=menu)
    p.fill(flag, theme.mix(theme.GREEN, theme.PANEL, 0.4 if lit else 0.6), 3)
    p.fill(FRect(flag.x, flag.y, 1, flag.h + 1), theme.GREEN)
    p.text(marker.name, flag.inflate(-6, 0), theme.WHITE, "centre", theme.SMALL)
