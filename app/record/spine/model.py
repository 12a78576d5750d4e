"""A baked skeleton, before it is spelt in any version's JSON. Everything in it knows the node that it serves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from app.arrays import Floats
from app.record.spans import Span
from app.record.spine.pieces import PartKey
from app.record.spine.pools import Extent
from app.record.spine.timelines import Fields, Timeline, Track


class Names:
    """Hands out names, each once."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._numbers: dict[str, int] = {}

    def take(self, wish: str, *, numbered: bool = False) -> str:
        """`wish` itself if it is free and not to be `numbered`; else `wish.1`, `wish.2` and so on."""
        name = wish
        while name in self._taken or (numbered and name == wish):
            self._numbers[wish] = self._numbers.get(wish, 0) + 1
            name = f"{wish}.{self._numbers[wish]}"
        self._taken.add(name)
        return name


@dataclass(eq=False)
class Bone:
    name: str
    node: str
    parent: "Bone | None"
    place: tuple[float, float] = (0.0, 0.0)
    """In the skeleton. Only for a bone without tracks, which never turns or scales."""
    tracks: list[Track] | None = None
    """None for a bone that only carries others."""
    steering: "dict[Bone, Track]" = field(default_factory=dict)
    """For each bone that the game moves, the share of its move that this one makes too."""
    stands_on: "Bone | None" = None
    """A constraint keeps it where that bone is."""


class Mount(NamedTuple):
    """A bone that moves by keys of its own, and that a node's bones may hang from."""

    bone: Bone
    matrices: Callable[[Span, Floats], Floats]
    """From its space to the skeleton's, at times since the span's start."""


class Showing(NamedTuple):
    """A stretch of time for which a slot shows one attachment."""

    span: Span
    on: float
    off: float
    attachment: str
    region: str
    """Empty for a clipping polygon or a path."""
    vertices: int
    times: Floats
    areas: Floats
    """The pixels that it covers at those times."""


class Rail(NamedTuple):
    """A path constraint. Its bones are evenly spaced, from a trail's tail."""

    bones: list[Bone]
    position: Track
    spacing: Track


@dataclass(eq=False)
class Slot:
    name: str
    node: str
    bone: Bone
    blend: str
    attachments: dict[str, Fields] = field(default_factory=dict)
    showings: list[Showing] = field(default_factory=list)
    colors: list[Track] = field(default_factory=list)
    deform: Track | None = None
    """Of its first attachment, which the others are linked to."""
    sequences: dict[Span, tuple[str, Timeline]] = field(default_factory=dict)
    """The attachment that plays its frames by itself, and its keys."""
    rail: Rail | None = None
    """The constraint that follows its path. Such a slot draws nothing."""


@dataclass(eq=False)
class Block:
    """Slots that lie together in the draw order."""

    key: PartKey
    slots: list[Slot]
    extents: dict[Span, Extent] | None = None
    """None if it may be anywhere."""
    orders: dict[Span, list[tuple[float, list[int]]]] = field(default_factory=dict)

    def meets(self, other: "Block") -> bool:
        if self.extents is None or other.extents is None:
            return True
        return any(self.extents[span].meets(other.extents[span]) for span in self.extents.keys() & other.extents)


def by_blend(blocks: list[Block]) -> list[Block]:
    """Moves each block back to the last that blends like it, if it meets none of those that it passes."""

    def blend(block: Block) -> set[str]:
        return {slot.blend for slot in block.slots}

    def is_clipped(block: Block) -> bool:
        return block.key.clip is not None or block.key in clips

    clips = {block.key.clip for block in blocks}
    result: list[Block] = []
    for block in blocks:
        place = len(result)
        while place and not is_clipped(block) and not is_clipped(result[place - 1]):
            if blend(result[place - 1]) == blend(block) or block.meets(result[place - 1]):
                break
            place -= 1
        joins = place and blend(result[place - 1]) == blend(block)
        result.insert(place if joins else len(result), block)
    return result
