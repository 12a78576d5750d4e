"""Sprite sheets: trimmed and packed, or a grid."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from app.effect.normals import FLAT
from app.errors import EmberstageError
from app.record.atlas import page_name
from app.record.capture import Capture
from app.record.costs import Cost
from app.record.engines import charset_warnings
from app.record.formats.descriptions import Cell, Sheet, describe, read_places
from app.record.packing import Box, fits, lay_out, require_room, shrink_to_fit
from app.record.pixels import PixelRect, bled, bounds, digest, encode_motion, paint_page, visible
from app.record.png import read_picture, write_page
from app.record.spans import Span
from app.resources.image import Pixels
from project_schema.exports import Export

_STILL = (128, 128, 0, 255)


class _Take:
    """Every frame at one scale, trimmed. Past the page budget only their sizes are kept."""

    def __init__(self, spans: dict[Span, Capture], options: Export) -> None:
        self.cells: list[Cell] = []
        self.boxes: list[Box] = []
        self.pictures: dict[Box, Pixels] = {}
        has_maps = options.motion_vectors or options.normal_map
        room = (options.max_pages or math.inf) * options.page_size**2
        for span, capture in spans.items():
            for frame, pixels in capture.frames(span):
                kept = PixelRect(0, 0, *capture.window[2:]) if options.layout == "grid" else bounds(visible(pixels))
                picture = kept.of(pixels).copy()
                merges = options.merge and options.layout == "packed" and not has_maps
                box = Box(digest(picture) if merges else len(self.boxes), kept.width, kept.height)
                self.cells.append(Cell(capture, span, frame, kept))
                self.boxes.append(box)
                if not options.max_pages:
                    require_room([box], options)
                if box not in self.pictures and (room := room - box.width * box.height) >= 0:
                    self.pictures[box] = picture


def _fitted(captures: list[Capture]) -> _Take:
    options, spans = captures[0].options, {span: capture for capture in captures for span in capture.spans}
    grid = options.layout == "grid"
    while True:
        take = _Take(spans, options)
        if not options.max_pages or fits(take.boxes, options, grid=grid):
            return take
        # Sizes do not follow the scale exactly, so the guess is checked by another take.
        share = min(shrink_to_fit(take.boxes, options, grid=grid), 0.99)
        captures[0].job.total += len(take.cells)
        for capture in captures:
            capture.aim(float(f"{capture.scale * share:.4g}"))


def write(capture: Capture, folder: Path, name: str) -> None:
    _write([capture], folder, name)


def write_together(captures: Mapping[str, Capture], folder: Path, name: str) -> None:
    """One sheet, whose animations are named after the effects."""
    for effect, capture in captures.items():
        names = {span.part: span.stem(effect) for span in capture.spans}
        capture.effects = {names[part]: played for part, played in capture.effects.items()}
        capture.spans[:] = [replace(span, part=names[span.part], animation=names[span.part]) for span in capture.spans]
    listed = [span.part for capture in captures.values() for span in capture.spans]
    if twice := next((part for part in listed if listed.count(part) > 1), None):
        raise EmberstageError(f"two animations of the atlas {name} would be called {twice}; rename one of them")
    _write(list(captures.values()), folder, name)


def _write(captures: list[Capture], folder: Path, name: str) -> None:
    capture, take = captures[0], _fitted(captures)
    options = capture.options
    pages = lay_out(take.boxes, options, grid=options.layout == "grid")
    pictures = [take.pictures[box] for box in take.boxes]
    for index, page in enumerate(pages):
        capture.job.check()
        pixels = paint_page(page, pictures, options.extrude)
        write_page(folder / page_name(name, index), bled(pixels) if capture.straight else pixels)
    copies = 1 + options.motion_vectors + options.normal_map
    for each in captures:
        each.report.pages = [(page.width, page.height) for page in pages] * copies
        areas = [cell.kept.width * cell.kept.height for cell in take.cells if cell.capture is each]
        each.share = sum(areas) / sum(box.width * box.height for box in take.boxes)
        overdraw = round(max(areas) / (each.view.width * each.view.height), 3)
        each.report.total = Cost(vertices=4, draw_calls=1, overdraw=overdraw)
    facts: dict[str, Any] = {}
    if options.motion_vectors:
        facts["motionScale"], maps = _motion_maps(capture, take.cells)
        capture.report.notes.append(f"Full deflection in the motion pages is {facts['motionScale']} px a frame")
        for index, page in enumerate(pages):
            write_page(folder / page_name(name, index, "motion.png"), paint_page(page, maps, options.extrude, _STILL))
    if options.normal_map:
        capture.job.total += len(take.cells)
        maps = [
            cell.kept.of(cell.capture.normals(cell.span, cell.frame)).copy() for cell in capture.job.over(take.cells)
        ]
        for index, page in enumerate(pages):
            write_page(folder / page_name(name, index, "normal.png"), paint_page(page, maps, options.extrude, FLAT))
    for file, text in describe(Sheet(name, capture, take.cells, pages, facts)):
        capture.report.warnings += charset_warnings(options, text if file.endswith(".atlas") else "")
        (folder / file).write_bytes(text.encode())


def _motion_maps(capture: Capture, cells: list[Cell]) -> tuple[float, list[Pixels]]:
    capture.job.total += len(cells)
    moves = [
        cell.kept.of(cell.capture.motion(cell.span, cell.frame)).astype(np.float16) for cell in capture.job.over(cells)
    ]
    scale = max(math.ceil(max(float(np.abs(move).max()) for move in moves) * 8), 1) / 8
    return scale, [encode_motion(move.astype(np.float32), scale) for move in moves]


def read(folder: Path, name: str, span: Span, engine: str) -> Iterator[tuple[int, Pixels]]:
    """Whole frames, rebuilt from the description as a game would."""
    page = lru_cache(maxsize=1)(read_picture)
    for frame, place in zip(span.frames, read_places(engine, folder, name, span), strict=False):
        pixels = np.zeros((place.whole[1], place.whole[0], 4), np.uint8)
        place.kept.of(pixels)[:] = place.kept._replace(x=place.x, y=place.y).of(page(folder / place.page))
        yield frame, pixels
