"""Small fluids, 64 px wide in cells of 2 px."""

import numpy as np

from tests.draw.scenes import layer

WHITE = [{"at": 0, "value": "#ffffff00"}, {"at": 1, "value": "#ffffff"}]


def fluid(*sources, **fields):
    """With no buoyancy, swirl or fading, and an alpha that is its density."""
    plain = {"size": [64, 64], "cells": 32, "detail": 1, "buoyancy": 0, "swirl": 0, "fade": 0, "feather": 0}
    return {"type": "fluid", "id": "f", "sources": list(sources), "smoke": WHITE, **plain, **fields}


def source(node="s", **fields):
    return {"node": node, "hide": True, **fields}


def spot(at=(0, 0), size=12, id="s", **fields):
    return layer(id, "builtin:circle", at, size=[size, size], **fields)


def plume(**fields):
    return spot((0, -20)), fluid(source(flicker=0.5), **{"buoyancy": 300, "turbulence": 400, "fade": 1, **fields})


def wind(strength=40, direction=0, **fields):
    return {"type": "wind", "id": "w", "strength": strength, "direction": direction, "gust": 0, **fields}


def keyed(target, *keys, ease="linear"):
    return {"target": target, "keys": [{"at": at, "value": value, "ease": ease} for at, value in keys]}


PUFF = keyed("s.opacity", (0, 1), (0.02, 0), ease="step")
"""A source that is there for the first step only."""


def density(effect, time):
    """Top row first."""
    return np.array(effect.fluids.played["f"].matter(time)[0, ::-1])


def velocity(effect, time):
    return effect.fluids.played["f"].velocity(time)


def motes(count=1, at=(0, 0), **fields):
    return {
        "type": "particles", "id": "p", "transform": {"position": list(at)},
        "emission": {"rate": 0, "bursts": [{"count": count}]}, "particle": {"speed": 0, "size": 4, "lifetime": 9},
        **fields,
    }  # fmt: skip
