"""What happened to a system's particles in a block of steps, and the births that this triggers."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from app.sim.behaviour import Look
from app.sim.behaviours.flight import attractors_of
from app.sim.births import FROM_PLACE, MAX_BIRTHS, SLOT, SLOTS, TRIGGERED, Births, ragged
from app.sim.columns import ARRIVED, BIRTH, DRAWN_VX, DRAWN_VY, END, INSTANT, X, Y
from app.sim.cursor import Cursor
from app.sim.display import painted
from app.sim.drawn import Event, Floats, Keys
from app.sim.hashing import child_keys, draw, salt
from app.sim.system import System
from project_schema.emission import Trigger


@dataclass(frozen=True)
class Causes:
    """The events that set off one trigger."""

    time: Floats
    keys: Keys
    gifts: Floats
    """Rows for place, velocity and colour, as births hold them."""


@dataclass
class Happenings:
    arrivals: list[Event] = field(default_factory=list)
    causes: dict[int, Causes] = field(default_factory=dict)
    """By the trigger's place in the system's list."""


def happenings(cursor: Cursor) -> Happenings:
    """Read from a cursor at the end of its block. The dead stay where they died, so nothing needs logging."""
    system, p, found = cursor.system, cursor.p, Happenings()
    died = np.flatnonzero(cursor.unreported() & cursor.dead())
    arrived = died[p[ARRIVED, died] > 0]
    names = [attractor.id for attractor in attractors_of(system)]
    times = cursor.own_to_scene(p[BIRTH, arrived] + p[END, arrived]).tolist()
    found.arrivals = [Event(t, "arrival", names[int(i) - 1]) for t, i in zip(times, p[ARRIVED, arrived], strict=True)]
    for index, trigger in enumerate(system.node.triggers):
        if trigger.emit and system.scene.enabled(trigger.emit):
            found.causes[index] = _causes(cursor, index, *_events(cursor, trigger, died, arrived))
    return found


def _events(cursor: Cursor, trigger: Trigger, died: Any, arrived: Any) -> tuple[Floats, Floats, Any]:
    """The state of the particle at each event, its age then, and a count that tells its events apart."""
    p = cursor.p
    if trigger.when == "birth":
        born = cursor.newborn[:, p[END, cursor.old :] >= 0]
        return born, np.zeros(born.shape[1]), 0
    if trigger.when in ("death", "arrival"):
        state = p[:, died if trigger.when == "death" else arrived]
        return state, state[END], 0
    rows = np.concatenate(
        [np.empty((0, 8)), *(cursor.hits if trigger.when == "collision" else cursor.moments.get(trigger.at_age, []))]
    )
    rows = rows[rows[:, 6] >= trigger.min_speed] if trigger.when == "collision" else rows
    state = p[:, rows[:, 0].astype(np.int64)]
    state[[X, Y, DRAWN_VX, DRAWN_VY]] = rows[:, 2:6].T
    return state, rows[:, 1], rows[:, 7]


def _causes(cursor: Cursor, index: int, state: Floats, ages: Floats, count: Any) -> Causes:
    system = cursor.system
    trigger = system.node.triggers[index]
    times = cursor.own_to_scene(state[BIRTH] + ages)
    look = painted(system, Look(system, np.ascontiguousarray(state), slice(None), times, ages, cursor.start))
    twins = sum((other.when, other.emit) == (trigger.when, trigger.emit) for other in system.node.triggers[:index])
    keys = child_keys(child_keys(look.keys, salt(trigger.when, twins)), count)
    share = np.broadcast_to(look.number(f"triggers.{index}.inherit_velocity"), times.shape)
    color = look.rgba[:, :3].T if trigger.inherit_color else np.ones((3, len(times)))
    gifts = np.vstack([look.x, look.y, look[DRAWN_VX] * share, look[DRAWN_VY] * share, color])
    luck = draw(keys, "chance") - look.number(f"triggers.{index}.chance_from")
    lucky = (luck >= 0) & (luck < look.number(f"triggers.{index}.chance"))
    return Causes(times[lucky], keys[lucky], gifts[:, lucky])


def counted_births(system: System, causes: Causes, counts: Any) -> Births:
    """A burst at each event."""
    counts = np.broadcast_to(counts, causes.time.shape)
    event, slot = ragged(np.minimum(counts, system.node.emission.max_particles + 1))
    keys = child_keys(child_keys(causes.keys, system.root)[event], slot)
    return _gifted(Births.of(causes.time[event], keys, slot, counts[event]), causes, event)


def patterned_births(pattern: Births, causes: Causes, shift: float, after: float, until: float) -> Births:
    """A whole emission at each event, as far as it falls between two times. `shift` is added to the events' times."""
    times = causes.time + shift
    first, last = (np.searchsorted(pattern.time, edge - times, "right") for edge in (after, until))
    event, index = ragged(last - first, MAX_BIRTHS)
    part = pattern[first[event] + index]
    keys = child_keys(causes.keys[event], part.key)
    due = np.clip(times[event] + part.time, after + INSTANT, until)
    return _gifted(Births.of(due, keys, part.table[SLOT], part.table[SLOTS]), causes, event)


def _gifted(births: Births, causes: Causes, event: Any) -> Births:
    births.table[TRIGGERED], births.table[FROM_PLACE:] = 1.0, causes.gifts[:, event]
    return births
