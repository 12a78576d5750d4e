"""Edits to the scene's tree."""

import math
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any, get_args

from msgspec.structs import replace

from app.arrays import Floats
from app.editor.i18n import tr
from app.editor.model import keying
from app.editor.model.document import Document
from app.editor.model.slot import new_struct
from app.scene import affine
from project_schema.codec.paths import TOP_LEVEL
from project_schema.codec.references import without_dangling
from project_schema.codec.tree import map_nodes, nodes_by_id, with_node
from project_schema.forces import Attractor, Collider
from project_schema.node import Transform
from project_schema.nodes import Group, Node
from project_schema.project import Project

NODE_TYPES: tuple[type[Node], ...] = get_args(Node)
_FIRST_PLACES = {Attractor: (200.0, 0.0), Collider: (0.0, -200.0)}


def free_name(base: str, taken: Collection[str]) -> str:
    """`base` with the first number that makes it new."""
    stem = base.rstrip("0123456789")
    return next(name for n in count(1) if (name := f"{stem}{n}") not in taken and name not in TOP_LEVEL)


def children_of(project: Project, parent: str | None) -> tuple[Node, ...]:
    return nodes_by_id(project)[parent].children if parent else project.nodes


def inserted(project: Project, nodes: Sequence[Node], parent: str | None, before: str | None) -> Project:
    """Put nodes among a parent's children, before one of them or at the end."""
    old = children_of(project, parent)
    index = next((index for index, node in enumerate(old) if node.id == before), len(old))
    new = (*old[:index], *nodes, *old[index:])
    return (
        with_node(project, replace(nodes_by_id(project)[parent], children=new))
        if parent
        else replace(project, nodes=new)
    )


def sibling_after(document: Document, node_id: str, skipping: Collection[str] = ()) -> str | None:
    ids = [node.id for node in children_of(document.project, document.scene.parents[node_id])]
    return next((other for other in ids[ids.index(node_id) + 1 :] if other not in skipping), None)


def add(document: Document, kind: type[Node], position: tuple[float, float] | None = None, **values: Any) -> None:
    add_made(document, new_struct(kind, id=free_name(kind.__name__, document.scene.nodes), **values), position)


def add_made(document: Document, node: Node, position: tuple[float, float] | None = None) -> None:
    """Add a node at the front: of the selected group, or else of the scene. `position` is in scene space."""
    parent = next((name for name in document.selection[-1:] if isinstance(document.scene.nodes[name], Group)), None)
    if position and parent:
        x, y = affine.apply(affine.inverse(document.scene.matrix(parent, document.time)), *position)
        position = round(float(x), 2), round(float(y), 2)
    node = replace(node, transform=Transform(position=position or _FIRST_PLACES.get(type(node), (0.0, 0.0))))
    document.apply(inserted(document.project, [node], parent, None), tr("Add"))
    document.select([node.id])


def _without(project: Project, ids: Collection[str]) -> Project:
    return map_nodes(project, lambda node: None if node.id in ids else node)


def delete(document: Document, ids: Collection[str]) -> None:
    document.apply(without_dangling(_without(document.project, ids)), tr("Delete"))


def move(document: Document, ids: Sequence[str], parent: str | None, before: str | None) -> None:
    """Reorder or reparent nodes. One that is not animated keeps its place on the stage."""
    if parent and not set(ids).isdisjoint(document.lineage(parent)):
        return
    if before in ids and before:
        before = sibling_after(document, before, ids)
    scene, nodes = document.scene, []
    into = scene.matrix(parent, document.time) if parent else affine.IDENTITY
    for node_id in ids:
        node = nodes_by_id(document.project)[node_id]
        animated = node.path_motion or node.follow or keying.tracks_under(document.project, f"{node_id}.transform")
        same = (scene.parent_matrix(node_id, document.time) == into).all()
        if not animated and not same and abs(affine.determinant(into)) > 1e-9:
            placed = affine.compose(affine.inverse(into), scene.matrix(node_id, document.time))
            node = replace(node, transform=_transform_of(placed))
        nodes.append(node)
    document.apply(inserted(_without(document.project, ids), nodes, parent, before), tr("Move"))


def _transform_of(matrix: Floats) -> Transform:
    """The nearest transform: a node cannot be skewed."""
    scale_x, scale_y = affine.scales(matrix)
    mirrored = math.copysign(scale_y, affine.determinant(matrix))
    x, y, rotation, wide, high = (
        round(float(number), 6) + 0.0 for number in (*matrix[:, 2], affine.heading(matrix), scale_x, mirrored)
    )
    return Transform(position=(x, y), rotation=rotation, scale=(wide, high))


def group(document: Document) -> None:
    roots = document.selected_roots()
    holder = Group(id=free_name("Group", document.scene.nodes))
    document.history.begin()
    document.apply(inserted(document.project, [holder], document.scene.parents[roots[-1]], roots[-1]), tr("Group"))
    move(document, roots, holder.id, None)
    document.history.commit()
    document.select([holder.id])


def ungroup(document: Document) -> None:
    groups = [name for name in document.selected_roots() if isinstance(document.scene.nodes[name], Group)]
    freed: list[str] = []
    document.history.begin()
    for name in groups:
        children = [child.id for child in document.scene.nodes[name].children]
        move(document, children, document.scene.parents[name], name)
        delete(document, [name])
        freed += children
    document.history.commit()
    document.select(freed)


def marked(document: Document, mark: str) -> Collection[str]:
    """The nodes on one of the workspace's lists, or those that are `solo`, which is not saved."""
    return document.solo if mark == "solo" else getattr(document.project.editor, mark)


def toggle_mark(document: Document, mark: str, ids: Sequence[str]) -> None:
    """Mark nodes, or unmark them if all are marked."""
    others = [name for name in marked(document, mark) if name not in ids]
    names = others if set(ids) <= set(marked(document, mark)) else [*others, *ids]
    if mark == "solo":
        document.solo = set(names)
    else:
        document.set(f"editor.{mark}", names)
