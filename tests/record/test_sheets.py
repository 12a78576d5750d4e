"""Sheets, rebuilt from their descriptions by the engines' rules."""

import itertools
import json
import random
import re

import numpy as np
import pytest
from PIL import Image

from app.errors import EmberstageError
from app.record.packing import Box, lay_out
from project_schema.exports import Export
from tests.record.scenes import BLOCK, PUFFS, difference, effect, frames_of


def pasted(page, box, size, corner):
    frame = Image.new("RGBA", size)
    frame.paste(Image.open(page).crop((box[0], box[1], box[0] + box[2], box[1] + box[3])), corner)
    return np.asarray(frame)


def read_pixi(folder, name):
    first = json.loads((folder / f"{name}.json").read_bytes())
    for data in [first, *(json.loads((folder / n).read_bytes()) for n in first["meta"].get("related_multi_packs", []))]:
        assert Image.open(folder / data["meta"]["image"]).size == tuple(data["meta"]["size"].values())
        for entry in (data["frames"][frame] for frame in data["animations"][name]):
            trim = entry["spriteSourceSize"] if entry["trimmed"] else {"x": 0, "y": 0}
            size = entry["sourceSize"]["w"], entry["sourceSize"]["h"]
            yield pasted(
                folder / data["meta"]["image"], [entry["frame"][k] for k in "xywh"], size, (trim["x"], trim["y"])
            )


def read_libgdx(folder, name):
    page, region = None, {}
    for line in (folder / f"{name}.atlas").read_text("utf-8").splitlines():
        key, colon, value = line.strip().partition(":")
        if not colon:
            page = None if not key else page or key
        elif key in ("xy", "size", "orig", "offset"):
            region[key] = tuple(map(int, value.split(",")))
        elif key == "index":
            top = region["orig"][1] - region["size"][1] - region["offset"][1]
            yield pasted(folder / page, region["xy"] + region["size"], region["orig"], (region["offset"][0], top))


def read_godot(folder, name):
    head, *blocks, last = (folder / f"{name}.tres").read_text("utf-8").split("\n\n")
    assert f"load_steps={len(blocks) + 1} " in head
    resources = {re.search(r' id="(\w+)"', block)[1]: block for block in blocks}
    (animation,) = json.loads(re.sub(r"SubResource\((.*?)\)", r"\1", last.partition(" = ")[2]).replace(': &"', ': "'))
    assert (animation["name"], animation["speed"], animation["loop"]) == (name, 30, False)
    for cell in (resources[frame["texture"]] for frame in animation["frames"]):
        page = re.search('path="(.*?)"', resources[re.search(r'ExtResource\("(\w+)"', cell)[1]])[1]
        box, margin = (json.loads(f"[{numbers}]") for numbers in re.findall(r"Rect2\((.*)\)", cell))
        yield pasted(folder / page, box, (box[2] + margin[2], box[3] + margin[3]), tuple(margin[:2]))


READERS = {"pixi": read_pixi, "libgdx": read_libgdx, "godot": read_godot}


@pytest.mark.parametrize("engine", READERS)
@pytest.mark.parametrize("layout", ["packed", "grid"])
@pytest.mark.parametrize("page_size", [2048, 64])
def test_every_description_gives_back_the_frames(tmp_path, engine, layout, page_size):
    report = effect(PUFFS).record(tmp_path, "sheet", engine=engine, layout=layout, page_size=page_size, verify=True)
    assert difference(list(READERS[engine](tmp_path, "fx")), frames_of(effect(PUFFS))).max() == 0
    assert (len(report.pages) > 1) == (page_size == 64) and max(map(max, report.pages)) <= page_size
    assert report.verification.error == 0


@pytest.mark.parametrize("engine", READERS)
def test_a_name_breaks_no_description_and_stays_in_its_folder(tmp_path, engine):
    report = effect(PUFFS, name='../a:"b"\n\\金').record(tmp_path / "out", "sheet", engine=engine)
    assert [entry.name for entry in tmp_path.iterdir()] == ["out"]
    assert len(list(READERS[engine](tmp_path / "out", report.name))) == 12


def described(folder):
    data = json.loads((folder / "fx.json").read_bytes())
    return data, list(data["frames"].values()), np.asarray(Image.open(folder / "fx.png"))


@pytest.mark.parametrize("layout", ["packed", "grid"])
def test_edges_are_extruded_and_colour_bleeds_into_empty_texels(tmp_path, layout):
    filled = {"block.particle.size": 200, "block.appearance.color": "#f80"}
    effect(BLOCK, filled).record(tmp_path, "sheet", layout=layout, extrude=2, padding=3, merge=False)
    _, frames, page = described(tmp_path)
    expected = np.zeros(page.shape[:2], int)
    for x, y, width, height in (entry["frame"].values() for entry in frames):
        expected[y - 2 : y + height + 2, x - 2 : x + width + 2] += 255
    assert np.array_equal(page[..., 3], expected) and not expected.all() and (page[..., :3] == (255, 136, 0)).all()


def test_equal_frames_are_stored_once(tmp_path):
    effect(BLOCK).record(tmp_path, "sheet")
    _, frames, page = described(tmp_path)
    assert page.shape == (10, 10, 4) and [entry["spriteSourceSize"]["x"] for entry in frames] == [28, 32, 36, 40, 44]


def test_the_pivot_stays_at_the_canvas_centre(tmp_path):
    effect(BLOCK).record(tmp_path, "sheet", crop="content", power_of_two=True)
    _, frames, page = described(tmp_path)
    assert all(entry["anchor"] == {"x": 4 / 24, "y": 0.5} for entry in frames) and page.shape[:2] == (16, 16)


def test_a_page_budget_picks_about_the_largest_scale(tmp_path):
    played = effect(PUFFS, {"canvas.width": 128, "canvas.height": 128})
    options = {"layout": "grid", "page_size": 256, "extrude": 0, "padding": 0}
    report = played.record(tmp_path / "grid", "sheet", max_pages=1, **options)
    assert report.size == (64, 64) and len(report.pages) == 1
    report = played.record(tmp_path / "packed", "sheet", max_pages=1, page_size=64)
    assert len(report.pages) == 1
    assert len(played.record(tmp_path / "larger", "sheet", page_size=64, scale=report.scale * 1.15).pages) > 1
    with pytest.raises(EmberstageError, match="does not fit a page"):
        played.record(tmp_path / "none", "sheet", layout="grid", page_size=64)


def test_motion_pages_match_the_sheet(tmp_path):
    effect(BLOCK, {"block.particle.direction": 90}).record(tmp_path, "sheet", motion_vectors=True)
    data, frames, page = described(tmp_path)
    motion = np.asarray(Image.open(tmp_path / data["meta"]["motionImage"])).astype(float)
    at = frames[1]["frame"]
    moved = (motion[at["y"] + 4, at["x"] + 4, :2] - 128) / 127 * data["meta"]["motionScale"]
    assert motion.shape == page.shape and moved == pytest.approx([0, -4], abs=0.05)


@pytest.mark.parametrize(("lifetime", "expected"), [(9, 10 * (1 - np.exp(-2))), (0.05, 20)])
def test_motion_leads_to_the_next_frame_unless_the_picture_dies_first(tmp_path, lifetime, expected):
    slowing = {"block.particle.speed": 200, "block.particle.damping": 20, "block.particle.lifetime": lifetime}
    played = effect(BLOCK, slowing | {"timeline.step_rate": 1000})
    played.record(tmp_path, "sheet", motion_vectors=True)
    assert described(tmp_path)[0]["meta"]["motionScale"] == pytest.approx(expected, abs=0.4)


def test_fewer_pages_leave_no_stale_one(tmp_path):
    effect(PUFFS).record(tmp_path, "sheet", page_size=64)
    effect(PUFFS).record(tmp_path, "sheet", force=True)
    assert sorted(entry.name for entry in tmp_path.iterdir()) == ["fx.json", "fx.png"]


@pytest.mark.parametrize("seed", range(5))
def test_packed_boxes_keep_their_distance(seed):
    chance = random.Random(seed)
    boxes = [Box(index, chance.randint(1, 60), chance.randint(1, 60)) for index in range(80)]
    pages = lay_out(boxes, Export(page_size=200, padding=3, extrude=1))
    assert [index for page in pages for index in page.places] == list(range(80))
    for page in pages:
        cells = [(x - 1, y - 1, x + boxes[n].width + 1, y + boxes[n].height + 1) for n, (x, y) in page.places.items()]
        assert all(min(cell) >= 0 and cell[2] <= page.width <= 200 and cell[3] <= page.height <= 200 for cell in cells)
        for a, b in itertools.combinations(cells, 2):
            assert max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) >= 3
    assert sum((box.width + 5) * (box.height + 5) for box in boxes) > 0.7 * sum(p.width * p.height for p in pages)
