"""A rig small enough to work out by hand."""

import json

import numpy as np
from PIL import Image

from app.skeleton.writing.binary import write_binary

COLOURS = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}


def windmill(version="4.2.43"):
    """An arm 20 long turns a quarter in 1 s, with a green hand of 8 at its tip, over a red body of 16."""
    field = "angle" if version < "4" else "value"
    bones = [
        {"name": "root"},
        {"name": "arm", "parent": "root", "length": 20},
        {"name": "tip", "parent": "arm", "x": 20},
    ]
    slots = [
        {"name": "body", "bone": "root", "attachment": "red"},
        {"name": "hand", "bone": "tip", "attachment": "green"},
    ]
    shapes = {"body": {"red": {"width": 16, "height": 16}}, "hand": {"green": {"width": 8, "height": 8}}}
    cold = {"body": {"red": {"path": "blue", "width": 16, "height": 16}}}
    turn = {"bones": {"arm": {"rotate": [{}, {"time": 1, field: 90}]}}, "events": [{"time": 0.25, "name": "hit"}]}
    return {
        "skeleton": {"spine": version},
        "bones": bones,
        "slots": slots,
        "skins": [{"name": "default", "attachments": shapes}, {"name": "cold", "attachments": cold}],
        "events": {"hit": {}},
        "animations": {"turn": turn, "rest": {"bones": {"arm": {"rotate": [{field: 180}, {"time": 1, field: 180}]}}}},
    }


def save_rig(folder, document, name="mill.json"):
    folder.mkdir(exist_ok=True)
    lines = ["", "mill.png", "size: 24,8", "format: RGBA8888", "filter: Linear,Linear", "repeat: none"]
    for index, region in enumerate(COLOURS):
        lines += [region, "  rotate: false", f"  xy: {8 * index}, 0", "  size: 8, 8", "  orig: 8, 8"]
        lines += ["  offset: 0, 0", "  index: -1"]
    (folder / "mill.atlas").write_text("\n".join(lines) + "\n")
    Image.fromarray(np.array([list(COLOURS.values())], np.uint8).repeat(8, 0).repeat(8, 1)).save(folder / "mill.png")
    (folder / name).write_bytes(write_binary(document) if name.endswith(".skel") else json.dumps(document).encode())
    return folder / name


def mill(**fields):
    return {"type": "skeleton", "id": "mill", "file": "mill.json", **fields}
