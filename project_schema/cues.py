"""Events that tracks and counters react to."""

from typing import Annotated, Literal

from project_schema.values import NodeId, Spec, meta

_BIG = 1e15


class Cue(Spec, frozen=True, kw_only=True):
    """A kind of event, and where it happens."""

    when: Annotated[Literal["arrival", "collision", "birth", "death", "marker"], meta("When", "The kind of event.")] = (
        "arrival"
    )
    node: Annotated[
        NodeId | None, meta("Node", "The attractor, collider, system or rig where it happens. Unset, any.")
    ] = None
    name: Annotated[
        str | None, meta("Marker", "The marker's name. Unset, any.", when=("when", ("marker",)), initial="marker")
    ] = None


class Count(Cue, frozen=True, kw_only=True):
    """Adds to a counter at each event."""

    each: Annotated[
        float, meta("Each", "What one event adds.", low=-_BIG, high=_BIG, slider=(0, 100), keyable=False)
    ] = 1.0


class Counter(Spec, frozen=True, kw_only=True):
    """A number that takes the place of {} in the text."""

    value: Annotated[
        float, meta("Value", "The number, before any event is counted.", low=-_BIG, high=_BIG, slider=(0, 1000))
    ] = 0.0
    group: Annotated[str, meta("Thousands separator", "Set between each three digits, such as a comma.")] = ""
    decimals: Annotated[int, meta("Decimals", "The digits after the point.", low=0, high=9)] = 0
    count: Annotated[Count | None, meta("Count events", "Adds to the number at each event so far.")] = None
    progress: Annotated[
        float, meta("Progress", "The share of the value that shows. Key it from 0 to 1 to count up.", low=0, high=1)
    ] = 1.0
    steps: Annotated[
        int, meta("Steps", "How many numbers it shows on the way. Each is a picture in Spine.", low=1, slider=(1, 100))
    ] = 30
