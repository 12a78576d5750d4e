"""Drives the real window under Xvfb with xdotool: drag, save, reopen and record."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

import emberstage

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")) and not os.environ.get("CI"),
    reason="needs Xvfb and xdotool",
)
ROOT = Path(emberstage.__file__).parent
PROJECT = """\
schema_version: 3
canvas: {width: 200, height: 200}
timeline: {duration: 0.5, fps: 10}
nodes:
  - {type: particles, id: sparks, transform: {position: [0, -80]}}
  - {type: field, id: pull, radius: 30, transform: {position: [-60, 40]}}
  - {type: attractor, id: wallet, radius: 10, transform: {position: [60, 40]}}
"""
SYSTEM_DIALOG = """
import os, pathlib, time, native_file_dialog

def open_file(*_, **__):
    home = pathlib.Path(os.environ["EMBERSTAGE_CONFIG"])
    with (home / "opened").open("ab") as log:
        log.write(b"x")
    while not (home / "cancel").exists():
        time.sleep(0.02)

native_file_dialog.open_file = open_file
"""
"""A dialog that blocks the window as each system's does, and needs no toolkit."""
STAGE = (224, 64, 946, 502)


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


class Desktop:
    def __init__(self, display, home):
        self.display = display
        places = dict.fromkeys(("EMBERSTAGE_CONFIG", "XDG_DATA_HOME", "XDG_STATE_HOME"), str(home))
        self.env = {**os.environ, **places, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        home.mkdir()
        (home / "settings.json").write_text(json.dumps({"language": "en"}), encoding="utf-8")

    def do(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False).stdout.strip()

    @contextmanager
    def editor(self, file, prelude=""):
        start = prelude + "import sys; from app.cli.main import main; sys.exit(main())"
        with running(sys.executable, "-c", start, file, env=self.env, cwd=ROOT) as process:
            self.process = process
            until(lambda: self.title == "fx.ember.yaml - Emberstage")
            self.do("windowfocus", self.window)
            self.do("key", "space")
            yield
            self.do("key", "ctrl+q")
            assert process.wait(60) == 0

    @property
    def window(self):
        """Looked up each time, since SDL may replace its window when it is first drawn in."""
        assert self.process.poll() is None
        return self.do("search", "--onlyvisible", "--pid", self.process.pid)

    @property
    def title(self):
        return self.do("getwindowname", self.window)

    def gizmo(self, channel):
        """The middle of what is clearly red (0) or blue (2) in the stage's upper half, or None."""
        pixels = np.asarray(ImageGrab.grab(xdisplay=self.display).crop(STAGE), dtype=int)[
            : (STAGE[3] - STAGE[1]) * 2 // 3
        ]
        rows, columns = np.nonzero(pixels[..., channel] - pixels[..., 1] > 45)
        if len(rows) == 0:
            return None
        return STAGE[0] + (columns.min() + columns.max()) // 2, STAGE[1] + (rows.min() + rows.max()) // 2

    def drag(self, start, across, down):
        self.do("mousemove", *start, "sleep", 0.1, "mousedown", 1, "sleep", 0.1)
        self.do("mousemove", start[0] + across, start[1] + down, "sleep", 0.1, "mouseup", 1)


@pytest.fixture
def desktop(tmp_path):
    # Xvfb picks a free display itself, and writes its number.
    server = ("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
    with running(*server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        yield Desktop(f":{int(process.stdout.readline())}", tmp_path / "home")


def test_drag_save_reopen_and_record(desktop, tmp_path):
    file, frames = tmp_path / "fx.ember.yaml", tmp_path / "recordings" / "fx"
    file.write_text(PROJECT, encoding="utf-8")
    with desktop.editor(file):
        field, attractor = (until(lambda channel=channel: desktop.gizmo(channel)) for channel in (2, 0))
        zoom = (attractor[0] - field[0]) / 120
        desktop.drag((field[0] + 20, field[1] - 20), 60, 0)
        desktop.drag(attractor, 0, -50)
        until(lambda: desktop.title.startswith("*"))
        desktop.do("key", "ctrl+s")
        until(lambda: desktop.title.startswith("fx"))
    effect = emberstage.load(file)
    _, pull, wallet = effect.project.nodes
    assert pull.transform.position == pytest.approx((-60 + 60 / zoom, 40), abs=1)
    assert wallet.transform.position == pytest.approx((60, 40 + 50 / zoom), abs=1)
    with desktop.editor(file):
        assert until(lambda: desktop.gizmo(0)) == pytest.approx((attractor[0], attractor[1] - 50), abs=2)
        desktop.do("key", "ctrl+r", "sleep", 0.3, "key", "Return")
        until(lambda: len(list(frames.glob("*.png"))) == 5)
        time.sleep(1)
    last = np.asarray(Image.open(frames / "fx_0004.png"))
    assert last.any() and np.array_equal(last, effect.image(0.4))


def test_keys_pressed_during_a_system_dialog_are_not_replayed(desktop, tmp_path):
    file, home = tmp_path / "fx.ember.yaml", tmp_path / "home"
    file.write_text(PROJECT, encoding="utf-8")
    with desktop.editor(file, SYSTEM_DIALOG):
        desktop.do("keydown", "ctrl+o")
        until((home / "opened").exists)
        # Long enough for the held key to repeat.
        desktop.do("sleep", 0.8, "keyup", "ctrl+o", "key", "Delete", "key", "ctrl+o")
        (home / "cancel").touch()
        until(lambda: desktop.do("key", "m") or desktop.title.startswith("*"))
        until(lambda: desktop.do("key", "ctrl+s") or desktop.title.startswith("fx"))
    assert (home / "opened").read_bytes() == b"x" and len(emberstage.load(file).project.nodes) == 3
