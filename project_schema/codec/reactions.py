"""Which tracks can change which events, and so the order in which reactions are worked out."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from project_schema.codec.describe import tag_of
from project_schema.codec.feeding import needs
from project_schema.codec.references import references_in
from project_schema.codec.tree import walk
from project_schema.cues import Cue
from project_schema.fluid import Fluid
from project_schema.forces import Attractor, Timed
from project_schema.layers import TextLayer
from project_schema.nodes import Node
from project_schema.project import Project, Track
from project_schema.system import ParticleSystem

_HAPPENS_AT = {
    "arrival": ("attractor", "particles"),
    "collision": ("collider", "particles"),
    "birth": ("particles",),
    "death": ("particles",),
    "marker": ("skeleton",),
}
_LOOKS = ("appearance", "styles", "mask")
_PACING = ("emission", "play_speed", "scripts")
_POSE = ("transform", "path_motion", "follow")


class FeedsItself(ValueError):
    def __init__(self, track: Track) -> None:
        assert track.restart_on is not None
        events = f"{track.restart_on.when} events"
        super().__init__(
            f"{track.target} feeds its own events: it restarts on {events} that it can change. "
            "Key a node that does not move, attract or stop those particles"
        )
        self.track = track


def plain_cue(cue: Cue) -> Cue:
    """A counter's cue without its amount, so that equal events are looked for once."""
    return Cue(when=cue.when, node=cue.node, name=cue.name if cue.when == "marker" else None)


def cues_of(project: Project) -> list[Cue]:
    """Every kind of event that the project's tracks and counters wait for."""
    counters = (node.counter for node, _ in walk(project.nodes) if isinstance(node, TextLayer) and node.counter)
    found = [*(track.restart_on for track in project.tracks), *(counter.count for counter in counters)]
    return list(dict.fromkeys(plain_cue(cue) for cue in found if cue))


def cue_fault(cue: Cue, nodes: dict[str, Node]) -> str:
    if cue.node in nodes and tag_of(nodes[cue.node]) not in _HAPPENS_AT[cue.when]:
        kinds = " or ".join(_HAPPENS_AT[cue.when])
        return f"{cue.node!r} is a node of type {tag_of(nodes[cue.node])}, and {cue.when} events need {kinds}"
    return ""


def with_marker_named(cue: Cue, nodes: dict[str, Node]) -> Cue:
    """`{when: marker, node: hit}` means the marker called hit, unless a rig has that id."""
    is_rig = cue.node in nodes and not cue_fault(cue, nodes)
    named = cue.when == "marker" and cue.node is not None and cue.name is None and not is_rig
    return replace(cue, node=None, name=cue.node) if named else cue


def _acts_on(node: Node, system_id: str) -> bool:
    affects = getattr(node, "affects", ())
    return affects is None or system_id in affects


def source_systems(nodes: dict[str, Node], cue: Cue) -> list[str]:
    """The systems whose particles give a cue's events."""
    if cue.when == "marker":
        return []
    systems = [name for name, node in nodes.items() if isinstance(node, ParticleSystem)]
    return [name for name in systems if cue.node in (None, name) or _acts_on(nodes[cue.node or name], name)]


class _Influence:
    """The fields that can change a cue's events."""

    def __init__(self, project: Project, cue: Cue) -> None:
        self._nodes = {node.id: node for node, _ in walk(project.nodes)}
        self._parents = {node.id: parent.id for node, parent in walk(project.nodes) if parent}
        self._whole: set[str] = set()
        self._posed: set[str] = set()
        self._paced: set[str] = set()
        self._drawn: set[str] = set()
        """What feeds or blocks a fluid, so that its looks matter too."""
        for system_id in source_systems(self._nodes, cue):
            self._births(system_id) if cue.when == "birth" else self._everything(system_id)

    def includes(self, target: str) -> bool:
        owner, field = target.split(".")[:2]
        if owner in self._drawn or (owner in self._whole and field not in _LOOKS):
            return True
        return (owner in self._posed and field in _POSE) or (owner in self._paced and field in _PACING)

    def _births(self, system_id: str) -> None:
        system = self._nodes[system_id]
        assert isinstance(system, ParticleSystem)
        self._paced.add(system_id)
        if system.emission.per_distance:
            self._pose(system_id)
        if wipe := getattr(system.shape, "wipe", None):
            self._everything(wipe)
        for node in self._nodes.values():
            if isinstance(node, ParticleSystem) and any(trigger.emit == system_id for trigger in node.triggers):
                self._everything(node.id)

    def _everything(self, node_id: str) -> None:
        if node_id in self._whole:
            return
        self._whole.add(node_id)
        self._pose(node_id)
        node = self._nodes[node_id]
        if isinstance(node, ParticleSystem):
            self._births(node_id)
            for *_, used in (*references_in(node.shape), *references_in(node.modifiers)):
                self._everything(used)
        for need in needs(self._nodes, node_id) if isinstance(node, Fluid) else ():
            self._drawn.update([need.node] * need.picture)
            self._everything(need.node)
        for other in self._nodes.values():
            scheduled = isinstance(node, Attractor) and isinstance(node.approach, Timed) and node.approach.schedule
            if scheduled and isinstance(other, ParticleSystem) and _acts_on(node, other.id):
                self._births(other.id)
            if isinstance(node, ParticleSystem | Fluid) and _acts_on(other, node_id):
                self._everything(other.id)

    def _pose(self, node_id: str) -> None:
        if node_id in self._posed:
            return
        self._posed.add(node_id)
        node = self._nodes[node_id]
        if node_id in self._parents:
            self._pose(self._parents[node_id])
        if node.path_motion and node.path_motion.path:
            self._everything(node.path_motion.path)
        if follow := getattr(node, "follow", None):
            for *_, rig in references_in(follow):
                self._everything(rig)


def _feeding(project: Project, cue: Cue, reactions: Sequence[Track]) -> list[Track]:
    influence = _Influence(project, cue)
    return [track for track in reactions if influence.includes(track.target)]


def cue_stages(project: Project) -> Iterator[tuple[Cue, ...]]:
    """The cues in groups. The events of each depend only on reactions to earlier groups. Raises `FeedsItself`."""
    reactions = [track for track in project.tracks if track.restart_on]
    feeding = {cue: _feeding(project, cue, reactions) for cue in cues_of(project)}
    graph = {cue: [plain_cue(each.restart_on or cue) for each in tracks] for cue, tracks in feeding.items()}
    order = TopologicalSorter(graph)
    try:
        order.prepare()
    except CycleError as error:
        cause, effect = error.args[1][:2]
        raise FeedsItself(feeding[effect][graph[effect].index(cause)]) from None
    while order.is_active():
        yield (stage := order.get_ready())
        order.done(*stage)
