"""The CPU's work beside that of an earlier checkout, which EMBERSTAGE_RELEASE names. Both play the same files."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from benchmarks.scenes import MILLION, five_systems
from benchmarks.timing import timed

_HERE = Path(__file__).parents[1]
_QUIET = {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}


def _system(**fields: Any) -> dict[str, Any]:
    return {"type": "particles", "id": "s", "emission": {"rate": 2000}, **fields}


def _keyed(target: str, *rows: tuple[float, float]) -> list[dict[str, Any]]:
    return [{"target": target, "keys": [{"at": at, "value": value} for at, value in rows]}]


LATE_KEY = {
    "timeline": {"duration": 20},
    "nodes": [_system(particle={"lifetime": 20}), {"type": "field", "id": "field"}],
    "tracks": _keyed("field.strength", (0, 5), (19, 10), (20, 0)),
}
THRESHOLD = {
    "timeline": {"duration": 2},
    "nodes": [_system(shape={"type": "image", "image": "noise.png"})],
    "tracks": _keyed("s.shape.threshold", (0, 0.05), (2, 0.95)),
}
NEVER_ARRIVING = {
    "timeline": {"duration": 1, "loop": True},
    "nodes": [
        _system(emission={"rate": 5000}, modifiers={"turbulence": {}}),
        {"type": "attractor", "id": "far", "transform": {"position": [9000, 0]}, "must_arrive": True,
         "approach": {"type": "pull", "speed": 1}},
    ],
}  # fmt: skip


def _probe(name: str, file: Path, checkout: Path) -> float:
    command = [sys.executable, str(Path(__file__).with_name("engine_probe.py")), name, str(file)]
    done = subprocess.run(command, cwd=checkout, env=os.environ | _QUIET, check=True, stdout=subprocess.PIPE)
    return float(json.loads(done.stdout))


def _first_run(file: Path, checkout: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        script = "import sys; from app.cli.main import main; sys.exit(main())"
        command = [sys.executable, "-c", script, "record", str(file), "--frames", "27:28", "-o", f"{folder}/out"]
        environment = os.environ | _QUIET | {"NUMBA_CACHE_DIR": f"{folder}/cache"}
        return timed(lambda: subprocess.run(command, cwd=checkout, env=environment, check=True, capture_output=True))


def run() -> bool:
    if not (named := os.environ.get("EMBERSTAGE_RELEASE")):
        print("Skipped. Run `git worktree add ../release a518b83`, and set EMBERSTAGE_RELEASE=../release.")
        return True
    release = Path(named).resolve()
    templates = release / "assets" / "templates"

    def row(name: str, measure: Callable[[Path], float], target: float | None, rounds: int = 3) -> None:
        """The two take turns."""
        figures = [(measure(release), measure(_HERE)) for _ in range(rounds)]
        theirs, ours = (statistics.median(each) for each in zip(*figures, strict=True))
        print(
            f"{name:50}{theirs:9.1f}{ours:9.1f}{theirs / ours:7.2f}×" + (f"{target:7.1f}×" if target else ""),
            flush=True,
        )

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Image.fromarray(np.random.default_rng(1).integers(0, 256, (2048, 2048, 4), np.uint8)).save(folder / "noise.png")

        def on(probe: str, project: dict[str, Any]) -> Callable[[Path], float]:
            (file := folder / "scene.ember.json").write_text(json.dumps({"schema_version": 3, **project}))
            return partial(_probe, probe, file)

        print(f"{'ms':50}{'release':>9}{'ours':>9}{'ratio':>8}{'target':>8}")
        row("five systems of 400 with every modifier, a frame", on("frame", five_systems()), 2.2)
        row("the picture while a field is dragged", on("drag", five_systems()), 2)
        row("the release's portal, a frame", partial(_probe, "frame", templates / "portal.ember.yaml"), 1.5)
        row("an edit of a key at 20 s", on("late_key", LATE_KEY), None, 1)
        row("a keyed threshold on a 2048² image", on("last_frame", THRESHOLD), None, 1)
        row("a loop whose particles never arrive", on("last_frame", NEVER_ARRIVING), None, 1)
        row("peak MB, recording a million particles", on("memory", MILLION), 693 / 350, 1)
        row(
            "the first run, to a frame of the release's coins",
            partial(_first_run, templates / "coins.ember.yaml"),
            2,
            1,
        )
    return True
