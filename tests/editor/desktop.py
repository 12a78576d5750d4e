"""The real window under Xvfb, worked with xdotool."""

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
from PIL import ImageGrab

import emberstage

needs_desktop = pytest.mark.skipif(
    not (all(map(shutil.which, ("Xvfb", "xdotool", "xprop")))) and not os.environ.get("CI"),
    reason="needs Xvfb, xdotool and xprop",
)
ROOT = Path(emberstage.__file__).parent
STAGE = (224, 64, 946, 502)
LOOKING = """
import json, os, pathlib
from app.editor.editor import service

@service
def answer(editor):
    home = pathlib.Path(os.environ["EMBERSTAGE_CONFIG"])
    if (home / "question").exists():
        regions = (region for view in editor.ui.views for region in view.regions if region.key)
        places = {one.key: [tuple(editor.ui.pixels(part)) for part in (one.rect, one.visible)] for one in regions}
        (home / "answer").write_text(json.dumps(places))
        (home / "question").unlink()
"""
"""It stands in for the user's eyes, by saying where things are. All input goes through the X server."""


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
    def __init__(self, display, home, settings):
        self.display, self.home = display, home
        places = dict.fromkeys(("EMBERSTAGE_CONFIG", "XDG_DATA_HOME", "XDG_STATE_HOME"), str(home))
        self.env = {**os.environ, **places, "DISPLAY": display, "SDL_VIDEODRIVER": "x11", "PYTHONPATH": str(ROOT)}
        home.mkdir()
        (home / "settings.json").write_text(json.dumps({"language": "en", **settings}), encoding="utf-8")

    def do(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False).stdout.strip()

    @contextmanager
    def editor(self, *file, prelude=""):
        start = LOOKING + prelude + "import sys; from app.cli.main import main; sys.exit(main())"
        with running(sys.executable, "-c", start, *file, env=self.env, cwd=self.home.parent) as process:
            self.process = process
            until(lambda: self.title == f"{file[0].name if file else 'Untitled'} - Emberstage")
            self.do("windowfocus", self.window)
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

    def places(self):
        """By key, each thing's rectangle and the part of it that is in view."""
        (self.home / "question").touch()
        until(lambda: not (self.home / "question").exists())
        return json.loads((self.home / "answer").read_text())

    def at(self, key, scrolling=(1100, 400)):
        """Its middle, after turning the wheel over `scrolling` until all of it is in view."""
        # A key that is not painted yet looks like one that is further down, so the search also goes back up.
        for wheel in [5] * 30 + [4] * 40 + [5] * 30:
            whole, (x, y, width, height) = self.places().get(key, (None, (0, 0, 0, 0)))
            if whole == [x, y, width, height]:
                return x + width // 2, y + height // 2
            self.do("mousemove", *scrolling, "click", "--repeat", 3, wheel)
        pytest.fail(f"nothing shows {key}")

    def click(self, *places, button=1):
        for place in places:
            self.do("mousemove", *(self.at(place) if isinstance(place, str) else place), "sleep", 0.1, "click", button)

    def type(self, text):
        self.do("sleep", 0.2, "type", "--", text)
        self.do("key", "Return")

    def enter(self, key, text):
        self.click(key)
        self.type(text)


@contextmanager
def desktop_in(folder, screen="1280x720", **settings):
    # Xvfb picks a free display itself, and writes its number.
    server = (
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        f"{screen}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    )
    with running(*server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        yield Desktop(f":{int(process.stdout.readline())}", folder / "home", settings)
