"""Ten times the work, and the time and peak memory that recording it takes. Each runs in a process of its own."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import emberstage
from benchmarks.scenes import burst_of
from benchmarks.timing import medians

BASE = {"particles": 100_000, "systems": 1, "frames": 6, "side": 512}
CHILD = """
import resource, sys, time, emberstage
emberstage.load("template:fire").image(0)
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
start = time.perf_counter()
emberstage.load(sys.argv[1]).record(sys.argv[2])
print(time.perf_counter() - start, peak())
"""


def _record(particles: int, systems: int, frames: int, side: int) -> list[float]:
    system = burst_of(particles, side, side)
    nodes = [system | {"id": f"s{number}"} for number in range(systems)]
    project = {
        "schema_version": 3,
        "canvas": {"width": side, "height": side},
        "timeline": {"duration": frames / 30},
        "nodes": nodes,
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "fx.ember.json"
        file.write_text(json.dumps(project))
        done = subprocess.run(
            [sys.executable, "-c", CHILD, file, Path(folder) / "out"], check=True, capture_output=True
        )
    return [float(word) for word in done.stdout.split()[-2:]]


def _keyed_scene(particles: int = 200, nodes: int = 5, keys: int = 10, duration: int = 4) -> dict[str, Any]:
    """Emitters that move and fields that change, each by a track."""
    system = {
        "type": "particles",
        "emission": {"rate": particles, "max_particles": 10**6},
        "modifiers": {"gravity": {}},
    }
    times = [duration * index / (keys - 1) for index in range(keys)]
    places = [{"at": at, "value": [index % 2 * 50, index % 3 * 30]} for index, at in enumerate(times)]
    pairs = [
        (system | {"id": f"s{number}"}, {"type": "field", "id": f"f{number}", "affects": [f"s{number}"]})
        for number in range(nodes)
    ]
    listed = [node for pair in pairs for node in pair]
    tracks = [{"target": f"{node['id']}.transform.position", "keys": places} for node in listed]
    return {"timeline": {"duration": duration}, "nodes": listed, "tracks": tracks}


def _play(project: dict[str, Any]) -> None:
    effect = emberstage.load(project)
    for frame in range(round(effect.timeline.duration * 30)):
        effect.draw_list(frame / 30)


def _keyed_growth() -> None:
    print("opening a keyed scene and simulating each of its frames")
    for name, value in (("particles", 2000), ("nodes", 50), ("keys", 100), ("duration", 40)):
        usual, more = medians(1, partial(_play, _keyed_scene()), partial(_play, _keyed_scene(**{name: value})))
        print(f"10× {name:12} time {more / usual:5.1f}×", flush=True)


def run() -> bool:
    seconds, memory = _record(**BASE)
    print(f"100,000 particles, 6 frames of 512²: {seconds:.2f} s, {memory:.0f} MB")
    for name, value in (("particles", 1_000_000), ("systems", 10), ("frames", 60), ("side", round(512 * 10**0.5))):
        more_seconds, more_memory = _record(**BASE | {name: value})
        what, growth = "canvas area" if name == "side" else name, more_memory / memory
        print(f"10× {what:12} time {more_seconds / seconds:5.1f}×, memory {growth:4.1f}× ({more_memory:.0f} MB)")
    _keyed_growth()
    return True
