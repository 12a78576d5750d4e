"""More pictures to be tinted: flares, rings, shards, smoke and flames. Those with a direction point right."""

import numpy as np

from assets.images.source.brushes import (
    Field,
    bell,
    bevel,
    clouds,
    disc,
    grey,
    grid,
    inside,
    line,
    polygon,
    sheet,
    smooth,
    star_shape,
    white,
)


def _around(angle: Field, seed: int, counts: range) -> Field:
    """Noise around a circle, with a deviation of 1."""
    random = np.random.RandomState(seed)
    waves = [np.sin(count * angle + random.uniform(0, 7)) * random.uniform(0.3, 1) for count in counts]
    return np.sum(waves, axis=0) / np.sqrt(0.23 * len(waves))


def flare() -> Field:
    """A lens's level streak."""
    x, y = grid(512, 96)
    left = 1 - abs(x) / 256
    streak = bell(y, 0.8 + 5 * left**3) * smooth(0, 0.8, left)
    haze = 0.4 * bell(y, 20) * left**2.5 * smooth(47, 28, abs(y))
    return white(1 - (1 - streak) * (1 - haze) * (1 - bell(np.hypot(x / 2, y), 13)))


def burst() -> Field:
    """Uneven shafts of light around a bright middle."""
    x, y = grid(512, 512)
    radius, angle = np.hypot(x, y) / 255, np.arctan2(y, x)
    reach = 0.68 + 0.3 * np.tanh(_around(angle, 2, range(5, 16)))
    shafts = smooth(-1.2, 1.8, 0.6 * _around(angle, 3, range(18, 64)) + 0.8 * _around(angle, 2, range(5, 16)))
    light = shafts * np.clip(1 - radius / reach, 0, 1) ** 1.1 * 1.3
    return white(1 - (1 - np.minimum(light, 1)) * (1 - bell(radius, 0.2)))


def impact() -> Field:
    """A comic strip's spiky flash."""
    x, y = grid(256, 256)
    random = np.random.RandomState(6)
    angles = (np.arange(22) + random.uniform(-0.25, 0.25, 22)) * np.pi / 11
    radii = np.ravel([(random.uniform(0.85, 1) * (125, 84)[k % 2], random.uniform(30, 40)) for k in range(11)])
    return white(inside(polygon(x, y, np.stack([np.cos(angles) * radii, np.sin(angles) * radii], axis=1))))


def glint() -> Field:
    """A crisp star of four points."""
    x, y = (abs(axis) / 63 for axis in grid(128, 128))
    level = x**0.55 + y**0.55 - 1
    edge = level / np.maximum(np.hypot(*np.gradient(level)), 1e-6)
    return white(np.maximum(inside(edge), 0.45 * bell(np.hypot(x, y), 0.34)))


def needle() -> Field:
    """A crisp line that is sharp at both ends, and widest near its head."""
    x, y = grid(256, 32)
    along = np.clip(x / 252 + 0.5, 0, 1)
    width = 14 * np.minimum(along / 0.78, np.sqrt((1 - along) / 0.22))
    return white(inside(abs(y) - width) * np.minimum(width, 1))


def beam() -> Field:
    """A shaft of light, which starts on the left."""
    x, y = grid(256, 128)
    along, across = x / 256 + 0.5, y / 63
    strands = 0.72 + 0.2 * np.sin(across * 11 + 1) * np.sin(across * 4.3)
    body = np.maximum(strands * smooth(1, 0.3, abs(across)), bell(across, 0.3))
    return white(body * smooth(0, 0.08, along) * smooth(1, 0.1, along + 0.25 * across**2))


def shockwave() -> Field:
    """A sharp front, with streaks behind it."""
    x, y = grid(512, 512)
    radius, angle = np.hypot(x, y) / 255, np.arctan2(y, x)
    depth = 0.2 + 0.07 * np.tanh(_around(angle, 1, range(20, 70))) + 0.05 * np.tanh(_around(angle, 4, range(3, 9)))
    wake = np.clip(1 - (0.95 - radius) / depth, 0, 1) ** 2.4
    return white(np.maximum(0.8 * wake, smooth(0.91, 0.945, radius)) * smooth(0.975, 0.955, radius))


def runes() -> Field:
    """A magic circle."""
    x, y = grid(512, 512)
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    lines = [abs(radius - at) - width for at, width in ((244, 3), (234, 1), (186, 2), (128, 1.5), (118, 1))]
    corners = [(184 * np.sin(k * np.pi / 4), 184 * np.cos(k * np.pi / 4)) for k in range(8)]
    lines += [abs(polygon(x, y, corners[first::2])) - 1.3 for first in (0, 1)]
    sector = np.floor(angle / (np.pi / 12)).astype(int) % 24
    u, v = (angle % (np.pi / 12) - np.pi / 24) * radius, radius - 210
    strokes = [((0, -14), (0, 14)), ((0, 14), (10, 4)), ((0, 2), (-10, -10)), ((-10, 14), (10, -14))]
    strokes += [((-10, 6), (0, 14)), ((0, -4), (10, 4)), ((-9, -14), (9, -14))]
    used = np.random.RandomState(8).random_sample((len(strokes), 24)) < 0.42
    used[0] |= used.sum(axis=0) < 3
    lines += [np.where(on[sector], line(u, v, *stroke) - 1.6, 99) for on, stroke in zip(used, strokes, strict=True)]
    nearest = np.min(lines, axis=0)
    return white(np.maximum(inside(nearest), 0.35 * bell(nearest, 5)))


def crescent() -> Field:
    """The arc of a slash."""
    x, y = grid(256, 256)
    depth = np.maximum(-disc(x, y, 124), 0) / np.maximum(disc(x + 40, y, 122) - disc(x, y, 124), 1e-3)
    return white(inside(disc(x, y, 124)) * smooth(1, 0.25, depth) * inside(-disc(x + 40, y, 122) / 3))


def bokeh() -> Field:
    """A light out of focus."""
    radius = np.hypot(*grid(128, 128)) / 63
    return white(smooth(1, 0.78, radius) * (0.7 + 0.3 * smooth(0.3, 0.85, radius)))


def bubble() -> Field:
    x, y = grid(128, 128)
    radius = np.hypot(x, y) / 62
    gloss = smooth(2, -2, line(x, y, (-36, 20), (-20, 37)) - 6) + 0.5 * bell(radius - 0.76, 0.06) * smooth(
        20, 60, x - y
    )
    return white(np.minimum(0.08 + 0.8 * radius**7 + gloss, 1) * inside(disc(x, y, 62)))


def shards() -> Field:
    """A flipbook of 2 × 2 splinters, each with lit facets."""
    x, y = grid(128, 128)
    outlines = (
        [(-52, -30), (60, 4), (-24, 40)], [(-58, 4), (-8, -34), (58, -12), (14, 30)],
        [(-40, -46), (50, -22), (30, 30), (-20, 52)], [(-60, -10), (20, -24), (60, 16), (-14, 18)],
    )  # fmt: skip
    frames = []
    for corners in outlines:
        edge, shade = polygon(x, y, corners), np.full(x.shape, 0.7)
        for index, light in zip(range(len(corners)), (0.8, 0.55, 1.0, 0.9), strict=False):
            shade += (light - shade) * inside(polygon(x, y, [corners[index - 1], corners[index], (-4, 4)]))
        frames.append(grey(shade + (1 - shade) * smooth(-3.5, -1.5, edge), inside(edge)))
    return sheet(frames, 2)


def cloud() -> Field:
    """A cartoon's ball of smoke, lit from above."""
    x, y = grid(256, 256)
    shade, alpha = np.full(x.shape, 0.75), np.zeros(x.shape)
    for u, v, radius in ((-8, 58, 56), (56, 30, 50), (-68, 14, 52), (70, -34, 48), (-52, -52, 46), (10, -30, 78)):
        ball = inside(disc(x - u, y - v, radius))
        lit = inside(disc(x - u + 0.16 * radius, y - v - 0.26 * radius, radius * 0.96) / 2)
        shade += (0.76 + 0.18 * lit + 0.07 * (y - v) / radius - shade) * ball
        alpha = np.maximum(alpha, ball)
    return grey(shade, alpha)


def billow() -> Field:
    """A flipbook of 2 × 2 heaps of thick smoke, lit from above."""
    x, y = grid(256, 256)
    frames = []
    for seed in range(4):
        random, rough = np.random.RandomState(seed), clouds(256, 20 + seed, 40, 1.7, 5)
        u, v, heights = x + 2.2 * rough, y + 2.2 * rough.T, [np.zeros(x.shape)]
        for lump in range(46):
            reach, angle = 84 * np.sqrt(lump / 46), lump * 2.4 + random.uniform(-0.5, 0.5)
            radius = random.uniform(0.7, 1.1) * (46 - 0.26 * reach)
            dome = radius**2 - (u - reach * np.cos(angle)) ** 2 - (v - reach * np.sin(angle)) ** 2
            heights.append(np.maximum(dome, 0) / radius * (1 + (84 - reach) / 200))
        height = np.log(np.mean(np.exp(np.array(heights) / 3.5), axis=0)) * 3.5
        down, right = np.gradient(height)
        shade = 0.74 + 0.15 * np.tanh(0.8 * down + 0.35 * right) + 0.12 * y / 128 + 0.0012 * height
        frames.append(grey(shade, smooth(0, 20, height) * smooth(127, 100, np.hypot(x, y))))
    return sheet(frames, 2)


def blaze() -> Field:
    """A flipbook of 4 × 4 frames: a tongue of flame that curls, splits and burns away. It points up."""
    x, y = grid(128, 192)
    up = y / 192 + 0.5
    bend, holes = clouds(256, 31, 6, 1, 2), clouds(256, 32, 11, 1.2, 4)
    frames = []
    for frame in range(16):
        share = frame / 15
        across = x + (3 + 13 * up) * np.roll(bend, -7 * frame, axis=0)[:192, :128] * smooth(64, 30, abs(x))
        width = 112 * np.sqrt(np.clip(up - 0.03, 0, 1)) * np.clip(0.97 - up, 0, 1) ** 1.25
        eaten = np.roll(holes, -4 * frame, axis=0)[::2, :128].repeat(2, axis=0)[:192]
        eaten = (eaten + np.roll(eaten, 1, axis=0)) / 2
        depth = width - abs(across) - (2 + 9 * share) * (0.6 + eaten) * smooth(0, 0.4, up + share / 3)
        depth -= 26 * share**2 + 30 * share * smooth(0.45, 0, up)
        frames.append(white(smooth(0, 3, depth) * (0.8 + 0.2 * smooth(0, 16, depth)) * smooth(0, 6, width)))
    return sheet(frames, 4)


def streamer() -> Field:
    """A curl of paper ribbon."""
    x, y = grid(256, 64)
    phase = x / 13
    middle, slope = 17 * np.sin(phase), 17 / 13 * np.cos(phase)
    band = abs(y - middle) / np.hypot(1, slope) - (5 + 2.5 * abs(np.cos(phase)))
    return grey(0.84 + 0.16 * np.tanh(3 * np.cos(phase)), inside(np.maximum(band, abs(x) - 120)))


def medal() -> Field:
    """A star with ten facets."""
    x, y = grid(384, 384)
    y = y + 14
    shape, angle = star_shape(x, y, 176, 88, 14), np.arctan2(x, y)
    turn = np.pi / 2.5
    arm, side = np.round(angle / turn) * turn, np.clip(np.sin(angle * 5) * np.hypot(x, y) / 3, -1, 1)
    facing = np.cos(arm + side * 1.2 + 0.6)
    face = 0.86 + 0.14 * facing
    rim = smooth(-13, -11, shape)
    return grey(face + (0.93 + 0.12 * bevel(shape, 30) - face) * rim, inside(shape))


ALL = (flare, burst, impact, glint, needle, beam, shockwave, runes, crescent, bokeh, bubble, shards, cloud, billow,
       blaze, streamer, medal)  # fmt: skip
