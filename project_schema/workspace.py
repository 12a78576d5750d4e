"""What the editor remembers with a project. None of it changes an export."""

from typing import Annotated

from project_schema.values import ImagePath, NodeId, Spec, Vec2, meta


class ReferenceImage(Spec, frozen=True, kw_only=True):
    """A picture to line the effect up with, such as the game's UI."""

    image: Annotated[ImagePath | None, meta("Image", "Shown on the stage, and never exported.")] = None
    position: Annotated[Vec2, meta("Position", "Its centre, from the canvas's centre.", "px")] = (0.0, 0.0)
    scale: Annotated[float, meta("Scale", "1 is its own size.", low=0.01, high=100, slider=(0.1, 4))] = 1.0
    opacity: Annotated[float, meta("Opacity", "0 is invisible and 1 is solid.", low=0, high=1)] = 1.0
    in_front: Annotated[bool, meta("In front", "Show it over the effect, instead of under it.")] = False


class Setting(Spec, frozen=True, kw_only=True):
    """One value that stands for one or more fields, at the top of the inspector."""

    name: Annotated[str, meta("Name", "Its label, which an override can use as a path.")] = "Setting"
    fields: Annotated[
        tuple[str, ...], meta("Fields", "The paths that take its value. The first one is shown.", initial="seed")
    ] = ()


class Workspace(Spec, frozen=True, kw_only=True):
    """The helpers of the stage, the inspector and the gallery."""

    category: Annotated[str, meta("Category", "Where the gallery lists the effect.")] = ""
    settings: Annotated[tuple[Setting, ...], meta("Effect settings", "The few values that matter most.")] = ()
    reference: Annotated[
        ReferenceImage | None, meta("Reference image", "A picture to line the effect up with. It is never exported.")
    ] = None
    hidden: Annotated[tuple[NodeId, ...], meta("Hidden", "Nodes left off the stage, but not out of exports.")] = ()
    locked: Annotated[tuple[NodeId, ...], meta("Locked", "Nodes that the pointer cannot pick on the stage.")] = ()
    no_gizmo: Annotated[tuple[NodeId, ...], meta("Without gizmo", "Nodes whose gizmo is not drawn.")] = ()
