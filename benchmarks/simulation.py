"""Stepping particles, beside @pixi/particle-emitter and Wintersky in node. Both sides read the same effect file.

A step of ours is `effect.particles(t)`: the physics, and each particle's size, colour and matrix as drawn. Births come
in blocks, so the mean of the steps is compared, not their median. The two take turns, and the median round counts.
"""

import json
import shutil
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import emberstage
from benchmarks.timing import timed

WARM = 128


def _curve(*values: object) -> dict[str, Any]:
    return {"list": [{"time": i / (len(values) - 1), "value": value} for i, value in enumerate(values)]}


def _fountain(count: int) -> dict[str, Any]:
    """Gravity, spin and three life curves."""
    behaviours = {
        "moveAcceleration": {"minStart": 200, "maxStart": 400, "accel": {"x": 0, "y": 500}, "rotate": False},
        "rotation": {"minStart": 240, "maxStart": 300, "minSpeed": -90, "maxSpeed": 90, "accel": 0},
        "scale": {"scale": _curve(0.2, 1, 0.1)},
        "alpha": {"alpha": _curve(0, 1, 0)},
        "color": {"color": _curve("ffffff", "ffaa00", "ff0000")},
    }
    listed = [{"type": name, "config": config} for name, config in behaviours.items()]
    timing = {"lifetime": {"min": 1, "max": 1}, "frequency": 1 / count, "maxParticles": 2 * count}
    return timing | {"pos": {"x": 0, "y": 0}, "behaviors": listed}


def _swarm(count: int) -> dict[str, Any]:
    """Molang in the forces, the size and each colour channel."""
    life = "v.particle_age / v.particle_lifetime"
    size = f"(0.05 + v.particle_random_3 * 0.1) * math.sin({life} * 180) * (1 + 0.3 * math.cos(v.particle_age * 900))"
    swirl = "v.particle_age * 200 + v.particle_random_1 * 360"
    components = {
        "emitter_rate_instant": {"num_particles": count},
        "emitter_lifetime_once": {"active_time": 60},
        "emitter_shape_point": {"offset": ["math.random(-1, 1)", "math.random(-1, 1)", 0], "direction": [0, 1, 0]},
        "particle_initial_speed": "1 + v.particle_random_2",
        "particle_lifetime_expression": {"max_lifetime": 10},
        "particle_motion_dynamic": {
            "linear_acceleration": [f"math.cos({swirl}) * 4", f"math.sin({swirl}) * 4 - math.pow({life}, 2)", 0],
            "linear_drag_coefficient": f"math.clamp({life} * 2, 0.2, 1)",
        },
        "particle_appearance_billboard": {"size": [size, size], "facing_camera_mode": "rotate_xyz"},
        "particle_appearance_tinting": {
            "color": [
                f"math.lerp(1, 0.2, {life})",
                f"{life} < 0.5 ? 1 : v.particle_random_4",
                f"math.abs(math.sin({swirl}))",
                1,
            ]
        },
    }
    description = {
        "identifier": "bench:swarm",
        "basic_render_parameters": {"material": "particles_blend", "texture": ""},
    }
    effect = {
        "description": description,
        "components": {f"minecraft:{name}": part for name, part in components.items()},
    }
    return {"format_version": "1.10.0", "particle_effect": effect}


def _compare(folder: Path, peer: str, count: int, document: dict[str, Any], target: float, rounds: int) -> bool:
    # A small system makes the births of 256 steps together, so it is timed for several times that.
    file, steps = folder / "effect.json", 1024 if count < 1000 else 128
    file.write_text(json.dumps(document))
    command = ["node", "peers.cjs", peer, str(file), str(WARM), str(steps)]
    other_means, own_means = [], []
    for _ in range(rounds):
        printed = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
        theirs, effect = json.loads(printed.splitlines()[-1]), emberstage.load(file)
        times = [timed(partial(effect.particles, step / 60)) for step in range(1, WARM + steps + 1)][WARM:]
        other_means.append(statistics.mean(theirs["times"]))
        own_means.append(statistics.mean(times))
    (p,) = effect.particles((WARM + steps) / 60).values()
    ours, places = np.stack([p.x, p.y], axis=1), np.array(theirs["places"])
    allowed = places.std(axis=0) * (0.05 + 6 / count**0.5)
    agrees = abs(len(ours) - len(places)) <= 2 + count / 50
    agrees &= all((abs(measure(ours, 0) - measure(places, 0)) < allowed).all() for measure in (np.mean, np.std))
    other, own = statistics.median(other_means), statistics.median(own_means)
    row = f"{f'{peer}, {count:,}':26}{other:9.3f}{own:9.3f}{other / own:7.1f}×{target:7.1f}×"
    print(row + ("" if agrees else "  THE STATISTICS DIFFER"), flush=True)
    return bool(agrees)


def run() -> bool:
    if not shutil.which("npm"):
        print("skipped: the peers need node and npm")
        return True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(Path(__file__).parent / "node", name, dirs_exist_ok=True))
        subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=folder, check=True)
        print(f"{'ms a step':26}{'peer':>9}{'ours':>9}{'ratio':>8}{'target':>8}")
        agreed = [
            _compare(folder, "pixi", count, _fountain(count), target, rounds)
            for count, target, rounds in ((400, 5, 15), (10_000, 20, 7), (100_000, 20, 1))
        ]
        return all([*agreed, _compare(folder, "wintersky", 10_000, _swarm(10_000), 10, 3)])
