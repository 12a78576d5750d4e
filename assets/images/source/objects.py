"""Pictures in their own colours."""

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
)  # fmt: skip

_GOLD = ("#e8920c", "#ffc629", "#ffe875")


def gold(canvas: Field, shape: Field, height: Field, width: float) -> None:
    paint(canvas, "#5c2c06", inside(shape - 2))
    emboss(canvas, shape, gradient(height, *_GOLD), width, "#fffbd6", "#b45f06")


def coin() -> Field:
    x, y = grid(256, 256)
    up = (y - 0.4 * x) / 250 + 0.5
    canvas = picture(rgb("#8a4505"), inside(disc(x, y, 126)))
    emboss(canvas, disc(x, y, 120), gradient(up, *_GOLD), 10, "#fffbd6", "#b45f06")
    emboss(canvas, disc(x, y, 93), gradient(up, "#ffc027", "#f5a312", "#e88f0a"), 10, "#fff0a0", "#a85604", -1)
    paint(canvas, "#a85604", 0.7 * inside(star_shape(x - 2, y + 10, 62, 29, 8) / 4))
    emboss(
        canvas, star_shape(x, y + 4, 62, 29, 8), gradient(up, "#ffb81f", "#ffdc52", "#fff6b8"), 7, "#ffffff", "#d67d08"
    )
    gloss = inside(abs(y - x - 62) / 1.4 - 15) + inside(abs(y - x - 22) / 1.4 - 4)
    paint(canvas, "#ffffff", 0.2 * gloss * inside(disc(x, y, 120)))
    return canvas


def gem() -> Field:
    """Pale, so that it takes a tint."""
    x, y = grid(256, 256)
    top, girdle, tip = [(-66, 92), (0, 92), (66, 92)], [(-118, 28), (-46, 28), (46, 28), (118, 28)], (0, -112)
    outline = polygon(x, y, [top[0], top[2], girdle[3], tip, girdle[0]])
    canvas = picture(rgb("#59637a"), inside(outline - 7))
    paint(canvas, "#ffffff", inside(outline - 1))
    facets = [(girdle[0], top[0], girdle[1]), (top[0], top[1], girdle[1]), (girdle[1], top[1], girdle[2])]
    facets += [(top[1], top[2], girdle[2]), (girdle[2], top[2], girdle[3])]
    facets += [(girdle[i], girdle[i + 1], tip) for i in range(3)]
    for corners, light in zip(facets, (0.85, 0.65, 0.95, 0.55, 0.4, 0.45, 0.68, 0.12), strict=True):
        paint(canvas, gradient(light + y / 600, "#7d8aa8", "#ffffff"), inside(polygon(x, y, corners) + 0.7))
    return canvas


def button() -> Field:
    x, y = grid(480, 160)
    up = y / 140 + 0.5
    canvas = picture(rgb("#12400f"), inside(box(x, y, 476, 156, 50)))
    paint(canvas, gradient(up, "#1d7a1c", "#3aa82a"), inside(box(x, y, 466, 146, 45)))
    face = box(x, y - 7, 466, 132, 45)
    emboss(canvas, face, gradient(up, "#35b52a", "#5fd62f", "#a2f04a"), 7, "#eaffb8", "#2a9622")
    paint(canvas, "#ffffff", inside(box(x, y - 38, 424, 48, 24)) * (0.1 + 0.28 * smooth(14, 62, y)))
    paint(canvas, "#ffffff", 0.85 * inside(line(x, y, (-206, 42), (-190, 55)) - 5))
    return canvas


def card() -> Field:
    x, y = grid(320, 448)
    up, radius = (y - 0.5 * x) / 560 + 0.5, np.hypot(x, y - 30)
    canvas = picture(rgb("#5c2c06"), inside(box(x, y, 318, 446, 26)))
    gold(canvas, box(x, y, 312, 440, 23), up, 6)
    face = box(x, y, 282, 410, 12)
    paint(canvas, "#5c2c06", inside(face - 2))
    paint(canvas, gradient(radius / 270, "#6a4ee0", "#2f2585", "#141038"), inside(face))
    rays = inside(np.sin(np.arctan2(x, y - 30) * 12) * radius / 12)
    paint(canvas, "#b9a5ff", 0.16 * rays * bell(radius, 170) * inside(face))
    paint(canvas, "#05031a", 0.6 * smooth(-18, 0, face) * inside(face))
    paint(canvas, "#ffc629", 0.55 * inside(abs(box(x, y, 258, 386, 6)) - 0.7))
    paint(canvas, "#1a1450", 0.75 * inside(disc(x, y - 30, 84)))
    gold(canvas, abs(disc(x, y - 30, 86)) - 4, up, 4)
    gold(canvas, star_shape(x, y - 27, 58, 26, 5), (y - 30) / 120 + 0.5, 9)
    for place in (-52, 0, 52):
        gold(canvas, star_shape(x - place, y + 136, 17, 8, 2), (y + 136) / 36 + 0.5, 4)
    return canvas


def wallet() -> Field:
    x, y = grid(256, 224)
    body, notes, strap = (
        box(x + 4, y + 16, 232, 172, 28),
        box(x + 10, y - 66 - x * 0.12, 176, 60, 8),
        box(x - 84, y + 16, 80, 62, 24),
    )
    canvas = picture(rgb("#3a1a0a"), inside(np.min([body - 5, notes - 4, strap - 3], axis=0)))
    emboss(canvas, notes, rgb("#6fd05a"), 6, "#dfffc2", "#2f8a2c")
    paint(canvas, "#3a1a0a", inside(body - 5))
    emboss(canvas, body, gradient(y / 180 + 0.6, "#8a4219", "#c4722e"), 10, "#f0b070", "#57260c")
    paint(canvas, "#ffdca6", inside(abs(body + 15) - 1.3) * inside(np.sin((x + y) / 2.8) * 2.8 - 1))
    paint(canvas, "#3a1a0a", inside(strap - 3) + 0.3 * inside((strap - 6) / 8) * inside(body))
    emboss(canvas, strap, gradient(y / 70 + 0.7, "#6e3211", "#a3561f"), 6, "#dc9550", "#451d08")
    gold(canvas, disc(x - 78, y + 16, 14), y / 28 + 1.1, 6)
    return canvas


def chest() -> Field:
    x, y = grid(320, 272)
    lid, base = np.maximum(box(x, y - 20, 300, 216, 62), 14 - y), box(x, y + 58, 288, 144, 12)
    whole, up = np.minimum(lid, base), y / 272 + 0.5
    canvas = picture(rgb("#2e1406"), inside(whole - 5))
    for part in (base, lid):
        emboss(canvas, part, gradient(up, "#6b3212", "#9a4f1c", "#cf8038"), 12, "#f0b070", "#451d08")
    grain = np.sin(y * 0.9 + 2.5 * np.sin(x / 37 + y / 19))
    paint(canvas, "#451d08", (0.07 * (1 + grain) + 0.7 * inside(abs((y + 5) % 38 - 19) - 1.2)) * inside(whole))
    gold(canvas, box(x, y + 118, 292, 24, 8), y / 24 + 5.4, 5)
    gold(canvas, np.maximum(abs(abs(x) - 92) - 16, whole - 1), up, 6)
    gold(canvas, box(x, y - 14, 306, 28, 8), y / 28, 6)
    for height in (92, 56, -34, -80):
        emboss(canvas, disc(abs(x) - 92, y - height, 5), rgb("#f5a312"), 4, "#ffffff", "#8a4505")
    gold(canvas, box(x, y + 4, 66, 80, 20), y / 80 + 0.55, 8)
    paint(canvas, "#2e1406", inside(np.minimum(disc(x, y - 4, 11), box(x, y + 12, 10, 30, 4))))
    return canvas


def banner() -> Field:
    """A swallow-tailed flag, with its hoist on the left."""
    x, y = grid(480, 300)
    cloth = polygon(x, y, [(-260, 148), (238, 148), (160, 0), (238, -148), (-260, -148)])
    canvas = picture(gradient(y / 300 + 0.5, "#b3172b", "#e8333f"), inside(cloth))
    paint(canvas, "#7a0c1e", 0.5 * smooth(-34, -18, cloth))
    paint(canvas, gradient(y / 300 + 0.5, *_GOLD), inside(abs(cloth + 13) - 5))
    paint(canvas, "#8c1022", inside(disc(x + 36, y, 86)))
    gold(canvas, abs(disc(x + 36, y, 88)) - 4, y / 180 + 0.5, 4)
    gold(canvas, star_shape(x + 36, y + 3, 62, 27, 4), y / 120 + 0.5, 8)
    paint(canvas, "#f3e6cf", inside(x + 220))
    paint(canvas, "#000000", 0.02 * (1 + np.sin(x * 1.6) * np.sin(y * 1.6)))
    return canvas


def pole() -> Field:
    x, y = grid(48, 580)
    staff, knob = box(x, y + 14, 16, 546, 6), np.minimum(disc(x, y - 268, 18), box(x, y - 249, 26, 9, 4))
    canvas = picture(rgb("#3a1a0a"), inside(np.minimum(staff, knob) - 2))
    paint(canvas, gradient(x / 16 + 0.5, "#a3561f", "#e0a05c", "#9a4f1c", "#57260c"), inside(staff))
    gold(canvas, knob, (y - 250) / 36, 8)
    return canvas


def torch() -> Field:
    """A wooden handle under a gold cup."""
    x, y = grid(120, 180)
    handle = polygon(x, y, [(-14, 40), (14, 40), (6, -78), (-6, -78)]) - 3
    cup = np.maximum(disc(x, (y - 76) * 0.95, 44), y - 72)
    rim, collar, ring = box(x, y - 76, 106, 17, 8), box(x, y - 29, 46, 14, 6), box(x, y + 56, 30, 10, 4)
    canvas = picture(rgb("#3a1a0a"), inside(np.minimum.reduce([handle, cup, rim, collar, ring]) - 3))
    paint(canvas, gradient(x / (24 + y / 8) + 0.5, "#8a4718", "#cf8c4c", "#8a4518", "#4a200a"), inside(handle))
    paint(canvas, "#3a1a0a", 0.55 * smooth(-6, 24, y) * inside(handle))
    gold(canvas, cup, 0.9 * bell(x + 16, 24) - 0.5 * smooth(56, 70, y), 6)
    for band, middle in ((rim, 76), (collar, 29), (ring, -56)):
        gold(canvas, band, (y - middle) / 16 + 0.55, 4)
    return canvas


def water() -> Field:
    """Ripples of light on blue. It tiles."""
    x, y = grid(256, 256)
    x, y = x + 4 * clouds(256, 11, 7, 1.2), y + 4 * clouds(256, 12, 7, 1.2)
    cells = (np.indices((5, 5)).reshape(2, -1).T + np.random.RandomState(2).uniform(0.1, 0.9, (25, 2))) * 256 / 5
    nearest = np.sort([np.hypot((x - u) % 256 - 128, (y - v) % 256 - 128) for u, v in cells], axis=0)
    gap, swell = nearest[1] - nearest[0], clouds(256, 13, 6, 1.5)
    canvas = picture(
        gradient(0.45 + 0.12 * swell + 0.3 * bell(gap, 16), "#0f6fb8", "#1fa0dc", "#52d0ee"), np.ones(x.shape)
    )
    paint(canvas, "#eafcff", bell(gap, 1.2 + nearest[0] / 14) * (0.55 + 0.18 * swell))
    return canvas


ALL = (coin, gem, button, card, wallet, chest, banner, pole, torch, water)
