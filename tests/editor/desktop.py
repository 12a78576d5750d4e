"""The real window under Xvfb, worked with xdotool."""

import json
import math
import os
import pickle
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
from app.editor.kit.manager import DOUBLE_CLICK

needs_desktop = pytest.mark.skipif(
    not (all(map(shutil.which, ("Xvfb", "xdotool", "xprop")))) and not os.environ.get("CI"),
    reason="needs Xvfb, xdotool and xprop",
)
ROOT = Path(emberstage.__file__).parent
STAGE = (224, 64, 946, 477)
LOOKING = "import tests.editor.eyes\n"


def until(condition, pause=0.1):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(pause)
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
        self.display, self.home, self._clicked = display, home, None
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

    def look(self, wanted=""):
        """What the window shows once it has dealt with all input so far. `wanted` may be far out of view."""
        (self.home / "asking").write_text(wanted)
        (self.home / "asking").replace(self.home / "question")
        until(lambda: self.process.poll() is not None or not (self.home / "question").exists(), 0.004)
        assert self.process.poll() is None
        return pickle.loads((self.home / "answer").read_bytes())

    def places(self):
        """By key, each thing's rectangle and the part of it that is in view."""
        return self.look().places

    def rect(self, key):
        """Its rectangle, after turning the wheel until it is in view."""
        for _ in range(20):
            sight = self.look(key)
            assert key in sight.places, f"nothing shows {key}"
            whole, visible = sight.places[key]
            left, top, width, height = sight.scrolled.get(key, whole)
            if whole[1::2] == visible[1::2] or not (
                beyond := min(whole[1] - top, 0) or whole[1] + whole[3] - top - height
            ):
                return visible
            turns = "--repeat", math.ceil(abs(beyond) / (48 * sight.scale)), "--delay", 1, 4 if beyond < 0 else 5
            self.do("mousemove", left + min(width // 2, 60), top + height // 2, "click", *turns)
        pytest.fail(f"scrolling does not reach {key}")

    def at(self, key):
        x, y, width, height = self.rect(key)
        return x + width // 2, y + height // 2

    def click(self, *places, button=1, times=1):
        for place in places:
            point = self.at(place) if isinstance(place, str) else place
            if point == self._clicked:
                time.sleep(DOUBLE_CLICK)
            self._clicked = point
            self.do("mousemove", *point, "click", "--repeat", times, "--delay", 1, button)

    def type(self, text):
        self.do("type", "--delay", 1, "--args", 1, "--", text, "key", "Return")

    def tab_to(self, key):
        for _ in range(80):
            if self.look().focus == key:
                return
            self.do("key", "Tab")
        pytest.fail(f"Tab does not reach {key}")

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
