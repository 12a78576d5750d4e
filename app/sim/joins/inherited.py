"""The particles that an animation takes over from the first frame of another, and plays to their deaths."""

from app.fluid.fluids import Fluids
from app.scene.scene import Scene
from app.scene.time_base import TimeBase
from app.sim.compiled import CompiledSystem
from app.sim.seeking.playback import never
from app.sim.seeking.run import Inheritance, Run
from app.sim.simulation import Simulation


class Inherited(Simulation):
    """They move under this animation's tracks and forces, and set off its triggers."""

    def __init__(self, scene: Scene, before: Simulation, previous: Simulation | None, fluids: Fluids | None) -> None:
        self._before = before
        super().__init__(scene, before.resources, "whole", previous, fluids)

    def _fingerprint(self, node_id: str) -> object:
        old = self._before.playbacks.get(node_id)
        return super()._fingerprint(node_id), old and old.run

    def _new_run(self, node_id: str) -> Run:
        # They are alive from the start, so the system's offset delays only its keys.
        scene = self.scene.on_base(TimeBase(0.0, self.scene.seen_by(node_id).base.speed))
        old = self._before.playbacks.get(node_id)
        layout = old.system.layout if old else {}
        system = CompiledSystem(scene, self.resources, node_id, self._fluid_of(node_id), layout)
        state = system.adopt(old.first_frame(never) if old else None, layout)
        inheritance = Inheritance(state, old.run.copies(never) if old else 1)
        return Run(system, self._sources(node_id, self._loops), inherited=inheritance)
