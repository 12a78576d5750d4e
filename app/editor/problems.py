"""The warnings about the open project, which the status line shows."""

from app.editor.editor import Editor, service
from app.editor.flight_check import FlightCheck
from app.editor.i18n import tr
from project_schema.forces import Attractor


def warnings_of(editor: Editor) -> list[str]:
    document, frame, check = editor.document, editor.worker.frame, editor.flight_check
    capped = [document.label_of(name) for name in (frame.capped if frame else ()) if name in document.scene.nodes]
    found = [
        *(tr("{name} is at its particle cap.", name=name) for name in capped),
        *(frame.problems if frame else ()),
        *editor.worker.failures.values(),
        *((check.warnings or ()) if check and check.project is document.project else ()),
    ]
    return list(dict.fromkeys(found))


@service
def check_flights(editor: Editor) -> None:
    """The check waits until the stage has drawn the project and no drag is going on."""
    document, frame, check = editor.document, editor.worker.frame, editor.flight_check
    project = document.project
    if check and check.project is project and not check.abandoned:
        return
    drawn = frame is not None and frame.pixels is not None and frame.request.project is project
    if drawn and not editor.ui.dragging and any(isinstance(node, Attractor) for node in document.scene.nodes.values()):
        check = FlightCheck(project, document.folder, lambda: editor.running and document.project is project)
        editor.flight_check = check
        check.thread.start()
