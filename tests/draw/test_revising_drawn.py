"""Retiming and resizing go by units, so they check that each field of a drawn node has its true one."""

import pytest

from app.effect.effect import Effect
from app.effect.revisions.resize import resized
from app.effect.revisions.retime import retimed
from tests.draw.scenes import drawn, scene

STYLES = [{"type": "outline"}, {"type": "shadow"}, {"type": "displace", "scale": 30}]
NODES = [
    {
        "type": "shape",
        "size": [90, 60],
        "form": {"type": "rect", "corner_radius": 20},
        "stroke": {"trim": {"speed": 1}},
    },
    {"type": "shape", "form": {"type": "path", "points": [{"position": [9, 5]}, {"position": [50, 40]}]}, "stroke": {}},
    {"type": "lightning", "end": [50, 20]},
    {"type": "text", "text": "Win", "font_size": 40, "entrance": {"start": 0.2, "rotation": 40}, "fill": {}},
    {"type": "image", "size": [40, 40], "styles": STYLES},
]


@pytest.mark.parametrize("node", NODES, ids=lambda node: node["type"])
def test_faster_and_larger(node):
    effect = scene({"id": "it", **node}, size=128)
    assert abs(drawn(Effect(retimed(effect.project, 2)), 0.18) - drawn(effect, 0.36)).max() <= 1
    larger = drawn(Effect(resized(effect.project, 2, effect.resources)), 0.36).reshape(128, 2, 128, 2, 4).mean((1, 3))
    assert abs(larger - drawn(effect, 0.36)).sum() < 0.08 * larger.sum()
