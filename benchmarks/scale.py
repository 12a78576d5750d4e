"""Ten times the work, and the time and peak memory that recording it takes. Each runs in a process of its own."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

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
    system = {
        "type": "particles",
        "emission": {"rate": 0, "max_particles": particles, "bursts": [{"count": particles}]},
        "shape": {"type": "rect", "size": [side, side]},
        "particle": {"lifetime": 10, "speed": 20, "spread": 360, "size": 4, "spin": 90},
        "modifiers": {"gravity": {"strength": 10}},
    }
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


def run() -> bool:
    seconds, memory = _record(**BASE)
    print(f"100,000 particles, 6 frames of 512²: {seconds:.2f} s, {memory:.0f} MB")
    for name, value in (("particles", 1_000_000), ("systems", 10), ("frames", 60), ("side", round(512 * 10**0.5))):
        more_seconds, more_memory = _record(**BASE | {name: value})
        what, growth = "canvas area" if name == "side" else name, more_memory / memory
        print(f"10× {what:12} time {more_seconds / seconds:5.1f}×, memory {growth:4.1f}× ({more_memory:.0f} MB)")
    return True
