"""All the fluids of a scene, at any time."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager

from app.errors import Cancelled
from app.fluid.box import Box
from app.fluid.checkpoints import BUDGET
from app.fluid.dependencies import fingerprint
from app.fluid.played import Played, Setting
from app.fluid.stimuli import Painter
from app.resources.resources import Resources
from app.scene.scene import Scene
from project_schema.codec.feeding import needs
from project_schema.fluid import Fluid

_UNSEEN = 1 / 512
"""A density too thin to see."""
_LONGEST_TAIL = 10.0


class Fluids:
    """For one thread at a time. It takes over from `previous` each fluid that an edit cannot have affected.

    `before` and `next` belong to the animations whose first frames it starts and ends on. An intro or an outro is given
    its `loop` instead. In a `draft`, each fluid that must be simulated afresh has few enough cells to follow a drag.
    """

    def __init__(
        self, scene: Scene, resources: Resources, painter: Painter, *, part: str = "whole",
        loop: "Fluids | None" = None, before: "Fluids | None" = None, next: "Fluids | None" = None,
        previous: "Fluids | None" = None, draft: bool = False,
    ) -> None:  # fmt: skip
        self.scene, self.loop, self.draft, self.budget = scene, loop, draft, BUDGET
        before, next = loop if part == "outro" else before, loop if part == "intro" else next
        self._joined = [other for other in (before, next) if other]
        self._cancelled: Callable[[], bool] | None = None
        self.played: dict[str, Played] = {}
        ends = before.played if before else None, next.played if next else None
        setting = Setting(scene, resources, painter, self._check, lambda: self.budget // len(self.played), part, *ends)
        known = dict(previous.played) if previous and not loop and not previous.loop else {}
        for fluid in scene.nodes.values():
            if isinstance(fluid, Fluid) and scene.enabled(fluid.id):
                joins = [(other.played.get(fluid.id), fingerprint(other.scene, fluid.id)) for other in self._joined]
                key, old = (fingerprint(scene, fluid.id), joins, resources, resources.changes), known.get(fluid.id)
                if old and old.key == key and (draft or old.box == Box.of(fluid)):
                    self.played[fluid.id] = known.pop(fluid.id)
                    old.attach(setting)
                else:
                    self.played[fluid.id] = Played(setting, fluid, Box.of(fluid, draft=draft), key)
        for outdated in known.values():
            outdated.forget()

    def reach(self, time: float) -> None:
        """Simulate up to a time. Done first, it lets the particles that feed a fluid play only forwards."""
        for played in self.played.values():
            played.reach(time)

    @contextmanager
    def cancellable(self, cancelled: Callable[[], bool] | None) -> Iterator[None]:
        with ExitStack() as stack:
            for other in self._joined:
                stack.enter_context(other.cancellable(cancelled))
            stack.callback(setattr, self, "_cancelled", None)
            self._cancelled = cancelled
            yield

    def _check(self) -> None:
        if self._cancelled and self._cancelled():
            raise Cancelled

    def end(self, last_deaths: Mapping[str, float]) -> float:
        """When an outro has faded away, given when the last particle of each system dies."""

        def end_of(fluid: Fluid) -> float:
            rate = min(fluid.fade, fluid.cooling) if fluid.flame else fluid.fade
            rate *= self.scene.seen_by(fluid.id).base.speed
            most = max([1.0, *(max(source.density, source.heat) for source in fluid.sources)])
            fed = max(last_deaths.get(need.node, 0.0) for need in needs(self.scene.nodes, fluid.id))
            return fed + min(math.log(most / _UNSEEN) / max(rate, 1e-9), _LONGEST_TAIL)

        return max((end_of(self.scene.node_at(fluid_id, 0.0)) for fluid_id in self.played), default=0.0)
