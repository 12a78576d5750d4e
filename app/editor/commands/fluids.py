"""Adding a fluid from a preset."""

from functools import partial

from msgspec.structs import replace

from app.editor.commands.registry import submenu
from app.editor.editor import Editor
from app.editor.i18n import tr, tr_word
from app.editor.kit.menu import Item
from app.editor.model import nodes
from app.editor.model.document import Document
from project_schema.fluid import Fluid
from project_schema.fluid_presets import FLUID_PRESETS, fluid_preset
from project_schema.node import Transform
from project_schema.styles import Styled


def _preset(document: Document, name: str) -> Fluid:
    taken = {stem for other in document.scene.nodes for stem in (other, other.rpartition("_")[0])}
    fluid = fluid_preset(name, nodes.free_name("Fluid", taken))
    children = tuple(replace(child, name=tr_word(child.id.rpartition("_")[2])) for child in fluid.children)
    return replace(fluid, name=tr_word(name), children=children)


def _add(document: Document, name: str, position: tuple[float, float] | None) -> None:
    nodes.add_made(document, _preset(document, name), position)


def preset_items(editor: Editor, position: tuple[float, float] | None) -> list[Item]:
    return [Item(tr_word(name), partial(_add, editor.document, name, position)) for name in FLUID_PRESETS]


def _drawn(document: Document) -> list[str]:
    return [name for name in document.selected_roots() if isinstance(document.scene.nodes[name], Styled)]


def _feed(document: Document, name: str) -> None:
    """A fluid over the canvas, behind the selection, which takes the place of the preset's source."""
    fluid, canvas, camera = _preset(document, name), document.project.canvas, document.project.camera
    size = max(canvas.width / camera.zoom, 1.0), max(canvas.height / camera.zoom, 1.0)
    # A preset's own source is small and soft. One that is large and solid would swamp the picture at its levels.
    feed = fluid.sources[0]
    feed = replace(
        feed, hide=False, density=min(feed.density, 0.8), heat=min(feed.heat, 1.1), expansion=feed.expansion / 4
    )
    sources = tuple(replace(feed, node=source) for source in _drawn(document))
    place = Transform(position=camera.position)
    fluid = replace(fluid, transform=place, size=size, sources=sources, children=fluid.children[1:])
    scene = document.scene
    holders = (top.id for top in document.project.nodes if any(scene.is_within(s, [top.id]) for s in _drawn(document)))
    document.apply(nodes.inserted(document.project, [fluid], None, next(holders)), tr("Add"))
    document.select([fluid.id])


@submenu("scene.feed_fluid", "Use as a source of", menu="Scene", group=7)
def feed_items(editor: Editor) -> list[Item]:
    names = FLUID_PRESETS if _drawn(editor.document) else ()
    return [Item(tr_word(name), partial(_feed, editor.document, name)) for name in names]
