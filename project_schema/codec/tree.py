"""Finding and replacing nodes in a project's tree."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from project_schema.nodes import Node
from project_schema.project import Project


def walk(nodes: tuple[Node, ...], parent: Node | None = None) -> Iterator[tuple[Node, Node | None]]:
    """Every node with its parent, in drawing order."""
    for node in nodes:
        yield node, parent
        yield from walk(node.children, node)


def nodes_by_id(project: Project) -> dict[str, Node]:
    return {node.id: node for node, _ in walk(project.nodes)}


def find(project: Project, node_id: str) -> Node | None:
    return next((node for node, _ in walk(project.nodes) if node.id == node_id), None)


def map_nodes(project: Project, change: Callable[[Node], Node | None]) -> Project:
    """Replace each node, children first, by `change(node)`; None removes it. Untouched branches stay shared."""

    def visit(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
        result: list[Node] = []
        for node in nodes:
            children = visit(node.children)
            changed = change(node if children is node.children else replace(node, children=children))
            if changed is not None:
                result.append(changed)
        same = len(result) == len(nodes) and all(a is b for a, b in zip(result, nodes, strict=True))
        return nodes if same else tuple(result)

    return replace(project, nodes=visit(project.nodes))


def with_node(project: Project, node: Node) -> Project:
    """The project with `node` in place of the one that has its id."""
    return map_nodes(project, lambda old: node if old.id == node.id else old)
