"""The styles that change each pixel by itself. Each rewrites `size` bytes of RGBA in place."""

from app.draw.styles import LUMA
from app.kernels.jit import inline, no_alloc
from app.kernels.lanes import BYTES, Lanes, floor, fma, gather, least, load_words, most, spread, store, where, whole
from app.raster.styles.patches import cover_of, packed, unpacked


@inline
def _luma(red: Lanes, green: Lanes, blue: Lanes) -> Lanes:
    return fma(red, LUMA[0], fma(green, LUMA[1], blue * LUMA[2]))


@inline
def _of_hue(sixths: Lanes, high: Lanes, chroma: Lanes) -> Lanes:
    place = sixths - floor(sixths * (1 / 6)) * 6
    return high - chroma * most(least(least(place, 4 - place), 1), 0)


@no_alloc
def adjust(pixels: int, size: int, hue: float, saturation: float, brightness: float, contrast: float) -> None:
    gain = brightness * contrast
    headroom = max(brightness, 1.0) * max(contrast, 1.0) * max(saturation, 1.0)
    for at in range(pixels, pixels + size, BYTES):
        red, green, blue, alpha = unpacked(load_words(at))
        high = most(most(red, green), blue)
        if hue:
            chroma = high - least(least(red, green), blue)
            rise = where(red >= high, green - blue, where(green >= high, blue - red, red - green))
            sixths = rise / most(chroma, 1) + where(red >= high, 0, where(green >= high, spread(2.0), 4)) + 6 * hue
            red, green = _of_hue(sixths + 5, high, chroma), _of_hue(sixths + 3, high, chroma)
            blue = _of_hue(sixths + 1, high, chroma)
        cover = most(high, alpha)
        base = fma(_luma(red, green, blue), (1 - saturation) * gain, cover * (0.5 - 0.5 * contrast))
        # Paint stops at white, and only what was light already may pass its alpha.
        limit, own = fma(cover - alpha, headroom, alpha), saturation * gain
        red, green = least(fma(red, own, base), limit), least(fma(green, own, base), limit)
        store(at, packed(red, green, least(fma(blue, own, base), limit), alpha))


@no_alloc
def threshold(pixels: int, size: int, level: float, softness: float) -> None:
    slope = 1 / max(softness, 1e-4)
    for at in range(pixels, pixels + size, BYTES):
        red, green, blue, alpha = unpacked(load_words(at))
        cover = cover_of(red, green, blue, alpha)
        scale = least(most(fma(cover - 255 * level, slope, 127.5), 0), 255) / most(cover, 1)
        store(at, packed(red * scale, green * scale, blue * scale, alpha * scale))


@no_alloc
def map_gradient(pixels: int, size: int, table: int, by_alpha: bool) -> None:
    for at in range(pixels, pixels + size, BYTES):
        red, green, blue, alpha = unpacked(load_words(at))
        place = cover = cover_of(red, green, blue, alpha)
        if not by_alpha:
            white = fma(255 - alpha, (cover - alpha) / most(cover, 1), alpha)
            place = least(_luma(red, green, blue) * 255 / most(white, 1), 255)
        red, green, blue, solid = unpacked(gather(table, whole(place + 0.5)))
        scale = cover * solid * (1 / 255**2)
        store(at, packed(red * scale, green * scale, blue * scale, alpha * solid * (1 / 255)))
