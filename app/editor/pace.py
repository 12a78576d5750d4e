"""When the event loop takes its next turn."""

import threading
import time

TURN_SECONDS = 1 / 60


class Pace:
    """Sixty turns a second, but a late picture is shown as it comes.

    With fixed turns, a picture that is just too late would wait a whole turn, which halves the frame rate.
    """

    def __init__(self, finished: threading.Event, turn_seconds: float = TURN_SECONDS) -> None:
        self._finished, self._turn_seconds = finished, turn_seconds
        self._due = time.perf_counter()

    def rest(self, took_frame: bool) -> None:
        """Sleep after a turn. If it showed no new picture, the next picture ends the sleep."""
        now = time.perf_counter()
        self._due = max(self._due + self._turn_seconds, now)
        if took_frame:
            time.sleep(self._due - now)
        elif self._finished.wait(self._due - now):
            self._due = time.perf_counter()
        self._finished.clear()
