"""The real window: drag, save, reopen and record; a system dialog; a high-DPI display; the first-effect guide."""

import json
import subprocess
import time

import numpy as np
import pytest
from PIL import Image

import emberstage
from tests.editor.desktop import desktop_in, needs_desktop, until

pytestmark = [needs_desktop, pytest.mark.slow]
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


@pytest.fixture
def desktop(tmp_path):
    with desktop_in(tmp_path) as opened:
        yield opened


def test_drag_save_reopen_and_record(desktop, tmp_path):
    file, frames = tmp_path / "fx.ember.yaml", tmp_path / "recordings" / "fx"
    file.write_text(PROJECT, encoding="utf-8")
    with desktop.editor(file):
        desktop.do("key", "space")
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
        desktop.do("key", "space")
        assert until(lambda: desktop.gizmo(0)) == pytest.approx((attractor[0], attractor[1] - 50), abs=2)
        desktop.do("key", "ctrl+r", "sleep", 0.3, "key", "Return")
        until(lambda: len(list(frames.glob("*.png"))) == 5)
        time.sleep(1)
    last = np.asarray(Image.open(frames / "fx_0004.png"))
    assert last.any() and np.array_equal(last, effect.image(0.4))


def test_keys_pressed_during_a_system_dialog_are_not_replayed(desktop, tmp_path):
    file, home = tmp_path / "fx.ember.yaml", tmp_path / "home"
    file.write_text(PROJECT, encoding="utf-8")
    with desktop.editor(file, prelude=SYSTEM_DIALOG):
        desktop.do("keydown", "ctrl+o")
        until((home / "opened").exists)
        # Long enough for the held key to repeat.
        desktop.do("sleep", 0.8, "keyup", "ctrl+o", "key", "Delete", "key", "ctrl+o")
        (home / "cancel").touch()
        until(lambda: desktop.do("key", "m") or desktop.title.startswith("*"))
        until(lambda: desktop.do("key", "ctrl+s") or desktop.title.startswith("fx"))
    assert (home / "opened").read_bytes() == b"x" and len(emberstage.load(file).project.nodes) == 3


def test_a_display_of_192_dpi_gets_a_window_at_200_percent(tmp_path):
    with desktop_in(tmp_path, "2560x1440", start_page=False) as desktop:
        resources = ("-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi:\t192\n")
        subprocess.run(["xprop", "-root", *resources], env=desktop.env, check=True)
        with desktop.editor():
            assert desktop.places()["bar:record"][0] == (2560 - 2 * 90, 8, 2 * 84, 2 * 26)


def test_the_first_effect_guide(tmp_path):
    system = "ParticleSystem1"
    with desktop_in(tmp_path, native_dialogs=False) as desktop, desktop.editor():
        desktop.click("button:New effect", "particles.emission:header")
        desktop.enter(f"{system}.emission.rate", "0")
        desktop.click(f"{system}.emission.bursts:add")
        desktop.enter(f"{system}.emission.bursts.0.count", "16")
        desktop.click("particles.particle:header")
        for field, value in (("speed.max", "900"), ("speed.min", "400"), ("damping", "5")):
            desktop.enter(f"{system}.particle.{field}", value)
        desktop.click("particles.appearance:header", f"{system}.appearance.images.0")
        desktop.enter("asset:search", "star")
        desktop.enter(f"{system}.appearance.color", "#ffd23f")
        desktop.click(f"{system}.appearance.opacity_over_life:row", button=3)
        desktop.click("menu:Reset")
        desktop.click((718, 119), button=3)
        desktop.click("menu:Add", "menu:Attractor")
        desktop.enter("Attractor1.delay", "0.5")
        desktop.click("Attractor1.must_arrive")
        desktop.enter("timeline:time", "0.7")
        desktop.drag((718, 119), 19, 0)
        desktop.click(f"tree:{system}")
        desktop.do("key", "p", "key", "ctrl+f")
        desktop.type("trail")
        desktop.click(f"{system}.modifiers.trail:on")
        desktop.do("key", "ctrl+k")
        desktop.type("fit dur")
        until(lambda: "status:message" in (places := desktop.places()) and "task:0" not in places)
        desktop.do("key", "ctrl+s")
        desktop.type("stars")
        until(lambda: desktop.title.startswith("stars"))
        desktop.click("bar:record", "format", "menu:Sprite sheet")
        desktop.enter("scale", "0.5")
        desktop.click("button:Export")
        until(lambda: "result:close" in desktop.places())
    check_stars(tmp_path)


def test_the_first_effect_guide_by_keyboard_alone(tmp_path):
    system = "ParticleSystem1"

    def press(key, *then):
        desktop.tab_to(key)
        desktop.do("key", "Return", *then)

    def enter(key, text):
        desktop.tab_to(key)
        desktop.type(text)

    def ask(shortcut, words):
        desktop.do("key", shortcut)
        desktop.type(words)

    with desktop_in(tmp_path, native_dialogs=False) as desktop, desktop.editor():
        desktop.do("key", "Return")
        ask("ctrl+f", "emission")
        enter(f"{system}.emission.rate", "0")
        press(f"{system}.emission.bursts:add")
        enter(f"{system}.emission.bursts.0.count", "16")
        ask("ctrl+f", "particle")
        for field, value in (("speed.min", "400"), ("speed.max", "900"), ("damping", "5")):
            enter(f"{system}.particle.{field}", value)
        ask("ctrl+f", "appearance")
        press(f"{system}.appearance.images.0")
        enter("asset:search", "star")
        enter(f"{system}.appearance.color", "#ffd23f")
        desktop.tab_to(f"{system}.appearance.opacity_over_life")
        desktop.do("key", "shift+F10", "r", "Return")
        ask("ctrl+f", "trail")
        press(f"{system}.modifiers.trail:on")
        ask("ctrl+k", "add attractor")
        desktop.do("key", "ctrl+f")
        enter("Attractor1.transform.position.y", "200")
        enter("Attractor1.delay", "0.5")
        press("Attractor1.must_arrive")
        ask("ctrl+k", "fit dur")
        until(lambda: not desktop.look().busy)
        ask("ctrl+s", "stars")
        desktop.do("key", "ctrl+r")
        press("format", "s", "Return")
        enter("scale", "0.5")
        desktop.do("key", "Return")
        until(lambda: "result:close" in desktop.places())
    check_stars(tmp_path)


def check_stars(folder):
    effect, sheet = emberstage.load(folder / "stars.ember.yaml"), folder / "recordings" / "stars-sheet"
    stars, wallet = effect.project.nodes
    assert (stars.appearance.images, stars.appearance.color) == (("builtin:star",), "#ffd23f") and stars.modifiers.trail
    assert len(stars.appearance.opacity_over_life) == 1
    assert wallet.transform.position == pytest.approx((200, 200), abs=2)
    arrivals, duration = [event.time for event in effect.events()], effect.project.timeline.duration
    assert len(arrivals) == 16 and max(arrivals) - 1 / 30 < duration < 2
    assert len(json.loads((sheet / "stars.json").read_text())["frames"]) == round(duration * 30)
