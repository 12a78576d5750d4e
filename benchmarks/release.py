"""The editor beside that of an earlier checkout, which EMBERSTAGE_RELEASE names, at 1024 × 720 with no display."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 5
_TARGETS = {"a warm start, to the first picture": 1.0, "selecting a node": 2.0, "an idle frame": 2.0}
"""The most that each may take, as a multiple of the release's time."""


def _times(checkout: Path) -> dict[str, float]:
    command = [sys.executable, str(Path(__file__).with_name("editor_probe.py"))]
    with tempfile.TemporaryDirectory() as home:
        (Path(home) / "settings.json").write_text('{"language": "en"}', encoding="utf-8")
        environment = os.environ | dict.fromkeys(("EMBERSTAGE_CONFIG", "XDG_DATA_HOME", "XDG_STATE_HOME"), home)
        environment |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.PIPE, text=True) as child:
            assert child.stdout and child.stdout.readline() == "started\n"
            start = (time.perf_counter() - began) * 1000
            return {"a warm start, to the first picture": start, **json.loads(child.stdout.readline())}


def run() -> bool:
    if not (release := os.environ.get("EMBERSTAGE_RELEASE")):
        print("Skipped. Run `git worktree add ../release a518b83`, and set EMBERSTAGE_RELEASE=../release.")
        return True
    # The two take turns, after a round that compiles.
    rounds = [[_times(folder) for folder in (Path(__file__).parents[1], Path(release))] for _ in range(ROUNDS + 1)][1:]
    print(f"{'ms':40}{'now':>10}{'release':>10}{'ratio':>8}{'target':>8}")
    for name in rounds[0][0]:
        now, then = (statistics.median(pair[side][name] for pair in rounds) for side in (0, 1))
        print(f"{name:40}{now:10.3f}{then:10.3f}{now / then:8.2f}{_TARGETS.get(name, ''):>8}")
    return True
