"""Regions of the texture atlases near an effect, which is where most games keep its images."""

import re
from functools import cached_property
from pathlib import Path

import numpy as np

from app.encoding import TextError, decode_text
from app.errors import EmberstageError
from app.importers.draft import Draft, Picture, placed

MOST_BYTES = 4 << 20


class Atlases:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._pages: dict[Path | None, Picture | None] = {}

    @cached_property
    def _regions(self) -> dict[str, tuple[Path | None, dict[str, str]]]:
        """By name, with the page's file. A line with no colon is a region, or after a blank line a page."""
        regions: dict[str, tuple[Path | None, dict[str, str]]] = {}
        for path in self.draft.files(self.draft.around.folder, "*.atlas"):
            try:
                readable = path.is_file() and path.stat().st_size < MOST_BYTES
                source = decode_text(path.read_bytes())[0] if readable else ""
            except (OSError, TextError):
                continue
            for part in re.split(r"\n\s*\n", source.strip()):
                name, *lines = (line.strip() for line in part.split("\n"))
                page, fields = self.draft.find(name, path.parent), dict[str, str]()
                for line in lines:
                    key, colon, value = line.partition(":")
                    if colon:
                        fields[key.strip()] = value.strip()
                    else:
                        fields = {}
                        regions.setdefault(line, (page, fields))
        return regions

    def picture(self, image_path: str) -> Picture | None:
        """A region is named like the image's file, without its folders and extension."""
        name = re.sub(r"\.\w*$", "", re.split(r"[\\/]", image_path)[-1])
        found = self._regions.get(name) or next(
            (region for full, region in self._regions.items() if full.endswith(f"/{name}")), None
        )
        if found is None:
            return None
        path, fields = found
        if path not in self._pages:
            self._pages[path] = self.draft.picture(path)
        if (page := self._pages[path]) is None or page.pixels is None:
            return None
        try:
            x, y, w, h = map(int, fields.get("bounds", f"{fields.get('xy')},{fields.get('size')}").split(","))
            whole = f"{fields.get('offset', '0,0')},{fields.get('orig', f'{w},{h}')}"
            left, bottom, width, height = map(int, fields.get("offsets", whole).split(","))
            turned = fields.get("rotate") in ("true", "90")
            pixels = np.rot90(page.pixels[y : y + w, x : x + h], -1) if turned else page.pixels[y : y + h, x : x + w]
            return self.draft.made(name, placed(pixels, left, height - h - bottom, width, height))
        except (ValueError, OverflowError, EmberstageError):
            self.draft.warn(f"the atlas region {name[:60]} is damaged")
            return None
