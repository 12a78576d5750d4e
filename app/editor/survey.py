"""Plays the whole timeline on a thread of its own, to find what the timeline and the status line show."""

import threading
from collections.abc import Callable
from pathlib import Path

from app.editor.crash import explain
from app.effect.activity import Activity, activity_of
from app.effect.effect import Effect
from app.effect.flights import flight_warnings
from app.errors import Cancelled
from project_schema.project import Project


class Survey:
    def __init__(
        self, project: Project, folder: Path | None, wanted: Callable[[], bool], animation: str | None = None
    ) -> None:
        """It stops once `wanted` gives False, as it does when the project has changed."""
        self.project, self._folder, self._wanted = project, folder, wanted
        self.animation = animation
        self.activity: Activity | None = None
        self.warnings: list[str] | None = None
        """The flights that leave the picture, or why the survey failed. None until it has ended."""
        self.thread = threading.Thread(target=self._run, name="survey", daemon=True)

    def _stop_if_unwanted(self) -> None:
        if not self._wanted():
            raise Cancelled

    def _run(self) -> None:
        try:
            effect = Effect(self.project, self._folder, animation=self.animation)
            with effect.fluids.cancellable(lambda: not self._wanted()):
                self.activity = activity_of(effect, self._stop_if_unwanted)
            self.warnings = flight_warnings(effect, check=self._stop_if_unwanted)
        except Cancelled:
            pass
        except Exception as error:
            self.warnings = [explain(error)]

    @property
    def abandoned(self) -> bool:
        return self.warnings is None and not self.thread.is_alive()
