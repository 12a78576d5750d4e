"""A damaged skeleton gets a clear error, or plays without reading out of bounds."""

import copy
import json
import random

import numpy as np
import pytest

from app.errors import EmberstageError
from app.kernels.interpreting import interpreted
from app.resources.atlas import read_atlas
from app.skeleton import rig as rig_module
from app.skeleton.player import Player
from app.skeleton.reading.document import read_document
from app.skeleton.rig import Rig
from app.skeleton.writing.binary import write_binary
from tests.skeleton.generated import FEATURES, VERSIONS, generate, save

ODD = [None, -1, 0, 3, 10**6, 1e29, -0.5, "", "b1", True, [], {}, [1], [[]], [{}], {"a": 1}]


@pytest.fixture
def atlas(tmp_path):
    return read_atlas(save({}, tmp_path)[1].read_text())


@pytest.fixture
def checked_bounds(monkeypatch):
    """As plain Python, the kernel raises on an index past the end."""
    monkeypatch.setattr(rig_module, "at_once", interpreted)


def plays(data, atlas):
    try:
        rig = Rig(read_document(data), atlas)
    except EmberstageError:
        return False
    try:
        poses = Player(rig, min(len(rig.animations) - 1, 0), len(rig.skins) - 1).poses(np.array([0.45]))
    except (ZeroDivisionError, OverflowError, ValueError):
        return True  # Python raises where compiled code gives an infinity.
    assert np.isfinite(poses.world).all()
    return True


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        if not isinstance(key, int) or key < 6:
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("count", [12, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("version", VERSIONS)
def test_fuzzed_files(atlas, checked_bounds, version, count):
    whole, dice = (
        generate(version, 1, *(feature for feature in FEATURES if feature != "physics"), bones=3),
        random.Random(count),
    )
    binary, outcomes = write_binary(whole), set()
    for _ in range(count):
        data = bytearray(binary)
        data[dice.randrange(len(data))] = dice.choice([0, 1, 127, 255, dice.randrange(256)])
        document = copy.deepcopy(whole)
        owner, key = dice.choice(list(places(document)))
        owner[key] = dice.choice(ODD)
        outcomes |= {plays(bytes(data), atlas), plays(json.dumps(document).encode(), atlas)}
        assert not plays(binary[: dice.randrange(len(binary))], atlas)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d["skeleton"].update(spine="3.7.94"), "is from Spine 3.7.94; export it from one of 3.8"),
        (lambda d: d["bones"][1].update(parent="b2"), 'bone "b1": .*circle'),
        (lambda d: d["slots"][0].update(bone="tail"), 'slot "first": there is no bone "tail"'),
        (lambda d: d["skins"][0]["attachments"]["first"]["a"].update(path="z"), 'the atlas has no region "z"'),
        (lambda d: d["skins"][0]["attachments"]["mesh0"]["mesh"].update(triangles=[0, 1, 5]), "vertex number 5"),
        (lambda d: d["bones"].extend([{}] * 20_000), "more than 20,000 bones"),
    ],
)
def test_the_error_names_the_cause(atlas, change, message):
    document = generate("4.2.43", 0, "meshes")
    change(document)
    with pytest.raises(EmberstageError, match=message):
        Rig(read_document(json.dumps(document).encode()), atlas)
