"""Plays exports in real PixiJS, Phaser and the Spine web runtime, and compares screenshots with the stage.

    python -m tests.browser.compare MODULES [FILE] [--keep FOLDER]

MODULES is the node_modules folder of this folder's package.json. It needs node and Chromium on the PATH.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

import emberstage
from tests.manual.test_docs import ROOT, blocks

HERE = Path(__file__).parent
BACKDROP = "#283048"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def exported_for(player, effect, root, alpha="straight", every=4, **options):
    """Exports the effect as `fx`, and describes to player.html how to show it."""
    canvas, folder, effect.name = effect.project.canvas, f"{player}-{alpha}", "fx"
    form = {"spine": "spine", "packed_alpha": "mp4"}.get(player, "sheet")
    report = effect.record(root / folder / ("fx.mp4" if form == "mp4" else ""), form, alpha=alpha, **options)
    (root / folder / "shots").mkdir()
    return {
        "player": player,
        "folder": folder,
        "shots": str(root / folder / "shots"),
        "premultiplied": alpha == "premultiplied",
        "frames": list(range(every // 2, report.frames, every)),
        "pages": len(report.pages),
        "fps": effect.project.timeline.fps,
        "width": canvas.width,
        "height": canvas.height,
        "backdrop": BACKDROP,
    }


def exported(effect, root):
    for player, alpha in [("phaser", "straight"), *product(("pixi", "spine"), ("premultiplied", "straight"))]:
        yield exported_for(player, effect, root, alpha)
    yield packed_alpha(effect, root)


def packed_alpha(effect, root):
    (shader,) = blocks(ROOT / "docs/engines.md", "glsl")
    return exported_for("packed_alpha", effect, root, "premultiplied", pack_alpha="right") | {"example": shader}


def shoot(jobs, root, modules):
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not (browser and shutil.which("node")):
        raise SystemExit("This needs node and Chromium on the PATH.")
    shutil.copy(HERE / "player.html", root)
    (root / "modules").symlink_to(modules)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        order = {"browser": browser, "address": f"http://127.0.0.1:{server.server_port}", "jobs": jobs}
        environment = os.environ | {"NODE_PATH": str(modules)}
        subprocess.run(["node", HERE / "shoot.cjs", json.dumps(order)], check=True, env=environment, timeout=600)
        server.shutdown()
    (root / "modules").unlink()


def compare(effect, job):
    """Each pixel's largest channel error, where either picture shows something."""
    errors = []
    for frame in job["frames"]:
        stage = effect.render(frame / job["fps"], background=BACKDROP)[..., :3]
        Image.fromarray(stage).save(Path(job["shots"], f"{frame}-stage.png"))
        shot = np.asarray(Image.open(Path(job["shots"], f"{frame}.png")).convert("RGB"))
        backdrop = np.frombuffer(bytes.fromhex(BACKDROP[1:]), np.uint8)
        covered = ((stage != backdrop) | (shot != backdrop)).any(axis=2)
        errors.append(np.abs(shot.astype(int) - stage).max(axis=2)[covered])
    return np.concatenate(errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", type=Path)
    parser.add_argument("file", nargs="?", default=HERE / "glow.ember.yaml")
    parser.add_argument("--keep", type=Path, help="copy the exports and screenshots here")
    arguments = parser.parse_args()
    effect = emberstage.load(arguments.file, {"canvas.background": "#00000000"})
    with tempfile.TemporaryDirectory() as folder:
        jobs = list(exported(effect, Path(folder)))
        shoot(jobs, Path(folder), arguments.modules.resolve())
        for job in jobs:
            errors = compare(effect, job)
            print(
                f"{job['folder']:20} {len(job['frames'])} frames: mean {errors.mean():.2f}, "
                f"99th percentile {np.percentile(errors, 99):.0f}, largest {errors.max()} (of 255)"
            )
        if arguments.keep:
            shutil.copytree(folder, arguments.keep, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
