"""Turns a tree of items into the flat list of steps that every band goes through."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.draw.items import Batch, Glow, Group, Item, Meshes, Sprites, leaves
from app.draw.materials import Floats
from app.native import Memory, Step
from app.raster import bands, sheets
from app.raster.bands import Placed, Tally, band_count, padded
from app.raster.blending import ADD, ADD_TO_WHITE, ALPHA_ONLY, BLENDS
from app.raster.meshes import place_meshes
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


class _Target(NamedTuple):
    sheet: int
    free: int
    """The first unused sheet."""
    within: int
    """The sheet whose spans bound the drawing."""
    tallies: tuple[Tally, ...]
    """Those of the groups around, which count what is drawn."""
    alpha_only: bool = False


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
        self._background = {"red": red * alpha, "green": green * alpha, "blue": blue * alpha, "alpha": alpha}
        self._drawn: list[Placed] = []
        self._used = np.zeros(band_count(view) + 1, np.int64)
        self._add(sheets.fill, sheets.FILL, self._used, **self._background)
        self._draw_all(items, _Target(0, 1, 0, (self._used,)))

    def read(self, step: Step, settings: np.dtype[np.void], out: NDArray[Any], **fields: float) -> None:
        """Draw what has been planned, and end each band with a step that writes to `out`."""
        last = self._memory.record(settings, run=step.address, out=out.ctypes.data, pitch=out.strides[0], **fields)
        steps = [*self._steps, (last, np.arange(len(self._used)))]
        bands.run(steps, self._drawn, self._view, self._sheets, self._threads)

    def pixels(self, *, straight: bool = False, bgra: bool = False) -> Pixels:
        width, height = self._view.width, self._view.height
        out = np.empty((padded(height), padded(width), 4), np.uint8)
        self.read(sheets.read_bytes, sheets.READ, out, straight=straight, bgra=bgra, **self._background)
        return np.ascontiguousarray(out[:height, :width])

    def floats(self) -> NDArray[np.float32]:
        """H × W × 4, premultiplied and unclamped."""
        width, height = self._view.width, self._view.height
        out = np.empty((padded(height), 4, padded(width)), np.float32)
        out[:] = np.reshape(list(self._background.values()), (4, 1))
        self.read(sheets.read_floats, sheets.READ, out)
        return out.transpose(0, 2, 1)[:height, :width]

    def _add(self, step: Step, settings: np.dtype[np.void], gate: Tally, **fields: float) -> None:
        self._steps.append((self._memory.record(settings, run=step.address, **fields), gate))

    def _draw_all(self, items: tuple[Item, ...], target: _Target) -> None:
        for item in items:
            if isinstance(item, Group):
                self._draw_group(item, target)
            elif isinstance(item, Sprites | Meshes) and len(item):
                self._draw(item, target)

    def _draw_group(self, group: Group, target: _Target) -> None:
        gate, before = np.zeros_like(self._used), target.free
        mask = before + (group.mask is not None)
        # Refraction reads the picture half drawn, hidden parts included.
        bends = any(not isinstance(item, Glow) and item.material.refraction for item in leaves(group.items))
        within = target.within if group.mask is None or bends else mask
        self._sheets = max(self._sheets, mask + 1)
        self._settle(target)
        first, inner = len(self._steps), _Target(target.sheet, mask + 1, within, (*target.tallies, gate))
        self._add(sheets.copy, sheets.COPY, gate, source=target.sheet, sheet=before, within=within)
        self._draw_all(group.items, inner)
        self._settle(inner)
        base, gain = group.opacity, 0.0
        if group.mask is not None:
            base, gain = (base, -base) if group.invert else (0.0, base)
            # The mask is drawn first, but only in the bands that turn out to have something to mask.
            content, self._steps = self._steps[first:], self._steps[:first]
            plain = not any(isinstance(item, Group) for item in group.mask)
            self._add(sheets.fill, sheets.FILL, gate, sheet=mask, within=target.within, alpha_only=plain)
            self._draw_all(group.mask, _Target(mask, mask + 1, target.within, (), alpha_only=plain))
            self._steps[first + 1 :] = [(step, _both(own, gate)) for step, own in self._steps[first + 1 :]]
            self._add(sheets.narrow, sheets.MIX, gate, mask=mask, within=target.within, base=base, gain=gain)
            self._steps += content
        shares = {"mask": mask, "base": base, "gain": gain}
        self._add(sheets.mix, sheets.MIX, gate, sheet=target.sheet, before=before, within=within, **shares)

    def _draw(self, batch: Sprites | Meshes, target: _Target) -> None:
        memory, material = self._memory, batch.material
        # Steps read by address, and check nothing.
        assert batch.uv.shape == (len(batch.image), 4) and len(batch.image) == len(batch.color) == len(batch)
        if isinstance(batch, Sprites):
            placed = place_sprites(batch, self._view, memory, self._threads)
        else:
            placed = place_meshes(batch, self._view, memory, self._threads)
        fields, tally, _, extents = placed
        if not tally[-1]:
            return
        # Saturating between two added nodes would change nothing.
        if material.blend != "add" or material.refraction:
            self._settle(target)
        # Only a mask's alpha is read, and that never passes 1.
        saturates = self._saturate and target.sheet == 0
        mode = ALPHA_ONLY if target.alpha_only else BLENDS.index(material.blend)
        mode = ADD_TO_WHITE if mode == ADD and saturates else mode
        keys, textures = choose_textures(batch, batch.images, extents, memory)
        stages = self._stages(batch, extents) if material.features else 0
        settings = memory.record(
            BATCH, sheet=target.sheet, within=target.within, starts=memory.hold(tally), uv=memory.hold(batch.uv, float),
            keys=keys, textures=textures, blend=mode, nearest=material.nearest, hard_edges=material.hard_edges,
            stages=stages, **fields, **tiling_fields(material.tiling),
        )  # fmt: skip
        self._steps.append((settings, tally))
        self._drawn += [placed] if target.sheet == 0 else []
        for around in target.tallies:
            around += tally
        if saturates and mode != ADD_TO_WHITE:
            self._bright.append((batch, tally))

    def _stages(self, batch: Batch, extents: Floats) -> int:
        memory, material = self._memory, batch.material
        moves = material.flow or material.tween
        stages = [moving_stage(material, memory) if moves else memory.record(STAGE, run=read_picture.address)]
        if material.lit:
            stages.append(light_stage(material.lit, batch, extents, self._view, memory))
        if material.dissolve:
            stages.append(dissolve_stage(material.dissolve, memory))
        if material.refraction:
            behind = Image(self.pixels(), premultiplied=True)
            stages.append(refraction_stage(material.refraction, behind, self._view, memory))
        else:
            stages.append(memory.record(STAGE, run=put_down.address))
        return memory.hold(np.array([*stages, 0], np.int64))

    def _settle(self, target: _Target) -> None:
        """Saturate the channels in the bands where they may have passed 1."""
        tallies = [tally for batch, tally in self._bright if _can_pass_white(batch)]
        if tallies:
            self._add(sheets.saturate, sheets.COPY, np.sum(tallies, axis=0), within=target.within)
        self._bright.clear()


def _can_pass_white(batch: Batch) -> bool:
    return (
        batch.material.lit is not None
        or any(image.holds_light for image in batch.images)
        or bool(batch.color.max() > 1)
    )


def _both(one: Tally, other: Tally) -> Tally:
    return np.concatenate([[0], np.cumsum((np.diff(one) > 0) & (np.diff(other) > 0))])
