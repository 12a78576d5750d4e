"""Imported into the real window's process, it stands in for the user's eyes. All input goes through the X server."""

import os
import pickle
from pathlib import Path
from types import SimpleNamespace

from app.editor.shell import Shell

HOME = Path(os.environ["EMBERSTAGE_CONFIG"])
QUESTION = HOME / "question"
_turn, _has_news = Shell.turn, Shell.has_news.fget


def _places(ui):
    regions = (region for view in ui.views for region in view.regions if region.key)
    return {one.key: [tuple(ui.pixels(part)) for part in (one.rect, one.visible)] for one in regions}


def _sight(editor, wanted):
    ui, document = editor.ui, editor.document
    if wanted and wanted not in _places(ui):
        for view in ui.views:
            view.repaint(everything=True)
    drafts = [popup.draft.struct for popup in ui.popups if hasattr(popup, "draft")]
    return SimpleNamespace(
        places=_places(ui),
        project=document.project,
        selection=document.selection,
        draft=drafts[-1] if drafts else None,
        popups=[type(popup).__name__ for popup in ui.popups],
        focus=ui.focused.placement.key if ui.focused else None,
        complaint=(ui.entry and ui.entry.error) or (editor.notice and editor.notice[0]) or "",
        scale=ui.scale,
        busy=bool(editor.tasks),
        scrolled={one.key: tuple(ui.pixels(one.scroll.view)) for v in ui.views for one in v.regions if one.scroll},
    )


def turn(shell, events, surface):
    """It answers after a turn without events that began after the question, so all earlier input has been painted."""
    drawn = _turn(shell, events, surface)
    if getattr(shell, "asked", False) and not events:
        (HOME / "answer").write_bytes(pickle.dumps(_sight(shell.editor, QUESTION.read_text())))
        QUESTION.unlink()
    shell.asked = QUESTION.exists()
    return drawn


Shell.turn, Shell.has_news = turn, property(lambda shell: _has_news(shell) or QUESTION.exists())
