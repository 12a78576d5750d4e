"""Penner's easing functions, for Molang and for keys."""

from typing import Any

import numpy as np

FAMILIES = ("quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce")
MODES = ("in", "out", "in_out")
NAMED = {f"ease_{mode}_{family}": (f, m) for f, family in enumerate(FAMILIES) for m, mode in enumerate(MODES)}
"""Each easing's family and mode."""


def eased(family: int, mode: int, t: Any) -> Any:
    """No branch depends on `t`, so this one text serves numpy arrays and compiled loops."""
    u = t * 1.0 if mode == 0 else 1.0 - t if mode == 1 else 1.0 - np.abs(2.0 * t - 1.0)
    if family < 4:
        rise = u ** (family + 2)
    elif family == 4:
        rise = 1.0 - np.cos(u * np.pi / 2)
    elif family == 5:
        rise = 2.0 ** (10.0 * u - 10.0) * (u != 0)
    elif family == 6:
        rise = 1.0 - np.sqrt(np.maximum(1.0 - u * u, 0.0))
    elif family == 7:
        overshoot = 1.70158 * (1.525 if mode == 2 else 1.0)
        rise = u * u * ((overshoot + 1.0) * u - overshoot)
    elif family == 8:
        period = 0.45 if mode == 2 else 0.3
        rise = 2.0 ** (10.0 * u - 10.0) * np.cos((u - 1.0) * 2 * np.pi / period) * (u != 0)
    else:
        x = (1.0 - u) * 2.75
        first = np.minimum(x * x, (x - 1.5) ** 2 + 0.75)
        rise = 1.0 - np.minimum(first, np.minimum((x - 2.25) ** 2 + 0.9375, (x - 2.625) ** 2 + 0.984375))
    return rise if mode == 0 else 1.0 - rise if mode == 1 else 0.5 + np.sign(t - 0.5) * (1.0 - rise) / 2
