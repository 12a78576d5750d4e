"""Zoom, the stage's helpers and preferences."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import cast

from pygame import FRect

from app.editor.commands.registry import command, submenu
from app.editor.dialogs.files import choose_file
from app.editor.editor import Editor
from app.editor.i18n import LANGUAGES, tr, use_language
from app.editor.inspector.color import ColorPicker
from app.editor.kit.dialog import Answer, Message
from app.editor.kit.menu import Item
from app.editor.model.copying import asset_reference
from app.effect.devices import DeviceChoice
from project_schema.values import MAX_SIDE

command("view.fit", "Fit the canvas", menu="View", keys=("Ctrl+0", "F"))(lambda e: setattr(e.viewport, "fitted", True))
command("view.actual_size", "Actual size", menu="View", keys=("Ctrl+1",))(lambda e: e.viewport.zoom_to(1 / e.ui.scale))
command("view.zoom_in", "Zoom in", menu="View", keys=("Ctrl+=",), repeats=True)(
    lambda editor: editor.viewport.zoom_to(editor.viewport.zoom * 1.25)
)
command("view.zoom_out", "Zoom out", menu="View", keys=("Ctrl+-",), repeats=True)(
    lambda editor: editor.viewport.zoom_to(editor.viewport.zoom / 1.25)
)


def _switch(setting: str, label: str, group: int, icon: str = "", *keys: str) -> None:
    def is_on(editor: Editor) -> object:
        return getattr(editor.settings, setting)

    register = command(f"view.{setting}", label, menu="View", group=group, icon=icon, keys=keys, checked=is_on)
    register(lambda editor: setattr(editor.settings, setting, not is_on(editor)))


_switch("gizmos", "Gizmos", 1, "locate", "G")
_switch("motion_paths", "Motion paths", 1, "route", "P")
_switch("fluid_velocity", "Fluid velocity", 1, "wind", "Shift+V")
_switch("onion_skin", "Onion skin", 1, "layers-2", "Shift+O")
_switch("overdraw", "Overdraw", 1, "flame", "Shift+D")
_switch("grid", "Grid", 1, "grid-3x3", "Ctrl+'")
_switch("snap", "Snap to grid", 1, "magnet", "Ctrl+Shift+'")


def _choices(
    editor: Editor, setting: str, labels: Mapping[object, str], then: Callable[[], object] | None = None
) -> list[Item]:
    def choose(value: object) -> None:
        setattr(editor.settings, setting, value)
        if then:
            then()

    now = getattr(editor.settings, setting)
    return [Item(label, partial(choose, value), checked=value == now) for value, label in labels.items()]


@submenu("view.grid_size", "Grid size", menu="View", group=1)
def grid_sizes(editor: Editor) -> list[Item]:
    return _choices(editor, "grid_size", {size: f"{size} px" for size in (1, 4, 8, 10, 16, 32, 50, 64, 100)})


@submenu("view.onion_frames", "Onion skin frames", menu="View", group=1)
def onion_frames(editor: Editor) -> list[Item]:
    return _choices(editor, "onion_frames", {count: f"± {count}" for count in (1, 2, 3, 5)})


@submenu("view.backdrop", "Backdrop", menu="View", group=2, icon="contrast")
def backdrops(editor: Editor) -> list[Item]:
    settings = editor.settings

    def pick() -> None:
        if settings.backdrop == "custom":
            anchor = FRect(editor.viewport.rect.topright, (0, 0))
            write = partial(setattr, settings, "backdrop_color")
            ColorPicker(editor.ui, anchor, lambda: settings.backdrop_color, write).open()

    labels = {"checker": tr("Checker"), "black": tr("Black"), "white": tr("White"), "custom": tr("Custom…")}
    return _choices(editor, "backdrop", dict(labels.items()), pick)


def _reference_size(editor: Editor) -> tuple[int, int] | None:
    """The size that the reference image is shown at, if it can be read and the canvas has another."""
    project = editor.document.project
    shown = project.editor.reference
    if not (shown and shown.image):
        return None
    image = editor.resources.image(shown.image)
    width, height = (min(max(round(side * shown.scale), 1), MAX_SIDE) for side in (image.width, image.height))
    same = (width, height) == (project.canvas.width, project.canvas.height)
    return None if same or editor.resources.problem(shown.image) else (width, height)


@command("view.fit_reference", "Size the canvas to the reference", menu="View", group=2, enabled=_reference_size)
def fit_reference(editor: Editor) -> None:
    if size := _reference_size(editor):
        changes = {"canvas.width": size[0], "canvas.height": size[1], "editor.reference.position": (0, 0)}
        editor.document.set_many(changes, tr("Size the canvas to the reference"))
        editor.viewport.fitted = True


@command("view.reference", "Reference image…", menu="View", group=2)
def reference(editor: Editor) -> None:
    def chosen(file: Path) -> None:
        editor.document.set("editor.reference.image", asset_reference(file, editor.document.folder))
        if size := _reference_size(editor):
            text = tr("The image is {width} × {height}. Give the canvas that size?", width=size[0], height=size[1])
            answers = [Answer(tr("Resize the canvas"), partial(fit_reference, editor))]
            Message(editor.ui, tr("Reference image"), text, answers, tr("Keep its size")).open()

    choose_file(editor, tr("Reference image"), "image", chosen)


@submenu("view.device", "Draw the stage with", menu="View", group=3)
def devices(editor: Editor) -> list[Item]:
    def choose(device: str) -> None:
        editor.settings.device, editor.device = cast(DeviceChoice, device), None

    labels = {"auto": tr("A graphics card, if there is one"), "cpu": tr("The CPU"), "gpu": tr("Any GPU")}
    now = editor.device or editor.settings.device
    return [Item(label, partial(choose, device), checked=device == now) for device, label in labels.items()]


@submenu("view.scale", "Interface scale", menu="View", group=3)
def scales(editor: Editor) -> list[Item]:
    fixed = ((scale, f"{scale:.0%}") for scale in (1.0, 1.25, 1.5, 1.75, 2.0))
    return _choices(editor, "scale", dict([(None, tr("Follow the display")), *fixed]))


@submenu("view.language", "Language", menu="View", group=3)
def languages(editor: Editor) -> list[Item]:
    labels = {"system": tr("Follow the system"), **LANGUAGES}
    return _choices(editor, "language", dict(labels.items()), lambda: use_language(editor.settings.language))


_switch("native_dialogs", "System file dialogs", 3)
