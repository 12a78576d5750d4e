"""Drawing a new shape or text, beside Skia and Pillow, and reading a PSD, beside psd-tools' own flattening.

Each time is for a picture that is in no cache, as when its numbers are keyed.
"""

import math
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import skia
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont
from psd_tools import PSDImage
from psd_tools.api.layers import PixelLayer

from app.effect.effect import Effect
from app.importers.psd.reading import read_psd
from app.resources.image import Pixels
from app.resources.polygons import cover, stroked
from app.resources.text.fonts import builtin_file
from app.resources.text.inking import ink
from benchmarks.timing import medians
from project_schema.codec.decode import decode_project

SIDE, ROUNDS, WIDTH = 1024, 9, 16
TOLERANCE = 0.02
"""The share by which the total ink may differ."""
TEXT = "Level up! 1,250 coins"
FADING = [{"at": 0, "value": "#ffffff00"}, {"at": 1, "value": "#ffffff"}]
NODES: dict[str, dict[str, Any]] = {
    "running trim": {
        "type": "shape", "size": [400, 120], "form": {"type": "rect", "corner_radius": 40}, "fill": None,
        "stroke": {"trim": {"speed": 0.37}, "color_along": FADING},
    },
    "lightning": {"type": "lightning", "end": [400, 0], "rate": 60},
    "letter entrance": {"type": "text", "text": TEXT, "outline": 4, "entrance": {}},
}  # fmt: skip


def _by_skia(star: Any, width: float) -> Pixels:
    out = np.zeros((SIDE, SIDE), np.uint8)
    paint = skia.Paint(AntiAlias=True, StrokeWidth=width, StrokeJoin=skia.Paint.kRound_Join)
    paint.setStyle(skia.Paint.kStroke_Style if width else skia.Paint.kFill_Style)
    skia.Canvas(out, skia.kAlpha_8_ColorType).drawPath(skia.Path.Polygon(list(map(tuple, star.tolist())), True), paint)
    return out


def _by_pillow(face: ImageFont.FreeTypeFont) -> Pixels:
    picture = Pillow.new("L", (1200, 160))
    ImageDraw.Draw(picture).text((10, 0), TEXT, 255, face, stroke_width=4)
    return np.asarray(picture)


def _row(name: str, ours: Callable[[], Any], peer_name: str, peer: Callable[[], Any]) -> bool:
    own, other = medians(ROUNDS, ours, peer)
    agrees = bool(abs(ours().sum() / peer().sum() - 1) <= TOLERANCE)
    print(f"{name:20}{own:8.1f}{other:8.1f}{other / own:6.2f}×  {peer_name}{'' if agrees else '  THE PICTURES DIFFER'}")
    return agrees


def _psd_row(file: Path) -> None:
    document, art = PSDImage.new("RGB", (SIDE, SIDE)), Pillow.radial_gradient("L").convert("RGB")
    for index in range(32):
        PixelLayer.frompil(art, document, "Layer", index * 24, index * 97 % 768)
    document.save(file)
    own, other = medians(3, partial(read_psd, file), lambda: PSDImage.open(file).composite(ignore_preview=True))
    print(f"{'PSD of 32 layers':20}{own:8.1f}{other:8.1f}{other / own:6.2f}×  psd-tools")


def run() -> bool:
    points = np.exp(1j * math.tau * np.arange(24) / 24) * np.tile([480, 240], 12)
    star, face = np.column_stack([points.real, points.imag]) + SIDE / 2, ImageFont.truetype(builtin_file(), 96)
    print(f"{'ms':20}    ours    peer")
    agreed = [
        _row("filled star", lambda: cover([star], SIDE, SIDE), "Skia", partial(_by_skia, star, 0)),
        _row(
            "stroked star",
            lambda: cover(stroked(star, WIDTH, "round", None), SIDE, SIDE),
            "Skia",
            partial(_by_skia, star, WIDTH),
        ),
        _row(
            "outlined text",
            lambda: ink(TEXT, (None,), 96, "left", 4, "", False).pieces[0].rim,
            "Pillow",
            partial(_by_pillow, face),
        ),
    ]
    with tempfile.TemporaryDirectory() as folder:
        _psd_row(Path(folder, "layers.psd"))
    for name, node in NODES.items():
        effect, times = Effect(decode_project({"nodes": [{"id": "it", **node}]})), count(0.3, 1 / 60)
        (whole,) = medians(ROUNDS, lambda: effect.render(next(times)))  # noqa: B023
        print(f"{name:20}{whole:8.1f}  for a whole frame")
    return all(agreed)
