"""Copies of keys, as text that another node or another window can take."""

import json
from collections.abc import Iterable

from msgspec.structs import replace

from app.editor.i18n import tr
from app.editor.model import keying
from app.editor.model.checking import checked_value
from app.editor.model.document import Document, is_formula
from app.editor.model.playback import tidied
from app.editor.model.retiming import extent
from app.errors import EmberstageError
from project_schema.codec.describe import fields_of
from project_schema.codec.encode import plain
from project_schema.codec.paths import field_at, value_at, with_value
from project_schema.codec.reactions import plain_cue
from project_schema.project import Project, Track

_MARK = "emberstage_keys"


def _selected(document: Document) -> list[Track]:
    tracks = (
        replace(track, keys=tuple(key for key in track.keys if (track.target, key.at) in document.selected_keys))
        for track in document.project.tracks
    )
    return [track for track in tracks if track.keys]


def copied_text(document: Document) -> str:
    return json.dumps({_MARK: plain(tuple(_selected(document)))}, ensure_ascii=False)


def holds_keys(text: str) -> bool:
    return text.startswith(f'{{"{_MARK}"')


def paste(document: Document, text: str) -> None:
    """The first key lands on the playhead, but a reaction that is pasted on a field with no keys stays a reaction.

    The keys of one node go to each selected node that has their fields. Any others go back to the ids they came from.
    """
    try:
        raw = json.loads(text)[_MARK]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise EmberstageError(tr("The clipboard holds no keys.")) from None
    tracks: Iterable[Track] = checked_value(fields_of(Project)["tracks"], raw)
    owners = {keying.owner_of(track.target) for track in tracks}
    if len(owners) == 1 and owners != {"camera"} and document.selection:
        tracks = [
            replace(track, target=f"{name}.{track.target.partition('.')[2]}")
            for name in document.selection
            for track in tracks
        ]
    fitting = [track for track in tracks if track.keys and document.can_key(track.target)]
    if not fitting:
        raise EmberstageError(tr("Select a node that has the fields of the copied keys."))
    document.playback.pause(document.project.timeline)
    _insert(document, fitting, document.time, tr("Paste"))


def duplicate(document: Document) -> None:
    """The copy starts one frame after the last selected key."""
    start = extent(document.selected_keys)[1] + 1 / document.project.timeline.fps
    _insert(document, _selected(document), start, tr("Duplicate"))


def _insert(document: Document, tracks: list[Track], start: float, label: str) -> None:
    project, first = document.project, min(key.at for track in tracks for key in track.keys)
    added: set[keying.KeyId] = set()
    for track in tracks:
        target, field = track.target, field_at(project, track.target)
        if is_formula(field, own := value_at(project, target)):
            raise EmberstageError(tr("Only numbers and colours can be keyed, not expressions."))
        old, cue, shift = keying.track_of(project, target), track.restart_on, start - first
        reacts = cue and old is None and (cue.node is None or cue.node in document.scene.nodes)
        if cue and reacts:
            # A reaction is shown at its first event.
            shift = float(min(document.cues.get(plain_cue(cue), ()), default=0.0)) - track.keys[0].at
            project = replace(project, tracks=(*project.tracks, replace(track, keys=())))
        keys = [
            replace(key, at=tidied(project.timeline, key.at + shift), value=checked_value(field, key.value))
            for key in track.keys
        ]
        # Writing the field switches on an absent block around it.
        project = with_value(project, target, keys[0].value if own is None else own)
        project = keying.with_keys(project, target, [*(old.keys if old else ()), *keys])
        added |= {(target, key.at) for key in keys}
    document.apply(project, label)
    document.selected_keys = added
