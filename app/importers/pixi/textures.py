"""The images of a PixiJS emitter: files, or frames of a sheet that lies near it."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from app.errors import EmberstageError
from app.importers.draft import Draft, Picture, System, block, flag, listed, number
from app.resources.decoding import check_size
from app.resources.image import Pixels

MOST_FRAMES = 256


class Textures:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._found: dict[str, Picture] = {}

    def dress(self, system: System, behaviours: dict[str, dict[str, Any]]) -> float:
        """Give a system its images, and say how wide they are."""
        animated = behaviours.get("animatedSingle") or behaviours.get("animatedRandom") or {}
        clips = [block(clip, "anims") for clip in listed(animated.get("anims") or animated.get("anim"))][:16]
        if clips and all(listed(clip.get("textures")) for clip in clips):
            return self._animate(system, clips)
        if "textureOrdered" in behaviours:
            self.draft.warn("its images are picked at random, not in order")
        fields = next(
            (behaviours[name] for name in ("textureSingle", "textureRandom", "textureOrdered") if name in behaviours),
            {},
        )
        names = listed(fields.get("textures") or fields.get("texture"))[:MOST_FRAMES]
        pictures = self._alike([self._picture(str(name)) for name in names] or [self._unnamed()])
        system.appearance["images"] = [picture.ref for picture in pictures]
        return pictures[0].width

    def _unnamed(self) -> Picture:
        """The old format leaves the image to the game."""
        names = (f"{folder}{stem}.png" for stem in (self.draft.name, "particle") for folder in ("", "images/"))
        picture = self.draft.picture(next(filter(None, map(self.draft.find, names)), None))
        if picture:
            self.draft.warn(f"it names no image, so {picture.ref} stands in")
        return picture or self.draft.missing("")

    def _animate(self, system: System, clips: list[dict[str, Any]]) -> float:
        series = [[self._picture(name) for name in _frame_names(clip)] for clip in clips]
        rate = number(clips[0].get("framerate"), "framerate", 60)
        book = {"rate": None if rate < 0 else rate or 60, "loop": flag(clips[0].get("loop")) and rate >= 0}
        frames = self._alike([picture for frames in series for picture in frames])
        count = len(series[0])
        if len({(len(frames), str(clip.get("framerate"))) for frames, clip in zip(series, clips, strict=True)}) > 1:
            self.draft.warn("its animations differ in length or rate, so only the first is used")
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

    def _alike(self, pictures: list[Picture]) -> list[Picture]:
        """A scale multiplies each image's own size, so images of different widths are padded to one."""
        width, height = max(picture.width for picture in pictures), max(picture.height for picture in pictures)
        padded = {
            picture.ref: self.draft.made(
                picture.ref,
                _placed(picture.pixels, (width - picture.width) // 2, (height - picture.height) // 2, width, height),
            )
            for picture in dict.fromkeys(pictures)
            if picture.pixels is not None and (picture.width, picture.height) != (width, height)
        }
        return [padded.get(picture.ref, picture) for picture in pictures]

    def _picture(self, name: str) -> Picture:
        if name not in self._found:
            path = self.draft.beside(name) or self.draft.find("images/" + name)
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
                turned = flag(entry.get("rotated"))
                pixels = np.rot90(page.pixels[y : y + w, x : x + h]) if turned else page.pixels[y : y + h, x : x + w]
                return self.draft.made(
                    name, _placed(pixels, left, top, max(width, left + w, 1), max(height, top + h, 1))
                )
        return None


def _frame_names(clip: dict[str, Any]) -> list[str]:
    names: list[str] = []
    for entry in listed(clip.get("textures")):
        held = entry if isinstance(entry, dict) else {"texture": entry}
        names += [str(held.get("texture"))] * int(min(max(number(held.get("count"), "count", 1), 1), MOST_FRAMES))
    return names[:MOST_FRAMES]


def _placed(pixels: Pixels, left: int, top: int, width: int, height: int) -> Pixels:
    check_size(width, height)
    return np.pad(pixels, ((top, height - top - pixels.shape[0]), (left, width - left - pixels.shape[1]), (0, 0)))
