"""A save that goes wrong loses nothing."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from app.effect.loading import open_project
from app.errors import EmberstageError
from app.storage.links import missing_links, relink
from app.storage.save import save_project
from app.storage.scratch import scratch_folder
from project_schema.project import Project
from tests.storage.samples import FIXTURES, SPARKS, contents, picture, using, written

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, links and POSIX permissions")
NEW = Project(name="New")


@pytest.mark.parametrize("ending", ["yaml", "zip"])
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES, errno.EROFS, errno.EIO])
@pytest.mark.parametrize(("owner", "call"), [(Path, "open"), (os, "fsync"), (Path, "replace")])
def test_a_fault_at_any_point_leaves_the_old_file(tmp_path, monkeypatch, ending, code, owner, call):
    path = tmp_path / f"a.ember.{ending}"
    save_project(Project(name="Old"), path)
    before, real = contents(tmp_path), getattr(owner, call)

    def failing(*arguments, **options):
        if call == "open" and "xb" not in arguments:
            return real(*arguments, **options)
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch, pytest.raises(EmberstageError, match=f"{path.name}.*{os.strerror(code)}"):
        patch.setattr(owner, call, failing)
        save_project(NEW, path)
    assert contents(tmp_path) == before


KILLER = """
import os, random, signal, sys, time
from pathlib import Path
from app.storage.save import save_project
from app.storage.scratch import scratch_folder
from project_schema.project import Project

path, random = Path(sys.argv[1]), random.Random(1)
projects, whole = [Project(name=letter * 20_000) for letter in "ab"], []
for project in projects:
    save_project(project, path)
    whole.append(path.read_bytes())
seen = set()
for turn in range(200):
    ready, started = os.pipe()
    if not (child := os.fork()):
        save_project(projects[turn % 2], path)
        os.write(started, b"!")
        while True:
            for project in projects:
                save_project(project, path)
    os.read(ready, 1)
    time.sleep(random.uniform(0, 0.004))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    os.close(ready), os.close(started)
    seen.add(whole.index(path.read_bytes()))
print(sorted(seen))
"""


@pytest.mark.slow
@posix
def test_two_hundred_kills_each_leave_a_whole_file(tmp_path):
    command = [sys.executable, "-c", KILLER, str(tmp_path / "a.ember.json")]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip() == "[0, 1]"


@posix
def test_saving_follows_a_link_and_keeps_permissions(tmp_path):
    real = written(tmp_path / "real" / "a.ember.yaml", SPARKS)
    real.chmod(0o640)
    link = tmp_path / "link.ember.yaml"
    link.symlink_to(real)
    save_project(NEW, link)
    assert link.is_symlink() and open_project(real).project == NEW and stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = written(tmp_path / "a.ember.yaml", SPARKS)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(EmberstageError, match="read-only"):
        save_project(NEW, path)
    assert path.read_text() == SPARKS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ember.yaml", SPARKS + "# keep me\n"),
        ("a.ember.json", '{"name": "a"} // keep me'),
        ("a.ember.json", (FIXTURES / "v1-fountain.ember.json").read_text()),
        ("a.ember.yaml", "schema_version: 9"),
    ],
)
def test_what_saving_would_drop_is_kept_beside_it_once(tmp_path, name, text):
    path = written(tmp_path / name, text)
    written(tmp_path / f"{name}.bak", "an earlier backup")
    backup = save_project(NEW, path).backup
    assert backup.read_text() == text and (tmp_path / f"{name}.bak").read_text() == "an earlier backup"
    assert save_project(Project(), path).backup is None and len(contents(tmp_path)) == 3


def test_a_colour_is_not_a_comment(tmp_path):
    current = (FIXTURES / "v3-sparks.expected.ember.yaml").read_bytes()
    assert save_project(NEW, written(tmp_path / "a.ember.yaml", current)).backup is None


def test_save_as_keeps_references_working(tmp_path):
    picture(tmp_path / "one" / "art" / "a.png")
    opened = open_project(written(tmp_path / "one" / "a.ember.yaml", using("art/a.png", "gone.png", "builtin:star")))
    save_project(opened.project, tmp_path / "two" / "b.ember.json", opened.folder)
    images = open_project(tmp_path / "two" / "b.ember.json").project.nodes[0].appearance.images
    assert images == ("../one/art/a.png", "../one/gone.png", "builtin:star")


def test_a_painted_map_is_copied_beside_the_project_once(tmp_path):
    opened = open_project(written(tmp_path / "a.ember.yaml", using(written(scratch_folder() / "flow.png", b"mine"))))
    written(tmp_path / "assets" / "flow.png", b"someone else's")
    for _ in range(2):
        save_project(opened.project, opened.path, opened.folder)
    assert open_project(opened.path).project.nodes[0].appearance.images == ("assets/flow-2.png",)
    assert contents(tmp_path / "assets") == {"flow.png": b"someone else's", "flow-2.png": b"mine"}


def test_one_folder_relinks_every_missing_asset(tmp_path):
    links = ("C:/old/fire/a.png", "smoke/A.png", "b.png", "nowhere.png")
    opened = open_project(written(tmp_path / "fx" / "a.ember.yaml", using(*links)))
    for name in ("fire/a.png", "smoke/a.png", "deep/er/b.png"):
        picture(tmp_path / "art" / name)
    project = relink(opened.project, opened.folder, tmp_path / "art")
    assert project.nodes[0].appearance.images[:2] == ("../art/fire/a.png", "../art/smoke/a.png")
    assert missing_links(project, opened.folder) == ["nowhere.png"]
