import threading

import pytest

from app.editor.pace import Pace

HOUR = 3600


@pytest.fixture
def slept(monkeypatch):
    asked = []
    monkeypatch.setattr("app.editor.pace.time.sleep", asked.append)
    return asked


def test_a_late_picture_ends_the_rest_and_starts_the_beat_anew(slept):
    finished = threading.Event()
    pace = Pace(finished, HOUR)
    resting = threading.Thread(target=pace.rest, args=(False,), daemon=True)
    resting.start()
    finished.set()
    resting.join(60)
    assert not resting.is_alive()
    assert not finished.is_set()
    assert slept == []
    pace.rest(True)
    assert slept == [pytest.approx(HOUR, rel=0.1)]


def test_an_early_picture_waits_for_its_turn(slept):
    finished = threading.Event()
    finished.set()
    Pace(finished, HOUR).rest(True)
    assert slept == [pytest.approx(HOUR, rel=0.1)]
