"""Prints one figure for the checkout that it is run in. It uses only what the first release has too."""

import gc
import inspect
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path.cwd()))

from msgspec.structs import replace

import emberstage
from app.editor.process import tune_for_playback

STAGE_HEIGHT = 760
"""That of the stage in a window of 1920 × 1080."""


def _median(rounds: int, work: Callable[[int], object]) -> float:
    times = []
    for index in range(rounds + 2):
        start = time.perf_counter()
        work(index)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times[2:])


def _on_stage(file: str) -> Any:
    tune_for_playback()
    gc.set_threshold(50_000)
    project = emberstage.load(file).project
    zoom = STAGE_HEIGHT / project.canvas.height
    size = {"canvas.width": round(project.canvas.width * zoom), "canvas.height": STAGE_HEIGHT}
    return emberstage.load(file, size | {"camera.zoom": project.camera.zoom * zoom})


def frame(file: str) -> float:
    effect = _on_stage(file)
    return _median(60, lambda index: effect.render(2 + index / 60))


def drag(file: str) -> float:
    """Move the last node, and draw the picture at 2 s as the stage does. The release has no drafts."""
    draft = {"draft": True} if "draft" in inspect.signature(emberstage.Effect.with_project).parameters else {}
    effects = [_on_stage(file)]

    def moved(index: int) -> None:
        *others, last = effects[0].project.nodes
        last = replace(last, transform=replace(last.transform, position=(150.0 + index, 100.0)))
        effects[0] = effects[0].with_project(replace(effects[0].project, nodes=(*others, last)), **draft)
        effects[0].render(2)

    return _median(30, moved)


def late_key(file: str) -> float:
    """Change the last key, and work out the particles at the end."""
    effects: list[Any] = [emberstage.load(file)]

    def edited(index: int) -> None:
        project = effects[0].project
        *others, last = project.tracks[0].keys
        track = replace(project.tracks[0], keys=(*others, replace(last, value=float(index))))
        effects[0] = effects[0].with_project(replace(project, tracks=(track,)))
        effects[0].particles(project.timeline.duration)

    return _median(5, edited)


def last_frame(file: str) -> float:
    """From the file to its particles at the end."""

    def loaded(_: int) -> None:
        effect = emberstage.load(file)
        effect.particles(effect.project.timeline.duration)

    return _median(1, loaded)


def memory(file: str) -> float:
    import resource

    emberstage.load(file).record(Path(file).with_name(f"out{os.getpid()}"))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](sys.argv[2])))
