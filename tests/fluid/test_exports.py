"""A fluid's velocity, motion vectors and normals, written and read back."""

import json

import numpy as np
import pytest
from PIL import Image

from app.errors import Cancelled, EmberstageError
from app.record.recorder import record
from project_schema.exports import Export
from tests.draw.scenes import drawn, layer, scene
from tests.fluid.scenes import fluid, motes, plume, source, velocity, wind

BRIEF = {"duration": 0.5, "fps": 10}


def read_json(file):
    return json.loads(file.read_text())


@pytest.mark.parametrize(("form", "file", "error"), [("fga", "fx.fga", 1e-3), ("flow", "fx.flow.png", 0.6)])
def test_an_instant_read_back_carries_particles_as_the_fluid_does(form, file, error, tmp_path):
    effect = scene(*plume(size=[64, 48]), timeline=BRIEF)
    record(effect, tmp_path, Export(format=form, velocity="instant", first_frame=4), name="fx")
    field = {"type": "vector_field", "id": "v", "file": file, **read_json(tmp_path / f"fx.{form}.json")["vectorField"]}
    for row, column in ((6, 16), (5, 13), (9, 20), (22, 1)):
        mote = motes(at=(2 * column - 31, 2 * row - 23))
        before, after = (scene(field, mote, folder=tmp_path).particles(time)["p"] for time in (0, 1e-5))
        moved = np.ravel([after.x - before.x, after.y - before.y]) / 1e-5
        assert moved == pytest.approx(velocity(effect, 0.4)[:, row, column], abs=error)
    assert np.abs(velocity(effect, 0.4)[:, 6, 16]).max() > 3 * error


def test_a_sequence_shares_one_scale_and_the_average_is_its_mean(tmp_path):
    effect = scene(fluid(edges="wrap"), wind(100, 90), timeline=BRIEF)
    record(effect, tmp_path / "all", Export(format="flow", velocity="sequence", convention="motion_up"), name="fx")
    full = read_json(tmp_path / "all/fx.flow.json")["fullSpeed"]
    pixels = np.array([Image.open(file).getpixel((3, 3))[:2] for file in sorted((tmp_path / "all").glob("*.png"))])
    assert (pixels - 128) / 127 * full == pytest.approx(np.array([(0, 10 * frame) for frame in range(5)]), abs=0.2)
    record(effect, tmp_path / "mean", Export(format="fga", scale=0.5), name="fx")
    numbers = np.array((tmp_path / "mean/fx.fga").read_text().replace(",", " ").split(), float).reshape(-1, 3)
    assert numbers[0].tolist() == [16, 16, 1] and np.abs(numbers[3:] - (0, 20, 0)).max() < 0.01


@pytest.mark.parametrize(
    ("nodes", "chosen", "message"),
    [([layer()], None, "no fluid is on"), ([fluid(), fluid(id="g")], None, "f, g"), ([fluid()], "ff", "mean 'f'")],
)
def test_it_must_be_clear_whose_velocity_is_meant(nodes, chosen, message, tmp_path):
    with pytest.raises(EmberstageError, match=message):
        record(scene(*nodes), tmp_path / "out", Export(format="fga", fluid=chosen))
    assert not (tmp_path / "out").exists()


def test_16_frames_with_motion_vectors_are_closer_to_the_simulation_than_cross_faded(tmp_path):
    effect = scene(*plume(detail=2), timeline={"duration": 1, "fps": 16, "loop": True})
    options = Export(format="sheet", layout="grid", columns=4, padding=0, extrude=0, motion_vectors=True)
    record(effect, tmp_path, options, name="fx")

    def error(**tween):
        book = {"type": "grid", "columns": 4, "rows": 4, "rate": 16, "loop": True, **tween}
        played = scene({"type": "flipbook", "id": "b", "images": ["fx.png"], "flipbook": book}, folder=tmp_path)
        between = (np.arange(16) + 0.5) / 16
        return np.sqrt(np.mean([(drawn(played, time) - drawn(effect, time)) ** 2 for time in between]))

    scale = read_json(tmp_path / "fx.json")["meta"]["motionScale"]
    assert error(motion_vectors="fx.motion.png", motion_scale=scale) < 0.7 * error(smooth=True)


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_normal_page_faces_away_from_the_middle_of_a_puff(rotation, tmp_path):
    puff = fluid(source(), prewarm=0.1, transform={"rotation": rotation})
    effect = scene(layer("s", "builtin:glow", size=[56, 56]), puff, timeline={"duration": 0.1, "fps": 10})
    record(effect, tmp_path, Export(format="sheet", layout="grid", padding=0, extrude=0, normal_map=True), name="fx")
    page = np.asarray(Image.open(tmp_path / read_json(tmp_path / "fx.json")["meta"]["normal_map"])).astype(int) - 128
    assert page[32, 22, 0] < -10 and page[32, 42, 0] > 10 and page[22, 32, 1] > 10 and page[42, 32, 1] < -10
    assert page[0, 0].tolist() == [0, 0, 127, 127]


@pytest.mark.parametrize(
    "nodes",
    [
        plume(),
        plume(styles=[{"type": "blur", "radius": 1}]),
        (*plume(), layer(mask={"node": "f", "hide": True})),
        (*plume(opacity=0), layer("coin", "builtin:coin", size=[60, 60], flow={"fluid": "f"})),
    ],
    ids=["plain", "styled", "mask", "flow"],
)
def test_spine_gets_whatever_a_fluid_changes_as_frames(nodes, tmp_path):
    record(scene(*nodes, timeline=BRIEF), tmp_path, Export(format="spine", spine_version="3.8"), name="fx")
    (slot,) = read_json(tmp_path / "fx.json")["skins"][0]["attachments"].values()
    assert len(slot) >= 4 and np.asarray(Image.open(tmp_path / "fx.png"))[..., 3].max() > 100


def test_an_export_can_be_cancelled_while_a_fluid_warms_up(tmp_path):
    for form in ("png", "flow"):
        effect, asked = scene(*plume(prewarm=60), timeline=BRIEF), iter(range(10**6))
        with pytest.raises(Cancelled):
            record(effect, tmp_path / form, Export(format=form), cancelled=lambda asked=asked: next(asked) > 20)
        assert effect.fluids.played["f"].run.checkpoints.latest(0)[0] < -3500
