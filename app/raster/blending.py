"""The blend modes, on premultiplied colour.

`multiply` and `screen` take the alpha that best stands for them over a backdrop that is not known yet: for greys it
is exact. Over solid pixels they are the usual formulas.
"""

import math

from app.kernels.jit import inline
from app.kernels.lanes import Lanes, fma, least, load, most, store
from app.raster.bands import load_color, store_color

BLENDS = ("normal", "add", "multiply", "screen")
NORMAL, ADD, MULTIPLY, SCREEN, ADD_TO_WHITE, ALPHA_ONLY = range(6)
"""The last two are shortcuts: adding that saturates as it goes, and `normal` for a mask."""


@inline
def blend(block: int, plane: int, mode: int, red: Lanes, green: Lanes, blue: Lanes, alpha: Lanes) -> None:
    if (mode == ADD) | (mode == ADD_TO_WHITE):
        limit = math.inf if mode == ADD else 1.0
        store(block, least(load(block) + red, limit))
        store(block + plane, least(load(block + plane) + green, limit))
        store(block + 2 * plane, least(load(block + 2 * plane) + blue, limit))
        return
    keep = 1 - alpha
    if mode == ALPHA_ONLY:
        store(block + 3 * plane, fma(load(block + 3 * plane), keep, alpha))
        return
    r, g, b, a = load_color(block, plane)
    if mode == NORMAL:
        r, g, b, a = fma(r, keep, red), fma(g, keep, green), fma(b, keep, blue), fma(a, keep, alpha)
    elif mode == MULTIPLY:
        red, green, blue, clear = red + keep, green + keep, blue + keep, 1 - a
        through = least(least(red, green), least(blue, 1))
        r, g = fma(red - through, clear, r * red), fma(green - through, clear, g * green)
        b, a = fma(blue - through, clear, b * blue), 1 - through * clear
    else:
        red, green, blue = least(red, 1), least(green, 1), least(blue, 1)
        r, g, b = fma(1 - r, red, r), fma(1 - g, green, g), fma(1 - b, blue, b)
        a = fma(1 - a, most(most(red, green), blue), a)
    store_color(block, plane, r, g, b, a)
