"""Retime, resize and recolour, for the project or the selection. Each is one undo step."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, TypeAlias, TypeVar

from app.editor.commands.registry import command
from app.editor.dialogs.fields import FieldsDialog
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.job import Job
from app.effect.revisions.recolor import recolored, turn_to
from app.effect.revisions.resize import resized
from app.effect.revisions.retime import retimed
from project_schema.values import Color, Spec, meta

Scope: TypeAlias = Annotated[
    Literal["project", "selection"], meta("Change", "The whole project, or the selected nodes.")
]


class Retime(Spec, frozen=True, kw_only=True):
    scope: Scope = "project"
    speed: Annotated[float, meta("Speed", "120 is a fifth faster.", "%", low=1, high=10_000, slider=(25, 400))] = 120.0


class Resize(Spec, frozen=True, kw_only=True):
    scope: Scope = "project"
    size: Annotated[float, meta("Size", "200 is twice as large.", "%", low=1, high=10_000, slider=(25, 400))] = 150.0


class Recolor(Spec, frozen=True, kw_only=True):
    scope: Scope = "project"
    color: Annotated[Color, meta("Colour", "The main hue becomes this one, and the others turn with it.")] = "#2f7bff"


R = TypeVar("R", Retime, Resize, Recolor)


def _ask(editor: Editor, title: str, options: R, revise: Callable[[R, list[str] | None], object]) -> None:
    document = editor.document

    def use(chosen: R) -> None:
        revise(chosen, document.selected_roots() if chosen.scope == "selection" else None)

    FieldsDialog(editor, title, options, use, () if document.selection else ("scope",)).open()


@command("edit.retime", "Retime…", menu="Edit", group=5)
def retime(editor: Editor) -> None:
    document, title = editor.document, tr("Retime")

    def revise(to: Retime, ids: list[str] | None) -> None:
        document.store(retimed(document.stored, to.speed / 100, ids), title)
        document.playback.time = min(document.time, document.project.timeline.duration)

    _ask(editor, title, Retime(), revise)


@command("edit.resize", "Resize…", menu="Edit", group=5)
def resize(editor: Editor) -> None:
    document, title = editor.document, tr("Resize")

    def revise(to: Resize, ids: list[str] | None) -> None:
        document.store(resized(document.stored, to.size / 100, editor.resources, ids), title)

    _ask(editor, title, Resize(), revise)


@command("edit.recolor", "Recolour…", menu="Edit", group=5)
def recolor(editor: Editor) -> None:
    document, title = editor.document, tr("Recolour")

    def revise(to: Recolor, ids: list[str] | None) -> None:
        def turn(degrees: float) -> None:
            document.store(recolored(document.stored, degrees, editor.resources, ids), title)

        # Finding the main hue plays the effect.
        Job(editor, title, partial(turn_to, to.color, document.stored, document.folder, ids), turn)

    _ask(editor, title, Recolor(), revise)
