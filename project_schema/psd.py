"""What a group remembers of the PSD that it came from, so that it can be imported again."""

from typing import Annotated

from project_schema.values import NodeId, Spec, Vec2, meta


class PsdLayer(Spec, frozen=True, kw_only=True):
    """One layer, as the last import found it."""

    node: Annotated[NodeId | None, meta("Node", "The node made from it. Unset, that has been deleted.")] = None
    path: Annotated[str, meta("Path", "Its name, after those of its groups.")]
    parent: Annotated[str, meta("Group", "The path of its group.")] = ""
    number: Annotated[str, meta("Number", "Photoshop's id for it, which outlasts renaming.")] = ""
    centre: Annotated[Vec2, meta("Centre", "In the PSD's pixels, from its centre.", keyable=False)] = (0.0, 0.0)
    size: Annotated[Vec2, meta("Size", "In the PSD's pixels.", keyable=False)] = (0.0, 0.0)
    styles: Annotated[int, meta("Styles", "How many styles came from its effects.", low=0, keyable=False)] = 0
    digests: Annotated[str, meta("Digests", "They tell which of its properties the artist has changed.")] = ""


class PsdSource(Spec, frozen=True, kw_only=True):
    """Written by the importer, and not meant to be edited."""

    name: Annotated[str, meta("Name", "The PSD's file name. Importing a file of this name updates the group.")]
    layers: Annotated[tuple[PsdLayer, ...], meta("Layers", "Its layers, from back to front.")] = ()
