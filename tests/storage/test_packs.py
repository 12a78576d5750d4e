"""A pack holds everything, and reaches nothing outside itself."""

import shutil
import stat
import zipfile

import pytest

from app.effect.checking import check_file
from app.effect.loading import open_project
from app.storage import pack
from app.storage.save import save_project
from project_schema.codec.decode import set_checked
from tests.storage.samples import contents, picture, refusal, using, written


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def with_clip(clip):
    return f"nodes: [{{type: particles, id: a, appearance: {{clip: {{file: '{clip}'}}}}}}]"


@pytest.fixture
def packed(tmp_path):
    """Two different files called a.png, and a clip with an image of its own; the originals are gone."""
    source = tmp_path / "source"
    for index, name in enumerate(("fx/a.png", "other/a.png", "clips/art/c.png")):
        picture(source / name, (index, 0, 0, 255))
    written(source / "clips" / "c.ember.yaml", using("art/c.png"))
    text = using("a.png", "../other/a.png").replace("]}}", "], clip: {file: ../clips/c.ember.yaml}}}")
    opened = open_project(written(source / "fx" / "a.ember.yaml", text))
    save_project(opened.project, tmp_path / "a.ember.zip", opened.folder)
    shutil.rmtree(source)
    return tmp_path / "a.ember.zip"


def test_a_pack_holds_every_asset(packed):
    opened = open_project(packed)
    assert check_file(str(packed)) == ([], [])
    assert len({(opened.folder / link).read_bytes() for link in opened.project.nodes[0].appearance.images}) == 2


def test_a_pack_saves_in_place(packed):
    opened = open_project(packed)
    for seed in (1, 2):
        save_project(set_checked(opened.project, "seed", seed), packed, opened.folder)
    assert open_project(packed).project.seed == 2 and check_file(str(packed)) == ([], [])
    assert list(contents(packed.parent)) == [packed.name]


def test_unpacking_puts_the_assets_beside_the_project_and_replaces_nothing(packed, tmp_path):
    opened = open_project(packed)
    theirs = written(tmp_path / "out" / "a.png", b"theirs")
    save_project(opened.project, tmp_path / "out" / "b.ember.yaml", opened.folder)
    shutil.rmtree(opened.folder)
    assert check_file(str(tmp_path / "out" / "b.ember.yaml")) == ([], []) and theirs.read_bytes() == b"theirs"


def test_a_missing_asset_keeps_its_name_with_a_warning(tmp_path):
    opened = open_project(written(tmp_path / "a.ember.yaml", using("../gone.png")))
    assert "gone.png is missing" in save_project(opened.project, tmp_path / "a.ember.zip").warnings[0]
    assert open_project(tmp_path / "a.ember.zip").project.nodes[0].appearance.images == ("assets/gone.png",)


def test_a_zipped_folder_opens(tmp_path):
    image = picture(tmp_path / "a.png").read_bytes()
    members = {"fx\\特效.ember.yaml": using("ART/a.png"), "fx/art/a.png": image, "__MACOSX/._x.ember.yaml": "junk"}
    assert check_file(str(zipped(tmp_path / "fx.zip", members))) == ([], [])


LINK = zipfile.ZipInfo("a.png")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16


@pytest.mark.parametrize(
    "members",
    [
        {"../a.png": "x"},
        {"art\\..\\..\\a.png": "x"},
        {LINK: "../a.png"},
        {pack.MAIN: using("../a.png")},
        {pack.MAIN: using("C:/a.png")},
        {pack.MAIN: with_clip("C.ember.yaml"), "c.ember.yaml": using("../a.png")},
        {pack.MAIN: with_clip("c.plist"), "c.plist": "another tool's effect, which may name any file"},
    ],
)
def test_nothing_leads_outside(tmp_path, members):
    assert "outside the pack" in refusal(zipped(tmp_path / "a.ember.zip", {pack.MAIN: "seed: 1"} | members))


def test_the_unpacked_size_is_judged_before_unpacking(tmp_path):
    path = tmp_path / "a.ember.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(pack.MAIN, "seed: 1")
        archive.writestr("big.png", "x")
        archive.getinfo("big.png").file_size = 1024**3
    assert "1 GB" in refusal(path)


@pytest.mark.parametrize(
    ("members", "message"),
    [({"a.png": "x"}, "no .ember.yaml project"), ({"b.ember.yaml": "", "c.ember.json": ""}, "several projects")],
)
def test_a_pack_needs_one_main_project(tmp_path, members, message):
    assert message in refusal(zipped(tmp_path / "a.ember.zip", members))
