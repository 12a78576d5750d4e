"""What each system depends on, so that an edit re-simulates only the systems that it can affect."""

import math
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from app.scene.scene import Scene
from app.scene.tracks import KeyedField
from project_schema.codec.paths import leaves
from project_schema.codec.reactions import source_systems
from project_schema.codec.tree import walk
from project_schema.emission import Trigger
from project_schema.forces import Attractor, Timed
from project_schema.nodes import Node
from project_schema.shapes import NodeBounds
from project_schema.system import ParticleSystem

_READ_AHEAD = ("play_speed", "emission.start", "modifiers.trail")
"""Fields whose later keys can change what happens earlier."""


def systems(scene: Scene) -> list[ParticleSystem]:
    """Those that are switched on, in file order."""
    return [node for node in scene.nodes.values() if isinstance(node, ParticleSystem) and scene.enabled(node.id)]


def acts_on(node: Node, system_id: str) -> bool:
    affects = getattr(node, "affects", ())
    return affects is None or system_id in affects


def forces_on(scene: Scene, system_id: str) -> list[Any]:
    """The fields, attractors, colliders and so on that act on a system."""
    return [node for node in scene.nodes.values() if acts_on(node, system_id) and scene.enabled(node.id)]


def triggers_of(scene: Scene, system_id: str) -> Iterator[tuple[ParticleSystem, int, Trigger]]:
    """Each trigger that gives births in a system, with its owner and its place in the owner's list."""
    for parent in systems(scene):
        for index, trigger in enumerate(parent.triggers):
            if trigger.emit == system_id:
                yield parent, index, trigger


def collisions_watched(scene: Scene, system_id: str) -> bool:
    """Whether a track or a counter reacts to a system's collisions."""
    cues = (cue for cue in scene.main.awaited if cue.when == "collision")
    return any(system_id in source_systems(scene.nodes, cue) for cue in cues)


def fingerprint(scene: Scene, system_id: str, *, keys: bool = True) -> tuple[Any, ...]:
    """Equal for two scenes only if the system plays the same in both, given that the systems that trigger it do.

    Without `keys`, it has which fields are keyed, but not how.
    """
    triggers, nodes = _read_by(scene, system_id)
    return (
        _timing(scene, system_id),
        (triggers, collisions_watched(scene, system_id)),
        [_state(scene, node_id, keys) for node_id in nodes],
    )


def same_births(before: Scene, after: Scene, system_id: str) -> bool:
    """Whether a system that nothing triggers has the same births in two scenes. Forces have no say in them."""

    def own(scene: Scene) -> tuple[Any, ...]:
        read = (
            carrier for node_id in (system_id, *_references(scene, system_id)) for carrier in scene.carriers(node_id)
        )
        return _timing(scene, system_id), [_state(scene, node_id, True) for node_id in read]

    return own(before) == own(after)


def _timing(scene: Scene, system_id: str) -> tuple[Any, ...]:
    timeline = scene.project.timeline
    return scene.project.seed, timeline.step_rate, timeline.loop, timeline.duration, scene.join, scene.plays(system_id)


def alike_until(before: Scene, after: Scene, system_id: str) -> float:
    """A time up to which a system plays the same in two scenes on its own clock, if only keys differ. Else -inf."""
    if (
        after.period
        or after.join
        or fingerprint(before, system_id, keys=False) != fingerprint(after, system_id, keys=False)
    ):
        return -math.inf
    # A schedule spreads its arrivals over births that are yet to come.
    if any(map(_is_scheduled, forces_on(after, system_id))):
        return -math.inf
    pairs = (
        pair
        for node_id in _read_by(after, system_id)[1]
        for pair in zip(before.tracks.get(node_id, ()), after.tracks.get(node_id, ()), strict=True)
    )
    return min((_last_shared(old, new) for old, new in pairs if old.signature != new.signature), default=math.inf)


def _last_shared(old: KeyedField, new: KeyedField) -> float:
    """The time of the last key before the first that differs."""
    if {type(old), type(new)} != {KeyedField} or ".".join(new.parts).startswith(_READ_AHEAD):
        return -math.inf
    pairs = zip(*(sorted(keyed.track.keys, key=lambda key: key.at) for keyed in (old, new)), strict=False)
    return max((key.at for key, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)), default=-math.inf)


def _is_scheduled(force: Node) -> bool:
    return isinstance(force, Attractor) and isinstance(force.approach, Timed) and force.approach.schedule is not None


def _read_by(scene: Scene, system_id: str) -> tuple[list[tuple[str, int, Trigger]], list[str]]:
    """The triggers and the nodes that a system's steps read."""
    forces = forces_on(scene, system_id)
    read = [system_id, *(force.id for force in forces)]
    for force in forces:
        if _is_scheduled(force):
            read += [other.id for other in systems(scene) if acts_on(force, other.id)]
    triggers = [
        (parent.id, index, trigger) for node_id in read for parent, index, trigger in triggers_of(scene, node_id)
    ]
    read += [other for node_id in read for other in _references(scene, node_id)]
    return triggers, list(dict.fromkeys(carrier for node_id in read for carrier in scene.carriers(node_id)))


def _references(scene: Scene, node_id: str) -> Iterator[str]:
    node = scene.nodes[node_id]
    if isinstance(node, ParticleSystem):
        for part in (node.shape, node.modifiers):
            yield from (value for _, field, value in leaves(part) if field.kind == "node" and value)
        if isinstance(node.shape, NodeBounds) and node.shape.node:
            yield from (inner.id for inner, _ in walk(scene.nodes[node.shape.node].children))


def _state(scene: Scene, node_id: str, keys: bool) -> tuple[Any, ...]:
    tracks = [keyed.signature if keys else keyed.parts for keyed in scene.tracks.get(node_id, ())]
    node, rig = replace(scene.nodes[node_id], name="", children=()), scene.rig(node_id)
    return node, scene.parents[node_id], scene.enabled(node_id), tracks, rig and (rig.model, rig.player.animation)
