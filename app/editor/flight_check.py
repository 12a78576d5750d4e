"""Looks for flights that leave the picture. That plays the whole timeline, so it has a thread of its own."""

import threading
from collections.abc import Callable
from pathlib import Path

from app.editor.crash import explain
from app.effect.effect import Effect
from app.effect.flights import flight_warnings
from app.errors import Cancelled
from project_schema.project import Project


class FlightCheck:
    def __init__(self, project: Project, folder: Path | None, wanted: Callable[[], bool]) -> None:
        """The search stops once `wanted` gives False, as it does when the project has changed."""
        self.project, self._folder, self._wanted = project, folder, wanted
        self.warnings: list[str] | None = None
        """None until the search has ended."""
        self.thread = threading.Thread(target=self._run, name="flights", daemon=True)

    def _stop_if_unwanted(self) -> None:
        if not self._wanted():
            raise Cancelled

    def _run(self) -> None:
        try:
            self.warnings = flight_warnings(Effect(self.project, self._folder), check=self._stop_if_unwanted)
        except Cancelled:
            pass
        except Exception as error:
            self.warnings = [explain(error)]

    @property
    def abandoned(self) -> bool:
        return self.warnings is None and not self.thread.is_alive()
