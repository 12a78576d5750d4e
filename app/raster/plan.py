"""Turns a tree of items into the flat list of steps that every band goes through."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.draw.items import Batch, Group, Item, Meshes, Sprites
from app.draw.materials import Floats
from app.raster import bands, sheets
from app.raster.bands import Tally, band_count, padded
from app.raster.blending import BLENDS
from app.raster.meshes import place_meshes
from app.raster.native import Memory, Step
from app.raster.queue import BATCH, STAGE, put_down, read_picture, tiling_fields
from app.raster.sprites import place_sprites
from app.raster.stages.dissolve import dissolve_stage
from app.raster.stages.light import light_stage
from app.raster.stages.moving import moving_stage
from app.raster.stages.refraction import refraction_stage
from app.raster.textures import choose_textures
from app.raster.view import View
from app.resources.image import Image, Pixels

CLEAR = (0.0, 0.0, 0.0, 0.0)


class Plan:
    """One picture, ready to be read out. Bloom must already have been turned into sprites."""

    def __init__(
        self, items: tuple[Item, ...], view: View, background: tuple[float, float, float, float] = CLEAR, *,
        saturate: bool = True, threads: int | None = None,
    ) -> None:  # fmt: skip
        self._view, self._saturate, self._threads = view, saturate, threads
        self._memory = Memory()
        self._steps: list[tuple[int, Tally]] = []
        self._sheets = 1
        self._bright: list[tuple[Batch, Tally]] = []
        """What has been drawn since the channels were last saturated."""
        red, green, blue, alpha = background
        self._used = np.arange(band_count(view) + 1) * (alpha > 0)
        self._add(
            sheets.fill, sheets.FILL, self._used, red=red * alpha, green=green * alpha, blue=blue * alpha, alpha=alpha
        )
        self._draw_all(items, 0, 1, [self._used])

    def read(self, step: Step, settings: np.dtype[np.void], out: NDArray[Any], **fields: float) -> None:
        """Draw what has been planned, and end each band that is not empty with a step that writes to `out`."""
        last = self._memory.record(settings, run=step.address, out=out.ctypes.data, pitch=out.strides[0], **fields)
        bands.run([*self._steps, (last, self._used)], self._view, self._sheets, self._threads)

    def pixels(self, *, straight: bool = False, bgra: bool = False) -> Pixels:
        width, height = self._view.width, self._view.height
        out = np.zeros((padded(height), padded(width), 4), np.uint8)
        self.read(sheets.read_bytes, sheets.READ, out, straight=straight, bgra=bgra)
        return np.ascontiguousarray(out[:height, :width])

    def floats(self) -> NDArray[np.float32]:
        """H × W × 4, premultiplied and unclamped."""
        width, height = self._view.width, self._view.height
        out = np.zeros((padded(height), 4, padded(width)), np.float32)
        self.read(sheets.read_floats, sheets.READ, out)
        return out.transpose(0, 2, 1)[:height, :width]

    def _add(self, step: Step, settings: np.dtype[np.void], gate: Tally, **fields: float) -> None:
        self._steps.append((self._memory.record(settings, run=step.address, **fields), gate))

    def _draw_all(self, items: tuple[Item, ...], sheet: int, free: int, tallies: list[Tally]) -> None:
        """`free` is the first unused sheet. `tallies` are those of the groups around, which count what is drawn."""
        for item in items:
            if isinstance(item, Group):
                self._draw_group(item, sheet, free, tallies)
            elif isinstance(item, Sprites | Meshes) and len(item):
                self._draw(item, sheet, tallies)

    def _draw_group(self, group: Group, sheet: int, free: int, tallies: list[Tally]) -> None:
        gate = np.zeros_like(self._used)
        self._sheets = max(self._sheets, free + 2)
        self._settle()
        self._add(sheets.copy, sheets.COPY, gate, source=sheet, sheet=free)
        self._draw_all(group.items, sheet, free + 1, [*tallies, gate])
        self._settle()
        base, gain, mask = group.opacity, 0.0, free
        if group.mask is not None:
            base, gain, mask = (base, -base, free + 1) if group.invert else (0.0, base, free + 1)
            self._add(sheets.fill, sheets.FILL, gate, sheet=mask)
            first = len(self._steps)
            self._draw_all(group.mask, mask, free + 2, [])
            self._steps[first:] = [(step, _both(own, gate)) for step, own in self._steps[first:]]
        self._add(sheets.mix, sheets.MIX, gate, sheet=sheet, before=free, mask=mask, base=base, gain=gain)

    def _draw(self, batch: Sprites | Meshes, sheet: int, tallies: list[Tally]) -> None:
        memory, material = self._memory, batch.material
        # Steps read by address, and check nothing.
        assert batch.uv.shape == (len(batch.image), 4) and len(batch.image) == len(batch.color) == len(batch)
        if isinstance(batch, Sprites):
            fields, tally, spans = place_sprites(batch, self._view, memory)
        else:
            fields, tally, spans = place_meshes(batch, self._view, memory)
        if not tally[-1]:
            return
        # Saturating between two added nodes would change nothing.
        if material.blend != "add" or material.refraction:
            self._settle()
        keys, textures = choose_textures(batch, batch.images, spans, memory)
        stages = self._stages(batch, spans) if material.features or isinstance(batch, Meshes) else 0
        settings = memory.record(
            BATCH, sheet=sheet, starts=memory.hold(tally), uv=memory.hold(batch.uv, float), keys=keys,
            textures=textures, blend=BLENDS.index(material.blend), nearest=material.nearest, stages=stages,
            **fields, **tiling_fields(material.tiling),
        )  # fmt: skip
        self._steps.append((settings, tally))
        for around in tallies:
            around += tally
        # Only a mask's alpha is read, and that never passes 1.
        if self._saturate and sheet == 0:
            self._bright.append((batch, tally))

    def _stages(self, batch: Batch, spans: Floats) -> int:
        memory, material = self._memory, batch.material
        moves = material.flow or material.tween
        stages = [moving_stage(material, memory) if moves else memory.record(STAGE, run=read_picture.address)]
        if material.lit:
            stages.append(light_stage(material.lit, batch, spans, self._view, memory))
        if material.dissolve:
            stages.append(dissolve_stage(material.dissolve, memory))
        if material.refraction:
            behind = Image(self.pixels(), premultiplied=True)
            stages.append(refraction_stage(material.refraction, behind, self._view, memory))
        else:
            stages.append(memory.record(STAGE, run=put_down.address))
        return memory.hold(np.array([*stages, 0], np.int64))

    def _settle(self) -> None:
        """Saturate the channels in the bands where they may have passed 1."""
        tallies = [tally for batch, tally in self._bright if _can_pass_white(batch)]
        if tallies:
            self._add(sheets.saturate, sheets.COPY, np.sum(tallies, axis=0))
        self._bright.clear()


def _can_pass_white(batch: Batch) -> bool:
    lit = batch.material.blend == "add" or batch.material.lit is not None
    return lit or any(image.holds_light for image in batch.images) or bool(batch.color.max() > 1)


def _both(one: Tally, other: Tally) -> Tally:
    return np.concatenate([[0], np.cumsum((np.diff(one) > 0) & (np.diff(other) > 0))])
