"""Exports into a rig, and exported skeletons played back."""

import json

import numpy as np
import pytest

from app.draw.items import Sprites, batches
from app.errors import EmberstageError
from app.record.recorder import record
from app.skeleton.reading.document import read_document
from project_schema.exports import Export
from tests.draw.scenes import layer, scene
from tests.record.test_spine import assert_matches
from tests.shared import CORPUS, needs_corpus
from tests.skeleton.generated import FEATURES, VERSIONS, generate, save
from tests.skeleton.rigs import mill, save_rig, windmill
from tests.skeleton.runtime import needs_runtime, real_poses

INTO = Export(format="spine", into="mill", verify=True)
SECOND = {"duration": 1}


def sparks(bone="tip", **follow):
    return {
        "type": "particles",
        "id": "hand",
        "follow": {"node": "mill", "bone": bone, **follow},
        "emission": {"rate": 6},
        "particle": {"size": 40, "speed": 60, "lifetime": 0.45},
        "modifiers": {"trail": {"width": 0.4}},
    }


def old_part(frame, old):
    """What the rig itself shows, out of a frame of the runtime's."""
    slots = [slot for slot in frame["slots"] if slot["slot"] in {each["name"] for each in old["slots"]}]
    return slots, {bone["name"]: frame["bones"][bone["name"]] for bone in old["bones"]}


def assert_played_as_staged(effect, frame, time, old):
    new = [
        s for s in frame["slots"] if s["slot"] not in {each["name"] for each in old["slots"]} and s["type"] == "region"
    ]
    centres = np.array([np.reshape(slot["vertices"], (4, 2)).mean(axis=0) for slot in new if slot["rgba"][3]])
    rig = effect.moment(time).matrix("mill")
    sprites = [batch for batch in batches(effect.draw_list(time).items) if isinstance(batch, Sprites)]
    staged = np.concatenate([batch.matrix[:, :, 2] for batch in sprites])
    apart = np.linalg.norm(
        (centres @ rig[:, :2].T * effect.scene.nodes["mill"].unit_size + rig[:, 2])[:, None] - staged, axis=-1
    )
    assert len(centres) == len(staged) and apart.min(axis=0).max() < 0.55


@needs_runtime
@pytest.mark.parametrize(
    ("version", "binary"),
    [pytest.param(v, b, marks=[pytest.mark.slow] * (v != "4.2.43" or not b)) for v in VERSIONS for b in (0, 1)],
)
def test_the_runtime_plays_the_rig_as_before_and_the_effect_as_staged(tmp_path, version, binary):
    old = generate(version, 1, *(feature for feature in FEATURES if feature not in ("physics", "path")))
    old["animations"]["other"] = old["animations"]["move"]
    old["animations"]["move"] = old["animations"]["move"] | {
        "bones": old["animations"]["move"]["bones"] | {"b0": {"translate": [{}, {"time": 1, "x": 50}]}}
    }
    old["bones"][0] |= {"scaleX": 0.5, "scaleY": 0.5, "rotation": 30}
    file, atlas = save(old, tmp_path, binary)
    rig = mill(file=file.name, animation="move", unit_size=0.8, transform={"position": [9, -20], "scale": [-1.5, 1.5]})
    effect = scene(layer(size=[9, 9]), rig, sparks("b2", slot="tint2"), folder=tmp_path, size=400, timeline=SECOND)
    report = record(effect, tmp_path / "out", INTO)
    written, times = (tmp_path / "out" / file.name, tmp_path / "out" / atlas.name), [0.1, 0.1, 0.3, 0.55, 0.8, 0.97]
    for animation in ("move", "other"):
        before, after = (real_poses(*files, times, "--animation", animation) for files in ((file, atlas), written))
        assert (after["version"], after["duration"]) == (version, before["duration"])
        for time, was, now in zip(times, before["frames"], after["frames"], strict=True):
            assert old_part(now, old) == old_part(was, old)
            if animation == "other":
                assert now["slots"] == was["slots"]
                continue
            assert_played_as_staged(effect, now, time, old)
            names = [slot["slot"] for slot in now["slots"]]
            assert names[0] == "layer" and names[names.index("tint2") + 1].startswith("hand")
    assert report.verification.mean < 3


@pytest.mark.slow
@needs_runtime
@pytest.mark.parametrize(
    ("fields", "timeline", "moments"),
    [({"speed": 2}, {"duration": 0.5}, {0.2: 0.4}), ({"start": 0.5}, {"duration": 1.5}, {0.8: 0.3}),
     ({"start": -0.25}, {"duration": 0.75}, {0.5: 0.75}),
     ({"time": {"offset": 1, "speed": 0.5}}, {"duration": 3}, {2.2: 0.6}),
     ({"loop": True, "start": 0.3}, {"duration": 1.1, "loop": True}, {0.41: 0.1, 0.19: 0.9})],
)  # fmt: skip
def test_keys_are_put_on_the_animations_own_clock(tmp_path, fields, timeline, moments):
    effect = scene(mill(**fields), sparks(), folder=save_rig(tmp_path, windmill()).parent, timeline=timeline)
    report = record(effect, tmp_path / "out", INTO)
    real = real_poses(tmp_path / "out/mill.json", tmp_path / "out/mill.atlas", list(moments.values()))
    assert real["duration"] == 1 and report.warnings == [] and report.verification.mean < 3
    for time, frame in zip(moments, real["frames"], strict=True):
        assert_played_as_staged(effect, frame, time, windmill())


@needs_runtime
def test_rails_go_into_a_binary_rig_on_its_own_clock(tmp_path):
    comet = sparks() | {
        "modifiers": {"trail": {"segments": 8}, "gravity": {}},
        "particle": {"speed": 300, "lifetime": 0.4},
    }
    approach = {"duration": 0.35, "ease": "ease_in", "keep_velocity": True}
    wallet = {"type": "attractor", "id": "wallet", "movable": True, "radius": 0, "delay": 0.05, "approach": approach}
    folder = save_rig(tmp_path, windmill()).parent
    effect = scene(mill(speed=2), comet, wallet, folder=folder, timeline={"duration": 0.5})
    out = record(effect, tmp_path / "out", Export(format="spine", into="mill", binary=True)).out
    assert read_document((out / "mill.skel").read_bytes())["path"]
    real = real_poses(out / "mill.skel", out / "mill.atlas", [0.22, 0.5, 0.94])
    frames = [
        {"time": frame["time"] / 2, "slots": [slot for slot in frame["slots"] if slot["slot"].startswith("hand.")]}
        for frame in real["frames"]
    ]
    assert_matches(effect, {"frames": frames}, moved=lambda _, time: effect.draw_list(time, ["hand"]))


def test_unknown_data_is_kept_names_stay_apart_and_sources_are_left_alone(tmp_path):
    old = windmill() | {"studio": {"rev": 7}}
    old["bones"][1]["note"] = old["slots"][0]["note"] = old["animations"]["turn"]["note"] = "keep"
    folder = save_rig(tmp_path / "art", old).parent
    sources = {file.name: file.read_bytes() for file in folder.iterdir()}
    red = layer("arm", "mill.atlas#red", follow={"node": "mill", "bone": "tip"})
    effect = scene(mill(), red, sparks(), folder=folder, timeline=SECOND | {"markers": [{"time": 0.1, "name": "pop"}]})
    with pytest.raises(EmberstageError, match="mill"):
        record(effect, folder, INTO, force=True)
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == sources
    out = record(effect, tmp_path / "out", INTO).out
    new, atlas = json.loads((out / "mill.json").read_text()), (out / "mill.atlas").read_text()
    assert new["studio"] == {"rev": 7} and new["bones"][:3] == old["bones"] and new["slots"][:2] == old["slots"]
    assert new["animations"]["turn"]["note"] == "keep" and new["animations"]["rest"] == old["animations"]["rest"]
    assert [key["name"] for key in new["animations"]["turn"]["events"]] == ["pop", "hit"]
    assert all(len({one["name"] for one in new[kind]}) == len(new[kind]) for kind in ("bones", "slots"))
    assert atlas.startswith((folder / "mill.atlas").read_text()) and atlas.count("\nred\n") == 1
    assert (out / "mill.png").read_bytes() == sources["mill.png"]
    again = record(scene(mill(), red, folder=out, timeline=SECOND), tmp_path / "again", INTO)
    assert again.verification.mean < 3 and (again.out / "mill-fx2.png").exists()
    assert record(effect, out, INTO, force=True).files.keys() == set(out.iterdir())


def test_each_animation_goes_into_the_one_of_its_name(tmp_path):
    rest = {"name": "rest", "duration": 1}
    glow = layer("glow", plays_in=["rest"], size=[9, 9])
    folder, timeline = save_rig(tmp_path, windmill()).parent, SECOND | {"name": "turn"}
    report = record(
        scene(mill(), glow, sparks(), folder=folder, timeline=timeline, animations=[rest]), folder / "out", INTO
    )
    animations = json.loads((report.out / "mill.json").read_text())["animations"]
    assert "glow" in animations["rest"]["slots"] and "glow" not in animations["turn"]["slots"]
    assert report.verification.frames == 60 and report.verification.mean < 3


@pytest.mark.parametrize(("loop", "length", "warning"), [(False, 2, "now lasts 2 s"), (True, 1, "only one lap")])
def test_a_longer_timeline_is_warned_of(tmp_path, loop, length, warning):
    report = record(
        scene(mill(loop=loop), sparks(), folder=save_rig(tmp_path, windmill()).parent), tmp_path / "out", INTO
    )
    keys = json.loads((report.out / "mill.json").read_text())["animations"]["turn"]
    times = [key.get("time", 0) for own in keys["bones"].values() for timeline in own.values() for key in timeline]
    assert max(times) == length and warning in report.warnings[0]


@pytest.mark.parametrize("version", ["4.0", *(pytest.param(v, marks=pytest.mark.slow) for v in ("3.8", "4.3"))])
def test_verifying_plays_a_plain_export(version, tmp_path):
    effect = scene(sparks() | {"follow": None, "modifiers": {"turbulence": {"size": 20}}}, timeline=SECOND)
    close, loose = (
        record(
            effect,
            tmp_path / str(error),
            Export(format="spine", spine_version=version, verify=True, position_error=error),
        )
        for error in (0.1, 20)
    )
    assert close.verification.frames == 30 and close.verification.mean < 2
    assert close.verification.mean < loose.verification.mean


@pytest.mark.slow
@needs_corpus
@needs_runtime
@pytest.mark.parametrize("file", sorted(CORPUS.glob("spine/*/*/*-pro.*")), ids=lambda f: f"{f.parts[-3]}-{f.name}")
def test_real_rigs_pose_exactly_as_before(tmp_path, file):
    old, atlas = read_document(file.read_bytes()), file.with_name(f"{file.parent.name}.atlas")
    spark = sparks(old["bones"][-1]["name"], slot=old["slots"][0]["name"])
    record(scene(mill(file=str(file), loop=True), spark, size=256), tmp_path / "out", INTO)
    written, times = (tmp_path / "out" / file.name, tmp_path / "out" / atlas.name), [0, 0.3, 0.71]
    for animation in old["animations"]:
        flags = "--animation", animation, "--skin", old["skins"][-1]["name"]
        before, after = (real_poses(*files, times, *flags) for files in ((file, atlas), written))
        assert after["duration"] == before["duration"]
        assert [old_part(each, old) for each in after["frames"]] == [old_part(each, old) for each in before["frames"]]


@needs_runtime
@pytest.mark.parametrize("stepped", [False, True])
def test_a_layer_rides_its_bone_without_keys_wherever_the_game_moves_that(tmp_path, stepped):
    old = windmill()
    old["animations"]["turn"]["bones"]["tip"] = {
        "translate": [{"curve": "stepped"}, {"time": 0.5333333, "x": 30 * stepped}]
    }
    glow = layer("glow", at=(5, 0), size=[9, 9], follow={"node": "mill", "bone": "tip"})
    effect = scene(mill(unit_size=2), glow, folder=save_rig(tmp_path, old).parent, timeline=SECOND)
    out = record(effect, tmp_path / "out", Export(format="spine", into="mill", scale=0.5)).out
    assert "glow" not in json.loads((out / "mill.json").read_text())["animations"]["turn"]["bones"]
    (frame,) = real_poses(out / "mill.json", out / "mill.atlas", [1], "--move", "arm=100,0")["frames"]
    centre = np.reshape(frame["slots"][-1]["vertices"], (4, 2)).mean(axis=0)
    assert centre == pytest.approx([100, 22.5 + 30 * stepped], abs=0.25)


@pytest.mark.slow
@needs_runtime
@pytest.mark.parametrize("version", VERSIONS)
def test_frames_masks_and_movable_targets_go_in_too(tmp_path, version):
    old = windmill(version)
    rule = {"name": "aim", "bones": ["tip"], "target": "root", "mix": 0}
    old |= {"constraints": [rule | {"type": "ik"}]} if version > "4.3" else {"ik": [rule]}
    shine = layer("shine", size=[60, 4], mask={"node": "mill"}, follow={"node": "mill", "slot": "body"})
    flight = {"type": "timed", "duration": 0.5}
    wallet = {
        "type": "attractor",
        "id": "wallet",
        "movable": True,
        "radius": 0,
        "delay": 0,
        "approach": flight,
        "transform": {"position": [0, 40]},
    }
    coin = {
        "type": "particles",
        "id": "coin",
        "emission": {"rate": 0, "bursts": [{"count": 1}]},
        "particle": {"size": 20},
    }
    rig = mill(file="mill.skel", transform={"position": [-10, -10]})
    folder = save_rig(tmp_path, old, "mill.skel").parent
    report = record(scene(rig, shine, wallet, coin, folder=folder, size=128, timeline=SECOND), folder / "out", INTO)
    assert report.verification.mean < 2 and any("shine: a frame sequence" in note for note in report.notes)
    (frame,) = real_poses(report.out / "mill.skel", report.out / "mill.atlas", [0.499], "--move", "wallet=30,0")[
        "frames"
    ]
    assert [slot["slot"] for slot in frame["slots"]] == ["body", "shine", "hand", "coin"]
    assert np.reshape(frame["slots"][-1]["vertices"], (4, 2)).mean(axis=0) == pytest.approx([40, 50], abs=1.5)
