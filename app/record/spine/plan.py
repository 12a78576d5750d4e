"""Looks through the effect, and settles what becomes bones and what becomes frames."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from app.arrays import Floats
from app.draw.items import DrawList, Group, walk
from app.record.capture import Capture
from app.record.costs import require_bones
from app.record.spans import Span
from app.record.spine.outlines import outline
from app.record.spine.parts import MAX_POOL, Cutout, Part
from app.record.spine.pieces import REFRACTION, Kind, PartKey, pieces
from app.record.spine.sampling import Blocked, Sampler, Trace
from app.record.spine.stills import Stills
from project_schema import nodes
from project_schema.layers import Layer
from project_schema.system import ParticleSystem

_MAX_MESHES = 256
_MAX_WORK = 3_000_000
"""Births times the peak alive: about how many rows sampling must hold."""
_SHUFFLED = "parts that change their order"


@dataclass
class BakePlan:
    stills: Stills
    parts: dict[PartKey, Part] = field(default_factory=dict)
    """From back to front."""
    sequences: dict[PartKey, set[PartKey]] = field(default_factory=dict)
    """The parts drawn into each frame sequence, by the frontmost one."""
    traces: dict[Span, dict[PartKey, Trace]] = field(default_factory=dict)
    closed: dict[str, str] = field(default_factory=dict)
    """The nodes whose masks cannot be clipping polygons, and why."""
    outlines: dict[tuple[PartKey, Cutout], Floats] = field(default_factory=dict)
    faded: set[str] = field(default_factory=set)
    """The groups whose opacity is shared out among their pictures."""

    def cause(self, key: PartKey) -> str:
        """Of a frame sequence."""
        own = self.parts[key].obstacle
        return self.closed[key.node] if key.kind == Kind.GROUP and own != REFRACTION else own


def make_plan(capture: Capture) -> BakePlan:
    plan = _survey(capture, {}, Stills(capture))
    while True:
        if closing := _to_close(capture, plan):
            # Once a node is one plain picture, the masks around it may need no closing.
            plan = _survey(capture, plan.closed | ({} if plan.stills.find(closing) else closing), plan.stills)
            continue
        _put_in_order(capture, plan)
        known = len(plan.parts), sum(len(part.cutouts) for key, part in plan.parts.items() if key.kind == Kind.CLIP)
        try:
            plan.traces = {span: _traces(capture, span, plan) for span in capture.spans}
        except Blocked:
            continue
        if known == (len(plan.parts), len(plan.outlines)) or not _to_close(capture, plan):
            _put_in_order(capture, plan)
            return plan


def frames_of(capture: Capture, span: Span, stills: Stills) -> Iterator[tuple[int, DrawList]]:
    for frame in capture.job.over(span.frames):
        effect, time = capture.effects[span.part], span.time(frame)
        yield frame, stills.apply(effect.draw_list(time, capture.options.only), effect.moment(time))


def _new_part(capture: Capture, key: PartKey) -> Part:
    return Part(key, capture.options.color_error / 255)


def _survey(capture: Capture, closed: dict[str, str], stills: Stills) -> BakePlan:
    plan, order, neighbours = BakePlan(stills, closed=closed), list[PartKey](), set[tuple[PartKey, PartKey]]()
    capture.job.total += capture.report.frames * bool(closed)
    for span in capture.spans:
        for _, frame in frames_of(capture, span, stills):
            found = pieces(frame, closed)
            for index, (key, item) in enumerate(found):
                if key not in plan.parts:
                    plan.parts[key] = _new_part(capture, key)
                    order.insert(order.index(found[index - 1][0]) + 1 if index else 0, key)
                plan.parts[key].see(item)
            neighbours |= {(a, b) for (a, _), (b, _) in pairwise(found) if a.node == b.node}
            whole = {id(each) for _, item in found for each in walk((item,))}
            whole_nodes = {key.node for key, _ in found if key.kind == Kind.GROUP}
            groups = (item for item in walk(frame.items) if isinstance(item, Group) and id(item) not in whole)
            plan.faded |= {group.node for group in groups if group.opacity < 1} - whole_nodes
    plan.parts = {key: plan.parts[key] for key in order}
    shuffled = {a.node for a, b in neighbours if order.index(a) > order.index(b) and a.kind != Kind.CLIP}
    for key, part in plan.parts.items():
        if key.node in shuffled and key.kind != Kind.CLIP:
            part.obstacle = part.obstacle if part.obstacle == REFRACTION else _SHUFFLED
    _limit_pools(capture, plan.parts)
    return plan


def _to_close(capture: Capture, plan: BakePlan) -> dict[str, str]:
    """A mask stays whole if no polygon is like it, or if anything within it needs frames anyway."""
    options, closing = capture.options, {}
    refracts = any(part.obstacle == REFRACTION for part in plan.parts.values())
    for key, part in plan.parts.items():
        if key.clip and not key.clip.part and part.obstacle:
            closing[key.clip.node] = f"a mask around {plan.closed.get(key.node, part.obstacle)}"
        elif key.kind == Kind.GROUP:
            closing[key.node] = part.obstacle
        elif key.kind == Kind.CLIP and not key.part and (part.obstacle or refracts):
            closing[key.node] = f"a mask with {part.obstacle}" if part.obstacle else "a mask beside refraction"
        elif key.kind == Kind.CLIP:
            for cutout in (cutout for cutout in part.cutouts if (key, cutout) not in plan.outlines):
                corners = outline(cutout, part.largest * options.scale, options.position_error)
                if corners is None:
                    closing[key.node] = "a mask that is soft, has holes or is in pieces"
                    break
                plan.outlines[key, cutout] = corners
    return {node: cause for node, cause in closing.items() if node not in plan.closed}


def _put_in_order(capture: Capture, plan: BakePlan) -> None:
    """Sorts the parts from back to front, and gathers those with obstacles into frame sequences."""
    places = {node: place for place, node in enumerate(capture.effects[capture.spans[0].part].scene.nodes)}
    keys = sorted(plan.parts, key=lambda key: (places[key.node], (0, key.part) if key.kind == Kind.CLIP else (1, "")))
    plan.parts, plan.sequences = {key: plan.parts[key] for key in keys}, {}

    def alike(key: PartKey) -> tuple[str, str] | None:
        cause = plan.parts[key].obstacle
        return (key.node, "" if cause == _SHUFFLED else key.blend) if cause else None

    for together, run in groupby(keys, alike):
        if together and (listed := list(run)):
            if refracting := [key for key in listed if plan.parts[key].obstacle == REFRACTION]:
                plan.sequences = {refracting[-1]: set(keys[: keys.index(listed[-1]) + 1])}
            else:
                plan.sequences[listed[-1]] = {*listed, *(key.clip for key in listed if key.clip)}


def _traces(capture: Capture, span: Span, plan: BakePlan) -> dict[PartKey, Trace]:
    flat = set[PartKey]().union(*plan.sequences.values())
    pooled = {key.node for key in plan.parts.keys() - flat}
    all_flat = {key.node for key in flat} - pooled

    def drawing(listed: Iterable[nodes.Node], only: Collection[str] | None) -> Iterator[str]:
        """A picture may come and go between two frames, so a node that the survey missed is followed too."""
        for node in listed:
            if node.enabled and not (node.id in plan.closed and (node.mask or isinstance(node, nodes.Group))):
                chosen = only is None or node.id in only
                may_draw = chosen and node.id not in all_flat and isinstance(node, ParticleSystem | Layer)
                if may_draw or node.id in pooled or (node.mask and node.id not in plan.closed):
                    yield node.id
                yield from drawing(node.children, None if chosen else only)

    def part_of(key: PartKey) -> Part | None:
        return None if key in flat else plan.parts.setdefault(key, _new_part(capture, key))

    followed = drawing(capture.effects[span.part].scene.project.nodes, capture.options.only)
    samplers = (Sampler(capture, span, node, part_of, plan.closed, plan.stills) for node in followed)
    return {key: trace for sampler in samplers for key, trace in sampler.traces().items()}


def _limit_pools(capture: Capture, parts: dict[PartKey, Part]) -> None:
    for key, part in parts.items():
        births = max(len(effect.simulation.lives(key.node).id) for effect in capture.effects.values())
        if not part.obstacle and part.mesh and part.peak > _MAX_MESHES:
            part.obstacle = f"too many trails for meshes: {part.peak:,} at once"
        if not part.obstacle and (part.peak > MAX_POOL or births * part.peak > _MAX_WORK):
            needs = {other.node: each.peak for other, each in parts.items() if not each.obstacle and not each.mesh}
            require_bones(needs, capture.options.max_bones, "at least ")
            part.obstacle = f"too many particles for bones: {births:,}, with {part.peak:,} at once"
