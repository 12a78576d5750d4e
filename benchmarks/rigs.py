"""Posing a rig of 70 bones beside spine-core under node, and playing 200 small rigs as particles."""

import json
import os
import subprocess
import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

import emberstage
from app.resources.atlas import read_atlas
from app.skeleton.player import Player
from app.skeleton.rig import Rig
from assets.rig_source.rigging import keys, moves
from benchmarks.timing import medians, timed

LIMBS, JOINTS, ROWS = 10, 7, 32
POSES, ROUNDS = 12_000, 5
ATLAS = "limb.png\nsize:64,64\nlimb\nbounds:0,0,64,64\n"
FLOCK: dict[str, object] = {"flock.emission.rate": 200 / 2.5, "flock.particle.lifetime": 2.5, "flock.shape.radius": 200}
FLOCK |= {"flock.particle.size.max": 58, "pollen.enabled": False}


def creature() -> dict[str, Any]:
    """Ten limbs of seven keyed bones. Each has a weighted mesh of 64 vertices, and ends in two bones that reach."""
    bones: list[dict[str, Any]] = [{"name": "root"}]
    slots, meshes, timelines, rules = [], {}, {}, []
    for limb in range(LIMBS):
        first = len(bones)
        for joint in range(JOINTS):
            name, parent = f"{limb}.{joint}", bones[-1]["name"] if joint else "root"
            bones.append({"name": name, "parent": parent, "x": 30, "length": 30, "rotation": 5 if joint else 36 * limb})
            turns = keys(*((time / 4, 12 * np.sin(time * np.pi / 2 + joint)) for time in range(5)))
            timelines[name] = {"rotate": turns, "translate": moves((0, 0, 0), (0.5, 3, 2), (1, 0, 0))}
        vertices: list[float] = []
        for row in range(ROWS):
            joint, share = divmod(row * (JOINTS - 1), ROWS)
            for side in (-8, 8):
                x, weight = 30 * share / ROWS, share / ROWS
                vertices += [2, first + joint, x, side, 1 - weight, first + joint + 1, x - 30, side, weight]
        uvs = [part for row in range(ROWS) for side in (0, 1) for part in (row / (ROWS - 1), side)]
        triangles = [corner + offset for corner in range(2 * ROWS - 2) for offset in range(3)]
        slots.append({"name": str(limb), "bone": "root", "attachment": "limb"})
        meshes[str(limb)] = {"limb": {"type": "mesh", "uvs": uvs, "triangles": triangles, "vertices": vertices}}
        rules.append({"name": str(limb), "order": limb, "bones": [f"{limb}.5", f"{limb}.6"], "target": f"{limb}.4"})
    document = {"skeleton": {"spine": "4.2.00"}, "bones": bones, "slots": slots, "ik": rules}
    return document | {"skins": [{"name": "default", "attachments": meshes}], "animations": {"a": {"bones": timelines}}}


def _peer(tool: str, document: dict[str, Any]) -> tuple[float, dict[str, list[float]]]:
    """Milliseconds for one pose of the bones, with node's start taken off, and the bones at 0.25 s."""
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "rig.json"), Path(folder, "rig.atlas")
        files[0].write_text(json.dumps(document))
        files[1].write_text(ATLAS)

        def play(poses: int) -> bytes:
            flags = ["--lenient", "--bones", "--loop", "--physics", "60", "--times", str(poses / 60 + 0.25)]
            return subprocess.run(["node", tool, *files, *flags], capture_output=True, check=True).stdout

        warm, long = medians(ROUNDS, partial(play, POSES), partial(play, 3 * POSES))
        return (long - warm) / (2 * POSES), json.loads(play(0))["frames"][0]["bones"]


def _posing() -> bool:
    document = creature()
    player, times = Player(Rig(document, read_atlas(ATLAS)), 0, loop=True), np.arange(1000) / 60
    moments = iter(np.arange(1000)[:, None] / 60)
    alone = medians(500, lambda: player.poses(next(moments)))[0]
    bones = medians(ROUNDS, partial(player.poses, times, slots=False))[0] / len(times)
    print(f"ms for one pose with its meshes, called by itself (target: 0.5) {alone:9.3f}")
    print(f"ms for the bones alone, in a run of poses                       {bones:9.3f}")
    if not (tool := os.environ.get("EMBERSTAGE_SPINE_POSE")):
        print("Set EMBERSTAGE_SPINE_POSE to compare with spine-core.")
        return True
    theirs, places = _peer(tool, document)
    ours = player.poses(np.array([0.25])).world[0, :, 0]
    apart = max(abs(ours[player.rig.bones[name]] - complex(*numbers[4:])) for name, numbers in places.items())
    print(f"the same in spine-core 4.2 under node                           {theirs:9.3f}{theirs / bones:7.1f}×")
    print(f"px between our bones and theirs                                 {apart:9.3f}")
    return bool(apart < 0.5)


def _flock() -> None:
    effect, frames = emberstage.load("template:butterflies", FLOCK), count()
    effect.render(0)
    times = [timed(lambda: effect.render(next(frames) / 60)) for _ in range(180)]
    print(f"\nms to simulate, pose and draw {len(effect.particles(1)['flock'])} butterflies (target: 16.7)")
    print(f"median {np.median(times):.1f}, 99th percentile {np.percentile(times, 99):.1f}")


def run() -> bool:
    agrees = _posing()
    _flock()
    return agrees
