"""Turns a tree of items into the flat list of ops that every band goes through."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw.items import Batch, Group, Item, Meshes, Sprites, batches
from app.draw.materials import Material
from app.draw.view import View
from app.kernels.memory import Memory
from app.kernels.ops import Op
from app.raster import bands, buffers
from app.raster.bands import Placed, Tally, band_count, padded
from app.raster.blending import ADD, ADD_TO_WHITE, ALPHA_ONLY, BLENDS
from app.raster.meshes import place_meshes
from app.raster.queue import BATCH, STAGE, put_down, read_picture, tiling_fields
from app.raster.sprites import place_sprites
from app.raster.stages.dissolve import dissolve_stage
from app.raster.stages.light import light_stage
from app.raster.stages.moving import moving_stages
from app.raster.stages.refraction import refraction_stage
from app.raster.styles.chain import styled
from app.raster.styles.patches import Patch
from app.raster.targets import COMPOSITE, composite, placed_in
from app.raster.textures import choose_textures
from app.rendering.boxes import Box, target_of, view_of
from app.resources.image import Image, Pixels

CLEAR = (0.0, 0.0, 0.0, 0.0)


class _Destination(NamedTuple):
    buffer: int
    free: int
    """The first unused buffer."""
    within: int
    """The buffer whose spans bound the drawing."""
    tallies: tuple[Tally, ...]
    """Those of the groups around, which count what is drawn."""
    alpha_only: bool = False


class RenderPlan:
    """One picture, ready to be read out. Bloom must already have been turned into sprites."""

    def __init__(
        self, items: tuple[Item, ...], view: View, background: tuple[float, float, float, float] = CLEAR, *,
        saturate: bool = True, threads: int | None = None,
    ) -> None:  # fmt: skip
        self._view, self._saturate, self._threads = view, saturate, threads
        self._memory = Memory()
        self._ops: list[tuple[int, Tally]] = []
        self._buffers = 1
        self._bright: list[tuple[Batch, Tally]] = []
        """What has been drawn since the channels were last saturated."""
        red, green, blue, alpha = background
        self._background = {"red": red * alpha, "green": green * alpha, "blue": blue * alpha, "alpha": alpha}
        self._drawn: list[Placed] = []
        self._used = np.zeros(band_count(view) + 1, np.int64)
        self._add(buffers.fill, buffers.FILL, self._used, **self._background)
        self.extend(items)

    def extend(self, items: tuple[Item, ...]) -> None:
        self._draw_all(items, _Destination(0, 1, 0, (self._used,)))

    def read(self, op: Op, settings: np.dtype[np.void], out: NDArray[Any], **fields: float) -> None:
        """Draw what has been planned, and end each band with an op that writes to `out`."""
        last = self._memory.record(settings, run=op.address, out=out.ctypes.data, pitch=out.strides[0], **fields)
        ops = [*self._ops, (last, np.arange(len(self._used)))]
        bands.run(ops, self._drawn, self._view, self._buffers, self._threads)

    def pixels(self, *, straight: bool = False, bgra: bool = False) -> Pixels:
        width, height = self._view.width, self._view.height
        out = np.empty((padded(height), padded(width), 4), np.uint8)
        self.read(buffers.read_bytes, buffers.READ, out, straight=straight, bgra=bgra, **self._background)
        return np.ascontiguousarray(out[:height, :width])

    def floats(self) -> NDArray[np.float32]:
        """H × W × 4, premultiplied and unclamped."""
        width, height = self._view.width, self._view.height
        out = np.empty((padded(height), 4, padded(width)), np.float32)
        out[:] = np.reshape(list(self._background.values()), (4, 1))
        self.read(buffers.read_floats, buffers.READ, out)
        return out.transpose(0, 2, 1)[:height, :width]

    def _add(self, op: Op, settings: np.dtype[np.void], gate: Tally, **fields: float) -> None:
        self._ops.append((self._memory.record(settings, run=op.address, **fields), gate))

    def _draw_all(self, items: tuple[Item, ...], into: _Destination) -> None:
        for item in items:
            if isinstance(item, Group) and item.isolated and item.mask is None:
                self._draw_isolated(item, into, item.opacity)
            elif isinstance(item, Group):
                self._draw_group(item, into)
            elif isinstance(item, Sprites | Meshes) and len(item):
                self._draw(item, into)

    def _draw_group(self, group: Group, into: _Destination) -> None:
        gate, before = np.zeros_like(self._used), into.free
        mask = before + (group.mask is not None)
        # Refraction reads the picture half drawn, hidden parts included.
        bends = any(batch.material.refraction for batch in batches(group.items))
        within = into.within if group.mask is None or bends else mask
        self._buffers = max(self._buffers, mask + 1)
        self._saturate_bright(into)
        first, inner = len(self._ops), _Destination(into.buffer, mask + 1, within, (*into.tallies, gate))
        self._add(buffers.copy, buffers.COPY, gate, source=into.buffer, buffer=before, within=within)
        self._draw_isolated(group, inner, 1.0) if group.isolated else self._draw_all(group.items, inner)
        self._saturate_bright(inner)
        base, gain = group.opacity, 0.0
        if group.mask is not None:
            base, gain = (base, -base) if group.invert else (0.0, base)
            # The mask is drawn first, but only in the bands that turn out to have something to mask.
            content, self._ops = self._ops[first:], self._ops[:first]
            plain = not any(isinstance(item, Group) for item in group.mask)
            self._add(buffers.fill, buffers.FILL, gate, buffer=mask, within=into.within, alpha_only=plain)
            self._draw_all(group.mask, _Destination(mask, mask + 1, into.within, (), alpha_only=plain))
            self._ops[first + 1 :] = [(op, _both(own, gate)) for op, own in self._ops[first + 1 :]]
            self._add(buffers.narrow, buffers.MIX, gate, mask=mask, within=into.within, base=base, gain=gain)
            self._ops += content
        shares = {"mask": mask, "base": base, "gain": gain}
        self._add(buffers.mix, buffers.MIX, gate, buffer=into.buffer, before=before, within=within, **shares)

    def _draw_isolated(self, group: Group, into: _Destination, opacity: float) -> None:
        view = self._view
        if (box := target_of(group, view)) is None:
            return
        pixels = RenderPlan(group.items, view_of(box, view), threads=self._threads).pixels()
        patch = styled(Patch(pixels, box), group.styles, view, self._threads)
        if patch is None or patch.box.within(Box(0, 0, view.width, view.height)).is_empty:
            return
        placed = placed_in(patch.box, view)
        self._saturate_bright(into)
        self._add(
            composite, COMPOSITE, placed.tally, buffer=into.buffer, within=into.within, opacity=opacity,
            pixels=self._memory.hold(patch.pixels), pitch=patch.pixels.strides[0],
            blend=ALPHA_ONLY if into.alpha_only else BLENDS.index(group.blend), **patch.box._asdict(),
        )  # fmt: skip
        self._count(placed, into)
        # The picture may hold added light.
        if self._saturate and into.buffer == 0:
            self._add(buffers.saturate, buffers.COPY, placed.tally, within=into.within)

    def _count(self, placed: Placed, into: _Destination) -> None:
        self._drawn += [placed] if into.buffer == 0 else []
        for around in into.tallies:
            around += placed.tally

    def _draw(self, batch: Sprites | Meshes, into: _Destination) -> None:
        memory, material = self._memory, batch.material
        # Ops read by address, and check nothing.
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
            self._saturate_bright(into)
        # Only a mask's alpha is read, and that never passes 1.
        saturates = self._saturate and into.buffer == 0
        mode = ALPHA_ONLY if into.alpha_only else BLENDS.index(material.blend)
        mode = ADD_TO_WHITE if mode == ADD and saturates else mode
        batch = batch if batch.uv.flags.c_contiguous else replace(batch, uv=np.ascontiguousarray(batch.uv))
        keys, textures = choose_textures(batch, batch.images, extents, memory)
        stages = self._stages(batch, extents) if material.features else 0
        settings = memory.record(
            BATCH, buffer=into.buffer, within=into.within, starts=memory.hold(tally), uv=memory.hold(batch.uv, float),
            keys=keys, textures=textures, blend=mode, nearest=material.nearest, hard_edges=material.hard_edges,
            stages=stages, stray=_stray(material), **fields, **tiling_fields(material.tiling),
        )  # fmt: skip
        self._ops.append((settings, tally))
        self._count(placed, into)
        if saturates and mode != ADD_TO_WHITE:
            self._bright.append((batch, tally))

    def _stages(self, batch: Batch, extents: Floats) -> int:
        memory, material = self._memory, batch.material
        moves = material.flow or material.tween
        stages = moving_stages(material, memory) if moves else [memory.record(STAGE, run=read_picture.address)]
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

    def _saturate_bright(self, into: _Destination) -> None:
        """Saturate the channels in the bands where they may have passed 1."""
        tallies = [tally for batch, tally in self._bright if batch.can_pass_white]
        if tallies:
            self._add(buffers.saturate, buffers.COPY, np.sum(tallies, axis=0), within=into.within)
        self._bright.clear()


def _stray(material: Material) -> float:
    if material.tiling or material.tween or material.lit or material.refraction:
        return np.inf
    return 0.5 * math.hypot(*abs(material.flow.reach).max(axis=0)) if material.flow else 0.0


def _both(one: Tally, other: Tally) -> Tally:
    return np.concatenate([[0], np.cumsum((np.diff(one) > 0) & (np.diff(other) > 0))])
