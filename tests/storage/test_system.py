"""The rules of Windows' and macOS's file systems."""

import threading
import unicodedata
import zipfile
from pathlib import Path

import pytest

from app.effect.loading import open_project
from app.errors import EmberstageError
from app.storage import system
from app.storage.atomic import write_file
from app.storage.names import safe_name
from app.storage.save import save_project
from tests.storage.samples import contents, picture, refusal, using, written

on_windows = pytest.mark.skipif(not system.WINDOWS, reason="only Windows has this rule")
RESERVED = ["con", "NUL.png", "aux .ember.yaml", "COM1", "lpt².gif", "CONOUT$", "a:b.png", "what?", "a\tb"]


@pytest.mark.parametrize("name", RESERVED)
def test_names_that_windows_reserves_are_known_and_never_made(name):
    assert system.windows_objection(f"C:/fx/{name}") and system.windows_objection(f"{name}/a.png".replace(":", "b:"))
    assert not system.windows_objection(safe_name(name))


@pytest.mark.parametrize("path", ["C:/fx/console.png", "//server/share/com10", "../金币 100%.png", "//?/D:/a"])
def test_ordinary_paths_are_allowed(path):
    assert not system.windows_objection(path)


@on_windows
@pytest.mark.parametrize("name", ["nul.ember.yaml", "fx:2.ember.yaml"])
def test_a_save_to_a_reserved_name_is_refused(tmp_path, name):
    with pytest.raises(EmberstageError, match="cannot be saved: Windows"):
        write_file(tmp_path / name, b"work")
    assert not contents(tmp_path)


@on_windows
def test_a_save_waits_for_a_program_that_briefly_holds_the_file(tmp_path):
    with written(tmp_path / "a", "old").open("rb") as held:
        with pytest.raises(EmberstageError, match="a is open in another program"):
            write_file(tmp_path / "a", b"new")
        assert contents(tmp_path) == {"a": b"old"}
        threading.Timer(0.1, held.close).start()
        write_file(tmp_path / "a", b"new")
    assert contents(tmp_path) == {"a": b"new"}


def test_a_save_past_260_characters_works(tmp_path):
    path = tmp_path.joinpath(*["a-folder-with-a-long-name"] * 11)
    write_file(path, b"work")
    assert system.extended(path).read_bytes() == b"work"


@pytest.mark.skipif(system.WINDOWS, reason="Windows cannot hold the files to be packed")
def test_a_pack_made_elsewhere_has_names_that_windows_and_macos_can_unpack(tmp_path):
    names = ["aux.png", "what?.png", "é.png", unicodedata.normalize("NFD", "É.png")]
    for name in names:
        picture(tmp_path / name)
    opened = open_project(written(tmp_path / "a.ember.yaml", using(*names)))
    save_project(opened.project, tmp_path / "a.ember.zip", tmp_path)
    with zipfile.ZipFile(tmp_path / "a.ember.zip") as pack:
        packed = pack.namelist()
    assert len({system.folded(name) for name in packed}) == 5 and not any(map(system.windows_objection, packed))


def test_entries_that_differ_only_in_case_never_overwrite_each_other(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.ember.zip", "w") as pack:
        for name, content in {"project.ember.yaml": using(), "A.png": "one", "a.png": "two"}.items():
            pack.writestr(name, content.replace("[]", "[a.png]"))
    if Path(str(path).upper()).exists():
        assert "for one name" in refusal(path)
    else:
        assert contents(open_project(path).folder).items() >= {("A.png", b"one"), ("a.png", b"two")}


@pytest.mark.parametrize(("encoding", "name"), [("utf-8", "金币"), ("gbk", "金幣閃光"), ("cp437", "Größe")])
def test_a_zip_that_does_not_mark_its_names_encoding_opens(tmp_path, encoding, name):
    blank = "x" * len(name.encode(encoding))
    with zipfile.ZipFile(path := tmp_path / "a.ember.zip", "w") as pack:
        pack.writestr("project.ember.yaml", using(f"{name}.png"))
        pack.writestr(f"{blank}.png", "picture")
    path.write_bytes(path.read_bytes().replace(f"{blank}.png".encode(), f"{name}.png".encode(encoding)))
    assert (open_project(path).folder / f"{name}.png").read_bytes() == b"picture"
