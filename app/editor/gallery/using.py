"""What can be taken from a template into the open project."""

from msgspec.structs import replace

from app.editor.i18n import tr
from app.editor.model import copying, keying
from app.editor.model.animation_edits import with_references_renamed
from app.editor.model.document import Document
from app.editor.model.nodes import free_name
from app.effect.loading import Opened
from app.errors import EmberstageError
from app.storage.links import located, with_links
from project_schema.codec.describe import fields_of, tag_of
from project_schema.codec.paths import TOP_LEVEL, leaves, with_value, with_value_in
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


def linked(opened: Opened, document: Document) -> Project:
    """An effect with its assets named as the open project would name them."""
    return with_links(
        opened.project, lambda _, link: copying.asset_reference(located(opened.folder, link), document.folder)
    )


def _with_its_animations(document: Document, template: Project) -> Project:
    """Gives the scene the template's other animations. Returns the template, whose main one is then the scene's."""
    if not template.animations or not template.timeline.name:
        return template
    stored, main = document.stored, document.main_name
    template = with_references_renamed(template, template.timeline.name, main)
    new = tuple(
        replace(each, tracks=(), set=()) for each in template.animations if each.name not in document.animation_names
    )
    timeline = replace(stored.timeline, name=main)
    document.store(replace(stored, timeline=timeline, animations=stored.animations + new), tr("Add to scene"))
    return template


def add_to_scene(document: Document, name: str, title: str, template: Project) -> None:
    """As one group. Its forces act only on its own systems, and the scene's forces leave those alone."""
    name = name.replace(".", "_")
    name = free_name(name, nodes_by_id(template)) if name in {*nodes_by_id(template), *TOP_LEVEL} else name
    if template.animations:
        document.show_animation(None)
    document.history.begin()
    try:
        template = _with_its_animations(document, _confined(template))
        group = Group(id=name, name=title, children=template.nodes)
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
