"""Small scenes, and measurements of their pictures."""

import numpy as np
from PIL import Image

from app.effect.effect import Effect
from project_schema.codec.decode import decode_project


def scene(*nodes, folder=None, size=64, background="#00000000", **rest):
    canvas = {"width": size, "height": size, "background": background}
    return Effect(decode_project({"canvas": canvas, "nodes": list(nodes), **rest}), folder)


def layer(id="layer", image="builtin:square", at=(0, 0), **fields):
    return {"type": "image", "id": id, "image": image, "transform": {"position": list(at)}, **fields}


def still_particle(size=64, lifetime=1, bursts=({"count": 1},), **appearance):
    return {
        "type": "particles",
        "id": "dots",
        "emission": {"rate": 0, "bursts": list(bursts)},
        "particle": {"speed": 0, "size": size, "lifetime": lifetime},
        "appearance": {"images": ["builtin:square"], **appearance},
    }


def save(folder, name, pixels):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(folder / name)
    return name


def solid(folder, name, *color):
    return save(folder, name, np.full((2, 2, len(color)), color))


def dot(folder):
    pixels = np.zeros((64, 64, 4))
    pixels[30:34, 30:34] = 255
    return save(folder, "dot.png", pixels)


def drawn(effect, time=0.0, **options):
    return effect.render(time, **options).astype(int)


def centre(weights):
    """In canvas space."""
    rows, columns = np.indices(weights.shape) + 0.5
    height, width = weights.shape
    return np.average(columns, weights=weights) - width / 2, height / 2 - np.average(rows, weights=weights)
