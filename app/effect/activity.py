"""When things happen in an effect, found by playing it."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from app.arrays import Floats
from app.draw.items import DrawList
from app.draw.view import View
from app.effect.effect import Effect
from app.errors import EmberstageError
from project_schema.cues import Cue
from project_schema.system import ParticleSystem
from project_schema.values import MAX_SECONDS, rgba

_WATCHED_SECONDS = 20.0
_WATCHED_SIDE = 256
_TICK_PLACES = 3
"""Events are kept to the millisecond, which bounds their number."""


@dataclass
class Activity:
    """By node id, within the timeline."""

    alive: dict[str, list[tuple[float, float]]] = field(default_factory=dict)
    """The spans of time in which a system has particles, in order."""
    events: dict[str, dict[str, Floats]] = field(default_factory=dict)
    """Sorted times by kind: the arrivals at an attractor, and the events that set off births in a system."""
    cues: Mapping[Cue, Floats] = field(default_factory=dict)
    """When the events that reactions and counters wait for happen."""


def activity_of(effect: Effect, check: Callable[[], None] = lambda: None) -> Activity:
    """`check` is called between steps, and may raise to stop the work."""
    simulation, found = effect.simulation, Activity(cues=effect.scene.cues)
    duration = simulation.duration

    def note(node_id: str, kind: str, times: Floats) -> None:
        known = found.events.setdefault(node_id, {})
        inside = times[(times >= 0) & (times <= duration)]
        known[kind] = np.union1d(known.get(kind, ()), inside.round(_TICK_PLACES))

    for node_id, node in effect.scene.nodes.items():
        if isinstance(node, ParticleSystem):
            found.alive[node_id] = _covered(simulation.life_spans(node_id, check), duration)
            for kind, times in simulation.trigger_times(node_id, check):
                note(node_id, kind, times)
    by_node: dict[tuple[str, str], list[float]] = {}
    for event in simulation.events(check):
        if event.node:
            by_node.setdefault((event.node, event.name), []).append(event.time)
    for (node_id, kind), moments in by_node.items():
        note(node_id, kind, np.array(moments))
    return found


def _covered(blocks: Iterable[Floats], duration: float) -> list[tuple[float, float]]:
    """The union of spans that come as 2 × N arrays of starts and ends."""
    union = np.empty((2, 0))
    for block in blocks:
        spans = np.hstack([union, block.clip(0, duration)])
        spans = spans[:, spans[1] > spans[0]]
        if spans.size:
            starts, ends = spans[:, spans[0].argsort()]
            reach = np.maximum.accumulate(ends)
            gaps = starts[1:] > reach[:-1] + 1e-9
            union = np.stack([starts[np.append(True, gaps)], reach[np.append(gaps, True)]])
    return [(start, end) for start, end in union.T.tolist()]


def content_duration(effect: Effect, reached: Callable[[float], None] = lambda _: None) -> float:
    """The shortest duration that holds every marker and every change of the picture.

    It compares small pictures, so it works for every kind of node, and it leaves out particles that have faded or have
    left the canvas. `reached` gets the share of the work that is done, and may raise to stop it.
    """
    canvas, timeline = effect.project.canvas, effect.timeline
    scale = min(_WATCHED_SIDE / max(canvas.width, canvas.height), 1)
    size = max(round(canvas.width * scale), 1), max(round(canvas.height * scale), 1)
    view = View(*size, np.array([[scale, 0, size[0] / 2], [0, -scale, size[1] / 2]]))
    last_key = max((keyed.times[-1] for tracks in effect.scene.tracks.values() for keyed in tracks), default=0.0)
    seconds = min(max(2 * timeline.duration, 2 * last_key, _WATCHED_SECONDS), MAX_SECONDS)
    count, resting_from, picture = max(math.ceil(seconds * timeline.fps), 2), 0, b""
    for frame in range(count):
        reached(frame / count)
        before, picture = picture, effect.render(frame / timeline.fps, view).tobytes()
        resting_from = frame if picture != before else resting_from
        if resting_from > count * 3 / 4:
            raise EmberstageError("the picture never comes to rest: give each system's emission a duration")
    if not resting_from:
        raise EmberstageError("nothing in the picture changes, so there is no length to fit")
    empty = DrawList(width=canvas.width, height=canvas.height, background=rgba(canvas.background))
    # An empty last picture needs no frame. Any other gets one, so that an export ends on it.
    frames = resting_from + (picture != effect.renderer.render(empty, view).tobytes())
    for_markers = (math.ceil(marker.time * timeline.fps - 1e-6) for marker in timeline.markers)
    return max([frames, *for_markers]) / timeline.fps
