"""Node time: the clock that a node and its children run on."""

from typing import Any, NamedTuple, TypeAlias

from project_schema.cues import Cue
from project_schema.node import NodeTime

_SLOWEST, _FASTEST = 1e-3, 1e3


class TimeBase(NamedTuple):
    """local = (t - offset) × speed, where t is the animation's time."""

    offset: float = 0.0
    speed: float = 1.0

    def local(self, times: Any) -> Any:
        return times if self == MAIN else (times - self.offset) * self.speed

    def outer(self, local: Any) -> Any:
        """The inverse of `local`."""
        return local if self == MAIN else local / self.speed + self.offset

    def inside(self, time: NodeTime, period: float | None) -> "TimeBase":
        """The time base of a child. In a loop an offset only turns the phase, so it is kept within one period."""
        if time == NodeTime():
            return self
        offset, speed = self.offset + time.offset / self.speed, min(max(self.speed * time.speed, _SLOWEST), _FASTEST)
        return TimeBase(offset % period if period else offset, speed)


MAIN = TimeBase()


Reacting: TypeAlias = tuple[str, Cue]
"""A track's target, and what it restarts on."""


class Join(NamedTuple):
    """How an animation is tied to the first frame of others."""

    after: bool = False
    into: bool = False
    period: float | None = None
    """The length of the loop that it joins, if it joins one."""
    ages_before: tuple[tuple[Reacting, float], ...] = ()
    """For each reaction in the first frame that it starts on, the seconds since its latest event."""
    ages_next: tuple[tuple[Reacting, float], ...] = ()
    """The same for the first frame that it ends on."""
