"""The images of a PixiJS emitter: files, or frames of a sheet that lies near it."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from app.errors import EmberstageError
from app.importers.draft import STAND_IN, Draft, Picture, System, placed
from app.importers.fields import Fields, block, flag, listed, number
from app.importers.pixi.behaviours import Behaviours

MOST_FRAMES = 256


class Textures:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._found: dict[str, Picture] = {}
        self._resolution = 1.0
        """An image's pixels to one of the stage's."""

    def dress(self, system: System, behaviours: Behaviours) -> float:
        """Give a system its images, and say how wide they are on the stage."""
        animated = behaviours.last("animatedSingle", "animatedRandom")
        written = self.draft.at_most(16, listed(animated.get("anims") or animated.get("anim")), "animations")
        clips = [block(clip, "anims") for clip in written]
        if clips and all(listed(clip.get("textures")) for clip in clips):
            return self._animate(system, clips) / self._resolution
        fields = behaviours.last("textureSingle", "textureRandom", "textureOrdered")
        names = self.draft.at_most(MOST_FRAMES, listed(fields.get("textures") or fields.get("texture")), "images")
        if len(names) > 1 and fields is behaviours.last("textureOrdered"):
            self.draft.warn("its images are picked at random, not in order")
        pictures = self.draft.alike([self._picture(str(name)) for name in names] or [self._unnamed()])
        system.appearance["images"] = [picture.ref for picture in pictures]
        return pictures[0].width / self._resolution

    def _unnamed(self) -> Picture:
        """The old format leaves the image to the game."""
        names = (f"{folder}{stem}.png" for stem in (self.draft.name, "particle") for folder in ("", "images/"))
        picture = self.draft.picture(next(filter(None, map(self.draft.find, names)), None))
        if picture:
            self.draft.warn(f"it names no image, so {picture.ref} stands in")
        return picture or self.draft.missing("")

    def _animate(self, system: System, clips: list[Fields]) -> float:
        names = (self.draft.at_most(MOST_FRAMES, _frame_names(clip), "frames") for clip in clips)
        series = [[self._picture(name) for name in frames] for frames in names]
        books = [_playing(clip) for clip in clips]
        book = books[0]
        frames = self.draft.alike([picture for frames in series for picture in frames])
        count = len(series[0])
        if any(len(other) != count for other in series) or any(other != book for other in books):
            self.draft.warn("its animations differ in length, rate or looping, so only the first is used")
            series = series[:1]
        pixels = [picture.pixels for picture in frames if picture.pixels is not None]
        if len(series) == 1 or len(pixels) < len(frames):
            system.appearance |= {
                "images": [picture.ref for picture in frames[:count]],
                "flipbook": book | {"type": "images"},
            }
            return frames[0].width
        # A particle picks one image, so each animation becomes a strip. The margin keeps neighbours from bleeding in.
        strips = [
            np.hstack([np.pad(frame, ((0, 0), (2, 2), (0, 0))) for frame in pixels[i : i + count]])
            for i in range(0, len(pixels), count)
        ]
        system.appearance["images"] = [
            self.draft.made(f"{self.draft.name}_{i}", strip).ref for i, strip in enumerate(strips, 1)
        ]
        system.appearance["flipbook"] = book | {"type": "grid", "columns": count, "rows": 1}
        return frames[0].width + 4

    def _picture(self, name: str) -> Picture:
        if name not in self._found and name.startswith("data:"):
            self._found[name] = self.draft.embedded(self.draft.name, name.partition(",")[2]) or Picture(STAND_IN)
        if name not in self._found:
            file = name.partition("?")[0]
            path = self.draft.beside(file) or self.draft.find("images/" + file)
            self._resolution = _resolution(file) or self._resolution
            self._found[name] = self.draft.picture(path) or self._from_sheet(name) or self.draft.missing(name)
        return self._found[name]

    @cached_property
    def _sheets(self) -> list[tuple[Path, dict[str, Any]]]:
        sheets = []
        for path in self.draft.files(self.draft.around.folder, "*.json"):
            try:
                sheet = self.draft.around.read_json(path, "frames")
            except EmberstageError:
                continue
            frames = sheet.get("frames") if isinstance(sheet, dict) else None
            if isinstance(frames, list):
                frames = {str(entry.get("filename")): entry for entry in frames if isinstance(entry, dict)}
            if isinstance(frames, dict):
                sheets.append((path, sheet | {"frames": frames}))
        return sheets

    def _from_sheet(self, name: str) -> Picture | None:
        for path, sheet in self._sheets:
            entry = block(sheet["frames"].get(name), name)
            page = (
                self.draft.picture(self.draft.find(str(block(sheet.get("meta"), "meta").get("image")), path.parent))
                if entry
                else None
            )
            if page and page.pixels is not None:
                (x, y, w, h), (left, top, _, _), (_, _, width, height) = (
                    [max(int(number(block(entry.get(part), part).get(key), f"{name}: {part}")), 0) for key in "xywh"]
                    for part in ("frame", "spriteSourceSize", "sourceSize")
                )
                scale = number(block(sheet.get("meta"), "meta").get("scale"), "meta.scale", 1)
                self._resolution = _resolution(path.name) or (scale if scale > 0 else 1.0)
                turned = flag(entry.get("rotated"))
                pixels = np.rot90(page.pixels[y : y + w, x : x + h]) if turned else page.pixels[y : y + h, x : x + w]
                return self.draft.made(
                    name, placed(pixels, left, top, max(width, left + w, 1), max(height, top + h, 1))
                )
        return None


def _resolution(file: str) -> float:
    """As in `spark@2x.png`; 0 if the name does not say."""
    return float(found[1]) if (found := re.search(r"@(\d{1,3}(\.\d+)?)x", file)) else 0.0


def _playing(clip: Fields) -> dict[str, Any]:
    rate = -1 if clip.get("framerate") == "matchLife" else number(clip.get("framerate"), "framerate", 60)
    return {"rate": None if rate < 0 else rate or 60, "loop": flag(clip.get("loop")) and rate >= 0}


def _frame_names(clip: Fields) -> list[str]:
    names: list[str] = []
    for entry in listed(clip.get("textures")):
        held = entry if isinstance(entry, Fields) else Fields([("texture", entry)])
        names += [str(held.get("texture"))] * int(min(max(number(held.get("count"), "count", 1), 1), MOST_FRAMES))
    return names
