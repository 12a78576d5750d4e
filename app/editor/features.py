"""Modules that register commands, tools, gizmos or services when they are imported. Add a new one here."""

from app.editor.commands import edit, file, playback, scene, view
from app.editor.dialogs import record
from app.editor.stage import tools
from app.editor.stage.gizmos import emitter, forces, guides

__all__ = ["edit", "emitter", "file", "forces", "guides", "playback", "record", "scene", "tools", "view"]
