"""Turns the samples of one part into slots, with their pictures and keys."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from app.arrays import Ints
from app.record.spans import Span
from app.record.spine import meshes
from app.record.spine.flipbooks import frame_changes, sequence_keys
from app.record.spine.model import Block, Showing, Slot
from app.record.spine.narrowing import narrowed, turning
from app.record.spine.parts import Part
from app.record.spine.pictures import Picture, cutout_picture
from app.record.spine.pieces import Kind
from app.record.spine.pools import Extent, Visit, cheapest_pool
from app.record.spine.rigging import Rigging
from app.record.spine.sampling import SAMPLING_SHARE, Lifespan
from app.record.spine.timelines import Fields, Samples, Timeline, fit_colors, short
from app.record.spine.workshop import Workshop
from project_schema.layers import TextLayer

_BRIEF = 0.1
"""In seconds. For a gap up to this long, a slot that has faded out keeps its attachment, which saves two keys."""
_FRAMES_A_KEY = 3
"""A flipbook is a sequence if its keys play this many frames each, on average."""


class PartBaker:
    """A unit is what shows one picture at a time: a sprite's bone, or a mesh with its bones."""

    def __init__(self, shop: Workshop, part: Part) -> None:
        self._shop, self._part, self._key, options = shop, part, part.key, shop.capture.options
        self._options, self._scale = options, options.scale
        self._node = shop.node(part.key.node)
        self._cutouts = list(part.cutouts)
        visits: dict[Span, list[Visit]] = {}
        for span, traces in shop.plan.traces.items():
            if trace := traces.get(part.key):
                margin = math.inf if shop.steers(part.key.node) else 0.0
                visits[span] = [
                    Visit(life, Extent.of(life, margin), self._paint(life), shown)
                    for life, shown in trace.lifespans(options)
                ]
        # A mesh is listed anew in every slot, so it gets no spare ones.
        self._pool = cheapest_pool(visits, options.binary, shop.capture.job.check, has_spares=not part.mesh)
        self._visits = self._pool.seats
        self._units: dict[int, list[Lifespan]] = defaultdict(list)
        for visit, slot in self._visits:
            self._units[self._pool.bones[slot]].append(visit.life)
        self._narrow: dict[tuple[int, int, int], str] = {}
        self.rigging = Rigging(shop, part, self._units)

    # Pictures

    @cached_property
    def _pictures(self) -> list[Picture]:
        return [cutout_picture(cutout, self._part, self._scale) for cutout in self._cutouts]

    @cached_property
    def _flat_colors(self) -> list[tuple[int, ...] | None]:
        """For each picture that has one colour throughout, that colour."""
        showing = (picture.pixels[picture.pixels[..., 3] > 0, :3] for picture in self._pictures)
        return [tuple(rgb[0]) if len(rgb) and (rgb == rgb[0]).all() else None for rgb in showing]

    def _paint(self, life: Lifespan) -> Hashable | None:
        if self._key.blend != "normal" or self._key.kind == Kind.CLIP:
            return self._key.blend
        colors, tint = {self._flat_colors[number] for number in np.unique(life.cutout)}, life.values[:, -4:-1]
        return (*colors, *tint[0].round(4)) if len(colors) == 1 and all(colors) and (tint == tint[0]).all() else None

    @cached_property
    def _frames(self) -> Ints | None:
        """Each cutout's place in a sequence, if the part is a flipbook that takes few keys as one."""
        if self._options.spine_version < "4.1" or self._key.kind != Kind.SPRITES or self._key.clip:
            return None
        images = list(dict.fromkeys(cutout.image for cutout in self._cutouts))
        cells = [(images.index(cutout.image), cutout.uv[1], cutout.uv[0]) for cutout in self._cutouts]
        places, lives = np.argsort(np.lexsort(np.transpose(cells)[::-1])), [visit.life for visit, _ in self._visits]
        switches = sum(len(frame_changes(life)[0]) for life in lives)
        is_even = switches >= _FRAMES_A_KEY * len(lives) and switches >= _FRAMES_A_KEY * sum(
            1 for life in lives for _ in sequence_keys(life, places)
        )
        return places if is_even else None

    @cached_property
    def _regions(self) -> list[str]:
        def wish(name: str) -> str:
            if isinstance(self._node, TextLayer) or self._part.is_trail or not re.search("[.:]", name):
                return self._shop.tree.label(self._node.id) + "_trail" * self._part.is_trail
            return re.sub(r".*[/\\:#]|\.[^.]*$", "", name)

        self._shop.atlas.nearest.append(self._part.nearest)
        if self._frames is not None:
            frames = [self._pictures[number] for number in np.argsort(self._frames)]
            start = self._shop.atlas.add_frames(wish(self._cutouts[0].image.name), frames)
            return [f"{start}{place + 1}" for place in self._frames]
        named = zip(self._cutouts, self._pictures, strict=True)
        return [self._shop.atlas.add(wish(cutout.image.name), picture) for cutout, picture in named]

    # Slots

    def blocks(self) -> list[Block]:
        """A colour above 1 takes a further, additive slot for each 1 or part of it. Where the pictures have no detail
        that would show through, all of those come after the others, so that the blend mode changes only once."""
        if not self._visits:
            return []
        passes = math.ceil(max(visit.life.values[:, -4:-1].max() for visit, _ in self._visits) - 0.002) or 1
        gathers = self._key.blend == "add" or self._part.is_trail or passes == 1 or all(self._flat_colors)
        depth = 1 if gathers else passes
        by_slot: dict[int, list[Lifespan]] = defaultdict(list)
        for visit, slot in self._visits:
            by_slot[slot].append(visit.life)
        slots = [
            self._slot(unit, by_slot[n], layer) for n, unit in enumerate(self._pool.bones) for layer in range(depth)
        ]
        extents = {
            span: Extent.around(listed)
            for span in self._pool.orders
            if (listed := [visit.extent for visit, _ in self._visits if visit.life.span == span])
        }
        orders = {
            span: [
                (time, [slot * depth + layer for slot in order for layer in range(depth)])
                for time, order in self._pool.whole_orders(span)
            ]
            for span in self._pool.orders
        }
        glows = [
            self._slot(unit, lives, layer) for layer in range(depth, passes) for unit, lives in self._units.items()
        ]
        return [Block(self._key, slots, extents, orders), *[Block(self._key, glows, extents)] * bool(glows)]

    def _slot(self, unit: int, lives: list[Lifespan], layer: int) -> Slot:
        shop, (bone, shape) = self._shop, self.rigging.shapes[unit]
        label = shop.tree.label(self._key.node)
        wish = label if len(self._pool.bones) == 1 and self._key.kind != Kind.CLIP else bone.name
        wish = label + ".trail" if self._part.is_trail else wish if bone.node == self._key.node else label
        name = shop.slot_names.take(wish + ".glow" * bool(layer), numbered=self._part.is_trail)
        slot = Slot(name, self._key.node, bone, "add" if layer else self._key.blend)
        lives = [life for life in lives if not layer or life.values[:, -4:-1].max() > layer + 0.002]
        if not lives:
            return slot
        shown = [list(self._showings(slot, shape, life)) for life in lives]
        weight = np.full((1, 4), 1 / (self._options.color_error * (1 - SAMPLING_SHARE) - 0.13))
        colors: list[Samples] = []
        for life, showings in zip(lives, shown, strict=True):
            last, first = slot.showings[-1] if colors else None, showings[0]
            is_brief = (
                last
                and (last.span, last.attachment) == (life.span, first.attachment)
                and 0 < life.on - last.off <= _BRIEF
            )
            if waits := bool(is_brief and colors[-1].values[-1, 3] < 0.5):
                slot.showings[-1] = slot.showings[-1]._replace(off=life.on)
            tint = 255 * (life.values[:, -4:] - [layer, layer, layer, 0]).clip(0, 1)
            colors.append(Samples(life.span, life.times, tint, weight, waits))
            slot.showings += showings
        slot.colors = fit_colors(colors, self._options)
        for life in lives if self._frames is not None else ():
            _, timeline = slot.sequences.setdefault(life.span, (slot.showings[0].attachment, Timeline()))
            for time, fields in sequence_keys(life, np.asarray(self._frames)):
                timeline.add(time, fields)
        slot.deform = self.rigging.deform(unit, lives)
        return slot

    def _showings(self, slot: Slot, shape: Fields, life: Lifespan) -> Iterator[Showing]:
        grid = life.values[:, :-4].copy().view(complex).reshape(len(life.times), -1, self._columns)
        diagonals = (grid[:, 1:, 1:] - grid[:, :-1, :-1]).conj() * (grid[:, 1:, :-1] - grid[:, :-1, 1:])
        areas = np.abs(diagonals.imag).sum(axis=(1, 2)) / 2
        starts, numbers = frame_changes(life)
        may_turn = self._key.kind == Kind.SPRITES and len(numbers) == 1 and not self._part.nearest
        if may_turn and self._frames is None and (turn := turning(life, self._pictures[numbers[0]].whole)):
            starts, looks = turn.times.tolist(), [(numbers[0], turn.axis, copy) for copy in turn.copies.tolist()]
        else:
            looks = [(number, 0, 0) for number in numbers]
        for (on, off), look in zip(pairwise([*starts, life.off]), looks, strict=True):
            name, region, attachment = self._attachment(slot, shape, *look)
            slot.attachments.setdefault(name, attachment)
            vertices = len(shape.get("uvs") or attachment.get("vertices") or range(8)) // 2
            yield Showing(life.span, on, off, name, region, vertices, life.times, areas * bool(region))

    @property
    def _columns(self) -> int:
        return self._part.mesh.grid[1] if self._part.mesh else 2

    def _attachment(self, slot: Slot, shape: Fields, number: int, axis: int, copy: int) -> tuple[str, str, Fields]:
        """Its name, its region's name and its fields."""
        cutout = self._cutouts[number]
        if self._key.kind == Kind.CLIP:
            corners = self._shop.plan.outlines[self._key, cutout] * self.rigging.size
            vertices = [short(number, 2) for number in corners.flat]
            return f"mask{number or ''}", "", {"type": "clipping", "vertexCount": len(corners), "vertices": vertices}
        region = self._regions[number]
        if self._frames is not None:
            return region.rstrip("0123456789"), region, shape | {"sequence": {"count": len(self._frames)}}
        if copy and (number, axis, copy) not in self._narrow:
            picture = narrowed(self._pictures[number], axis, copy)
            self._narrow[number, axis, copy] = self._shop.atlas.add(f"{region}{copy}", picture)
        region = self._narrow.get((number, axis, copy), region)
        if cutout.tiles != (1, 1):
            return (
                "{}.{}x{}".format(region, *cutout.tiles),
                region,
                meshes.tiled_mesh(cutout.tiles, self.rigging.size) | {"path": region},
            )
        if self._part.mesh and slot.attachments:
            return region, region, {"type": "linkedmesh", "parent": next(iter(slot.attachments))}
        return region, region, shape
