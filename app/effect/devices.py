"""Picks what draws an effect and steps its large systems. Nothing above this imports a renderer directly."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, TypeAlias, TypeVar, get_args

from app.draw.items import DrawList, Group, HeldSprites, Item, map_items
from app.draw.renderer import Motion, Renderer
from app.draw.view import View
from app.errors import DeviceError, EmberstageError
from app.gpu.adapter import Gpu, find_gpu
from app.gpu.particles.choice import is_large, obstacles
from app.gpu.particles.playback import GpuPlayback
from app.gpu.renderer import GpuRenderer
from app.raster.renderer import Rasteriser
from app.resources.image import Pixels
from app.sim.simulation import Simulation

T = TypeVar("T")
DeviceChoice: TypeAlias = Literal["cpu", "gpu", "auto"]
NO_GPU = "no GPU was found: it needs a driver for Vulkan, Metal or Direct3D 12. The device cpu needs none"


def default_renderer() -> Renderer:
    return Rasteriser()


class Device:
    """A renderer. `auto` takes a hardware adapter or else the CPU, and `gpu` takes any adapter.

    When the GPU fails, the CPU takes over for `auto` or with `falls_back`. Otherwise that is an error.
    """

    def __init__(self, choice: str = "cpu", *, falls_back: bool = False) -> None:
        if choice not in get_args(DeviceChoice):
            raise EmberstageError(f"device is 'cpu', 'gpu' or 'auto', not {choice!r}")
        self._falls_back = falls_back or choice == "auto"
        self._gpu: Gpu | None = None
        self.problem: str | None = None
        """Why the CPU has taken over."""
        try:
            self._gpu = None if choice == "cpu" else find_gpu(software=choice == "gpu")
            if choice == "gpu" and self._gpu is None:
                raise DeviceError(NO_GPU)
        except DeviceError as error:
            self._failed(error)

    @property
    def name(self) -> str:
        return self._gpu.name if self._gpu else "cpu"

    def _failed(self, error: DeviceError) -> None:
        if not self._falls_back:
            raise error
        self._gpu, self.problem = None, f"drawing on the CPU, since {error}"

    def render(
        self, frame: DrawList, view: View | None = None, *, straight: bool = False, bgra: bool = False
    ) -> Pixels:
        return self._drawn(frame, lambda renderer, own: renderer.render(own, view, straight=straight, bgra=bgra))

    def bloomed(self, frame: DrawList) -> tuple[Item, ...]:
        return self._drawn(frame, lambda renderer, own: renderer.bloomed(own))

    def motion(self, frame: DrawList, later: DrawList, view: View | None = None) -> Motion:
        return self._drawn(frame, lambda renderer, own: renderer.motion(own, later, view))

    def _drawn(self, frame: DrawList, draw: Callable[[Renderer, DrawList], T]) -> T:
        if self._gpu:
            try:
                return draw(GpuRenderer(self._gpu), frame)
            except DeviceError as error:
                self._failed(error)
        return draw(Rasteriser(), replace(frame, items=map_items(frame.items, _with_arrays)) if self.problem else frame)

    def take_over(self, simulation: Simulation) -> None:
        """Move to the GPU the systems whose `calculation` asks for it. An outro stays on the CPU."""
        for node_id, playback in simulation.playbacks.items() if self._gpu and simulation.part != "outro" else ():
            run, calculation = playback.run, playback.system.node.calculation
            if calculation == "cpu" or isinstance(playback, GpuPlayback) or obstacles(run):
                continue
            if self._gpu and (calculation == "gpu" or is_large(run)):
                simulation.playbacks[node_id] = GpuPlayback(playback, self._gpu, self._failed)

    def warnings(self, simulation: Simulation) -> Iterator[str]:
        yield from [self.problem] if self.problem else []
        for node_id, playback in simulation.playbacks.items() if self._gpu else ():
            if playback.system.node.calculation == "gpu" and (found := obstacles(playback.run)):
                yield f"{node_id}: calculation is gpu, but it is stepped on the CPU because of {', '.join(found)}"


def _with_arrays(item: Item) -> list[Item]:
    if isinstance(item, Group) and item.mask:
        return [replace(item, mask=map_items(item.mask, _with_arrays))]
    return [replace(item.plain(), material=item.material) if isinstance(item, HeldSprites) else item]
