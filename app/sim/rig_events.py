"""The events of rigs, which act as markers."""

from collections.abc import Iterable, Iterator

from app.scene.scene import Scene
from app.sim.display.particles import Event


def rig_events(scene: Scene, among: Iterable[str]) -> Iterator[Event]:
    """Within the timeline, on the scene's clock. Each has its rig's id as its node."""
    for node_id in filter(scene.enabled, among):
        if rig := scene.rig(node_id):
            seen = scene.seen_by(node_id)
            first = 0.0 if scene.period else scene.time_in(seen, 0.0)
            for time, name in rig.events(first, first + seen.duration):
                yield Event(max(float(scene.wrap(seen.time_in(scene, time))), 0.0), name, node_id)
