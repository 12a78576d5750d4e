"""Retime, resize and recolour, for the project or the selection. Each is one undo step."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias, TypeVar

from app.editor.commands.registry import command
from app.editor.dialogs.fields import FieldsDialog
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.effect.revisions.recolor import recolored
from app.effect.revisions.resize import resized
from app.effect.revisions.retime import retimed
from project_schema.project import Project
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


def _ask(editor: Editor, title: str, options: R, revise: Callable[[Project, R, list[str] | None], Project]) -> None:
    document = editor.document

    def use(chosen: R) -> None:
        ids = document.selected_roots() if chosen.scope == "selection" else None
        document.store(revise(document.stored, chosen, ids), title)
        document.playback.time = min(document.time, document.project.timeline.duration)

    FieldsDialog(editor, title, options, use, () if document.selection else ("scope",)).open()


@command("edit.retime", "Retime…", menu="Edit", group=5)
def retime(editor: Editor) -> None:
    _ask(editor, tr("Retime"), Retime(), lambda project, to, ids: retimed(project, to.speed / 100, ids))


@command("edit.resize", "Resize…", menu="Edit", group=5)
def resize(editor: Editor) -> None:
    _ask(
        editor, tr("Resize"), Resize(), lambda project, to, ids: resized(project, to.size / 100, editor.resources, ids)
    )


@command("edit.recolor", "Recolour…", menu="Edit", group=5)
def recolor(editor: Editor) -> None:
    _ask(
        editor, tr("Recolour"), Recolor(), lambda project, to, ids: recolored(project, to.color, editor.resources, ids)
    )
