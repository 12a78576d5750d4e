"""Giving a node another id, and everything that names it too."""

from typing import TypeVar

from msgspec.structs import replace

from app.editor.i18n import tr
from app.editor.model.document import Document
from app.errors import EmberstageError
from project_schema.codec.paths import with_value_in
from project_schema.codec.references import id_fault, references_in
from project_schema.codec.settings import with_fields_moved
from project_schema.codec.tree import map_nodes
from project_schema.project import Project, Track
from project_schema.values import Spec

S = TypeVar("S", bound=Spec)


def with_id_changed(project: Project, old: str, new: str) -> Project:
    def path(text: str) -> str:
        owner, dot, rest = text.partition(".")
        return new + dot + rest if dot and owner.strip() == old else text

    def pointed(struct: S) -> S:
        for where, _, target in references_in(struct):
            if target == old:
                struct = with_value_in(struct, where.split("."), new)
        return struct

    def tracks(listed: tuple[Track, ...]) -> tuple[Track, ...]:
        return tuple(replace(track, target=path(track.target)) for track in listed)

    project = pointed(map_nodes(project, lambda node: pointed(replace(node, id=new) if node.id == old else node)))
    animations = (replace(one, tracks=tracks(one.tracks), set=tuple(map(path, one.set))) for one in project.animations)
    exports = (
        replace(export, variants=tuple(replace(one, set=tuple(map(path, one.set))) for one in export.variants))
        for export in project.exports
    )
    project = replace(project, tracks=tracks(project.tracks), animations=tuple(animations), exports=tuple(exports))
    return with_fields_moved(project, path)


def change_id(document: Document, old: str, new: str) -> None:
    if new == old:
        return
    if fault := id_fault(new, document.scene.nodes):
        raise EmberstageError(fault)
    selection = document.selection
    document.store(with_id_changed(document.stored, old, new), tr("Change {field}", field=tr("Id")))
    document.select(new if name == old else name for name in selection)
    document.solo = {new if name == old else name for name in document.solo}
