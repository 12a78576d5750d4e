"""What draws the stage."""

import threading

import pytest

from app.gpu import adapter


def drawn_by(ed):
    return ed.editor.worker.frame and ed.editor.worker.frame.device


def test_the_stage_moves_to_a_graphics_card_without_waiting_and_survives_its_loss(open_editor, monkeypatch):
    gpu = adapter.find_gpu(software=True) or pytest.skip("there is no GPU adapter")
    found = threading.Event()
    monkeypatch.setattr(gpu, "is_hardware", True)
    monkeypatch.setattr("app.effect.devices.find_gpu", lambda software: found.wait() and gpu)
    ed = open_editor(device="auto")
    ed.editor.worker.start()
    ed.picture()
    assert ed.widget("status:device").text == "CPU"
    found.set()
    ed.until(lambda: drawn_by(ed) == gpu.name)
    ed.redraw()
    assert ed.widget("status:device").text.startswith(gpu.name[:8])
    with gpu.working() as commands:
        commands.device.destroy()
    ed.editor.document.playback.seek(ed.project.timeline, 0.5)
    ed.redraw()
    ed.until(lambda: drawn_by(ed) == "cpu")
    assert ed.editor.worker.frame.pixels[..., :3].any() and "drawing on the CPU" in ed.editor.worker.frame.problems[0]


def test_the_preference_asks_for_a_gpu_and_says_when_there_is_none(open_editor, monkeypatch):
    monkeypatch.setattr("app.effect.devices.find_gpu", lambda software: None)
    ed = open_editor()
    ed.editor.worker.start()
    ed.menu("bar:View", "Draw the stage with", "Any GPU")
    assert ed.editor.settings.device == "gpu"
    ed.until(lambda: drawn_by(ed) and ed.editor.worker.frame.problems)
    assert drawn_by(ed) == "cpu" and "no GPU was found" in ed.editor.worker.frame.problems[0]
