"""Small effects to export."""

import numpy as np
import yaml

from app.api import Effect
from project_schema.codec.decode import decode_project, set_all

PUFFS = """
canvas: {width: 61, height: 47}
timeline: {duration: 0.4, fps: 30}
nodes:
- type: particles
  id: puffs
  transform: {position: [-8, -6]}
  emission: {rate: 20, start: 0.1}
  particle: {lifetime: 0.3, speed: 60, direction: 30, size: 20}
  appearance: {color: "#ff8040"}
"""
BLOCK = """
canvas: {width: 64, height: 48}
timeline: {duration: 0.5, fps: 10}
nodes:
- type: particles
  id: block
  emission: {rate: 0, bursts: [{count: 1}]}
  particle: {lifetime: 9, speed: 40, direction: 0, spread: 0, size: 8}
  appearance: {images: ["builtin:square"]}
"""


def effect(text, overrides=None, name="fx", folder=None):
    return Effect(set_all(decode_project(yaml.safe_load(text)), overrides or {}), folder, name=name)


def frames_of(played, count=12, fps=30, alpha="straight"):
    return [played.image(frame / fps, alpha) for frame in range(count)]


def weighted(straight):
    """Colour counts only as far as it shows."""
    pixels = np.asarray(straight, float).copy()
    pixels[..., :3] *= pixels[..., 3:] / 255
    return pixels


def difference(a, b):
    return np.abs(weighted(a) - weighted(b))
