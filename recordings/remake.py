"""Remakes the README's pictures: `python -m recordings.remake`."""

from pathlib import Path

import pygame

import emberstage
from app.effect.loading import open_project
from benchmarks.editor import Session

FOLDER = Path(__file__).parent
HEIGHT = 200

for name in ("coins", "chest", "card-glow", "portal"):
    effect = emberstage.load(f"template:{name}")
    options = {"scale": HEIGHT / effect.project.canvas.height, "background": "#14161d", "fps": 25, "quality": 70}
    effect.record(FOLDER / f"{name}.webp", "webp", force=True, **options)

session = Session((1440, 860))
session.load(open_project("template:chest").project)
session.select("loot")
session.editor.settings.motion_paths = True
session.shell.inspector.form.open |= {"object": False, "particles.appearance": True}
session.seek(1.1)
pygame.image.save(session.surface, FOLDER / "editor.png")
session.editor.worker.stop()
