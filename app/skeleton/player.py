"""One animation of a rig, posed at any times in any order."""

import math
import threading
from dataclasses import dataclass, field

import numpy as np

from app.arrays import Floats, Ints
from app.kernels.interpreting import at_once
from app.skeleton import limits
from app.skeleton.posing.pose import NOW, SECONDS, SINCE, Poses, pose
from app.skeleton.rig import Rig
from app.skeleton.tables import ORIGIN, X_AXIS, Y_AXIS, Points

_CHUNK = 256


@dataclass(eq=False)
class Player:
    """Times are seconds since it started. Springs advance in fixed steps from then, and every step's state is kept."""

    rig: Rig
    animation: int
    skin: int = -1
    loop: bool = False
    speed: float = 1.0
    step: float = 1 / 60
    phase: float = 0.0
    """The animation's time when it starts."""
    _springs: Floats = field(default_factory=lambda: np.zeros((0, 0)))
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def animation_time(self, times: Floats) -> Floats:
        times, duration = times * self.speed + self.phase, self.rig.duration(self.animation)
        times = np.maximum(times, 0)
        if self.loop and duration > 0:
            # A duration is a 32-bit float, so a time a hair before a lap's end is the next lap's start.
            slack = 1e-6 + abs(times) * 1e-7
            return np.maximum((times + slack) % duration - slack, 0)
        return times

    def poses(self, times: Floats, *, slots: bool = True) -> Poses:
        out = self.rig.blank(len(times), slots=slots, physics=True)
        self.pose_into(out, times, np.arange(len(times)))
        return out

    def pose_into(self, out: Poses, times: Floats, copies: Ints) -> None:
        """Fill in some of the rows, each at its own of the times."""
        clocks = np.zeros((len(times), 3))
        clocks[:, NOW] = clocks[:, SINCE] = self.animation_time(times)
        # A window that cannot wait for the kernel cannot wait for Python to step the springs either.
        if out.springs.size and len(copies) and at_once(pose) is pose:
            # Each is reached from the step before it, so a time on a step gives just what that step gave.
            most = limits.PHYSICS_NUMBERS // self.rig.spring_numbers
            steps = np.ceil(times[copies] / self.step - 1e-6).clip(0, min(most, limits.PHYSICS_STEPS)).astype(np.int64)
            before = np.maximum(steps - 1, 0)
            out.springs[copies] = self._springs_up_to(int(before.max()))[before]
            clocks[copies, SINCE] = self.animation_time(before * self.step)
            clocks[copies, SECONDS] = (times[copies] / self.step - before).round(9).clip(0, 1) * self.step
        self.rig.pose_into(out, self.animation, self.skin, clocks, copies)

    def bone(self, bone: int, times: Floats) -> Floats:
        """N × 2 × 3 matrices, from the bone's space to the skeleton's."""
        moments, index = np.unique(times, return_inverse=True)
        places = self._places(bone, moments, physics=False)
        if self.rig.spring_numbers:
            # Springs move in ticks. Blending what they add between steps gives a bone a speed that particles can take.
            steps, share = np.divmod((moments / self.step).round(9), 1.0)
            ends, which = np.unique([steps, steps + 1], return_inverse=True)
            added = self._places(bone, ends * self.step, True) - self._places(bone, ends * self.step, False)
            before, after = added[which.reshape(2, -1)]
            places += before + (after - before) * share[:, None]
        return np.stack([places.real, places.imag], axis=-2)[index]

    def _places(self, bone: int, times: Floats, physics: bool) -> Points:
        parts = []
        for part in np.array_split(times, math.ceil(len(times) / _CHUNK) or 1):
            out = self.rig.blank(len(part), slots=False, physics=physics)
            self.pose_into(out, part, np.arange(len(part)))
            parts.append(out.world[:, bone, [X_AXIS, Y_AXIS, ORIGIN]])
        return np.concatenate(parts)

    def _springs_up_to(self, step: int) -> Floats:
        with self._lock:
            parts = [self._springs] if len(self._springs) else []
            for first in range(len(self._springs), step + 1, _CHUNK):
                out = self.rig.blank(_CHUNK + 1, slots=False, physics=True)
                out.springs[0] = parts[-1][-1] if parts else 0
                times = self.animation_time(np.maximum(np.arange(first - 2, first + _CHUNK), 0) * self.step)
                clocks = np.stack([times[1:], times[:-1], np.full(_CHUNK + 1, self.step)], axis=1)
                clocks[1, SECONDS] *= first > 0
                self.rig.pose_into(out, self.animation, self.skin, clocks, np.arange(1, _CHUNK + 1), chained=True)
                parts.append(out.springs[1:])
            self._springs = np.concatenate(parts) if len(parts) > 1 else parts[0]
            return self._springs
