"""White and grey pictures, to be tinted. Those with a direction point right."""

import numpy as np

from assets.images.source.brushes import (
    Field,
    bell,
    bevel,
    box,
    clouds,
    disc,
    grey,
    grid,
    inside,
    line,
    polygon,
    smooth,
    star_shape,
    white,
)  # fmt: skip


def glow() -> Field:
    radius = np.hypot(*grid(128, 128)) / 63
    return white((0.85 * bell(radius, 0.42) + 0.16 * bell(radius, 0.8)) * smooth(1, 0.6, radius))


def square() -> Field:
    return white(np.ones((64, 64)))


def circle() -> Field:
    return white(inside(disc(*grid(256, 256), 127.5)))


def spark() -> Field:
    x, y = (axis / 127 for axis in grid(256, 256))

    def spike(along: Field, across: Field, length: float) -> Field:
        left = np.clip(1 - abs(along) / length, 0, 1)
        return bell(across, 0.008 + 0.1 * length * left**3) * smooth(0, 0.6, left)

    radius, u, v = np.hypot(x, y), (x + y) / 2**0.5, (x - y) / 2**0.5
    parts = spike(x, y, 1), spike(y, x, 1), 0.6 * spike(u, v, 0.45), 0.6 * spike(v, u, 0.45), bell(radius, 0.15)
    halo = 0.35 * bell(radius, 0.38) * smooth(1, 0.6, radius)
    return white(1 - np.prod([1 - part for part in (*parts, halo)], axis=0))


def star() -> Field:
    x, y = grid(256, 256)
    return white(inside(star_shape(x, y + 10, 116, 54, 14)))


def ring() -> Field:
    radius = np.hypot(*grid(512, 512)) / 255
    wake = 0.4 * smooth(0.5, 0.92, radius) ** 2 * smooth(1, 0.88, radius)
    return white(1 - (1 - smooth(0.045, 0.012, abs(radius - 0.9))) * (1 - wake))


def ray() -> Field:
    x, y = grid(256, 64)
    along = x / 256 + 0.5
    return white(smooth(1, 0.25, abs(y) / (2 + 30 * along)) * smooth(0, 0.06, along) * smooth(1, 0.15, along))


def streak() -> Field:
    x, y = grid(256, 32)
    along = x / 256 + 0.5
    body = along**1.1 * np.sqrt(smooth(1, 0.84, along)) / 0.84
    return white(bell(y, 1 + 7 * body) * np.minimum(body * 1.3, 1) * smooth(15.5, 10, abs(y)))


def ribbon() -> Field:
    across = abs(grid(64, 64)[1]) / 31.5
    return white(smooth(1, 0.1, across))


def sheen() -> Field:
    """Two upright bars of gloss, for a shine."""
    x, _ = grid(128, 64)
    return white(
        np.maximum(smooth(30, 14, abs(x - 14)), smooth(10, 3, abs(x + 36)) * 0.8) * 0.8 + 0.2 * smooth(63, 0, abs(x))
    )


def smoke() -> Field:
    x, y = (axis / 127 for axis in grid(256, 256))
    billow, radius = clouds(256, 5, 22, 1.9, 3), np.hypot(x, y)
    return white(smooth(0.95, 0.2, radius - 0.11 * billow) * (0.78 + 0.09 * billow) * smooth(1, 0.75, radius))


def puff() -> Field:
    """A flipbook of 4 × 4 frames: a ball of smoke that swells and breaks up."""
    x, y = grid(128, 128)
    tear, frames = clouds(128, 3, 8, 1.5, 3), []
    for share in (np.arange(16) + 0.5) / 16:
        grown, shade, alpha = 1 - (1 - share) ** 3, np.full(x.shape, 0.8), np.zeros(x.shape)
        for lobe in range(8):
            angle, reach = lobe * 2.4 + 0.3 * share, (8 + 29 * grown) * (lobe < 7) * (0.85 + 0.15 * np.sin(lobe * 5))
            radius = (10 + 16 * grown) * (1 + 0.2 * np.cos(lobe * 3)) * (1 - smooth(0.35, 1.08, share))
            ball = disc(x - reach * np.cos(angle), y - reach * np.sin(angle), radius) + tear * 2.5 * share
            shade += (0.93 + 0.17 * bevel(ball, radius + 4) - shade) * inside(ball / 2)
            alpha = np.maximum(alpha, inside(ball / 1.5))
        frames.append(grey(shade, alpha * smooth(1.1, 0.7, share)))
    return np.vstack([np.hstack(frames[row : row + 4]) for row in range(0, 16, 4)])


def flame() -> Field:
    """It points up."""
    x, y = (axis / 63 for axis in grid(128, 128))
    up = np.clip((y + 0.95) / 1.9, 0, 1)
    width = 1.5 * np.sqrt(up) * (1 - up) ** 1.1 + 1e-6
    return white(
        smooth(1.15, 0.2, abs(x - 0.12 * up**2 * np.sin(up * 7)) / width) * smooth(0, 0.22, up) * smooth(1, 0.7, up)
    )


def heart() -> Field:
    x, y = grid(256, 256)
    lobes = disc(abs(x) - 54, y - 44, 68)
    shape = np.minimum(lobes, polygon(x, y, [(0, -100), (96.6, 4.7), (0, 50), (-96.6, 4.7)]) - 10)
    gloss = smooth(6, -6, line(x, y, (-88, 52), (-62, 80)) - 9)
    shade = 0.86 + 0.1 * y / 128 + 0.1 * bevel(shape, 9)
    return grey(shade + (1 - shade) * gloss, inside(shape))


def confetti() -> Field:
    x, y = grid(64, 40)
    return grey(0.92 + 0.08 * np.sin(x / 14), inside(box(x, y - 2.5 * np.sin(x / 14), 61, 32, 3)))


def leaf() -> Field:
    x, y = grid(256, 144)
    y, along = y - 8 * np.sin(x / 70), np.clip((x + 92) / 216, 0, 1)
    blade = np.maximum((abs(y) - 58 * np.sin(np.pi * along**0.75) ** 1.1) * 0.8, abs(x - 16) - 108)
    stem = line(x, y, (-122, -2), (105, 0)) - 3.4 * (1 - 0.8 * along)
    veins = abs((x - abs(y) * 1.2) % 36 - 18) * 0.64 - 0.9
    shade = 0.8 + 0.08 * np.tanh(y / 2) + 0.08 * along - 0.1 * smooth(-8, 0, blade) + 0.1 * inside(veins)
    return grey(shade + (0.98 - shade) * inside(stem), inside(np.minimum(blade, stem)))


def snowflake() -> Field:
    x, y = grid(256, 256)
    angle, radius = (np.arctan2(x, y) + np.pi / 6) % (np.pi / 3) - np.pi / 6, np.hypot(x, y)
    x, y = abs(np.sin(angle)) * radius, np.cos(angle) * radius
    twigs = [line(x, y, (0, at), (length * 0.8, at + length * 0.6)) for at, length in ((54, 33), (86, 26))]
    shape = np.min([line(x, y, (0, 26), (0, 116)), line(x, y, (0, 28), (12, 21)), *twigs], axis=0) - 6
    return white(inside(shape))


def spiral() -> Field:
    """Wispy arms that wind inwards, counter-clockwise."""
    x, y = grid(512, 512)
    radius = np.hypot(x, y) / 255
    turn = np.arctan2(y, x) + 2.2 * np.log(radius + 0.03)
    random = np.random.RandomState(4)
    strands = sum(
        np.sin(count * turn + random.uniform(0, 7) + random.uniform(-9, 9) * radius) / count**0.6
        for count in range(4, 26)
    )
    return white(smooth(-1.6, 2.6, 1.1 * np.sin(3 * turn) + strands) * smooth(1, 0.62, radius) * smooth(0, 0.1, radius))


def dots() -> Field:
    """Specks of many sizes. It tiles."""
    random, alpha = np.random.RandomState(7), np.zeros((512, 512))
    for _ in range(900):
        size = 0.9 + 2.6 * random.random_sample() ** 4
        rows, columns = ((np.arange(-16, 17) + random.randint(512)) % 512 for _ in range(2))
        radius = np.hypot(*grid(33, 33))
        alpha[np.ix_(rows, columns)] += (bell(radius, size) + 0.14 * bell(radius, size * 2.6)) * random.uniform(0.4, 1)
    return white(alpha)


ALL = (glow, square, circle, spark, star, ring, ray, streak, ribbon, sheen, smoke, puff, flame, heart, confetti, leaf,
       snowflake, spiral, dots)  # fmt: skip
