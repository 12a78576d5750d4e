"""What each node of a skeleton costs a game."""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from app.arrays import Floats
from app.record.atlas import page_name
from app.record.costs import Cost
from app.record.spans import Span
from app.record.spine.document import Skeleton, compact
from app.record.spine.pictures import Atlas


def add_costs(skeleton: Skeleton, atlas: Atlas, size: int, folder: Path) -> None:
    """Files and pages are shared out: a skeleton by each node's part of its JSON, and pages by each node's texels."""
    report = skeleton.capture.report
    costs: dict[str, Cost] = defaultdict(Cost)
    texts, texels = _texts(skeleton), _texels(skeleton, atlas)
    files = [page_name(atlas.name, index) for index in range(len(atlas.pages))] + [f"{atlas.name}.atlas"]
    on_disk = sum((folder / file).stat().st_size for file in files)
    for node in dict.fromkeys([*texts, *texels]):
        costs[node].bytes = round(size * texts[node] / texts.total() + on_disk * texels.get(node, 0))
        costs[node].texture = round(report.texture_bytes * texels.get(node, 0))
    for bone in skeleton.bones[1:]:
        costs[bone.node].bones += 1
    total = Cost(bones=len(skeleton.bones))
    for span in skeleton.capture.spans:
        loads = _loads(skeleton, atlas, span)
        for cost, load in [*((costs[node], load) for node, load in loads.items()), (total, sum(loads.values(), 0))]:
            vertices, calls, overdraw = np.reshape(load + np.zeros((3, 1)), (3, -1)).max(axis=1).tolist()
            cost.vertices, cost.draw_calls = max(cost.vertices, round(vertices)), max(cost.draw_calls, round(calls))
            cost.overdraw = max(cost.overdraw, round(overdraw, 3))
    report.costs, report.total = dict(costs), total


def _texts(skeleton: Skeleton) -> Counter[str]:
    document, sizes = skeleton.document, Counter[str]()
    bones = {bone.name: bone.node for bone in skeleton.bones[1:]}
    slots = {slot.name: slot.node for slot in skeleton.slots}
    constraints = {name: bone.node for name, (bone, _) in skeleton.constraints.items()}
    sections = [(slots, document["skins"][0]["attachments"])]
    kinds = ((slots | constraints, kind) for kind in ("transform", "path", "constraints"))
    for owners, name in ((bones, "bones"), (slots, "slots"), *kinds):
        sections.append((owners, {entry["name"]: entry for entry in document.get(name, ())}))
        sections += [(owners, animation.get(name, {})) for animation in document["animations"].values()]
    for animation in document["animations"].values():
        sections += [(slots, animation[name]["default"]) for name in ("deform", "attachments") if name in animation]
        for move in (move for key in animation["drawOrder"] for move in key.get("offsets", ())):
            sizes[slots[move["slot"]]] += len(compact(move))
    for owners, section in sections:
        for name in section.keys() & owners:
            sizes[owners[name]] += len(compact(section[name]))
    return Counter(dict(sorted(sizes.items())))


def _texels(skeleton: Skeleton, atlas: Atlas) -> dict[str, float]:
    """Each node's share of all. A picture that several use is split evenly."""
    boxes = {name: picture.box for name, picture in atlas.pictures.items()}
    users = defaultdict(set)
    for slot in skeleton.slots:
        for region in {showing.region for showing in slot.showings} - {""}:
            users[boxes[region]].add(slot.node)
    whole, shares = sum(box.width * box.height for box in set(boxes.values())), defaultdict[str, float](float)
    for box, nodes in sorted(users.items()):
        for node in sorted(nodes):
            shares[node] += box.width * box.height / whole / len(nodes)
    return dict(shares)


def _loads(skeleton: Skeleton, atlas: Atlas, span: Span) -> dict[str, Floats]:
    """For each node, rows of its vertices, the draw calls that it starts and its overdraw, at each frame."""
    times = np.arange(len(span.frames)) / float(span.fps)
    names = list(atlas.pictures)
    pages = {names[place]: index for index, page in enumerate(atlas.pages) for place in page.places}
    canvas = skeleton.capture.view.width * skeleton.capture.view.height
    loads: dict[str, Floats] = defaultdict(lambda: np.zeros((3, len(times))))
    states: dict[tuple[str, int], int] = {}
    current = np.full(len(times), -1)
    for slot in skeleton.slots:
        for showing in (showing for showing in slot.showings if showing.span == span):
            shown = slice(*np.searchsorted(times, [showing.on, showing.off]))
            load = loads[slot.node][:, shown]
            load[0] += showing.vertices
            load[2] += np.interp(times[shown], showing.times, showing.areas) / canvas
            if showing.region:
                state = states.setdefault((slot.blend, pages[showing.region]), len(states))
                load[1] += current[shown] != state
                current[shown] = state
    return loads
