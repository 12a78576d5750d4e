"""Remakes the pictures of the README, the manual and the gallery: `python -m recordings.remake`."""

import pygame
from PIL import Image, ImageDraw

import emberstage
from app.draw.view import View
from app.editor.gallery.thumbnails import POSTERS, thumbnail
from app.effect.loading import open_project, template_names
from app.resources.resources import Resources, builtin_images
from recordings import guides

FOLDER = guides.FOLDER
BACKDROP = "#171a2e"
SHOWN = ("big-win", "card-reveal", "chest", "reward-panel", "lightning-chain", "fire", "sword-slash", "splash")
"""The README's templates, four to a row."""
_SIDE, _FPS, _SECONDS = 220, 20, 3.6


def showcase() -> None:
    """One moving picture. Each effect plays a whole number of times in it, at about its own speed."""
    frames = [Image.new("RGB", (4 * _SIDE, 2 * _SIDE)) for _ in range(round(_FPS * _SECONDS))]
    for index, name in enumerate(SHOWN):
        effect = emberstage.load(f"template:{name}")
        played = [effect.playing(each) for each in ("in", "out") if each in effect.animations] or [effect]
        length = sum(each.timeline.duration for each in played)
        side = max(effect.project.canvas.width, effect.project.canvas.height)
        view = View.of_region(-side / 2, side / 2, side, side, _SIDE / side)
        for number, frame in enumerate(frames):
            # The first frame is all that some viewers show, and most effects start with nothing to see.
            time = (0.38 + number / len(frames) * max(_SECONDS // length, 1)) % 1 * length
            part, first = played[0], played[0].timeline.duration
            part, time = (part, time) if time <= first else (played[-1], time - first)
            picture = Image.fromarray(part.render(time, view, background=BACKDROP))
            frame.paste(picture, (index % 4 * _SIDE, index // 4 * _SIDE))
    frames[0].save(FOLDER / "library.webp", save_all=True, append_images=frames[1:], duration=1000 // _FPS, quality=60)


def kit() -> None:
    names, resources, cell, columns = builtin_images(), Resources(None), 88, 11
    sheet = Image.new("RGBA", (columns * cell, -(-len(names) // columns) * (cell + 12)), BACKDROP)
    for index, name in enumerate(names):
        picture, x, y = (
            Image.fromarray(resources.image(name).rgba),
            index % columns * cell,
            index // columns * (cell + 12),
        )
        picture.thumbnail((cell - 12, cell - 12))
        sheet.alpha_composite(picture, (x + (cell - picture.width) // 2, y + (cell - picture.height) // 2))
        ImageDraw.Draw(sheet).text(
            (x + cell / 2, y + cell + 2), name.partition(":")[2], "#c8cce0", anchor="mm", font_size=12
        )
    sheet.save(FOLDER / "kit.webp", quality=88)


def posters() -> None:
    """The gallery's still pictures, at twice the size of its thumbnails."""
    for name in template_names():
        pixels = thumbnail(emberstage.load(f"template:{name}"), (280, 232), 0.0)
        Image.fromarray(pixels[..., :3]).save(POSTERS / f"{name}.jpg", quality=80)


def editor(ed: guides.Guide) -> None:
    ed.surface = pygame.Surface((1400, 860))
    ed.document.load(open_project("template:big-win").project)
    ed.editor.viewport.fitted = True
    ed.document.select(["coins"])
    ed.photograph("editor", 1.3)


if __name__ == "__main__":
    guides.follow((editor, *guides.GUIDES))
    showcase()
    kit()
    posters()
