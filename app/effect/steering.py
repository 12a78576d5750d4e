"""What follows when the game moves a target: each particle makes a share of the move, from 0 as it sets off to 1 as it
arrives. A skeleton's constraints and the editor's preview both come from here."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from app.arrays import Floats, Ints, Keys
from app.draw.items import DrawList, Glow, Group, Item, Sprites, map_items
from app.effect.effect import Effect
from app.scene.easing import ease
from app.sim.dependencies import forces_on, triggers_of
from app.sim.seeking.journeys import Journeys
from project_schema.forces import Attractor, Timed
from project_schema.system import ParticleSystem


class Who(NamedTuple):
    """Some particles that are on show at a time."""

    id: Keys
    younger: Ints
    """How many later particles have each one's id by then: a loop uses its ids again."""
    time: float


class Steering:
    def __init__(self, effect: Effect) -> None:
        self._scene, self._simulation = effect.scene, effect.simulation
        self.targets = {
            node.id: node
            for node in effect.scene.nodes.values()
            if isinstance(node, Attractor) and node.movable and effect.scene.enabled(node.id)
        }
        self._journeys: dict[str, Journeys] = {}

    def _attractors(self, node: str) -> list[str]:
        is_system = isinstance(self._scene.nodes[node], ParticleSystem) and self._scene.enabled(node)
        return [force.id for force in forces_on(self._scene, node) if isinstance(force, Attractor)] if is_system else []

    def carrier(self, node: str) -> str | None:
        """The target that a node moves with entirely: its parent, or where all of a system's particles are born."""
        parent, own = self._scene.parents[node], self._scene.nodes[node]
        if parent in self.targets or not self.targets or not isinstance(own, ParticleSystem):
            return parent if parent in self.targets else None
        if own.emission.rate or own.emission.bursts:
            return None
        places = {
            place
            for source, _, trigger in triggers_of(self._scene, node)
            for place in (self._attractors(source.id) if trigger.when == "arrival" else [self._rider(source.id)])
        }
        place = places.pop() if len(places) == 1 else None
        return place if place in self.targets and not self._scene.is_within(place, (node,)) else None

    def _rider(self, node: str) -> str | None:
        """The nearest target that carries a node or one of its ancestors."""
        parent = self._scene.parents[node]
        return self.carrier(node) or (self._rider(parent) if parent else None)

    def steers(self, node: str) -> list[str]:
        """The targets that a system's particles may fly to, and that do not carry it anyway."""
        return [target for target in self._attractors(node) if target in self.targets and target != self._rider(node)]

    def shares(self, node: str, who: Who, times: Floats | float, behind: Floats | float) -> dict[str, Floats]:
        """By target, for particles at scene times. `behind` is a share of the way from a trail's head to its tail."""
        if node not in self._journeys:
            self._journeys[node] = self._simulation.journeys(node)
        known = self._journeys[node]
        if not len(known.id):
            return {target: np.zeros(np.broadcast(who.id, times, behind).shape) for target in self.steers(node)}
        matches = (known.id == who.id[..., None]) & (known.birth <= who.time + 1e-9)
        # Journeys are in the order of their arrivals, so twins are in the order of their births.
        matches &= matches[..., ::-1].cumsum(axis=-1)[..., ::-1] == who.younger[..., None] + 1
        row = matches.argmax(axis=-1)
        trail = self._scene.node_at(node, 0.0).modifiers.trail
        times = times - behind * np.minimum(times - known.birth[row], (trail.time if trail else 0) / known.pace[row])
        flown = ((times - known.departure[row]) / np.maximum(known.arrival - known.departure, 1e-9)[row]).clip(0, 1)
        bound = matches.any(axis=-1)
        return {
            target: _share(self.targets[target], flown) * (bound & (known.target[row] == target))
            for target in self.steers(node)
        }

    def moved(self, frame: DrawList, time: float, moves: Mapping[str, tuple[float, float]]) -> DrawList:
        """The frame as a game shows it when it has moved some targets by so many canvas pixels."""

        def carried(node: str) -> Floats:
            rider = self._rider(node)
            return np.add(moves.get(rider, (0, 0)), carried(rider)) if rider else np.zeros(2)

        def shifted(item: Item) -> list[Item]:
            if isinstance(item, Glow | Group):
                return [
                    replace(item, mask=map_items(item.mask, shifted)) if isinstance(item, Group) and item.mask else item
                ]
            behind, shift = np.zeros(1), carried(item.node)[None, None]
            if not isinstance(item, Sprites) and item.part == "trail" and item.grid:
                segments = self._scene.node_at(item.node, 0.0).modifiers.trail.segments
                behind = np.tile(np.maximum(1 - np.arange(item.grid[1]) / segments, 0), 2)
            if self.steers(item.node):
                ids = item.id[:, None]
                who = Who(ids, np.triu(ids == item.id, 1).sum(axis=1, keepdims=True), time)
                for target, share in self.shares(item.node, who, time, behind).items():
                    rest = np.add(moves.get(target, (0, 0)), carried(target)) - carried(item.node)
                    shift = shift + share[..., None] * rest
            if not isinstance(item, Sprites):
                return [replace(item, vertices=item.vertices + shift)]
            matrix = item.matrix.copy()
            matrix[..., 2] += shift[:, 0]
            return [replace(item, matrix=matrix)]

        return replace(frame, items=map_items(frame.items, shifted))


def _share(attractor: Attractor, flown: Floats) -> Floats:
    """A timed flight gives the target as much say as it does on the stage."""
    if not isinstance(attractor.approach, Timed):
        return flown
    return ease(attractor.approach.ease, flown) * (1 - (1 - flown) ** 2 * attractor.approach.keep_velocity)
