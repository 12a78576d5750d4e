"""What every importer builds on: a project in plain values, with its warnings and images."""

import base64
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from PIL import Image as Pillow

from app.errors import EmberstageError
from app.importers.fields import Fields
from app.importers.terms import Term, text
from app.resources.decoding import check_size, decode_image
from app.resources.image import Pixels
from project_schema.codec.decode import decode_project
from project_schema.codec.describe import PROJECT, Field, fields_of, tag_of
from project_schema.project import SCHEMA_VERSION, Project

MOST_FILES = 5000
"""That are looked through for something that an effect names."""
MOST_NAMED = 20
"""Unused keys in one warning."""
MAX_IMAGE_BYTES = 64 << 20
STAND_IN = "builtin:glow"
FRAME = 1 / 60
"""Seconds, where an engine's result depends on its frame rate."""


class Surroundings(Protocol):
    """The effect's folder, and a place for the images that an import makes."""

    folder: Path

    def read_json(self, path: Path, holding: str = "") -> Any:
        """None if the file lacks the text `holding`. Numbers may come as text. Raises EmberstageError."""

    def link(self, path: Path) -> str: ...

    def store(self, name: str, data: bytes) -> str: ...


class Picture:
    """An image, as a project refers to it."""

    def __init__(self, ref: str, pixels: Pixels | None = None) -> None:
        self.ref, self.pixels = ref, pixels
        self.width: int = 64 if pixels is None else pixels.shape[1]
        self.height: int = 64 if pixels is None else pixels.shape[0]


def keys(points: Iterable[tuple[float, Any]], ease: str = "linear") -> list[dict[str, Any]]:
    found = [{"at": at, "value": value, "ease": ease} for at, value in sorted(points, key=lambda point: point[0])]
    return found if any(key["value"] != found[0]["value"] for key in found) else [{"at": 0, "value": found[0]["value"]}]


class System:
    """One particle system in the making."""

    def __init__(self, node: dict[str, Any]) -> None:
        self.node, self.id = node, node["id"]
        self.emission, self.particle, self.appearance, self.modifiers, self.scripts = (
            node.setdefault(name, {}) for name in ("emission", "particle", "appearance", "modifiers", "scripts")
        )
        self.particle |= {"speed": 0.0, "spread": 0.0}

    def run(self, script: str, statements: str) -> None:
        self.scripts[script] = f"{self.scripts.get(script, '')} {statements.strip().rstrip(';')};".strip()

    def remember(self, name: str, term: Term) -> Term:
        """A term that is worked out once, at birth, and can then be used many times."""
        if not isinstance(term, str) or re.fullmatch(r"[\w.]+", term):
            return term
        self.run("birth", f"v.{name} = {text(term)}")
        return f"v.{name}"

    def curve(self, name: str, points: list[Any], **more: Term) -> str:
        """A named curve, over the particle's life unless an input and a range are given."""
        curves = self.scripts.setdefault("curves", [])
        if all(curve["name"] != name for curve in curves):
            curves.append({"name": name, "keys": points, **more})
        return f"v.{name}"


class Draft:
    def __init__(self, name: str, around: Surroundings) -> None:
        self.name, self.around = name, around
        self.nodes: list[dict[str, Any]] = []
        self.warnings: dict[str, None] = {}
        self._watched: list[tuple[Fields, str]] = []

    def warn(self, message: str) -> None:
        self.warnings[message] = None

    def watch(self, fields: Fields, owner: str = "") -> None:
        """Whatever the importer leaves unread in these will be named in a warning."""
        self._watched.append((fields, f"{owner}: " if owner else ""))

    def warn_of_unread_keys(self) -> None:
        for fields, owner in self._watched:
            if paths := [path[:160] for path in fields.unread()]:
                more = f" and {len(paths) - MOST_NAMED} more" if len(paths) > MOST_NAMED else ""
                state = "is not used, and is" if len(paths) == 1 else "are not used, and are"
                self.warn(f"{owner}{', '.join(paths[:MOST_NAMED])}{more} {state} left out")

    def at_most(self, most: int, items: list[Any], what: str) -> list[Any]:
        if len(items) > most:
            self.warn(f"only the first {most} of its {len(items)} {what} are used")
        return items[:most]

    def node(self, sort: str, name: str, **fields: Any) -> dict[str, Any]:
        stem = re.sub(r"\W+", "_", name.lower()).strip("_")[:40] or sort
        taken = {*fields_of(Project), *(node["id"] for node in self.nodes)}
        node_id = next(
            word for n in range(1, len(taken) + 3) if (word := stem if n == 1 else f"{stem}_{n}") not in taken
        )
        self.nodes.append({"type": sort, "id": node_id, "name": " ".join(name.split())[:100], **fields})
        return self.nodes[-1]

    def system(self, name: str) -> System:
        return System(self.node("particles", name))

    def project(self) -> Project:
        return decode_project(
            _held(PROJECT, {"schema_version": SCHEMA_VERSION, "name": self.name, "nodes": self.nodes})
        )

    # Images

    def files(self, folder: Path, pattern: str) -> Iterator[Path]:
        """In a folder and the two levels below it."""
        found = (path for depth in range(3) for path in sorted(islice(folder.glob("*/" * depth + pattern), MOST_FILES)))
        return islice(found, MOST_FILES)

    def find(self, name: str, folder: Path | None = None) -> Path | None:
        """A file by its path from a folder, in any letter case."""
        path = folder or self.around.folder
        try:
            for part in filter(None, name.replace("\\", "/").split("/")):
                same = (entry for entry in path.iterdir() if entry.name.casefold() == part.casefold())
                path = path / part if (path / part).exists() else next(same, path / part)
            return path if path.is_file() else None
        except (OSError, ValueError):
            return None

    def beside(self, name: str) -> Path | None:
        """A file by its path from the effect or, as the path may be from another machine, by its bare name."""
        # In Shift_JIS a backslash's byte is the yen sign.
        path = name.replace("¥", "/")
        return self.find(name) or self.find(path) or self.find(re.split(r"[\\/]", path)[-1])

    def picture(self, path: Path | None) -> Picture | None:
        if path is None:
            return None
        try:
            return Picture(self.around.link(path), decode_image(path.read_bytes()))
        except (EmberstageError, OSError) as error:
            self.warn(f"the image {path.name} cannot be read: {error}")
            return None

    def made(self, name: str, pixels: Pixels) -> Picture:
        data = io.BytesIO()
        Pillow.fromarray(np.ascontiguousarray(pixels)).save(data, "PNG")
        stem = re.sub(r"[^\w -]+", "_", re.sub(r"\.\w+$", "", re.split(r"[\\/]", name)[-1]))[:60].strip() or "image"
        return Picture(self.around.store(f"{stem}.png", data.getvalue()), pixels)

    def embedded(self, name: str, data: Any) -> Picture | None:
        """An image file's bytes or their base64, which may be compressed."""
        try:
            packed = data if isinstance(data, bytes) else base64.b64decode(re.sub(r"[\s=]", "", str(data)) + "==")
            if packed[:1] in (b"\x1f", b"\x78"):
                packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, MAX_IMAGE_BYTES)
            return self.made(name, decode_image(packed))
        except (ValueError, zlib.error, EmberstageError) as error:
            self.warn(f"its embedded image cannot be read: {error}")
            return None

    def alike(self, pictures: list[Picture]) -> list[Picture]:
        """Padded to one size, for engines in which a scale multiplies each image's own size."""
        width, height = max(picture.width for picture in pictures), max(picture.height for picture in pictures)
        padded = {
            picture.ref: self.made(
                picture.ref,
                placed(picture.pixels, (width - picture.width) // 2, (height - picture.height) // 2, width, height),
            )
            for picture in dict.fromkeys(pictures)
            if picture.pixels is not None and (picture.width, picture.height) != (width, height)
        }
        return [padded.get(picture.ref, picture) for picture in pictures]

    def missing(self, name: str, stand_in: str = STAND_IN) -> Picture:
        self.warn(
            f"the image {name} is missing, so {stand_in} stands in"
            if name
            else f"it names no image, so {stand_in} stands in"
        )
        return Picture(stand_in)


def placed(pixels: Pixels, left: int, top: int, width: int, height: int) -> Pixels:
    check_size(width, height)
    return np.pad(pixels, ((top, height - top - pixels.shape[0]), (left, width - left - pixels.shape[1]), (0, 0)))


def _held(field: Field, raw: Any) -> Any:
    """Plain values with each number rounded and held within its limits, and each formula made to give its value."""
    if isinstance(raw, dict) and field.kind == "struct":
        struct = next((each for each in field.structs if tag_of(each) == raw.get("type")), field.structs[0])
        return {name: _held(fields_of(struct)[name], value) if name != "type" else value for name, value in raw.items()}
    if isinstance(raw, dict):
        return {name: _held(field, value) for name, value in raw.items()}
    if isinstance(raw, list | tuple):
        return [_held(field.item or field, item) for item in raw]
    if isinstance(raw, str) and field.formula and ";" in raw and not raw.endswith(";"):
        return f"return {raw};"
    if isinstance(raw, int | float) and not isinstance(raw, bool):
        held = min(max(float(f"{raw:.10g}"), field.low), field.high)
        return round(held) if field.kind == "int" else held + 0.0
    return raw
