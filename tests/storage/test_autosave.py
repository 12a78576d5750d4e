"""Work comes back after a kill."""

import shutil
import subprocess
import sys
import threading

from app.effect.loading import open_project
from app.storage import autosave
from app.storage.autosave import GENERATIONS, Autosaver, Work, recoveries
from app.storage.save import save_project
from app.storage.scratch import scratch_folder
from project_schema.project import Project
from tests.storage.samples import picture, using, written

WINDOW = """
import sys
from pathlib import Path
from app.storage.autosave import Autosaver, Work
from project_schema.project import Project

saver = Autosaver(Path(sys.argv[1]))
saver.post(Work(Project(seed=7), "fx", Path(sys.argv[1], "fx.ember.yaml")))
saver.flush()
print("saved", flush=True)
input()
"""


def abandoned(root, *works):
    saver = Autosaver(root)
    for work in works:
        saver.post(work)
        saver.flush()
    saver.close(keep=True)
    return saver.session


def test_work_is_offered_only_once_its_window_is_dead(tmp_path):
    with subprocess.Popen([sys.executable, "-c", WINDOW, str(tmp_path)], stdin=-1, stdout=-1) as window:
        assert window.stdout.readline().strip() == b"saved"
        other = Autosaver(tmp_path)
        other.post(Work(Project(), "other"))
        other.flush()
        assert recoveries(tmp_path) == []
        other.close()
        window.kill()
    (found,) = recoveries(tmp_path)
    assert found.work == Work(Project(seed=7), "fx", tmp_path / "fx.ember.yaml")
    found.discard()
    assert recoveries(tmp_path) == []


def test_a_corrupt_generation_gives_way_to_the_one_before(tmp_path):
    session = abandoned(tmp_path, *(Work(Project(seed=seed), "fx") for seed in range(9)))
    generations = sorted(session.glob("*.zip"))
    assert len(generations) == GENERATIONS
    generations[-1].write_bytes(generations[-1].read_bytes()[:50])
    generations[-2].write_bytes(b"")
    written(tmp_path / "stray", "x")
    written(tmp_path / "junk" / "1.zip", "x")
    assert [found.work.project.seed for found in recoveries(tmp_path)] == [6]


def test_saving_clears_it(tmp_path):
    saver = Autosaver(tmp_path)
    saver.post(Work(Project(), "fx"))
    saver.flush()
    saver.clear()
    saver.close(keep=True)
    assert recoveries(tmp_path) == []


def test_it_writes_on_its_own_thread_and_tries_again_after_a_failure(tmp_path, monkeypatch):
    threads, done, real = [], threading.Event(), autosave.write_zip

    def full_once(*arguments):
        threads.append(threading.current_thread())
        if len(threads) == 1:
            raise OSError("No space left on device")
        real(*arguments)
        done.set()

    monkeypatch.setattr(autosave, "write_zip", full_once)
    saver = Autosaver(tmp_path, interval=0.01)
    saver.post(Work(Project(seed=3), "fx"))
    assert done.wait(60)
    saver.close(keep=True)
    assert threading.current_thread() not in threads and recoveries(tmp_path)[0].work.project.seed == 3


def test_a_packs_assets_outlive_its_unpacked_folder(tmp_path):
    image = picture(tmp_path / "a.png").read_bytes()
    save_project(open_project(written(tmp_path / "a.ember.yaml", using("a.png"))).project, tmp_path / "a.ember.zip")
    opened = open_project(tmp_path / "a.ember.zip")
    abandoned(tmp_path / "auto", Work(opened.project, "a", opened.path, opened.folder))
    shutil.rmtree(opened.folder)
    work = recoveries(tmp_path / "auto")[0].work
    assert work.project == opened.project and (work.folder / "a.png").read_bytes() == image


def test_a_painted_map_outlives_its_scratch_folder(tmp_path):
    painted = written(scratch_folder() / "flow.png", b"paint")
    opened = open_project(written(tmp_path / "a.ember.yaml", using(painted, "art/a.png")))
    abandoned(tmp_path / "auto", Work(opened.project, "a", opened.path, opened.folder))
    painted.unlink()
    work = recoveries(tmp_path / "auto")[0].work
    flow, other = work.project.nodes[0].appearance.images
    assert (work.folder / flow).read_bytes() == b"paint" and (work.folder, other) == (opened.folder, "art/a.png")
