"""Arrival times for an attractor's schedule."""

from weakref import WeakKeyDictionary

import numpy as np

from app.arrays import Floats
from app.scene.scene import Scene
from app.sim.dependencies import acts_on, systems, triggers_of
from app.sim.emission.caps import admitted_for_good
from app.sim.emission.launch import launched
from app.sim.emission.spawner import Spawner
from app.sim.rows import INSTANT, LIFETIME
from app.sim.system import System
from project_schema.forces import Attractor
from project_schema.values import LONG

_LISTS: WeakKeyDictionary[Scene, dict[str, tuple[Floats, Floats]]] = WeakKeyDictionary()


def arrival_times(system: System, attractor: Attractor, keys: Floats) -> Floats:
    """The scene time at which each particle is to arrive; NaN for one that the schedule does not list."""
    lists = _LISTS.setdefault(system.scene, {})
    if attractor.id not in lists:
        lists[attractor.id] = _listed(system, attractor)
    listed, times = lists[attractor.id]
    if not len(listed):
        return np.full(len(keys), np.nan)
    found = np.searchsorted(listed, keys).clip(max=len(listed) - 1)
    due = system.scene.seen_by(attractor.id).time_in(system.scene, times[found])
    return np.where(listed[found] == keys, due, np.nan)


def _listed(system: System, attractor: Attractor) -> tuple[Floats, Floats]:
    """The sorted keys, and the arrival times, of all the affected systems' births before the last arrival.

    Triggered births are left out, since they could depend on these very arrivals.
    """
    scene = system.scene.seen_by(attractor.id)
    schedule = scene.node_at(attractor.id, 0.0).approach.schedule
    first, last = sorted((schedule.first, schedule.last))
    rows = [np.empty((2, 0))]
    for node in systems(scene):
        if acts_on(attractor, node.id) and not any(trigger.whole for *_, trigger in triggers_of(scene, node.id)):
            own = scene.seen_by(node.id)
            times, keys = _admitted(System(own, system.resources, node.id), attractor, scene.time_in(own, last))
            rows.append(np.stack([own.time_in(scene, times), keys]))
    times, keys = np.concatenate(rows, axis=1)
    keys = keys[np.argsort(times, kind="stable")]
    order = np.argsort(keys)
    return keys[order], np.linspace(first, last, len(keys))[order]


def _admitted(system: System, attractor: Attractor, last: float) -> Floats:
    period = system.scene.period
    births = Spawner(system).births(system.cycles.first_time - 1, period or min(last, LONG))
    if len(births):
        endless = period is None and (attractor.must_arrive or system.node.particle.endless)
        lifetimes = np.full(len(births), 1e12) if endless else launched(system, births)[LIFETIME]
        cap = system.node.emission.max_particles
        births = births[admitted_for_good(system.clock.own(births.time), lifetimes, cap, system.cycles.period)]
    return np.stack([births.time, births.key])[:, births.time < last - INSTANT]
