"""Cubic curves as keys. A span's Bézier easing can hold any cubic whose ends differ."""

from collections.abc import Sequence

from project_schema.values import Curve, Key

Cubic = tuple[float, float, float, float]
"""The control values of a one-dimensional Bézier curve."""


def cubic_keys(start: float, end: float, cubic: Cubic, depth: int = 0) -> list[Key]:
    """The keys that begin a cubic's spans. The key at its end is left to what follows."""
    a, b, c, d = cubic
    bulge = max(abs(b - a), abs(c - d))
    if bulge < 1e-9 and abs(d - a) < 1e-9:
        return [Key(at=start, value=a)]
    if abs(d - a) * 10 >= bulge or depth > 3:
        first, second = ((value - a) / (d - a) if d != a else 0.0 for value in (b, c))
        straight = abs(first - 1 / 3) + abs(second - 2 / 3) < 1e-9
        return [Key(at=start, value=a, ease="linear" if straight else (1 / 3, first, 2 / 3, second))]
    t = 0.4  # Not the middle, where a symmetric wave is level with both ends.
    ab, bc, cd = a + (b - a) * t, b + (c - b) * t, c + (d - c) * t
    abc, bcd = ab + (bc - ab) * t, bc + (cd - bc) * t
    split, place = abc + (bcd - abc) * t, start + (end - start) * t
    return cubic_keys(start, place, (a, ab, abc, split), depth + 1) + cubic_keys(
        place, end, (split, bcd, cd, d), depth + 1
    )


def through(places: Sequence[float], values: Sequence[float], slopes: Sequence[float]) -> Curve:
    """The smooth curve with these values and slopes."""
    keys: list[Key] = []
    for i in range(len(places) - 1):
        reach = (places[i + 1] - places[i]) / 3
        cubic = (values[i], values[i] + slopes[i] * reach, values[i + 1] - slopes[i + 1] * reach, values[i + 1])
        keys += cubic_keys(places[i], places[i + 1], cubic)
    return (*keys, Key(at=places[-1], value=values[-1]))


def catmull_rom(keys: Curve) -> Curve:
    """The Catmull-Rom spline through a curve's keys."""
    slopes = []
    for i in range(len(keys)):
        before, after = keys[max(i - 1, 0)], keys[min(i + 1, len(keys) - 1)]
        slopes.append((after.value - before.value) / (after.at - before.at) if after.at > before.at else 0.0)
    return through([key.at for key in keys], [key.value for key in keys], slopes)
