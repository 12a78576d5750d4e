"""Copies of nodes, as text that another window can paste."""

import json
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from app.editor.i18n import tr
from app.editor.model import keying
from app.editor.model.checking import checked_value
from app.editor.model.document import Document
from app.editor.model.nodes import free_name, inserted, sibling_after
from app.errors import EmberstageError
from app.storage.links import link_to
from project_schema.codec.describe import fields_of
from project_schema.codec.encode import plain
from project_schema.codec.paths import leaves, with_value_in
from project_schema.codec.references import without_dangling
from project_schema.codec.tree import map_nodes, nodes_by_id
from project_schema.nodes import Node
from project_schema.project import Project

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
    part = Project(nodes=tuple(document.scene.nodes[name] for name in document.selected_roots()))
    ids = nodes_by_id(part)
    return replace(part, tracks=tuple(t for t in document.project.tracks if keying.owner_of(t.target) in ids))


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
    merge(document, _selected(document), tr("Duplicate"))


def merge(document: Document, part: Project, label: str) -> None:
    """Add another project's nodes and tracks after the selection, with new ids where they clash, and select them."""
    present = document.scene.nodes
    taken, names = {*present, *nodes_by_id(part)}, {node.name for node in present.values()}
    ids: dict[str, str] = {}
    for old in nodes_by_id(part):
        ids[old] = free_name(old, taken) if old in present else old
        taken.add(ids[old])

    def renamed(node: Node) -> Node:
        name = (
            free_name(node.name.rstrip("0123456789 ") + " ", names) if node.name and node.name in names else node.name
        )
        names.add(name)
        return replace(node, id=ids[node.id], name=name)

    part = map_nodes(_rewritten(part, "node", lambda name: ids.get(name, name)), renamed)
    tracks = tuple(
        replace(track, target=ids[owner] + track.target.removeprefix(owner))
        for track in part.tracks
        if (owner := keying.owner_of(track.target)) in ids
    )
    roots = document.selected_roots()
    place = (document.scene.parents[roots[-1]], sibling_after(document, roots[-1])) if roots else (None, None)
    project = inserted(document.project, part.nodes, *place)
    document.apply(replace(without_dangling(project), tracks=project.tracks + tracks), label)
    document.select(node.id for node in part.nodes)
