"""Follows the manual's three guides in the editor, and photographs their steps."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import chdir
from pathlib import Path

import pygame
from PIL import Image
from psd_tools import PSDImage
from psd_tools.api.layers import PixelLayer

import emberstage
from app.editor.export.dialog import ExportDialog
from app.storage.scratch import TEMPLATES
from project_schema.node import Follow
from tests.editor.driver import Driver

FOLDER = Path(__file__).absolute().parents[1] / "docs" / "pictures"
SIZE = (1180, 720)


class Guide(Driver):
    """Works the editor with the pointer and the keyboard, as a reader would."""

    def __init__(self, pictures: Path) -> None:
        super().__init__(SIZE, backdrop="custom", backdrop_color="#171a2e", timeline_height=190)
        self.pictures = pictures
        self.editor.worker.start()
        self.key("Ctrl+N")

    def add(self, kind: str) -> str:
        self.menu("bar:Scene", "Add", kind)
        return str(self.document.selection[0])

    def choose(self, command: str, file: str) -> None:
        self.menu("bar:File", command)
        self.double(f"file:entry:{file}")
        self.until(lambda: not self.editor.tasks)

    def pause_at(self, seconds: float) -> None:
        self.document.playback.pause(self.project.timeline)
        self.document.seek(seconds)
        self.redraw()

    def photograph(self, name: str, seconds: float) -> None:
        # The status bar shows the last frame's time, which should not be that of the first.
        self.pause_at(seconds + 0.05)
        self.survey()
        self.picture()
        self.pause_at(seconds)
        self.picture()
        if self.ui.popups and isinstance(dialog := self.ui.popups[-1], ExportDialog):
            self.until(lambda: dialog.sizing.text != "Estimating the size…")
        self.move((600, 14))
        shot = Image.frombytes("RGB", self.surface.size, pygame.image.tobytes(self.surface, "RGB"))
        shot.save(self.pictures / f"{name}.webp", quality=88)

    def export(self) -> None:
        self.click("button:Export")
        self.until(lambda: self.editor.beside)
        self.redraw()

    def close(self) -> None:
        self.editor.running = False
        self.editor.worker.stop()


def first_effect(ed: Guide) -> None:
    system = "ParticleSystem1"
    ed.click("particles.emission:header")
    ed.enter(f"{system}.emission.rate", "0")
    ed.click(f"{system}.emission.bursts:add")
    ed.enter(f"{system}.emission.bursts.0.count", "16")
    ed.click("particles.emission:header", "particles.particle:header")
    for field, value in (("speed.max", "900"), ("speed.min", "400"), ("damping", "5")):
        ed.enter(f"{system}.particle.{field}", value)
    ed.click("particles.particle:header", "particles.appearance:header", f"{system}.appearance.images.0")
    grid = ed.ui.popups[-1].grid
    grid.scroll.reveal(grid.cell_rect(grid.names.index("builtin:star")))
    ed.redraw()
    ed.click("asset:builtin:star")
    ed.enter(f"{system}.appearance.color", "#ffd23f")
    ed.menu(ed.rect(f"{system}.appearance.opacity_over_life:row").move(8, 8).topleft, "Reset", button=3)
    ed.photograph("first-burst", 0.4)
    ed.menu(ed.scene(200, 200), "Add", "Attractor", button=3)
    ed.enter("Attractor1.delay", "0.5")
    ed.click("Attractor1.must_arrive", f"tree:{system}")
    ed.search("trail")
    ed.click(f"{system}.modifiers.trail:on")
    ed.key("P")
    ed.photograph("first-flight", 0.75)
    ed.key("P")
    ed.editor.run("timeline.fit")
    ed.until(lambda: not ed.editor.tasks)
    ed.key("Ctrl+R")
    ed.menu("format", "Sprite sheet")
    ed.enter("scale", "0.5")
    ed.photograph("first-export", 0.75)
    ed.export()


def _write_psd(file: Path) -> None:
    """The reward panel's parts, as an artist would hand them over."""
    effect, document = emberstage.load("template:reward-panel"), PSDImage.new("RGB", (640, 640))
    parts = {"Frame": ["frame", "face"], "Coin": ["icon"], "Plate": ["plate"], "Banner": ["banner"]}
    for name, nodes in parts.items():
        picture = Image.fromarray(effect.render(0, only=nodes, straight=True))
        left, top, *_ = box = picture.getchannel("A").getbbox() or (0, 0, 1, 1)
        PixelLayer.frompil(picture.crop(box), document, name, top, left)
    document.save(file)


def psd_panel(ed: Guide) -> None:
    _write_psd(Path("panel.psd"))
    ed.choose("Import PSD…", "panel.psd")
    (panel,) = ed.document.selection
    ed.photograph("psd-import", 0)
    ed.click("inspector:project", "timeline.loop", f"tree:{panel}")
    text = ed.add("Text")
    ed.enter(f"{text}.text", "+{}")
    ed.enter(f"{text}.font_size", "54")
    ed.enter(f"{text}.transform.position.y", "-126")
    ed.click(f"{text}.counter:on")
    ed.enter(f"{text}.counter.value", "500")
    ed.drag(f"tree:{text}", f"tree:{panel}")
    ed.menu("animation.add", "One that leads into idle")
    ed.pause_at(0.8)
    ed.click(f"tree:{text}", f"{text}.counter.progress:key")
    ed.pause_at(0)
    ed.enter(f"{text}.counter.progress", "0")
    ed.pause_at(0.4)
    ed.click(f"tree:{panel}", f"{panel}.transform.scale:key")
    ed.pause_at(0)
    ed.enter(f"{panel}.transform.scale.x", "0")
    ed.click(f"tree:{text}")
    ed.rect(f"{text}.counter.steps")
    ed.photograph("psd-in", 0.34)
    ed.key("Ctrl+R")
    ed.menu("format", "Spine")
    ed.photograph("psd-export", 0.9)
    ed.export()


def rig_effect(ed: Guide) -> None:
    shutil.copytree(TEMPLATES / "rigs", Path(), dirs_exist_ok=True)
    ed.choose("Import Spine rig…", "knight.json")
    (rig,), system = ed.document.selection, "ParticleSystem1"
    ed.menu(f"{rig}.animation", "slash")
    ed.enter("timeline:duration", "1.4")
    ed.enter(f"{rig}.transform.position.y", "-170")
    ed.pause_at(0)
    ed.click(f"tree:{system}")
    ed.key("J")
    played = ed.document.scene.rig(rig)
    space = played.carrying(Follow(node=rig, bone="sword"), 0.0)
    x, y = (space @ (130, 0, 1)).reshape(2) + ed.get(f"{rig}.transform.position")
    ed.photograph("rig-bones", 0)
    ed.click(ed.scene(x, y))
    ed.click("particles.emission:header")
    ed.enter(f"{system}.emission.rate", "0")
    ed.enter(f"{system}.emission.per_distance", "0.06")
    ed.click("particles.emission:header", "particles.particle:header")
    for field, value in (("speed.min", "0"), ("speed.max", "160"), ("lifetime.min", "0.2"), ("lifetime.max", "0.5")):
        ed.enter(f"{system}.particle.{field}", value)
    ed.photograph("rig-sparks", 0.6)
    ed.key("Ctrl+R")
    ed.menu("format", "Spine")
    ed.menu("into", ed.document.label_of(rig))
    ed.photograph("rig-export", 0.6)
    ed.export()


GUIDES = (first_effect, psd_panel, rig_effect)


def follow(guides: Iterable[Callable[[Guide], None]]) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "EMBERSTAGE_CONFIG": home}
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_mode((1, 1))
        for guide in guides:
            with chdir(tempfile.mkdtemp(dir=home)):
                editor = Guide(FOLDER)
                try:
                    guide(editor)
                finally:
                    editor.close()
