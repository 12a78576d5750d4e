"""The thread that simulates and draws, so that a slow scene never slows the pointer."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from app.arrays import Floats
from app.draw.build import build
from app.draw.items import Group
from app.draw.overdraw import counted, heat_map
from app.draw.renderer import WIDTH_STEP
from app.draw.view import View
from app.editor.crash import explain, log_crash
from app.editor.stage.blit import blit
from app.editor.stage.devices import StageDevice
from app.editor.stage.onion import neighbours, with_ghosts
from app.effect.effect import Effect
from app.effect.steering import Steering
from app.errors import Cancelled, EmberstageError
from project_schema.project import Project
from project_schema.values import rgba

_SETTLED = 0.15
"""A request cancels the picture in progress only when it is this many seconds old, so a drag still gets pictures."""
_ASSET_CHECK = 0.4
_NOTICEABLE = 0.7


@dataclass(frozen=True)
class Request:
    project: Project
    folder: Path | None
    time: float
    size: tuple[int, int]
    matrix: tuple[float, ...]
    """From the canvas to the picture's pixels."""
    shown: frozenset[str] | None = None
    backdrop: str | None = None
    """A solid colour to draw on, which multiplying needs. Without one the picture is premultiplied."""
    traced: str | None = None
    """The system whose trajectories are wanted."""
    onion_frames: int = 0
    """How many frames on each side are shown as ghosts."""
    draft: bool = False
    """Something is being dragged, so speed matters more than detail."""
    velocities: bool = False
    """Whether the fluids' velocities are wanted."""
    animation: str | None = None
    """None is the main one."""
    device: str = "cpu"
    overdraw: bool = False
    moves: tuple[tuple[str, tuple[float, float]], ...] = ()
    """Movable targets, and how far the game has moved each."""


@dataclass(frozen=True, eq=False)
class Frame:
    request: Request
    pixels: NDArray[np.uint8] | None = None
    """BGRA, with rows that may be wider than the request."""
    particles: int = 0
    seconds: float = 0.0
    capped: list[str] = field(default_factory=list)
    paths: list[Floats] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    velocities: dict[str, Floats] = field(default_factory=dict)
    device: str = "cpu"
    """The name of the one that drew it."""

    @cached_property
    def picture(self) -> pygame.Surface | None:
        """Read this on the window's thread only, since it calls SDL."""
        if self.pixels is None:
            return None
        whole = pygame.image.frombuffer(self.pixels.data, self.pixels.shape[1::-1], "BGRA")
        picture = whole.subsurface((0, 0), self.request.size)
        if self.request.backdrop:
            picture.set_alpha(None)
        return picture

    def covers(self, view: Request) -> bool:
        """Whether its picture hides all of the stage, as a request sees it."""
        own = self.request
        return bool(self.picture and own.backdrop) and (own.size, own.matrix) == (view.size, view.matrix)


_steering = lru_cache(maxsize=1)(Steering)


def _only(items: Any, shown: frozenset[str]) -> Any:
    kept = (item for item in items if isinstance(item, Group) or item.node in shown)
    return tuple(replace(item, items=_only(item.items, shown)) if isinstance(item, Group) else item for item in kept)


def _render(
    effect: Effect, request: Request, moment: float, cancelled: Callable[[], bool]
) -> tuple[NDArray[np.uint8], int, tuple[float, ...]]:
    """The picture at a time, the number of particles in it, and the colour that it was drawn on."""
    with effect.fluids.cancellable(cancelled):
        effect.fluids.reach(moment)
        particles = effect.simulation.particles(moment, cancelled, held=not (request.overdraw or request.moves))
        drawn = build(effect.moment(moment), particles, None)
    if request.shown is not None:
        drawn = replace(drawn, items=_only(drawn.items, request.shown))
    if request.moves:
        drawn = _steering(effect).moved(drawn, moment, dict(request.moves))
    drawn = counted(drawn) if request.overdraw else drawn
    if request.backdrop:
        *color, alpha = drawn.background
        under = rgba(request.backdrop)
        red, green, blue = (own * alpha + behind * (1 - alpha) for own, behind in zip(color, under, strict=False))
        drawn = replace(drawn, background=(red, green, blue, 1.0))
    # Whole blocks of pixels in the screen's own order are shown without being copied or converted.
    size = -(-request.size[0] // WIDTH_STEP) * WIDTH_STEP, request.size[1]
    pixels = effect.renderer.render(drawn, View(*size, np.reshape(request.matrix, (2, 3))), bgra=True)
    pixels = heat_map(pixels, bgra=True) if request.overdraw else pixels
    return pixels, sum(map(len, particles.values())), drawn.background


def warm_up() -> None:
    """Load `blit`, so that the window never waits for it."""
    blit((0, 0), (0, 0), (0, 0), (0, 0, 0, 0), 0, 0)


class Worker:
    """The UI posts its newest request, and shows the last finished frame."""

    def __init__(self) -> None:
        self.frame: Frame | None = None
        self.finished = threading.Event()
        """Set with each frame."""
        self.failures: dict[str, str] = {}
        """Why a job other than drawing last failed, by the job's name. The thread goes on without that job."""
        self._request: Request | None = None
        self._posted = 0.0
        self._busy_since: float | None = None
        self._effect: Effect | None = None
        self._problems: list[str] | None = None
        self._wake = threading.Event()
        self._devices = StageDevice(self._wake.set)
        self._stopping = self._held = False
        self._thread = threading.Thread(target=self._serve, name="stage", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(timeout=2)

    def post(self, request: Request) -> None:
        if request != self._request:
            self._request, self._posted = request, time.monotonic()
            if not self._held:
                self._wake.set()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Start no picture while the UI thread paints. Taking turns is quicker than competing for the GIL."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
            if not self.caught_up:
                self._wake.set()

    def move_to(self, moment: float) -> None:
        """Ask for the same view at another time."""
        if self._request:
            self.post(replace(self._request, time=moment, onion_frames=0))

    @property
    def caught_up(self) -> bool:
        return self.frame is not None and self.frame.request is self._request

    @property
    def busy(self) -> bool:
        return self._busy_since is not None

    @property
    def slow(self) -> bool:
        """Whether a picture has been long in coming, as when a feature's code is compiled on its first use."""
        since = self._busy_since
        return since is not None and time.monotonic() - since > _NOTICEABLE

    def _serve(self) -> None:
        checked, self._busy_since = 0.0, time.monotonic()
        self._attempt("warm up", warm_up)
        while not self._stopping:
            self._wake.wait(_ASSET_CHECK)
            self._wake.clear()
            changed = False
            if self._effect and time.monotonic() - checked > _ASSET_CHECK / 2:
                checked, changed = time.monotonic(), bool(self._attempt("assets", self._effect.resources.refresh))
            if (request := self._request) and not self._stopping:
                moved = self._effect and self._effect.renderer is not self._devices.get(request.device)
                if changed or moved or not self.caught_up:
                    self._answer(request, changed)
                # Only after a picture, so that it never delays the first.
                self._devices.seek(request.device)

    def _attempt(self, name: str, job: Callable[[], object]) -> object:
        try:
            result = job()
        except Exception as error:
            # A job that keeps failing is logged once.
            self.failures = self.failures | {name: self.failures.get(name) or explain(error)}
            return None
        self.failures = {other: text for other, text in self.failures.items() if other != name}
        return result

    def _answer(self, request: Request, assets_changed: bool) -> None:
        self._busy_since = self._busy_since or time.monotonic()
        try:
            self.frame = self._draw(request, assets_changed)
        except Cancelled:
            return
        except EmberstageError as error:
            self.frame = Frame(request, problems=[str(error)])
        except Exception as error:
            known = self.frame and self.frame.pixels is None and self.frame.request.project is request.project
            problems = self.frame.problems if self.frame and known else [log_crash(error)]
            self.frame, self._effect = Frame(request, problems=problems), None
        self._busy_since = None
        if not self._stopping:
            # The next picture waits for the turn that shows this one.
            self._wake.clear()
            self.finished.set()

    def _draw(self, request: Request, assets_changed: bool) -> Frame:
        def cancelled() -> bool:
            newest = self._request
            stale = newest is not None and (newest.project is not request.project or newest.time != request.time)
            return self._stopping or (stale and time.monotonic() - self._posted > _SETTLED)

        started, effect = time.perf_counter(), self._effect
        device = self._devices.get(request.device)
        if effect is None or effect.folder != request.folder or effect.renderer is not device:
            effect = Effect(request.project, request.folder, device=device)
        elif assets_changed or effect.project is not request.project or (effect.draft and not request.draft):
            effect = effect.with_project(request.project, draft=request.draft)
        if effect.animation != (name := request.animation or effect.animations[0]):
            effect = effect.playing(name)
        if effect is not self._effect:
            self._effect, self._problems = effect, None
        pixels, particles, background = _render(effect, request, request.time, cancelled)
        if request.onion_frames:
            red, green, blue, alpha = background
            empty = np.round(np.array([blue, green, red, 1]) * alpha * 255).astype(np.uint8)
            times = neighbours(effect.timeline, request.time, request.onion_frames)
            pixels = with_ghosts(pixels, empty, times, lambda moment: _render(effect, request, moment, cancelled)[0])
        seconds = time.perf_counter() - started
        if self._problems is None or (device.problem and device.problem not in self._problems):
            self._problems = effect.warnings
        paths = effect.simulation.trajectories(request.traced, request.time) if request.traced else []
        capped = list(effect.simulation.capped(request.time))
        flows = {
            name: fluid.velocity(request.time) for name, fluid in effect.fluids.played.items() if request.velocities
        }
        return Frame(request, pixels, particles, seconds, capped, paths, self._problems, flows, effect.device)
