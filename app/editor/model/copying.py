"""Copies of nodes, as text that another window can paste."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from app.editor.i18n import tr
from app.editor.model import keying
from app.editor.model.checking import checked_value
from app.editor.model.document import Document
from app.editor.model.nodes import free_name, inserted, sibling_after
from app.errors import EmberstageError
from app.storage.links import link_to
from project_schema.codec.animations import animation_names, find_animation
from project_schema.codec.describe import fields_of
from project_schema.codec.encode import plain
from project_schema.codec.paths import leaves, with_value_in
from project_schema.codec.references import without_dangling
from project_schema.codec.settings import with_fields_moved, with_settings
from project_schema.codec.tree import map_nodes, nodes_by_id
from project_schema.cues import Cue
from project_schema.nodes import Node
from project_schema.project import Animation, Project, Track
from project_schema.workspace import Setting

_MARK = "emberstage_nodes"


def asset_reference(file: Path, folder: Path | None) -> str:
    """How a project in `folder` names a file."""
    return link_to(file.resolve(), folder) if folder else file.resolve().as_posix()


def _rewritten(project: Project, kind: str, change: Callable[[str], str]) -> Project:
    def rewrite(node: Node) -> Node:
        for path, field, value in leaves(node):
            if field.kind == kind and value:
                node = with_value_in(node, path.split("."), change(value))
        return node

    return map_nodes(project, rewrite)


def _selected(document: Document) -> Project:
    project = document.project
    part = Project(nodes=tuple(nodes_by_id(project)[name] for name in document.selected_roots()))
    ids = nodes_by_id(part)
    return replace(part, tracks=tuple(track for track in project.tracks if keying.owner_of(track.target) in ids))


def copied_text(document: Document) -> str:
    part = _selected(document)
    folder = str(document.folder.absolute()) if document.folder else None
    return json.dumps({_MARK: plain(part.nodes), "tracks": plain(part.tracks), "folder": folder}, ensure_ascii=False)


def paste(document: Document, text: str) -> None:
    try:
        data = json.loads(text)
        raw_nodes, raw_tracks, folder = data[_MARK], data["tracks"], Path(data["folder"] or "")
    except (ValueError, KeyError, TypeError, RecursionError):
        raise EmberstageError(tr("The clipboard holds no Emberstage nodes.")) from None
    fields = fields_of(Project)
    part = Project(nodes=checked_value(fields["nodes"], raw_nodes), tracks=checked_value(fields["tracks"], raw_tracks))

    def moved(name: str) -> str:
        built_in = name.startswith(("builtin:", "template:"))
        return name if built_in else asset_reference(folder / name, document.folder)

    merge(document, _rewritten(part, "asset", moved), tr("Paste"))


def duplicate(document: Document) -> None:
    merge(document, replace(_selected(document), animations=document.project.animations), tr("Duplicate"))


def _together(ours: tuple[Setting, ...], theirs: tuple[Setting, ...]) -> Iterator[Setting]:
    yield from ours
    taken = {each.name for each in ours}
    for each in theirs:
        name = free_name(each.name + " ", taken) if each.name in taken else each.name
        taken.add(name)
        yield replace(each, name=name)


def merge(document: Document, part: Project, label: str) -> None:
    """Add another project's nodes and tracks after the selection, with new ids where they clash, and select them."""
    present = document.scene.nodes
    taken, names = {*present, *nodes_by_id(part)}, {node.name for node in present.values()}
    known = animation_names(document.stored, "")
    ids: dict[str, str] = {}
    for old in nodes_by_id(part):
        ids[old] = free_name(old, taken) if old in present else old
        taken.add(ids[old])

    def renamed(node: Node) -> Node:
        name = (
            free_name(node.name.rstrip("0123456789 ") + " ", names) if node.name and node.name in names else node.name
        )
        names.add(name)
        plays_in = tuple(each for each in node.plays_in or () if each in known) or None
        return replace(node, id=ids[node.id], name=name, plays_in=node.plays_in and plays_in)

    def retargeted(tracks: tuple[Track, ...]) -> tuple[Track, ...]:
        return tuple(
            replace(track, target=ids[owner] + track.target.removeprefix(owner), restart_on=cue_of(track))
            for track in tracks
            if (owner := keying.owner_of(track.target)) in ids
        )

    def moved(path: str) -> str:
        return ids[keying.owner_of(path)] + path.removeprefix(keying.owner_of(path))

    def cue_of(track: Track) -> Cue | None:
        cue = track.restart_on
        if cue is None or cue.node is None:
            return cue
        return replace(cue, node=ids.get(cue.node, cue.node if cue.node in present else None))

    def joined(animation: Animation) -> Animation:
        other = find_animation(part, animation.name) or Animation(name="")
        owned = ((keying.owner_of(each), each) for each in other.set)
        overrides = tuple(ids[owner] + each.removeprefix(owner) for owner, each in owned if owner in ids)
        return replace(animation, tracks=animation.tracks + retargeted(other.tracks), set=animation.set + overrides)

    part = map_nodes(_rewritten(part, "node", lambda name: ids.get(name, name)), renamed)
    roots = document.selected_roots()
    place = (document.scene.parents[roots[-1]], sibling_after(document, roots[-1])) if roots else (None, None)
    project = inserted(document.project, part.nodes, *place)
    tracks, animations = project.tracks + retargeted(part.tracks), tuple(map(joined, project.animations))
    theirs = with_fields_moved(part, lambda path: ids.get(keying.owner_of(path), "") and moved(path)).editor.settings
    project = with_settings(project, _together(project.editor.settings, theirs))
    document.apply(replace(without_dangling(project), tracks=tracks, animations=animations), label)
    document.select(node.id for node in part.nodes)
