"""A system's playback, with its frames taken from the GPU. Events, lives and paths are still worked out on the CPU."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np

from app.arrays import Floats
from app.draw.items import HeldSprites
from app.errors import DeviceError
from app.gpu.adapter import Gpu
from app.gpu.batches import SPRITE_WORDS
from app.gpu.commands import Commands, Range
from app.gpu.particles.looks import look_settings, split
from app.gpu.particles.stepper import Seen, Stepper
from app.rendering.levels import SHRINK_AT
from app.sim.display.gather import display
from app.sim.display.particles import HeldParticles, Particles
from app.sim.seeking.playback import Playback, never
from app.sim.seeking.run import Check


@dataclass(frozen=True)
class _Frame:
    """The particles at one time. They are stepped only when they are drawn, straight into the renderer's commands."""

    playback: "GpuPlayback"
    seen: list[Seen]
    step: int
    time: float

    def sprites(self, commands: Commands, to_pixels: Floats, batch: HeldSprites) -> Iterator[tuple[Range, int]]:
        stepper, system = self.playback.stepper, self.playback.system
        shown = list(stepper.shown(commands, self.seen, self.step, self.time))
        sizes = commands.given(np.array([(image.width, image.height) for image in batch.images], np.float32))
        settings = look_settings(system, stepper.tables, self.time) | {"nearest": batch.material.nearest}
        settings |= {"to_x": (*to_pixels[0], 0), "to_y": (*to_pixels[1], 0), "shrink_at": SHRINK_AT}
        for seen, progress, motion, count in shown:
            piece = progress.piece
            progress.sprites = progress.sprites or commands.buffer(4 * SPRITE_WORDS * piece.count)
            own = {"now": tuple(map(float, split(seen.own - seen.cohort.origin))), "width": piece.count, "count": count}
            commands.compute(
                "dress.dress_all", count, settings | own, tables=stepper.tables.buffer(commands), rows=piece.rows,
                motions=motion, looks=piece.looks, image_sizes=sizes, sprites=progress.sprites,
            )  # fmt: skip
            yield progress.sprites, count


class GpuPlayback(Playback):
    """`failed` is told if the GPU fails. Unless it raises, the CPU takes over."""

    def __init__(self, plain: Playback, gpu: Gpu, failed: Callable[[DeviceError], None]) -> None:
        super().__init__(plain.run, plain.part)
        self._gpu, self._failed = gpu, failed
        if not (self.run.elsewhere and self.run.elsewhere[0] is gpu):
            self.run.elsewhere = gpu, Stepper(self.run)
        self.stepper: Stepper = self.run.elsewhere[1]

    @property
    def is_worth_a_thread(self) -> bool:
        return False

    def _frame(self, commands: Commands, time: float | Fraction, check: Check) -> _Frame:
        place = self.place(time)
        seams = place.passed if self.part == "intro" else math.inf
        early = self.is_early(place) or seams < 0
        seen = [] if early else self.stepper.seen(commands, place.step, place.phase, seams, check)
        return _Frame(self, seen, place.step, place.phase)

    def particles(self, time: float | Fraction, check: Check, past: bool = False) -> Particles:
        try:
            with self._gpu.working() as commands:
                frame = self._frame(commands, time, check)
                state = self.stepper.read_back(commands, frame.seen, frame.step, frame.time)
        except DeviceError as error:
            self._failed(error)
            return super().particles(time, check, past)
        if not frame.seen:
            return Particles.none()
        # Only a life that is longer than the period has copies, and only the CPU's run knows how many.
        copies = 1 if self.system.longest <= (self.system.cycles.period or math.inf) else self.run.copies(check)
        return display(self.system, state, state.shape[1], frame.time, self.place(time).passed, copies)

    def held(self, time: float | Fraction, check: Check) -> HeldParticles | None:
        if not self.stepper.is_dressed:
            return None
        try:
            with self._gpu.working() as commands:
                frame = self._frame(commands, time, check)
        except DeviceError as error:
            self._failed(error)
            return None
        count = sum(each.cohort.alive(each.born, each.own) for each in frame.seen)
        return HeldParticles(
            **vars(Particles.none()), count=count, source=frame, plain=partial(self.particles, time, never)
        )

    def capped(self, time: float | Fraction) -> bool:
        if self.run.blocks_per_loop or self._gpu.failure:
            return super().capped(time)
        return self.stepper.capped(self.run.block_of(0, max(self.place(time).step, 0)))
