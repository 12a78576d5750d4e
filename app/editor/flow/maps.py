"""A layer's flow map as the editor changes it.

Each version is a new PNG in a scratch folder, and the project just points at it. So undo, autosave and saving need
nothing of their own, and a map that the user supplied is never written over.
"""

from pathlib import Path

import numpy as np

from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.model.copying import asset_reference
from app.effect.flow_maps import grid_size
from app.resources.flow_maps import flow_map_png, resized, shrunk
from app.resources.vectors import Vectors, from_flow_map
from app.scene.layer_box import layer_box
from app.storage.atomic import write_file
from app.storage.names import safe_name
from app.storage.scratch import scratch_folder
from project_schema.layers import Layer

CELLS = 256
"""The pixels along the longer side of a new map. A map that is too coarse to paint on is enlarged to this."""


def chosen_layer(editor: Editor) -> Layer | None:
    """The selection, if it is one layer that may be edited."""
    document = editor.document
    if len(document.selection) != 1 or document.locked(document.selection[0]):
        return None
    node = document.scene.node_at(document.selection[0], document.time)
    return node if isinstance(node, Layer) else None


def _signs(layer: Layer) -> tuple[int, int]:
    flow = layer.flow
    if flow is None:
        return 1, 1
    return -1 if flow.flip_x ^ (flow.strength < 0) else 1, -1 if flow.flip_y ^ (flow.strength < 0) else 1


def seen_vectors(editor: Editor, layer: Layer) -> Vectors:
    """Which way the picture moves, flips included."""
    vectors, image = np.zeros((1, 1, 2)), layer.flow and editor.resources.data_map(layer.flow.map)
    if image and not editor.resources.problem(image.name):
        vectors = from_flow_map(shrunk(image.opaque)) * _signs(layer)
    if max(vectors.shape[:2]) >= CELLS:
        return vectors
    return resized(vectors, *grid_size(*layer_box(layer, editor.resources)[2:], CELLS))


def use_vectors(editor: Editor, layer: Layer, vectors: Vectors) -> Path:
    """Make the picture move this way. Returns the new file."""
    file = scratch_folder() / f"{safe_name(layer.id)}-flow.png"
    write_file(file, flow_map_png(vectors * _signs(layer)))
    reference = asset_reference(file, editor.document.folder)
    editor.document.set_many({f"{layer.id}.flow.map": reference}, tr("Change flow map"))
    return file
