"""Commands for keys and for the timeline as a whole."""

from functools import partial

from app.editor.commands.registry import command, submenu
from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.job import Job
from app.editor.kit.menu import Item
from app.editor.model import keying, retiming
from app.editor.model.arithmetic import short
from app.effect.activity import content_duration
from app.effect.effect import Effect

_GRAPH_HEIGHT = 280


def _spans_time(editor: Editor) -> bool:
    return len({time for _, time in editor.document.selected_keys}) > 1


@command("keys.reverse", "Reverse keys", menu="Playback", group=3, enabled=_spans_time)
def reverse(editor: Editor) -> None:
    retiming.reverse(editor.document)


@submenu("keys.stretch", "Stretch keys", menu="Playback", group=3)
def stretches(editor: Editor) -> list[Item]:
    document = editor.document
    if not _spans_time(editor):
        return []
    first, last = retiming.extent(document.selected_keys)
    stretch = partial(retiming.stretch, document, document.project, set(document.selected_keys), first)
    return [Item(f"{by:.0%}", partial(stretch, first + (last - first) * by)) for by in (0.25, 0.5, 0.75, 1.5, 2, 4)]


def _go_to_key(way: int, editor: Editor) -> None:
    """Go to the nearest key of the selected nodes, or of anything if none is selected. Those keys are selected."""
    document = editor.document
    keys = [
        (track.target, key.at)
        for track in document.project.tracks
        if not document.selection or keying.owner_of(track.target) in document.selection
        for key in track.keys
        if (key.at - document.time) * way > 1e-6 and key.at <= document.project.timeline.duration
    ]
    if keys:
        # A key may lie between frames, where `seek` would not stop.
        document.playback.time, document.playback.playing = retiming.extent(keys)[way < 0], False
        document.selected_keys = {key for key in keys if key[1] == document.time}


command("keys.previous", "Previous key", menu="Playback", keys=("[",), repeats=True)(partial(_go_to_key, -1))
command("keys.next", "Next key", menu="Playback", keys=("]",), repeats=True)(partial(_go_to_key, 1))


@command(
    "timeline.graph", "Graph view", menu="Playback", group=3, keys=("Shift+T",), icon="chart-spline",
    checked=lambda editor: editor.settings.graph_view,
)  # fmt: skip
def toggle_graph(editor: Editor) -> None:
    settings = editor.settings
    settings.graph_view ^= True
    if settings.graph_view:
        settings.timeline_height = max(settings.timeline_height or editor.ui.bounds.h * 0.3, _GRAPH_HEIGHT)


@command(
    "timeline.fit", "Fit duration to content", menu="Playback", group=3, icon="fold-horizontal",
    enabled=lambda editor: not editor.document.project.timeline.loop,
)  # fmt: skip
def fit_duration(editor: Editor) -> None:
    document = editor.document
    effect = partial(Effect, document.stored, document.folder, animation=document.animation)

    def use(duration: float) -> None:
        document.set_many({"timeline.duration": duration}, tr("Fit duration to content"))
        document.playback.time = min(document.time, duration)
        editor.tell(tr("The duration is now {seconds} s.", seconds=short(duration)))

    Job(editor, tr("Fit duration to content"), lambda reached: content_duration(effect(), reached), use)
