"""Background jobs report their failures and go on, and leave SDL to the window's thread."""

import threading

import pygame
import pytest

from app.editor.commands.file import open_file
from app.resources.resources import Resources
from project_schema.project import Canvas, Timeline
from project_schema.system import ParticleSystem
from tests.shared import FAULTS


def fail(*_):
    raise OSError("the disk is gone")


@pytest.mark.parametrize("job", ["app.editor.stage.worker.warm_up", f"{Resources.__module__}.Resources.refresh"])
def test_the_stage_reports_a_failed_job_and_goes_on_drawing(ed, monkeypatch, job):
    monkeypatch.setattr(job, fail)
    ed.editor.worker.start()
    ed.until(lambda: any("the disk is gone" in text for text in ed.shell.status.warnings()))
    ed.key("End")
    assert ed.picture().particles > 0


def test_a_failing_service_is_reported_once_and_the_others_run(ed, monkeypatch):
    served = []
    monkeypatch.setattr("app.editor.shell.SERVICES", [fail, served.append])
    ed.wait(1)
    assert "the disk is gone" in ed.editor.notice[0]
    ed.wait(60)
    assert ed.editor.notice is None and len(served) == 2


@pytest.mark.slow
def test_a_failed_thumbnail_is_explained_and_the_next_is_tried(ed, monkeypatch):
    monkeypatch.setattr("app.editor.gallery.thumbnails.thumbnail", fail)
    ed.key("Ctrl+T")
    gallery = ed.ui.popups[-1]
    ed.until(lambda: gallery.thumbnails.problems and set(gallery.thumbnails.problems) == set(gallery.thumbnails.shown))
    ed.redraw()
    assert "the disk is gone" in ed.find("template:coins")[1].tip


@pytest.mark.slow
def test_only_the_windows_thread_calls_pygame(ed):
    calls = set()

    def note(_frame, event, function):
        if event == "c_call":
            module = function.__module__ or type(function.__self__).__module__
            calls.update([(threading.current_thread().name, function.__name__)] if "pygame" in module else [])

    ed.load(ParticleSystem(id="s"), canvas=Canvas(width=32, height=32), timeline=Timeline(duration=0.1))
    threading.setprofile(note)
    try:
        control = threading.Thread(target=pygame.display.get_init, name="control")
        control.start()
        control.join()
        ed.editor.worker.start()
        ed.picture()
        ed.key("Ctrl+R", "Return")
        ed.until(lambda: ed.editor.beside)
        ed.key("Ctrl+T")
        ed.until(lambda: ed.ui.popups[-1].thumbnails.pictures)
    finally:
        threading.setprofile(None)
    assert calls == {("control", "get_init")}


def test_the_status_line_says_when_a_flight_leaves_the_picture(ed):
    open_file(ed.editor, FAULTS / "arc-leaves-canvas.ember.yaml")
    ed.editor.worker.start()
    for arc, expected in ((0.8, 1), (0.1, 0)):
        ed.document.set("wallet.approach.arc", arc)
        ed.document.seek(0)
        ed.redraw()
        ed.picture()
        ed.wait(1)
        ed.editor.survey.thread.join()
        ed.wait(1)
        assert sum("leaves the picture in frames" in text for text in ed.shell.status.warnings()) == expected
        assert bool(ed.find("status:message")) == bool(expected)
