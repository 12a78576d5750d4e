"""The warnings about the open project, which the status line shows."""

from app.editor.editor import Editor, service
from app.editor.i18n import tr
from app.editor.model.document import Document
from app.editor.survey import Survey


def _is_current(survey: Survey, document: Document) -> bool:
    return survey.project is document.stored and survey.animation == document.animation


def warnings_of(editor: Editor) -> list[str]:
    document, frame, survey = editor.document, editor.worker.frame, editor.survey
    capped = [document.label_of(name) for name in (frame.capped if frame else ()) if name in document.scene.nodes]
    found = [
        *(tr("{name} is at its particle cap.", name=name) for name in capped),
        *(frame.problems if frame else ()),
        *editor.worker.failures.values(),
        *((survey.warnings or ()) if survey and _is_current(survey, document) else ()),
    ]
    return list(dict.fromkeys(found))


@service
def keep_surveying(editor: Editor) -> None:
    """Start a survey of each edited project, once the stage has drawn it and no drag is going on."""
    document, frame, survey = editor.document, editor.worker.frame, editor.survey
    project, animation = document.stored, document.animation
    if survey and _is_current(survey, document) and not survey.abandoned:
        if survey.activity and (document.surveyed is None or document.surveyed[1] is not survey.activity):
            document.cues = survey.activity.cues or document.cues
            document.surveyed = document.scene, survey.activity
            editor.ui.mark_dirty()
    elif frame and frame.pixels is not None and frame.request.project is project and not editor.ui.dragging:
        editor.survey = new = Survey(
            project, document.folder, lambda: editor.running and _is_current(new, document), animation
        )
        new.thread.start()
