"""What happened to a system's particles in a block of steps, and the births that this triggers."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from app.arrays import Floats, Keys
from app.scene.hashing import child_keys, draw, salt
from app.sim.behaviour import Look
from app.sim.behaviours.collisions import HIT_SIZE
from app.sim.behaviours.flight import attractors_of
from app.sim.compiled import CompiledSystem
from app.sim.display.gather import painted
from app.sim.display.particles import Event
from app.sim.emission.births import FROM_PLACE, MAX_BIRTHS, SLOT, SLOTS, TRIGGERED, Births, ragged
from app.sim.rows import ARRIVED, BIRTH, DRAWN_VX, DRAWN_VY, END, INSTANT, X, Y
from app.sim.seeking.block import BlockPlayer
from project_schema.emission import Trigger


@dataclass(frozen=True)
class TriggerEvents:
    """The events that set off one trigger."""

    time: Floats
    keys: Keys
    inherited: Floats
    """Rows for place, velocity and colour, as births hold them."""

    def __getitem__(self, chosen: Any) -> "TriggerEvents":
        return TriggerEvents(self.time[chosen], self.keys[chosen], self.inherited[:, chosen])


@dataclass
class BlockEvents:
    arrivals: list[Event] = field(default_factory=list)
    collisions: Floats = field(default_factory=lambda: np.empty((2, 0)))
    """Rows for the time of each hit, and for its collider's place among the system's colliders."""
    fired: dict[int, TriggerEvents] = field(default_factory=dict)
    """By the trigger's place in the system's list."""


def block_events(player: BlockPlayer) -> BlockEvents:
    """Read from a player at the end of its block. The dead stay in the table where they died."""
    system, state, found = player.system, player.state, BlockEvents()
    died = np.flatnonzero(player.unreported() & player.dead())
    arrived = died[state[ARRIVED, died] > 0]
    names = [attractor.id for attractor in attractors_of(system)]
    times = player.own_to_scene(state[BIRTH, arrived] + state[END, arrived]).tolist()
    found.arrivals = [
        Event(t, "arrival", names[int(i) - 1]) for t, i in zip(times, state[ARRIVED, arrived], strict=True)
    ]
    if player.hits:
        hits = np.concatenate(player.hits)
        found.collisions = np.stack(
            [player.own_to_scene(state[BIRTH, hits[:, 0].astype(int)] + hits[:, 1]), hits[:, 8]]
        )
    for index, trigger in enumerate(system.node.triggers):
        if trigger.emit and system.scene.enabled(trigger.emit):
            found.fired[index] = _fired(player, index, *_events(player, trigger, died, arrived))
    return found


def _events(player: BlockPlayer, trigger: Trigger, died: Any, arrived: Any) -> tuple[Floats, Floats, Any]:
    """The state of the particle at each event, its age then, and a count that tells its events apart."""
    state = player.state
    if trigger.when == "birth":
        born = player.newborn[:, state[END, player.old :] >= 0]
        return born, np.zeros(born.shape[1]), 0
    if trigger.when in ("death", "arrival"):
        snapshot = state[:, died if trigger.when == "death" else arrived]
        return snapshot, snapshot[END], 0
    rows = np.concatenate(
        [
            np.empty((0, HIT_SIZE)),
            *(player.hits if trigger.when == "collision" else player.passings.get(trigger.at_age, [])),
        ]
    )
    rows = rows[rows[:, 6] >= trigger.min_speed] if trigger.when == "collision" else rows
    snapshot = state[:, rows[:, 0].astype(np.int64)]
    snapshot[[X, Y, DRAWN_VX, DRAWN_VY]] = rows[:, 2:6].T
    return snapshot, rows[:, 1], rows[:, 7]


def _fired(player: BlockPlayer, index: int, snapshot: Floats, ages: Floats, count: Any) -> TriggerEvents:
    system = player.system
    trigger = system.node.triggers[index]
    times = player.own_to_scene(snapshot[BIRTH] + ages)
    look = painted(system, Look(system, np.ascontiguousarray(snapshot), slice(None), times, ages, player.start))
    twins = sum((other.when, other.emit) == (trigger.when, trigger.emit) for other in system.node.triggers[:index])
    keys = child_keys(child_keys(look.keys, salt(trigger.when, twins)), count)
    share = np.broadcast_to(look.number(f"triggers.{index}.inherit_velocity"), times.shape)
    color = look.rgba[:, :3].T if trigger.inherit_color else np.ones((3, len(times)))
    inherited = np.vstack([look.x, look.y, look[DRAWN_VX] * share, look[DRAWN_VY] * share, color])
    luck = draw(keys, "chance") - look.number(f"triggers.{index}.chance_from")
    lucky = (luck >= 0) & (luck < look.number(f"triggers.{index}.chance"))
    return TriggerEvents(times[lucky], keys[lucky], inherited[:, lucky])


def counted_births(system: CompiledSystem, fired: TriggerEvents, counts: Any) -> Births:
    """A burst at each event."""
    counts = np.broadcast_to(counts, fired.time.shape)
    event, slot = ragged(np.minimum(counts, system.node.emission.max_particles + 1))
    keys = child_keys(child_keys(fired.keys, system.root)[event], slot)
    return _with_inherited(Births.of(fired.time[event], keys, slot, counts[event]), fired, event)


def patterned_births(pattern: Births, fired: TriggerEvents, shift: float, after: float, until: float) -> Births:
    """A whole emission at each event, as far as it falls between two times. `shift` is added to the events' times."""
    times = fired.time + shift
    first, last = (np.searchsorted(pattern.time, edge - times, "right") for edge in (after, until))
    event, index = ragged(last - first, MAX_BIRTHS)
    part = pattern[first[event] + index]
    keys = child_keys(fired.keys[event], part.key)
    due = np.clip(times[event] + part.time, after + INSTANT, until)
    return _with_inherited(Births.of(due, keys, part.table[SLOT], part.table[SLOTS]), fired, event)


def _with_inherited(births: Births, fired: TriggerEvents, event: Any) -> Births:
    births.table[TRIGGERED], births.table[FROM_PLACE:] = 1.0, fired.inherited[:, event]
    return births
