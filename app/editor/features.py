"""Modules that register commands, tools, gizmos or services when they are imported. Add a new one here."""

from app.editor.commands import align, animations, edit, file, playback, relink, revise, scene, view
from app.editor.dialogs import palette, shortcuts
from app.editor.export import commands as export_commands
from app.editor.flow import commands as flow_commands
from app.editor.flow import tool as flow_tool
from app.editor.gallery import dialog as gallery
from app.editor.gallery import keeping, start
from app.editor.rigs import bones
from app.editor.stage import camera, tools
from app.editor.stage.gizmos import drawn, emitter, fluids, forces, guides, layers
from app.editor.timeline import bars, rig_events
from app.editor.timeline import commands as timeline_commands

__all__ = [
    "align",
    "animations",
    "bars",
    "bones",
    "camera",
    "drawn",
    "edit",
    "emitter",
    "export_commands",
    "file",
    "flow_commands",
    "flow_tool",
    "fluids",
    "forces",
    "gallery",
    "guides",
    "keeping",
    "layers",
    "palette",
    "playback",
    "relink",
    "revise",
    "rig_events",
    "scene",
    "shortcuts",
    "start",
    "timeline_commands",
    "tools",
    "view",
]
