"""Poses against the real runtimes', and against answers worked out by hand."""

import json

import numpy as np
import pytest

from app.skeleton.player import Player
from tests.shared import CORPUS, needs_corpus
from tests.skeleton.generated import FEATURES, TIMES, VERSIONS, generate, save, supported
from tests.skeleton.runtime import errors, needs_runtime, open_rig, real_poses

REAL = sorted(CORPUS.glob("spine/*/*/*-pro.*"))


def atlas_of(file):
    return file.with_name(f"{file.parent.name}.atlas")


def assert_close(worst, limit=0.1):
    assert {name: error for name, error in worst.items() if error > limit} == {}


@needs_runtime
@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("version", VERSIONS)
def test_a_rig_with_every_feature_poses_as_the_runtime_does(tmp_path, version, binary):
    document = generate(version, 1, *(feature for feature in FEATURES if feature != "physics"))
    assert_close(errors(*save(document, tmp_path, binary), TIMES, skin="fancy"))


@needs_runtime
@pytest.mark.parametrize("version", ["4.2.43", "4.3.13"])
def test_springs_move_as_the_runtimes_do(tmp_path, version):
    assert_close(errors(*save(generate(version, 1, "physics"), tmp_path), [0.5, 1.25], physics=True))


@pytest.mark.slow
@needs_runtime
@pytest.mark.parametrize(("version", "feature"), [(v, f) for v in VERSIONS for f in FEATURES if supported(v, f)])
def test_each_feature_over_many_seeds(tmp_path, version, feature):
    for seed in range(6):
        files = save(generate(version, seed, feature), tmp_path, binary=seed % 4 > 1)
        skin = "fancy" if feature == "skins" and seed % 3 else None
        assert_close(errors(*files, TIMES, skin=skin, physics=feature == "physics"))


@pytest.mark.slow
@needs_runtime
@needs_corpus
@pytest.mark.parametrize("file", REAL, ids=lambda file: f"{file.parts[-3]}-{file.name}")
def test_real_rigs_pose_as_the_runtime_does(file):
    rig = open_rig(file, atlas_of(file))
    if file.parts[-3:-1] == ("3.8", "stretchyman"):
        pytest.skip("the port that stands in for 3.8 points every bone of a path's chain to the right")
    for animation in rig.animations.all:
        assert_close(errors(file, atlas_of(file), [0.02, 0.21, 0.5, 0.77, 1.3], animation, rig.skins.all[-1]))


@needs_runtime
@needs_corpus
def test_chains_on_paths_in_3_8_stand_as_they_do_in_4_1(tmp_path):
    old = CORPUS / "spine/3.8/stretchyman/stretchyman-pro.json"
    rig, new = open_rig(old, atlas_of(old)), tmp_path / "new.json"
    # Its setup pose means the same in both versions, but for the mixes, which are renamed.
    transform = [
        one | {"mixRotate": one.get("rotateMix", 1), "mixX": one.get("translateMix", 1)}
        for one in rig.document["transform"]
    ]
    transform = [one | {"mixScaleX": one.get("scaleMix", 1), "mixShearY": one.get("shearMix", 1)} for one in transform]
    new.write_text(
        json.dumps(rig.document | {"skeleton": {"spine": "4.1.24"}, "animations": {}, "transform": transform})
    )
    theirs, ours = real_poses(new, atlas_of(old), [0, 0])["frames"][1]["bones"], rig.setup_pose(-1).world[0]
    for name, (a, _, c, _, x, y) in theirs.items():
        assert ours[rig.bones[name], :2] == pytest.approx([complex(x, y), complex(a, c)], abs=0.01), name


def test_two_bones_reach_their_target(tmp_path):
    bones = [{"name": "root"}, {"name": "arm", "parent": "root", "length": 30}]
    bones += [{"name": "hand", "parent": "arm", "x": 30, "length": 40}, {"name": "goal", "parent": "root", "y": 50}]
    rule = {"name": "reach", "bones": ["arm", "hand"], "target": "goal"}
    rig = open_rig(*save({"skeleton": {"spine": "4.2.00"}, "bones": bones, "ik": [rule]}, tmp_path))
    elbow, along, _ = rig.setup_pose(-1).world[0, 2]
    assert (elbow, elbow + 40 * along) == pytest.approx((24 + 18j, 50j))


def test_springs_give_the_same_pose_however_it_is_reached(tmp_path):
    rig = open_rig(*save(generate("4.3.13", 2, "physics"), tmp_path))
    times = np.arange(0, 700, 7) / 100
    forwards, backwards = Player(rig, 0, loop=True), Player(rig, 0, loop=True)
    one_by_one = [backwards.poses(times[[index]]).world[0] for index in reversed(range(len(times)))]
    assert np.array_equal(forwards.poses(times).world, one_by_one[::-1])
