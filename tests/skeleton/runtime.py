"""The real runtimes, run as a black box, and how far our poses lie from theirs."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from app.resources.atlas import read_atlas
from app.skeleton import tables
from app.skeleton.player import Player
from app.skeleton.reading import words
from app.skeleton.reading.document import read_document
from app.skeleton.rig import Rig

TOOL = os.environ.get("EMBERSTAGE_SPINE_POSE", "")
needs_runtime = pytest.mark.skipif(not (TOOL and shutil.which("node")), reason="needs node and EMBERSTAGE_SPINE_POSE")


def real_poses(file: Path, atlas: Path, times, *flags: str) -> dict:
    command = ["node", TOOL, file, atlas, "--lenient", "--bones", "--all", "--times", ",".join(map(str, times)), *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def open_rig(file: Path, atlas: Path) -> Rig:
    return Rig(read_document(file.read_bytes()), read_atlas(atlas.read_text("utf-8")))


def errors(file: Path, atlas: Path, times, animation=None, skin=None, physics=False) -> dict[str, float]:
    """The worst distance for each bone and slot. A bone is measured at its origin and 100 px along each axis."""
    rig = open_rig(file, atlas)
    flags = [*(["--animation", animation] if animation else []), *(["--skin", skin] if skin else [])]
    if physics:
        # The tool's clock runs on from one time to the next, and its rounding decides when springs tick.
        runs = [real_poses(file, atlas, [0, time], *flags, "--physics", "60") for time in times]
        real = runs[0] | {"frames": [run["frames"][1] for run in runs]}
    else:
        # A runtime's very first pose can read bones that it has not placed yet.
        real = real_poses(file, atlas, [times[0], *times], *flags)
        del real["frames"][0]
    player = Player(rig, rig.animations[real["animation"]], rig.skins[skin] if skin else -1)
    assert rig.duration(player.animation) == pytest.approx(real["duration"], abs=1e-4)
    poses, worst = player.poses(np.array(times, float)), {}

    def note(name, error):
        worst[name] = max(worst.get(name, 0), float(error))

    for frame, world, shown, points in zip(real["frames"], poses.world, poses.shown, poses.points, strict=True):
        for name, numbers in frame["bones"].items():
            if not world[rig.bones[name]].any():
                continue  # It belongs to a skin that is not worn.
            a, b, c, d, x, y = (np.nan if number is None else number for number in numbers)
            apart = abs(world[rig.bones[name]] - [x + 1j * y, a + 1j * c, b + 1j * d]) * [1, 100, 100]
            note(name, np.nan_to_num(apart.max()))
        shapes = rig.tables.attachments
        drawn = [row for row in shown if row.attachment >= 0 and shapes[row.attachment].kind <= tables.MESH]
        assert [rig.slots.all[row.slot] for row in drawn] == [slot["slot"] for slot in frame["slots"]], frame["time"]
        for row, slot in zip(drawn, frame["slots"], strict=True):
            shape, theirs = shapes[row.attachment], np.array(slot["vertices"], float).view(complex)
            assert rig.regions[shape.image] == slot["region"], (frame["time"], slot["slot"], slot["region"])
            assert words.BLENDS[rig.tables.slots[row.slot].blend] == slot["blend"]
            assert row.color[:4] == pytest.approx(slot["rgba"], abs=0.005), (frame["time"], slot["slot"])
            assert (row.clipped_by >= 0) == ("clip" in slot)
            note(f"slot {slot['slot']}", abs(points[row.first :][: shape.vertices] - theirs).max())
            if row.clipped_by >= 0:
                outline = np.array(slot["clip"], float).view(complex)
                note("clip", abs(points[shown[row.clipped_by].first :][: len(outline)] - outline).max())
    return worst
