"""What a fluid's flow depends on, so that an edit to anything else, such as its colours, simulates nothing again."""

from typing import Any

from msgspec.structs import replace

from app.fluid.surroundings import forces_on
from app.scene.scene import Scene
from project_schema.codec.feeding import needs
from project_schema.codec.reactions import plain_cue
from project_schema.codec.references import references_in
from project_schema.codec.tree import walk
from project_schema.fluid import Fluid
from project_schema.light import Light
from project_schema.system import ParticleSystem

_PLAIN = Fluid(id="")
_LOOK = ("smoke", "flame", "glow", "opacity", "feather", "shading", "mask", "styles", "style_space")


def fingerprint(scene: Scene, fluid_id: str) -> tuple[Any, ...]:
    """Equal for two scenes only if the fluid flows the same in both."""
    fed_by = {need.node for need in needs(scene.nodes, fluid_id)}
    read = set(fed_by)
    for node in (scene.nodes[node_id] for node_id in fed_by):
        if isinstance(node, Fluid):
            read.update(forces_on(scene, node.id))
        elif isinstance(node, ParticleSystem):
            read.update(other.id for other in scene.nodes.values() if _acts_on(other, node.id))
    # Lights shade other fluids, which may be sources. A timed attractor shares its schedule among systems.
    if any(isinstance(scene.nodes[node_id], Fluid) for node_id in fed_by - {fluid_id}):
        read.update(node.id for node in scene.nodes.values() if isinstance(node, Light))
    if any(getattr(getattr(scene.nodes[node_id], "approach", None), "schedule", None) for node_id in read):
        read.update(scene.nodes)
    for target in [target for node_id in read - {fluid_id} for _, _, target in references_in(scene.nodes[node_id])]:
        read.update(node.id for node, _ in walk((scene.nodes[target],)))
    carriers = sorted({carrier for node_id in read for carrier in scene.carriers(node_id)})
    order = [node_id for node_id in scene.nodes if node_id in fed_by]
    counters = (getattr(scene.nodes[node_id], "counter", None) for node_id in order)
    counts = [list(scene.cues.get(plain_cue(each.count), ())) for each in counters if each and each.count]
    timeline = scene.project.timeline
    return (
        (scene.project.seed, replace(timeline, fps=1.0), scene.join, order, counts),
        [_state(scene, node_id, node_id == fluid_id) for node_id in carriers],
    )


def _acts_on(node: Any, system_id: str) -> bool:
    affects = getattr(node, "affects", ())
    return affects is None or system_id in affects


def _state(scene: Scene, node_id: str, own: bool) -> tuple[Any, ...]:
    look = {name: getattr(_PLAIN, name) for name in _LOOK} if own else {}
    tracks = [keyed.signature for keyed in scene.tracks.get(node_id, ()) if keyed.parts[0] not in look]
    node = replace(scene.nodes[node_id], name="", children=(), **look)
    return node, scene.parents[node_id], scene.enabled(node_id), tracks
