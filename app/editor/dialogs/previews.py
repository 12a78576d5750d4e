"""Small pictures of image files, read in the background."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pygame
from PIL import Image

from app.resources.decoding import decode_image


class Previews:
    def __init__(self, size: tuple[int, int], ready: Callable[[], object]) -> None:
        """`ready` is called, on another thread, whenever a file has been read."""
        self._size, self._ready = size, ready
        self._pool = ThreadPoolExecutor(1, "previews")
        self._pictures: dict[Path, Future[Image.Image]] = {}

    def _read(self, file: Path) -> Image.Image:
        picture = Image.fromarray(decode_image(file.read_bytes()))
        picture.thumbnail(self._size)
        return picture

    def get(self, file: Path) -> pygame.Surface | None:
        """None until it has been read, and for a file that is no image."""
        if file not in self._pictures:
            self._pictures[file] = self._pool.submit(self._read, file)
            self._pictures[file].add_done_callback(lambda _: self._ready())
        read = self._pictures[file]
        if not read.done() or read.exception():
            return None
        return pygame.image.frombytes(read.result().tobytes(), read.result().size, "RGBA")

    def clear(self) -> None:
        for read in self._pictures.values():
            read.cancel()
        self._pictures.clear()
