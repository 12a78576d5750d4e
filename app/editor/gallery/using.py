"""What can be taken from a template into the open project."""

from msgspec.structs import replace

from app.editor.i18n import tr
from app.editor.model import copying, keying
from app.editor.model.document import Document
from app.editor.model.nodes import free_name
from app.errors import EmberstageError
from project_schema.codec.describe import fields_of, tag_of
from project_schema.codec.paths import leaves, with_value, with_value_in
from project_schema.codec.tree import nodes_by_id
from project_schema.nodes import Group
from project_schema.project import Project
from project_schema.system import ParticleSystem

_SETTINGS = ("space", "play_speed", "emission", "shape", "particle", "appearance", "modifiers", "inherit", "scripts")


def _confined(project: Project) -> Project:
    """Each force that acts on everything gets a list of what it acts on now."""
    nodes = nodes_by_id(project)
    for node in nodes.values():
        if getattr(node, "affects", ()) is None:
            kinds = fields_of(type(node))["affects"].refers
            affected = tuple(name for name, other in nodes.items() if tag_of(other) in kinds)
            project = with_value(project, f"{node.id}.affects", affected)
    return project


def add_to_scene(document: Document, name: str, template: Project) -> None:
    """As one group. Its forces act only on its own systems, and the scene's forces leave those alone."""
    template, nodes = _confined(template), nodes_by_id(template)
    group = Group(id=free_name(name, nodes) if name in nodes else name, name=tr(template.name), children=template.nodes)
    document.history.begin()
    try:
        document.apply(_confined(document.project), tr("Add to scene"))
        copying.merge(document, replace(template, nodes=(group,)), tr("Add to scene"))
    except EmberstageError:
        document.history.rollback()
        raise
    document.history.commit()


def sources(template: Project) -> list[ParticleSystem]:
    """The systems that emit by themselves, those with the most life in them first."""
    found = [node for node in nodes_by_id(template).values() if isinstance(node, ParticleSystem)]
    counts = {
        node.id: sum(_plain(burst.count) for burst in node.emission.bursts) + _plain(node.emission.rate)
        for node in found
    }
    return sorted((node for node in found if counts[node.id]), key=lambda node: -counts[node.id])


def _plain(number: float | str) -> float:
    return 1.0 if isinstance(number, str) else number


def selected_systems(document: Document) -> list[str]:
    return [name for name in document.selection if isinstance(document.scene.nodes[name], ParticleSystem)]


def apply_to_selection(document: Document, source: ParticleSystem) -> None:
    """The selected systems take its settings, and keep their own names, places, seeds and sub-emitters."""
    for path, field, _ in leaves(source):
        if field.kind == "node" and path.startswith(_SETTINGS):
            source = with_value_in(source, path.split("."), None)
    project = document.project
    for name in selected_systems(document):
        for setting in _SETTINGS:
            project = with_value(
                keying.without_tracks(project, f"{name}.{setting}"), f"{name}.{setting}", getattr(source, setting)
            )
    document.apply(project, tr("Apply to selected"))
