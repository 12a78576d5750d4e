"""What an export made, and what to know about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from app.arrays import Floats
from app.effect.flights import frame_ranges
from app.record.costs import Cost
from app.record.spans import Span

_MAX_LISTED = 8
_MAX_NODES = 12


@dataclass
class Verification:
    """Largest differences of any channel, out of 255."""

    frames: int = 0
    error: int = 0
    """Between the files and the frames that they were meant to hold."""
    seam: int | None = None
    """Between a loop's first frame on disk and the frame that follows its last."""
    over_white: int | None = None
    """Between the effect over white and its straight-alpha frames over white."""
    mean: float | None = None
    """For a skeleton, the mean difference over the pixels that show anything. Its `error` forgives a shift of 1 px."""


class Replay(NamedTuple):
    """How to play a written skeleton so that it shows one span's frames."""

    file: str
    atlas: str
    animation: str
    skin: str | None
    pace: tuple[bool, float, float, float]
    """A player's loop, speed, step and phase."""
    times: Floats
    matrices: Floats
    """For each frame, from the skeleton to pixels from the frame's centre."""


@dataclass
class Report:
    out: Path
    name: str
    """What the files' names start with."""
    spans: list[Span] = field(default_factory=list)
    files: dict[Path, int] = field(default_factory=dict)
    """Sizes in bytes."""
    size: tuple[int, int] = (0, 0)
    scale: float = 1.0
    pages: list[tuple[int, int]] = field(default_factory=list)
    bones: int | None = None
    keys: int | None = None
    costs: dict[str, Cost] = field(default_factory=dict)
    """By node id, heaviest first."""
    total: Cost = field(default_factory=Cost)
    cut: dict[str, list[int]] = field(default_factory=dict)
    """By span, the frames in which the effect touches the picture's edge."""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    verification: Verification | None = None
    replays: dict[str, Replay] = field(default_factory=dict)
    """Of a skeleton, by span."""

    def add_cut(self, part: str, frame: int) -> None:
        frames = self.cut.setdefault(part, [])
        if not frames or frame > frames[-1]:
            frames.append(frame)

    @property
    def frames(self) -> int:
        return sum(len(span.frames) for span in self.spans)

    @property
    def bytes(self) -> int:
        return sum(self.files.values())

    @property
    def texture_bytes(self) -> int:
        """Video memory as 8-bit RGBA: every page, or else every frame."""
        return 4 * (sum(width * height for width, height in self.pages) or self.frames * self.size[0] * self.size[1])

    def __str__(self) -> str:
        names = [path.name for path in self.files]
        listed = ", ".join(names) if len(names) <= _MAX_LISTED else f"{names[0]} ... {names[-1]}"
        pages = (
            f" in {counted(len(self.pages), 'page')}: {', '.join(f'{w} × {h}' for w, h in self.pages[:_MAX_LISTED])}"
        )
        lines = [
            f"Wrote {self.out}",
            f"  {counted(len(names), 'file')}, {self.bytes:,} bytes: {listed}",
            f"  {counted(self.frames, 'frame')} of {self.size[0]} × {self.size[1]} at scale {self.scale:g}",
            f"  Texture memory: {megabytes(self.texture_bytes)}{pages if self.pages else ', with every frame loaded'}",
        ]
        if self.bones is not None:
            lines.append(f"  {counted(self.bones, 'bone')}, {counted(self.keys or 0, 'key')}")
        for part, frames in self.cut.items():
            lines.append(f"  Cut by the edge in frames {frame_ranges(frames)}" + f' of "{part}"' * bool(part))
        rows = cost_rows(self.costs, self.total)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for node, *figures in rows:
            lines.append("  ".join(["", node.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]))
        lines += [f"  {note}" for note in self.notes]
        if check := self.verification:
            lines.append(f"  Verified {counted(check.frames, 'frame')}: largest error {check.error}/255")
            if check.mean is not None:
                lines.append(f"  That forgives a shift of 1 px; without one, the mean error is {check.mean:.2f}/255")
            if check.seam is not None:
                lines.append(f"  Loop seam: {check.seam}/255")
            if check.over_white is not None:
                lines.append(f"  Straight alpha loses up to {check.over_white}/255 over white")
        return "\n".join(lines)


def cost_rows(costs: Mapping[str, Cost], total: Cost) -> list[list[str]]:
    """A table with its heading. The lightest nodes of a long list are left out."""
    if not costs:
        return []
    rows = [
        [node, f"{cost.bytes:,}", megabytes(cost.texture), *(f"{count:,}" for count in counts), f"{cost.overdraw:.2f}"]
        for node, cost in [*list(costs.items())[:_MAX_NODES], ("In all", total)]
        for counts in [(cost.bones, cost.vertices, cost.draw_calls)]
    ]
    return [["Node", "Bytes", "Texture", "Bones", "Vertices", "Draw calls", "Overdraw"], *rows]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def megabytes(size: float) -> str:
    return f"{size / 2**20:,.2f} MB"
