"""No importer drops a key in silence."""

import json
import plistlib

import pytest

from tests.importers.samples import COCOS, bedrock, curve, libgdx, opened, pex, pixi, plist, scaled
from tests.importers.test_opening import BUSY_BEDROCK, BUSY_PIXI

OLD_PIXI = {
    "lifetime": {"min": 1, "max": 2}, "frequency": 0.5, "pos": {"x": 0, "y": 0}, "alpha": {"start": 1, "end": 0},
    "scale": curve((0, 1), (1, 2)), "speed": {"start": 9, "end": 1}, "startRotation": {"min": 0, "max": 9},
    "spawnType": "ring", "spawnCircle": {"x": 0, "y": 0, "r": 9, "minR": 1}, "extraData": {"path": "x"},
}  # fmt: skip


def unused(effect):
    return [warning for warning in effect.warnings if "not used" in warning]


def blocks(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from blocks(inner)


@pytest.mark.parametrize("text", [BUSY_BEDROCK, BUSY_PIXI, json.dumps(OLD_PIXI), json.dumps(COCOS)], ids=range(4))
def test_a_stray_key_is_named_in_every_block_of_a_json_file(folder, text):
    document = json.loads(text)
    assert unused(opened(folder, "a.json", text)) == []
    effect = document.get("particle_effect", {})
    # The keys of these are the file's own names and times.
    maps = [
        each[name] for each in blocks(effect) for name in ("curves", "events", "timeline", "gradient") if name in each
    ]
    strays = [each for each in blocks(document) if not any(each is other for other in maps)]
    for index, each in enumerate(strays):
        each[f"stray{index}x"] = 7
    said = " ".join(unused(opened(folder, "a.json", json.dumps(document))))
    assert [index for index in range(len(strays)) if f"stray{index}x" not in said] == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (plist(fadeIn=2), "fadeIn is"),
        (plist(plistlib.FMT_BINARY, extras={"a": 1}, glow=False), "extras, glow are"),
        (plist(extras=[1]), "extras is"),
        (pex('<fadeInTime value="1"/>'), "fadeInTime is"),
        (pex('<sourcePositionVariance x="1" y="1" z="1"/>'), "sourcePositionVarianceZ is"),
        (pex('<Speed value="5"/>'), "speed is"),
        (libgdx(options="flipX: true"), "puff: Options.flipX is"),
        (libgdx(Velocity=scaled(9) + "\nindependent: true"), "puff: Velocity.independent is"),
        (libgdx(Drag=scaled(9)), "puff: Drag is"),
        (pixi(("alpha", {"alpha": curve((0, 1), (1, 0)), "fade": 1})), "behaviors[0].config.fade is"),
        (pixi(("alphaStatic", {"alpha": 1}), ("alphaStatic", {"alpha": 0.5})), "behaviors[0].config.alpha is"),
        (
            bedrock(particle_motion_dynamic={"linear_drag": 2}),
            "puff: components.minecraft:particle_motion_dynamic.linear_drag is",
        ),
        (plist(**{f"k{i:02}": 1 for i in range(25)}), ", ".join(f"k{i:02}" for i in range(20)) + " and 5 more are"),
    ],
    ids=range(13),
)
def test_an_unused_key_is_named_as_it_is_written(folder, content, words):
    assert [warning.partition(" not used")[0] for warning in unused(opened(folder, "a.txt", content))] == [words]


@pytest.mark.parametrize(
    "content",
    [
        plist(sourcePositionx=160, sourcePositiony=240, maxRadius=9, minRadiusVariance=1, blendAdditive=0),
        plist(emitterType=1, radialAcceleration=5, sourcePositionVariancex=3, rotationIsDir=True),
        libgdx(X_Offset=scaled(5), Life_Offset="active: false\nindependent: false", options="behind: false"),
        pixi(emit=False, autoUpdate=True, note="", **{"$schema": "pixi.json", "_comment": "sparks"}),
        json.dumps(OLD_PIXI | {"maxSpeed": 9, "spawnRect": {"x": 1}, "angleStart": 3, "orderedArt": False}),
        bedrock(events={"idle": {"log": "x"}}, emitter_local_space={"rotation": True}, particle_appearance_lighting={}),
    ],
    ids=range(6),
)
def test_keys_that_change_nothing_in_their_engine_make_no_noise(folder, content):
    assert unused(opened(folder, "a.txt", content)) == []
