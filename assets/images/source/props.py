"""The templates' scenery, in its own colours."""

import numpy as np

from assets.images.source.brushes import (
    Field,
    bell,
    box,
    clouds,
    disc,
    emboss,
    gradient,
    grid,
    inside,
    line,
    paint,
    picture,
    polygon,
    rgb,
    smooth,
    star_shape,
)
from assets.images.source.maps import river_course
from assets.images.source.objects import gold


def card_back() -> Field:
    x, y = grid(320, 448)
    up, face = (y - 0.5 * x) / 560 + 0.5, box(x, y, 282, 410, 12)
    canvas = picture(rgb("#5c2c06"), inside(box(x, y, 318, 446, 26)))
    gold(canvas, box(x, y, 312, 440, 23), up, 6)
    paint(canvas, "#5c2c06", inside(face - 2))
    paint(canvas, gradient(np.hypot(x, y) / 260, "#33507e", "#1c2c52", "#0e1530"), inside(face))
    lattice = np.minimum(abs((x + 0.7 * y) % 40 - 20), abs((x - 0.7 * y) % 40 - 20))
    paint(canvas, "#7fa6e0", 0.16 * inside(lattice - 1) * inside(face))
    paint(canvas, "#05031a", 0.6 * smooth(-18, 0, face) * inside(face))
    paint(canvas, "#ffc629", 0.6 * inside(abs(box(x, y, 258, 386, 6)) - 0.8))
    diamond = polygon(x, y, [(0, 128), (92, 0), (0, -128), (-92, 0)])
    paint(canvas, "#0e1530", 0.85 * inside(diamond))
    gold(canvas, abs(diamond) - 4, up, 4)
    gold(canvas, star_shape(x, y / 1.35, 54, 16, 2, 4), y / 150 + 0.5, 9)
    gold(canvas, star_shape(abs(x) - 108, abs(y) - 170, 13, 4, 1, 4), up, 3)
    return canvas


def chest_lid() -> Field:
    """The inside of the lid of `chest`, thrown back."""
    x, y = grid(320, 160)
    lid = np.maximum(box(x * (1 - (y + 80) / 2600), y + 40, 284, 226, 50), -78 - y)
    canvas = picture(rgb("#2e1406"), inside(lid - 5))
    gold(canvas, lid, 0.75 - y / 260, 6)
    hollow = np.maximum(lid + 19, -90 - y)
    paint(canvas, "#2e1406", inside(hollow - 2))
    paint(canvas, gradient(y / 130 + 0.6, "#e08a2c", "#8a4219", "#451d08"), inside(hollow))
    paint(canvas, "#2e1406", (0.55 * inside(abs(y % 32 - 16) - 1.2) + 0.5 * smooth(-14, 0, hollow)) * inside(hollow))
    return canvas


def treasure() -> Field:
    """A heap of coins."""
    x, y = grid(288, 96)
    random, canvas = np.random.RandomState(3), picture(rgb("#a85604"), np.zeros((96, 288)))
    places = random.uniform((-1, 0), (1, 1), (150, 2))
    for u, v in sorted(((u * 118, -40 + v * 66 * (1.1 - u * u)) for u, v in places), key=lambda place: -place[1]):
        lean = random.uniform(-0.35, 0.35)
        coin = disc(x - u, (y - v - lean * (x - u)) * 1.7, 17) / 1.4
        canvas[..., 3] = np.maximum(canvas[..., 3], inside(coin - 1.5))
        paint(canvas, "#a85604", inside(coin - 1.5))
        tone = gradient(np.full(x.shape, v / 90 + random.uniform(0.4, 0.8)), "#e8920c", "#ffc629", "#fff2a0")
        emboss(canvas, coin, tone, 3, "#fffbd6", "#d67d08")
    return canvas


def logs() -> Field:
    """A camp fire's wood, charred where it meets."""
    x, y = grid(320, 112)
    canvas = picture(rgb("#24100a"), np.zeros(x.shape))
    grain = clouds(320, 9, 40, 1.2, 6)[:112]
    for start, end in (((-112, -8), (40, 24)), ((116, -6), (-30, 22)), ((-76, -30), (14, 16)), ((72, -31), (6, 8))):
        log = line(x, y, start, end) - 18
        across = ((x - start[0]) * (end[1] - start[1]) - (y - start[1]) * (end[0] - start[0])) / np.hypot(
            end[0] - start[0], end[1] - start[1]
        )
        canvas[..., 3] = np.maximum(canvas[..., 3], inside(log - 3))
        paint(canvas, "#24100a", inside(log - 3))
        emboss(canvas, log, rgb("#7a3d18"), 12, "#e08a3c", "#3a1a0a")
        paint(canvas, "#3a1a0a", 0.45 * smooth(0.3, 0.9, np.sin(across * 0.8 + grain)) * inside(log))
        heat = bell(np.hypot(x, (y - 26) * 1.6), 62) * inside(log)
        paint(canvas, "#24100a", 1.1 * heat)
        paint(canvas, gradient(heat, "#e0300a", "#ff8a1a", "#ffe27a"), 1.6 * heat * bell(grain, 0.15 + heat))
        rings = np.hypot(x - start[0], y - start[1])
        paint(canvas, "#24100a", inside(rings - 18))
        paint(canvas, gradient(0.6 + 0.3 * np.sin(rings * 1.2), "#9a5a28", "#e0a868"), inside(rings - 15.5))
    return canvas


def tile() -> Field:
    """A match-3 piece. Pale, so that it takes a tint."""
    x, y = grid(192, 192)
    body, top = box(x, y, 180, 180, 40), box(x, y - 6, 176, 164, 38)
    canvas = picture(rgb("#3c4058"), inside(body - 4))
    paint(canvas, "#8a8fa4", inside(body))
    emboss(canvas, top, gradient(y / 170 + 0.5, "#c4c8d4", "#f0f2f8"), 10, "#ffffff", "#a4a8b8")
    emboss(
        canvas, box(x, y - 6, 128, 118, 24), gradient(y / 120 + 0.5, "#d4d8e2", "#a4a8ba"), 6, "#ffffff", "#70758c", -1
    )
    return canvas


def _stones(canvas: Field, x: Field, y: Field, places: Field, seed: int, shadow: str) -> None:
    random = np.random.RandomState(seed)
    for u, v, size in places:
        near = np.s_[max(int(256 - v - 50), 0) : int(256 - v + 50), max(int(512 + u - 50), 0) : int(512 + u + 50)]
        angles = (np.arange(7) + random.uniform(-0.3, 0.3, 7)) * 2 * np.pi / 7
        corners = np.stack([u + np.cos(angles) * size * 0.8, v + np.sin(angles) * size * 0.55], axis=1)
        stone, cast = (polygon(x[near], y[near] + drop, corners) - size * 0.3 for drop in (0, size * 0.3))
        paint(canvas[near], shadow, 0.5 * inside(cast / 3))
        paint(canvas[near], "#474a58", inside(stone - 1.2))
        tone = gradient((y[near] - v) / size / 2 + random.uniform(0.3, 0.7), "#7c8090", "#c0c2c8")
        emboss(canvas[near], stone, tone, size * 0.45, "#f0eee4", "#565a6c")
        canvas[near][..., 3] = np.max([canvas[near][..., 3], inside(stone - 1.2), 0.5 * inside(cast / 3)], axis=0)


def meadow() -> Field:
    """The grass, bushes and stones on both sides of `riverbed`."""
    x, y = grid(1024, 512)
    aside, random = river_course(x / 512, y / 256)[0], np.random.RandomState(11)
    broad, fine = (np.tile(clouds(512, seed, finest, 1, low), 2) for seed, finest, low in ((2, 7, 2), (3, 46, 20)))
    edge = (1.3 + 0.045 * broad + 0.014 * fine - aside) * 90
    lip = np.roll(edge, 7, axis=0)
    lip[:7] = edge[:7]
    canvas = picture(rgb("#6b4622"), np.maximum(inside(np.minimum(edge, lip)), 0.3 * inside((lip - 3) / 5)))
    patches = 0.5 + 0.16 * np.tanh(4 * (broad + 0.12 * fine)) + 0.02 * fine
    paint(canvas, "#2f7a2c", inside(edge - 1))
    paint(canvas, gradient(patches + 0.35 * smooth(-12, -2, edge), "#3f9a34", "#66bb3c", "#a2dc52"), inside(edge + 1))
    spots = random.uniform((-490, -236), (490, 236), (900, 2))
    away = river_course(spots[:, 0] / 512, spots[:, 1] / 256)[0]
    for index, (u, v) in enumerate(spots[away > 1.55][:170]):
        near = np.s_[int(256 - v - 18) : int(256 - v + 18), int(512 + u - 18) : int(512 + u + 18)]
        if index % 5:
            blades = [line(x[near], y[near], (u + k * 3, v), (u + k * 6, v + 10 - 3 * abs(k))) for k in (-1, 0, 1)]
            paint(canvas[near], "#2f8a30" if index % 2 else "#a2dc52", 0.8 * inside(np.min(blades, axis=0) - 1))
        else:
            petals = star_shape(x[near] - u, y[near] - v, 4, 1, 2.2)
            paint(canvas[near], "#ffffff" if index % 2 else "#ffb0d0", inside(petals))
            paint(canvas[near], "#ffc629", inside(disc(x[near] - u, y[near] - v, 2)))
    shore = spots[abs(away - 1.2) < 0.1][:22]
    _stones(canvas, x, y, np.column_stack([shore, 6 + 17 * random.random_sample(len(shore)) ** 2.5]), 4, "#27401c")
    for u, v in spots[away > 2.1][-9:]:
        leaves = [(u + random.uniform(-34, 34), v + 16 - 4 * k, random.uniform(15, 24)) for k in range(8)]
        paint(canvas, "#1c5a28", 0.45 * inside(np.min([disc(x - a, y - b + 10, r) for a, b, r in leaves], axis=0) / 4))
        for a, b, radius in leaves:
            ball = disc(x - a, y - b, radius) + 1.1 * fine
            paint(canvas, gradient((y - b) / radius / 2 + 0.5, "#1c6a30", "#2f9440", "#6cc84c"), inside(ball))
    return canvas


def galaxy() -> Field:
    """Two arms around a warm core, seen from above."""
    x, y = grid(512, 512)
    radius, lumps, grain = np.hypot(x, y) / 255, clouds(512, 14, 16, 1, 4), clouds(512, 15, 70, 0.8, 12)
    turn = np.arctan2(y, x) + 2.7 * np.log(radius + 0.06) + 0.1 * lumps
    arms = (0.5 + 0.5 * np.cos(2 * turn)) ** 2.2 + 0.3 * (0.5 + 0.5 * np.cos(4 * turn + 0.9)) ** 4
    density = (0.14 + 0.8 * arms * (1 + 0.22 * grain)) * smooth(1.02, 0.42, radius) + bell(radius, 0.19)
    canvas = picture(gradient(radius * 1.25, "#ffe2b0", "#ff9ec0", "#8f7dff", "#4f8cff", "#3fc4ff"), density)
    paint(canvas, "#ff5fb0", smooth(1.2, 2, grain) * smooth(0.2, 0.4, radius))
    return canvas


ALL = (galaxy, card_back, chest_lid, treasure, logs, tile, meadow)
