"""The assets of one project, each read once."""

import posixpath
import stat
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np

from app.errors import EmberstageError
from app.regions import is_atlas, split_region
from app.resources.atlas import Atlas, region_pixels
from app.resources.decoding import decode_image
from app.resources.image import Image, Pixels, straighten
from app.resources.recent import Recent
from app.resources.sheets import MAX_BYTES, read_sheet
from app.resources.text.bitmap_fonts import is_bitmap_font, read_bitmap_font
from app.resources.text.fonts import Font, OutlineFont, checked_font, lacking_letters
from app.resources.text.inking import Inking, ink
from app.resources.text.plain import draw_text
from app.resources.vectors import MAX_FGA_BYTES, Vectors, cut, from_flow_map, read_fga
from assets import FOLDER

T = TypeVar("T")
BUILTIN = "builtin:"
MAX_FILE_BYTES = 512 << 20
DERIVED_BYTES = 128 << 20
"""For drawn text, and as much again for flat vector grids."""
KEPT, IDLE_SECONDS = 256, 30
"""With more assets than this, those that have been idle this long are forgotten."""
_IMAGES = FOLDER / "images"
_STILL = np.zeros((1, 1, 1, 3))


class Clip(Protocol):
    """Another project, played as pictures."""

    width: int
    height: int
    duration: float
    fps: float

    def frame(self, time: float, zoom: float = 1.0) -> Image:
        """With `zoom` pixels for each of its canvas's."""
        ...

    def problems(self) -> list[str]: ...

    def refresh(self) -> bool: ...

    def source_files(self) -> set[Path]: ...


@dataclass
class _Entry:
    value: Any
    stamps: dict[str, object]
    """Of every file that it was made from."""
    problem: str = ""
    used: float = 0.0


def builtin_images() -> list[str]:
    return sorted(BUILTIN + file.stem for file in _IMAGES.glob("*.png"))


def _placeholder(ref: str) -> Image:
    dark = (np.indices((64, 64)) // 16).sum(axis=0) % 2
    return Image(np.array([[255, 0, 200, 255], [40, 0, 40, 255]], dtype=np.uint8)[dark], ref)


def _no_clips(ref: str) -> Clip:
    raise EmberstageError("clips play only within an effect")


@contextmanager
def _naming(text: str) -> Iterator[None]:
    try:
        yield
    except EmberstageError as error:
        raise EmberstageError(f"cannot draw the text {text[:30]!r}: {error}") from None


class Resources:
    """An asset is the same object until it changes on disk. A bad one gives a stand-in, and is listed as a problem."""

    def __init__(self, folder: Path | None, open_clip: Callable[[str], Clip] = _no_clips) -> None:
        self.folder = folder
        self.placeholder = _placeholder("missing")
        self.changes = 0
        """How many assets `refresh` has found changed."""
        self._open_clip = open_clip
        self._entries: dict[tuple[str, str], _Entry] = {}
        self._loading: list[dict[str, object]] = []
        self._lock = threading.RLock()
        self._letters: Recent[Image] = Recent(DERIVED_BYTES, lambda image: image.rgba.nbytes)
        self._inkings: Recent[Inking] = Recent(DERIVED_BYTES, lambda inking: inking.nbytes)
        self._slices: Recent[tuple[Vectors, object]] = Recent(DERIVED_BYTES, lambda kept: kept[0].nbytes)

    def image(self, ref: str) -> Image:
        return self._get("image", ref, lambda: Image(self._pixels(ref, self.image), ref), _placeholder)

    def data_map(self, ref: str) -> Image:
        """An image that holds numbers, such as a flow map or a normal map. No colour profile may change those."""
        image = self.image(ref)
        if self.problem(ref):
            return image

        def load() -> Image:
            stored = self._pixels(ref, self.data_map, to_srgb=False)
            return image if np.array_equal(stored, image.rgba) else Image(stored, ref)

        return self._get("map", ref, load, _placeholder)

    def regions(self, ref: str) -> list[str]:
        """A reference to each picture of an atlas."""
        sheet = self.sheet(ref)
        return [f"{ref}#{name}" for name in sheet.regions] if sheet else []

    def font(self, ref: str) -> Font | None:
        def load() -> Font:
            if not is_bitmap_font(ref):
                return OutlineFont(checked_font(self._read(ref)))
            return read_bitmap_font(self._read(ref, MAX_BYTES), lambda name: self.page(ref, name, self.image))

        return self._get("font", ref, load, lambda _: None)

    def clip(self, ref: str) -> Clip | None:
        return self._get("project", ref, lambda: self._open_clip(ref), lambda _: None)

    def parsed(self, kind: str, ref: str, parse: Callable[[bytes], T], limit: int) -> T | None:
        """A file of a kind that a higher layer knows."""
        return self._get(kind, ref, lambda: parse(self._read(ref, limit)), lambda _: None)

    def made(self, name: str, ref: str, make: Callable[[], T]) -> T | str:
        """Something made from a file and other assets, kept until one of them changes. A text says why it cannot be."""

        def load() -> T | str:
            try:
                return make()
            except EmberstageError as error:
                return str(error)

        return self._get(name, ref, load, str)

    def text(
        self, text: str, font: str | None, font_size: float, color: str = "#ffffff", align: str = "center",
        outline: float = 0.0, outline_color: str = "#000000",
    ) -> Image:  # fmt: skip
        """The letters, cropped to their ink. With no font, a built-in one that has the text's script."""
        style = self.font(font) if font else None, font_size, color, align, outline, outline_color
        with self._lock, _naming(text):
            return self._letters.fetch((text, style), lambda: Image(draw_text(text, *style), "text"))

    def inked(
        self, text: str, font: str | None, fallbacks: tuple[str, ...], font_size: float, align: str, outline: float,
        by: str = "", crisp: bool = False,
    ) -> Inking:  # fmt: skip
        """A text before it is coloured: whole, or by `letter`, `word` or `line`."""
        key = text, self._fonts(font, fallbacks), font_size, align, outline, by, crisp
        with self._lock, _naming(text):
            return self._inkings.fetch(key, partial(ink, *key))

    def lacking_letters(self, text: str, font: str | None, fallbacks: tuple[str, ...] = ()) -> str:
        """The letters of a text that no font has."""
        return lacking_letters(text, self._fonts(font, fallbacks))

    def vectors(self, ref: str, plane: str = "xy", slice: float = 0.5) -> Vectors:
        """ny × nx × 2, row 0 at the bottom and +y up, from an FGA file or a flow map."""
        source: Image | Vectors
        if ref.lower().endswith(".fga"):
            source = self._get("vector field", ref, lambda: read_fga(self._read(ref, MAX_FGA_BYTES)), lambda _: _STILL)
        else:
            source = self.data_map(ref)
            source = _STILL if self.problem(ref) else source

        def flatten() -> tuple[Vectors, object]:
            # The source is kept, so that nothing else can take its id.
            return from_flow_map(source.rgba) if isinstance(source, Image) else cut(source, plane, slice), source

        with self._lock:
            return self._slices.fetch((id(source), plane, slice), flatten)[0]

    def problem(self, ref: str) -> str:
        """What was wrong with an asset that has been asked for, or nothing."""
        entries = (
            self._entries.get((kind, ref)) for kind in ("image", "atlas", "font", "project", "vector field", "skeleton")
        )
        return next((entry.problem for entry in entries if entry and entry.problem), "")

    @property
    def problems(self) -> list[str]:
        return [entry.problem for entry in list(self._entries.values()) if entry.problem]

    def refresh(self) -> bool:
        """Forget the assets whose files have changed, and say whether there were any."""
        with self._lock:
            stale = [
                (kind, ref)
                for (kind, ref), entry in self._entries.items()
                if any(stamp != self._stamp(file) for file, stamp in entry.stamps.items())
                or (kind == "project" and entry.value and entry.value.refresh())
            ]
            for key in stale:
                del self._entries[key]
            self.changes += len(stale)
        return bool(stale)

    def path(self, ref: str) -> Path:
        if ref.startswith(BUILTIN):
            return _IMAGES / f"{Path(ref.removeprefix(BUILTIN)).name.lower()}.png"
        return (self.folder or Path()) / split_region(ref)[0].replace("\\", "/")

    def _get(self, kind: str, ref: str, load: Callable[[], T], stand_in: Callable[[str], T]) -> T:
        with self._lock:
            now = time.monotonic()
            if (kind, ref) not in self._entries:
                if len(self._entries) >= KEPT:
                    self._entries = {key: old for key, old in self._entries.items() if now - old.used < IDLE_SECONDS}
                stamps = {ref: self._stamp(ref)}
                self._loading.append(stamps)
                try:
                    self._entries[kind, ref] = _Entry(load(), stamps)
                except EmberstageError as error:
                    self._entries[kind, ref] = _Entry(stand_in(ref), stamps, f"cannot use the {kind} {ref}: {error}")
                finally:
                    self._loading.pop()
            if self._loading and kind != "project":
                self._loading[-1].update(self._entries[kind, ref].stamps)
            self._entries[kind, ref].used = now
            value: T = self._entries[kind, ref].value
        return value

    def _stamp(self, ref: str) -> object:
        try:
            status = self.path(ref).stat()
        except (OSError, ValueError):
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _read(self, ref: str, limit: int = MAX_FILE_BYTES) -> bytes:
        path = self.path(ref)
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise EmberstageError("it is not a file")
            if status.st_size > limit:
                raise EmberstageError(f"it is larger than the limit of {limit >> 20} MB")
            return path.read_bytes()
        except (FileNotFoundError, ValueError):
            known = f"the built-in images are {', '.join(builtin_images())}"
            raise EmberstageError(known if ref.startswith(BUILTIN) else "the file is missing") from None
        except OSError as error:
            raise EmberstageError(error.strerror or str(error)) from None

    def _fonts(self, font: str | None, fallbacks: tuple[str, ...]) -> tuple[Font | None, ...]:
        """None stands for the built-in font."""
        return self.font(font) if font else None, *filter(None, map(self.font, fallbacks))

    def sheet(self, ref: str) -> Atlas | None:
        return self._get("atlas", ref, lambda: read_sheet(ref, self._read(ref, MAX_BYTES)), lambda _: None)

    def page(self, owner: str, name: str, load: Callable[[str], Image]) -> Pixels:
        if is_atlas(split_region(name)[0]):
            raise EmberstageError(f"its page {name} is not an image")
        ref = posixpath.join(posixpath.dirname(owner), name.replace("\\", "/"))
        page = load(ref)
        if problem := self.problem(ref):
            raise EmberstageError(problem)
        return page.rgba

    def _pixels(self, ref: str, load_page: Callable[[str], Image], *, to_srgb: bool = True) -> Pixels:
        file, name = split_region(ref)
        if not is_atlas(file):
            return decode_image(self._read(ref), to_srgb=to_srgb)
        if (sheet := self.sheet(file)) is None:
            raise EmberstageError(self._entries["atlas", file].problem.removeprefix(f"cannot use the atlas {file}: "))
        # Some packers keep each picture's file ending in its name, and some drop it.
        region = sheet.regions.get(name[1:]) or sheet.regions.get(f"{name[1:]}.png")
        if region is None:
            near = get_close_matches(name[1:], sheet.regions, 1, 0)
            hint = f", as in {file}#{near[0]}" if near else ", but it has none"
            raise EmberstageError(f"name one of the atlas's regions after a #{hint}")
        page = sheet.pages[region.page]
        pixels = region_pixels(region, page, self.page(file, page.name, load_page))
        return straighten(pixels) if page.premultiplied else pixels
