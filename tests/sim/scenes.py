"""Short ways to write the scenes that these tests play."""

import numpy as np

from app.resources.resources import Resources
from app.scene.scene import Scene
from app.sim.simulation import Simulation
from project_schema.codec.decode import decode_project


def burst(count=1, time=0, **more):
    return {"rate": 0, "bursts": [{"time": time, "count": count, **more}]}


def system(node_id="s", emission=None, particle=None, **fields):
    """One long-lived particle at rest, unless told otherwise."""
    particle = {"lifetime": 10, "speed": 0, "spread": 0, "direction": 0, **(particle or {})}
    return {"type": "particles", "id": node_id, "emission": emission or burst(), "particle": particle, **fields}


def node(kind, node_id="n", at=(0, 0), rotation=0, scale=(1, 1), **fields):
    return {"type": kind, "id": node_id, "transform": pose(at, rotation, scale), **fields}


def pose(at=(0, 0), rotation=0, scale=(1, 1)):
    return {"position": list(at), "rotation": rotation, "scale": list(scale)}


def keys(*rows):
    return [dict(zip(("at", "value", "ease"), row, strict=False)) for row in rows]


def track(target, *rows):
    return {"target": target, "keys": keys(*rows)}


def play(*nodes, folder=None, part="whole", **top):
    project = decode_project({"nodes": list(nodes), **top})
    return Simulation(Scene(project), Resources(folder), part)


def at(simulation, time, node_id="s"):
    return simulation.particles(time)[node_id]


def xy(particles):
    return np.stack([particles.x, particles.y], axis=1)


def arrays(particles):
    found = {name: value for name, value in vars(particles).items() if name != "ribbons"}
    return found | {
        f"ribbon {name}": value for name, value in vars(particles.ribbons or particles).items() if particles.ribbons
    }


def assert_same(first, second):
    for name, value in arrays(first).items():
        np.testing.assert_array_equal(value, arrays(second)[name], err_msg=name)
