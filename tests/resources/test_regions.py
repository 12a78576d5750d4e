"""Images that are regions of an atlas."""

import json
import plistlib
import zipfile

import numpy as np
import pytest

from app.effect.effect import Effect
from app.effect.loading import open_project
from app.errors import EmberstageError
from app.resources.resources import Resources
from app.storage.companions import companions
from app.storage.links import missing_links, relink
from app.storage.save import save_project
from tests.draw.scenes import drawn, layer, save, scene

INK = np.random.default_rng(1).integers(1, 256, (2, 3, 4))
WHOLE = np.pad(INK, ((1, 3), (2, 1), (0, 0)))
FRAME = {
    "frame": {"x": 4, "y": 1, "w": 3, "h": 2},
    "rotated": True,
    "spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 2},
    "sourceSize": {"w": 6, "h": 6},
}
COCOS = {"frame": "{{4,1},{3,2}}", "offset": "{0.5,1}", "rotated": True, "sourceSize": "{6,6}"}
SHEETS = {
    "ui.atlas": b"\r\npage.png\r\nsize: 8,8\r\nicons/gem\r\nbounds: 4,1,3,2\r\noffsets: 2,3,6,6\r\nrotate: 270\r\n",
    "hash.json": json.dumps({"frames": {"icons/gem.png": FRAME}, "meta": {"image": "page.png"}}).encode("utf-8-sig"),
    "phaser.json": json.dumps(
        {"textures": [{"image": "page.png", "frames": [FRAME | {"filename": "icons/gem"}]}]}
    ).encode(),
    "cocos.plist": plistlib.dumps({"frames": {"icons/gem.png": COCOS}, "metadata": {"textureFileName": "page.png"}}),
}


def pack(folder, name="ui.atlas", ink=INK):
    folder.mkdir(exist_ok=True)
    page = np.zeros((8, 8, 4))
    page[1:4, 4:6] = np.rot90(ink, -1)
    save(folder, "page.png", page)
    (folder / name).write_bytes(SHEETS[name])


@pytest.mark.parametrize("name", SHEETS)
def test_a_region_is_upright_and_untrimmed(tmp_path, name):
    pack(tmp_path / "art", name)
    resources = Resources(tmp_path)
    assert (resources.image(f"art/{name}#icons/gem").rgba == WHOLE).all()
    assert (resources.data_map(resources.regions(f"art/{name}")[0]).rgba == WHOLE).all()
    assert resources.problems == [] and companions(tmp_path / "art" / name) == ["page.png"]


def test_a_new_page_is_noticed(tmp_path):
    pack(tmp_path)
    resources = Resources(tmp_path)
    resources.image("ui.atlas#icons/gem")
    assert not resources.refresh()
    save(tmp_path, "page.png", np.full((8, 8, 4), 9))
    assert resources.refresh() and resources.image("ui.atlas#icons/gem").rgba.max() == 9


def test_a_hash_in_a_files_own_name_is_no_region(tmp_path):
    assert (Resources(tmp_path).image(save(tmp_path, "gem #2.png", INK)).rgba == INK).all()


@pytest.mark.parametrize(
    ("ref", "cause"),
    [
        ("ui.atlas#icons/gen", "as in ui.atlas#icons/gem"), ("ui.atlas", "after a #"), ("no.atlas#a", "is missing"),
        ("cut.json#a", "damaged"), ("other.json#a", "not a TexturePacker atlas"), ("self.atlas#a", "not an image"),
    ],
)  # fmt: skip
def test_a_bad_region_is_named_with_its_cause(tmp_path, ref, cause):
    pack(tmp_path)
    for name, text in {"cut.json": '{"fra', "other.json": "[1]", "self.atlas": "self.atlas#a\na\nsize: 1,1"}.items():
        (tmp_path / name).write_text(text)
    (warning,) = scene(layer(image=ref), folder=tmp_path).warnings
    assert ref in warning and cause in warning


@pytest.mark.parametrize("target", ["out/a.ember.yaml", "a.ember.zip"])
def test_regions_survive_saving_elsewhere_even_with_pages_of_one_name(tmp_path, target):
    pack(tmp_path / "one")
    pack(tmp_path / "two", "hash.json", INK[::-1])
    for folder in ("home", "out"):
        (tmp_path / folder).mkdir()
    layers = layer("a", "../one/ui.atlas#icons/gem"), layer("b", "../two/hash.json#icons/gem", (10, 0))
    effect = scene(*layers, folder=tmp_path / "home")
    assert save_project(effect.project, tmp_path / target, effect.folder).warnings == []
    opened = open_project(tmp_path / target)
    again = Effect(opened.project, opened.folder)
    assert again.warnings == [] and (drawn(again) == drawn(effect)).all()


def test_relinking_keeps_the_region(tmp_path):
    pack(tmp_path / "moved")
    project = scene(layer(image="ui.atlas#icons/gem")).project
    assert missing_links(project, tmp_path) == ["ui.atlas"]
    assert relink(project, tmp_path, tmp_path).nodes[0].image == "moved/ui.atlas#icons/gem"


def test_a_packs_atlas_cannot_reach_outside_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.ember.zip", "w") as archive:
        archive.writestr("project.ember.yaml", 'schema_version: 4\nnodes: [{type: image, id: a, image: "ui.atlas#a"}]')
        archive.writestr("ui.atlas", "../page.png\na\nsize: 1,1\n")
    with pytest.raises(EmberstageError, match="leads outside the pack"):
        open_project(tmp_path / "a.ember.zip")
