"""The stage tool for the scene's camera. The canvas stays put, so the pointer takes hold of the scene."""

import pygame
from pygame import FRect

from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.kit import theme
from app.editor.kit.layout import around
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer
from app.editor.model.arithmetic import short, snapped
from app.editor.stage.sketch import arc, polar, scene_matrix
from app.editor.stage.tools import tool, turning
from app.editor.stage.viewport import mapped, unmapped

_REACH = 70


@tool("camera", "Camera", "video", "C")
def camera_tool(editor: Editor, p: Painter, area: FRect) -> None:
    document, view = editor.document, scene_matrix(editor)
    camera, centre = document.scene.camera_at(document.time), mapped(editor.viewport.matrix, (0, 0))

    def move(press: Pointer) -> Drag:
        def follow(now: Pointer) -> None:
            travel = now.at - press.at
            if now.shift:
                travel[int(abs(travel.x) > abs(travel.y))] = 0
            step = editor.settings.grid_size if editor.settings.snap else 0.1
            document.set("camera.position", [snapped(part, step) for part in unmapped(view, centre - travel)])

        return Drag(follow)

    def turn(press: Pointer) -> Drag:
        return turning(editor, centre, press, lambda by: document.set("camera.rotation", camera.rotation + by))

    def zoom(press: Pointer) -> Drag:
        def follow(now: Pointer) -> None:
            factor = now.at.distance_to(centre) / press.at.distance_to(centre)
            document.set("camera.zoom", min(max(round(camera.zoom * factor, 2), 0.01), 1000))

        return Drag(follow)

    p.region("camera:move", area, drag=move, cursor=pygame.SYSTEM_CURSOR_SIZEALL)
    origin = mapped(view, (0, 0))
    for angle, color in ((0, theme.RED), (-90, theme.GREEN)):
        p.lines([origin, origin + polar(24, angle + camera.rotation)], color, 1.5)
    p.lines(arc(_REACH) + tuple(centre), theme.ACCENT)
    p.icon("crosshair", centre, theme.ACCENT, 18)
    knobs = (("rotation", "rotate-cw", "Rotation", turn, 0), ("zoom", "zoom-in", "Zoom", zoom, -90))
    for name, icon, label, drag, angle in knobs:
        key, at = f"camera:{name}", centre + polar(_REACH, angle + camera.rotation)
        lit = p.region(key, around(at, 11), drag=drag, cursor=pygame.SYSTEM_CURSOR_HAND, tip=tr(label))
        p.dot(at, 10, theme.PRIMARY if lit else theme.HEADER, theme.KEYED if p.active == key else theme.ACCENT)
        p.icon(icon, at, theme.WHITE, 12)
    x, y, rotation, scale = (short(number, 2) for number in (*camera.position, camera.rotation, camera.zoom))
    text = f"{tr('Camera')}   {x}, {y} px   {rotation}°   {scale}×"
    card = FRect(area.x + 6, area.y + 6, p.width(text, 12) + 16, 24)
    p.fill(card, theme.HEADER, theme.RADIUS)
    p.text(text, card, align="centre", size=12)
