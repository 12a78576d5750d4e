"""Playing, stepping, keys and markers."""

from functools import partial

from app.editor.commands.edit import has_selection
from app.editor.commands.registry import command, submenu
from app.editor.editor import Editor
from app.editor.kit.menu import Item
from app.editor.model import keying
from app.editor.model.document import Document
from app.editor.model.nodes import free_name
from app.editor.model.playback import on_frame
from project_schema.project import Marker

_command = partial(command, menu="Playback")
_KEYED_BY_TOOL = {"rotate": "rotation", "scale": "scale"}


@_command("play.toggle", "Play or pause", keys=("Space",), icon="play")
def toggle(editor: Editor) -> None:
    playback, timeline = editor.document.playback, editor.document.project.timeline
    (playback.pause if playback.playing else playback.play)(timeline)


def _step(frames: int, editor: Editor) -> None:
    document, timeline = editor.document, editor.document.project.timeline
    document.seek(on_frame(timeline, document.time) + frames * (10 if editor.ui.pointer.shift else 1) / timeline.fps)


def _jump(end: int, editor: Editor) -> None:
    editor.document.seek(editor.document.playback.limits(editor.document.project.timeline)[end])


_command("play.start", "Go to start", keys=("Home",), icon="skip-back")(partial(_jump, 0))
_command("play.back", "Previous frame", keys=(",", "Shift+,"), icon="chevron-left", repeats=True)(partial(_step, -1))
_command("play.forward", "Next frame", keys=(".", "Shift+."), icon="chevron-right", repeats=True)(partial(_step, 1))
_command("play.end", "Go to end", keys=("End",), icon="skip-forward")(partial(_jump, 1))


@_command("play.repeat", "Repeat", group=1, keys=("L",), icon="repeat", checked=lambda e: e.document.playback.repeat)
def repeat(editor: Editor) -> None:
    editor.document.playback.repeat ^= True


@submenu("play.speed", "Speed", menu="Playback", group=1)
def speeds(editor: Editor) -> list[Item]:
    playback = editor.document.playback
    return [
        Item(f"{speed:g}×", partial(setattr, playback, "speed", speed), checked=speed == playback.speed)
        for speed in (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
    ]


def _limit(end: int, editor: Editor) -> None:
    editor.document.playback.set_limit(editor.document.project.timeline, end, editor.document.time)


_command("play.range_start", "Start the range here", group=1, keys=("I",))(partial(_limit, 0))
_command("play.range_end", "End the range here", group=1, keys=("O",))(partial(_limit, 1))
_command("play.range_all", "Play everything", group=1, enabled=lambda editor: editor.document.playback.range)(
    lambda editor: setattr(editor.document.playback, "range", None)
)


@_command("key.auto", "Auto-key", group=2, keys=("A",), icon="circle-dot", checked=lambda e: e.document.auto_key)
def auto_key(editor: Editor) -> None:
    editor.document.auto_key ^= True


@_command("key.add", "Key the selection", group=2, keys=("K",), icon="diamond-plus", enabled=has_selection)
def key_selection(editor: Editor) -> None:
    """Keys what the tool changes, and whatever else is already animated."""
    document, paths = editor.document, []
    for name in document.selection:
        paths.append(f"{name}.transform.{_KEYED_BY_TOOL.get(editor.tool, 'position')}")
        paths += [track.target for track in keying.tracks_under(document.project, name)]
    document.add_keys(paths)


def add_marker(document: Document, time: float) -> None:
    timeline = document.project.timeline
    name = free_name("marker", [marker.name for marker in timeline.markers])
    document.set("timeline.markers", [*timeline.markers, Marker(time=on_frame(timeline, time), name=name)])


_command("key.marker", "Add marker", group=2, keys=("M",), icon="flag")(
    lambda editor: add_marker(editor.document, editor.document.time)
)
