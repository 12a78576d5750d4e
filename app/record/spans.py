"""Which stretches of time an export holds."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Span:
    """One span's frames. Frame k is at k / fps."""

    part: str
    """intro, loop or outro, or one of several animations; empty when the export has one span."""
    frames: range
    fps: Fraction
    loop: bool
    animation: str = ""
    """The animation's own name, if it has one."""

    def named(self, name: str) -> str:
        """What a sheet's description calls it, in an export called `name`."""
        return self.animation or self.stem(name)

    def stem(self, name: str) -> str:
        return f"{name}_{self.animation or self.part}" if self.part else name

    def frame_name(self, name: str, frame: int) -> str:
        return f"{self.stem(name)}_{frame:04}.png"

    def time(self, frame: int) -> float:
        return float(frame / self.fps)

    def delays(self, per_second: int, shortest: int = 1) -> dict[int, int]:
        """Whole ticks for each frame, with the rounding spread. A frame that would be too short is left out."""
        ticks = [round(index * per_second / self.fps) for index in range(len(self.frames) + 1)]
        shown = [0]
        for index in range(1, len(self.frames)):
            if ticks[index] - ticks[shown[-1]] >= shortest and ticks[-1] - ticks[index] >= shortest:
                shown.append(index)
        ends = [*shown[1:], -1]
        return {self.frames[a]: max(ticks[b] - ticks[a], shortest) for a, b in zip(shown, ends, strict=True)}
