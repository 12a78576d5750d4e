"""A text whose letters come and go: a sprite for each."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
from msgspec import structs

from app.arrays import Floats
from app.draw.items import WHOLE, Item, Sprites
from app.draw.layers import layer_item
from app.draw.moment import Moment
from app.draw.snapping import snapped
from app.draw.wave import waved
from app.resources.image import Image
from app.resources.text.inking import Inking
from app.scene import affine
from app.scene.easing import ease
from app.scene.hashing import child_keys, draw, salt
from app.scene.layer_box import layer_box
from app.scene.lettering import inking_of, painted
from project_schema.layers import TextLayer
from project_schema.letters import LetterMotion
from project_schema.project import Project


def _motions(layer: TextLayer, project: Project) -> tuple[LetterMotion | None, LetterMotion | None]:
    """No entrance plays in an animation that carries on from another, and no exit in one that leads on to another."""
    name = project.timeline.name
    joins = [
        pair for each in project.animations for pair in ((each.name, each.into), (each.after, each.name)) if all(pair)
    ]
    follows, leads = any(second == name for _, second in joins), any(first == name for first, _ in joins)
    return None if follows else layer.entrance, None if leads else layer.exit


def _motion_now(layer: TextLayer, moment: Moment) -> tuple[LetterMotion, bool]:
    """The one that began last, and whether it is the exit."""
    coming, going = _motions(layer, moment.scene.project)
    playing = sorted(
        ((each, out) for each, out in ((coming, False), (going, True)) if each), key=lambda pair: pair[0].start
    )
    if not playing:
        return structs.replace(layer.entrance or layer.exit or LetterMotion(), start=-math.inf, duration=0.0), False
    return playing[-1] if moment.time + 1e-9 >= playing[-1][0].start else playing[0]


def _turns(motion: LetterMotion, count: int, key: np.uint64) -> Floats:
    """How many staggers each piece waits."""
    places = np.arange(count, dtype=float)
    if motion.order == "random":
        return draw(child_keys(key, places), "order").argsort().astype(float)
    if motion.order == "outward":
        return np.abs(places - (count - 1) / 2).astype(int).astype(float)
    return places[::-1] if motion.order == "backward" else places


def _poses(moment: Moment, layer: TextLayer, motion: LetterMotion, going: bool, count: int) -> tuple[Floats, Floats]:
    """Each piece's matrix about its own centre, and its opacity."""
    waits = motion.start + motion.stagger * _turns(motion, count, salt(moment.scene.project.seed, layer.id))
    ages = moment.time - waits
    done = ease(motion.ease, ages / motion.duration) if motion.duration else (ages >= -1e-9) * 1.0
    away = done if going else 1 - done
    (right, up), (wide, high) = motion.offset, motion.scale
    poses = affine.pose(right * away, up * away, motion.rotation * away, 1 + (wide - 1) * away, 1 + (high - 1) * away)
    return poses, (1 + (motion.opacity - 1) * away).clip(0, 1)


@lru_cache(maxsize=16)
def _rectangles(inking: Inking) -> Floats:
    """Each piece's left, top, right and bottom, in shares of the whole."""
    edges = [(p.left, p.top, p.left + p.face.shape[1], p.top + len(p.face)) for p in inking.pieces]
    shares: Floats = np.array(edges, float) / ([inking.width, inking.height] * 2)
    return shares


@lru_cache(maxsize=4)
def _cut_up(pattern: Image, inking: Inking) -> list[Image]:
    """What lies over each piece, of a pattern that covers the whole."""
    cuts = []
    for piece, (left, top, right, bottom) in zip(inking.pieces, _rectangles(inking), strict=True):
        rows, columns = (
            (np.linspace(first, last, 2 * count + 1)[1::2] * side).clip(0, side - 1).astype(np.int64)
            for first, last, count, side in (
                (top, bottom, len(piece.face) // 2, pattern.height),
                (left, right, piece.face.shape[1] // 2, pattern.width),
            )
        )
        cuts.append(Image(pattern.rgba[rows[:, None], columns], pattern.name))
    return cuts


def _swayed(moment: Moment, layer: TextLayer, across: Floats, down: Floats, width: float, height: float) -> Floats:
    """N × 2: where places of the box are, from its centre. A wave carries letters without bending them."""
    if layer.wave is None:
        return np.column_stack([(across - 0.5) * width, (0.5 - down) * height])
    grid = waved(moment, layer.id, layer.wave, width, height)[0]
    x, y = across.clip(0, 1 - 1e-9) * layer.wave.columns, down.clip(0, 1 - 1e-9) * layer.wave.rows
    column, row, past, below = x.astype(np.int64), y.astype(np.int64), x[:, None] % 1, y[:, None] % 1
    upper, lower = (grid[line, column] * (1 - past) + grid[line, column + 1] * past for line in (row, row + 1))
    places: Floats = upper * (1 - below) + lower * below
    return places


def letter_items(moment: Moment, layer: TextLayer) -> list[Item]:
    motion, going = _motion_now(layer, moment)
    inking, whole = inking_of(layer, moment.resources, motion.by), layer_item(moment, structs.replace(layer, wave=None))
    if not inking.pieces or not isinstance(whole, Sprites):
        return []
    x, y, width, height = layer_box(layer, moment.resources)
    left, top, right, bottom = _rectangles(inking).T
    poses, opacity = _poses(moment, layer, motion, going, len(left))
    poses[..., 2] += _swayed(moment, layer, (left + right) / 2, (top + bottom) / 2, width, height) + np.array([x, y])
    boxes = affine.pose(0.0, 0.0, 0.0, (right - left) * width, (bottom - top) * height)
    matrix = affine.compose(moment.matrix(layer.id), affine.compose(poses, boxes))
    matrix = snapped(matrix, moment.scene.project.canvas) if layer.snap else matrix
    color, shown = whole.color * np.column_stack([np.ones((len(left), 3)), opacity]), np.flatnonzero(opacity)
    material, items = whole.material, list[Item]()
    for part, images in zip(("letters", "tops"), painted(layer, inking), strict=True):
        # A dissolve or a flow is set up for one picture, so each piece then needs a batch.
        for rows in (shown[:, None] if material.dissolve or material.flow else [shown]) if images else []:
            if dissolve := whole.material.dissolve:
                material = replace(material, dissolve=replace(dissolve, map=_cut_up(dissolve.map, inking)[rows[0]]))
            batch = Sprites(
                node=layer.id, part=f"{part} {rows[0]:05}" if material.dissolve or material.flow else part,
                id=rows.astype(np.uint64), images=images, image=rows, uv=np.tile(WHOLE, (len(rows), 1)),
                color=color[rows], material=material, matrix=matrix[rows], redrawn=whole.redrawn,
            )  # fmt: skip
            items += [batch] if len(rows) else []
    return items
