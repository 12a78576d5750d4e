"""The Flow map menu: making a layer's map, and exporting it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from app.editor.commands.registry import submenu
from app.editor.dialogs.files import choose_file
from app.editor.editor import Editor
from app.editor.flow.maps import chosen_layer, seen_vectors, use_vectors
from app.editor.i18n import tr
from app.editor.job import Job
from app.editor.kit.menu import RULE, Item
from app.effect.effect import Effect
from app.effect.flow_maps import from_fields, from_particles
from app.errors import EmberstageError
from app.resources.flow_maps import CONVENTIONS, flow_map_png, from_heights, from_normals
from app.resources.image import Image
from app.resources.resources import Resources
from app.resources.vectors import Vectors
from app.storage.names import safe_name
from app.storage.save import write_keeping_original
from project_schema.layers import Layer

_EXPORTS = {
    "uv_up": "Added to UVs, v up (as here)",
    "uv_down": "Added to UVs, v down",
    "motion_up": "Subtracted from UVs, v up",
    "motion_down": "Subtracted from UVs, v down",
}


def _simulate(editor: Editor, layer_id: str, *, particles: bool) -> None:
    document = editor.document
    effect, time = partial(Effect, document.stored, document.folder, animation=document.animation), document.time

    def make(reached: Callable[[float], None]) -> Vectors:
        return from_particles(effect(), layer_id, reached) if particles else from_fields(effect(), layer_id, time)

    def use(vectors: Vectors) -> None:
        if not vectors.any():
            raise EmberstageError(tr("Nothing moves or pushes over this layer, so its map is unchanged."))
        if isinstance(layer := document.scene.nodes.get(layer_id), Layer):
            use_vectors(editor, layer, vectors)

    Job(editor, tr("Making a flow map"), make, use)


def _from_image(editor: Editor, layer: Layer, make: Callable[[Image], Vectors]) -> None:
    def chosen(file: Path) -> None:
        resources = Resources(file.parent)
        image = resources.data_map(file.name)
        if resources.problems:
            raise EmberstageError(resources.problems[0])
        use_vectors(editor, layer, make(image))

    choose_file(editor, tr("Flow map"), "image", chosen)


def _export(editor: Editor, layer: Layer, convention: str) -> None:
    def chosen(file: Path) -> None:
        backup = write_keeping_original(file, flow_map_png(seen_vectors(editor, layer), convention))
        kept = [tr("The original is kept as {name}.", name=backup.name)] if backup else []
        editor.tell("  ".join([f"{file.name}: {tr(CONVENTIONS[convention][1])}", *kept]))

    choose_file(editor, tr("Export flow map"), "image", chosen, f"{safe_name(layer.id)}-flow.png")


@submenu("scene.flow_map", "Flow map", menu="Scene", group=7, icon="wand-sparkles")
def flow_map_items(editor: Editor) -> list[Item]:
    layer = chosen_layer(editor)
    if layer is None:
        return []

    exports = [Item(tr(label), partial(_export, editor, layer, name)) for name, label in _EXPORTS.items()]
    return [
        Item(tr("Still"), partial(use_vectors, editor, layer, np.zeros((1, 1, 2)))),
        Item(tr("Down a grey image's slopes…"), partial(_from_image, editor, layer, from_heights)),
        Item(
            tr("Across a grey image's slopes…"), partial(_from_image, editor, layer, partial(from_heights, across=True))
        ),
        Item(tr("From a normal map…"), partial(_from_image, editor, layer, from_normals)),
        Item(tr("From the scene's fields"), partial(_simulate, editor, layer.id, particles=False)),
        Item(tr("From the particles' motion"), partial(_simulate, editor, layer.id, particles=True)),
        RULE,
        Item(tr("Export flow map"), items=exports, enabled=layer.flow is not None),
    ]
