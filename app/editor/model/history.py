"""Undo and redo. Projects are immutable and share their unchanged parts, so a step is a whole project."""

from collections import deque
from dataclasses import dataclass

from project_schema.project import Project

LIMIT = 5000


@dataclass(frozen=True)
class UndoStep:
    label: str
    project: Project
    selection: tuple[str, ...]


class History:
    """Each change is one step, except that all changes between `begin` and `commit` make one together."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.selection: tuple[str, ...] = ()
        self.past: deque[UndoStep] = deque(maxlen=LIMIT)
        self.future: list[UndoStep] = []
        self._open = False
        self._start: UndoStep | None = None

    def reset(self, project: Project) -> None:
        self.project, self.selection, self._open, self._start = project, (), False, None
        self.past.clear()
        self.future.clear()

    def change(self, project: Project, label: str) -> None:
        self._start = self._start or UndoStep(label, self.project, self.selection)
        self.project = project
        if not self._open:
            self.commit()

    def begin(self) -> None:
        self.commit()
        self._open = True

    def extend(self) -> None:
        """Join the next changes to the open step, or open one, as a held key does."""
        self._open = True

    def commit(self) -> None:
        if self._start and self._start.project != self.project:
            self.past.append(self._start)
            self.future.clear()
        self._open, self._start = False, None

    def rollback(self) -> None:
        if self._start:
            self.project, self.selection = self._start.project, self._start.selection
        self._open, self._start = False, None

    @property
    def changing(self) -> bool:
        """Whether a step is open and has made a change, as during a drag."""
        return self._start is not None

    @property
    def can_undo(self) -> bool:
        return bool(self.past or self._start)

    def undo(self) -> None:
        self.commit()
        if self.past:
            self.future.append(self._swap(self.past.pop()))

    def redo(self) -> None:
        self.commit()
        if self.future:
            self.past.append(self._swap(self.future.pop()))

    def _swap(self, step: UndoStep) -> UndoStep:
        left = UndoStep(step.label, self.project, self.selection)
        self.project, self.selection = step.project, step.selection
        return left
