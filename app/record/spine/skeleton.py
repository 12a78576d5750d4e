"""Bakes an effect as a skeleton, and writes it with its atlas and pages."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from app.effect.steering import Steering
from app.record.capture import Capture
from app.record.costs import require_bones
from app.record.engines import charset_warnings
from app.record.report import Replay, megabytes
from app.record.spine.accounts import add_costs
from app.record.spine.baking import PartBaker
from app.record.spine.document import Skeleton, compact
from app.record.spine.model import Block, Mount, Names, Slot, by_blend
from app.record.spine.pictures import Atlas
from app.record.spine.pieces import Kind, PartKey
from app.record.spine.plan import BakePlan, make_plan
from app.record.spine.sequences import bake_sequences
from app.record.spine.tree import Tree
from app.record.spine.workshop import Trails, Workshop
from app.scene import affine
from app.skeleton.writing.binary import write_binary


def write(capture: Capture, folder: Path, name: str) -> None:
    write_together({name: capture}, folder, name)


def write_together(captures: Mapping[str, Capture], folder: Path, atlas_name: str) -> None:
    """A skeleton for each name, and one atlas."""
    first = next(iter(captures.values()))
    atlas = Atlas(first.options, atlas_name)
    baked = {name: bake(capture, name, atlas) for name, capture in captures.items()}
    atlas.write(folder, first.job)
    for name, (skeleton, plan) in baked.items():
        binary, document = first.options.binary, skeleton.document
        content = write_binary(document) if binary else compact(document)
        file = f"{name}.{'skel' if binary else 'json'}"
        (folder / file).write_bytes(content)
        for span, animation in zip(skeleton.capture.spans, document["animations"], strict=True):
            times = np.array([span.time(frame) for frame in range(len(span.frames))])
            pace, matrices = (False, 1.0, 1.0, 0.0), np.tile(affine.IDENTITY, (len(times), 1, 1))
            replay = Replay(file, f"{atlas.name}.atlas", animation, None, pace, times, matrices)
            skeleton.capture.report.replays[span.part] = replay
        describe(skeleton, plan, atlas, len(content), folder)


def bake(
    capture: Capture, name: str, atlas: Atlas, mounts: Mapping[str, Mount] | None = None
) -> tuple[Skeleton, BakePlan]:
    """Its pictures are added to `atlas`. The skeleton's `document` is its JSON."""
    plan = make_plan(capture)
    shop, bakers = _within_budget(capture, plan, atlas, mounts or {})
    blocks: list[Block] = []
    films: dict[PartKey, Slot] = {}
    for key in plan.parts:
        if key in bakers:
            bakers[key].rigging.fit_bones()
            blocks += bakers[key].blocks()
        elif key in plan.sequences:
            blends = {other.blend for other in plan.sequences[key] if other.kind != Kind.CLIP}
            blend, label = key.blend if len(blends) == 1 else "normal", shop.tree.label(key.node)
            films[key] = Slot(shop.slot_names.take(label), key.node, shop.tree.nearest(key.node), blend)
            blocks.append(Block(key._replace(clip=None), [films[key]]))
            atlas.nearest.append(plan.parts[key].nearest)
    bake_sequences(capture, plan, films, atlas)
    clipped = {block.key.clip for block in blocks}
    blocks = [block for block in blocks if block.key.kind != Kind.CLIP or block.key in clipped]
    deformed = {block.key.node for block in blocks if block.slots[0].deform}
    _warn_of_targets(shop, deformed - _carried(blocks), films)
    rails = [Block(key._replace(clip=None), own) for key, baker in bakers.items() if (own := baker.rigging.rails)]
    return Skeleton(capture, name, shop.tree.bones, by_blend(blocks) + rails), plan


def _within_budget(
    capture: Capture, plan: BakePlan, atlas: Atlas, mounts: Mapping[str, Mount]
) -> tuple[Workshop, dict[PartKey, PartBaker]]:
    """To meet a bone budget, the bones that only group others go first, and then those of trails."""
    steering = {part: Steering(effect) for part, effect in capture.effects.items()}
    budget = capture.options.max_bones
    flat = set[PartKey]().union(*plan.sequences.values())
    for trails, grouped in product(Trails, (True, False)):
        tree = Tree(capture, list(steering.values()), grouped=grouped)
        shop = Workshop(capture, plan, atlas, tree, steering, Names(), trails, mounts)
        bakers = {key: PartBaker(shop, part) for key, part in plan.parts.items() if key not in flat}
        for baker in bakers.values():
            baker.rigging.add_bones()
        for key in plan.sequences:
            tree.nearest(key.node)
        if budget is None or len(tree.bones) <= budget:
            break
        if trails == Trails.WEIGHTED and not grouped and any(key.part == "trail" for key in bakers):
            notice = f"Trails have deform keys, since weighted ones need {len(tree.bones)} bones in all"
            capture.report.notes.append(notice)
    require_bones(Counter(bone.node for bone in tree.bones[1:]), budget)
    if not grouped:
        capture.report.notes.append("Groups have no bones, to meet the bone budget")
    return shop, bakers


def _carried(blocks: Iterable[Block]) -> set[str]:
    """The nodes whose trails have deform keys, on bones that follow a moved target."""
    return {slot.node for block in blocks for slot in block.slots if slot.deform and slot.bone.steering}


def _warn_of_targets(shop: Workshop, deformed: set[str], films: Collection[PartKey]) -> None:
    capture, warnings = shop.capture, shop.capture.report.warnings
    scene = capture.effects[capture.spans[0].part].scene
    filmed = {each.node for key in films for each in shop.plan.sequences[key]}
    for node in sorted(scene.nodes):
        if shop.steers(node) and (node in deformed or scene.is_within(node, filmed)):
            warnings.append(f"{node}: what it draws without bones cannot follow a moved target")
    if any(steering.targets for steering in shop.steering.values()):
        blooms = (key.node for key in films if key.kind == Kind.GLOW)
        warnings += (f"{node}: its glow stays where the stage has it when the game moves a target" for node in blooms)


def _count_keys(section: Any) -> int:
    return sum(map(_count_keys, section.values())) if isinstance(section, dict) else len(section)


def describe(skeleton: Skeleton, plan: BakePlan, atlas: Atlas, size: int, folder: Path) -> None:
    """Fills in the report, once the atlas is written into `folder`. `size` is the skeleton's own, in bytes."""
    capture, report = skeleton.capture, skeleton.capture.report
    report.bones, report.keys = len(skeleton.bones), _count_keys(skeleton.document["animations"])
    report.pages = [(page.width, page.height) for page in atlas.pages]
    add_costs(skeleton, atlas, size, folder)
    notes, warnings = report.notes, report.warnings
    deformed = {block.key for block in skeleton.blocks if block.slots[0].deform}
    for key, part in plan.parts.items():
        if key in plan.sequences:
            cost = report.costs.get(key.node)
            price = (
                f"; it takes {megabytes(cost.texture)} of texture and {megabytes(cost.bytes)} on disk" if cost else ""
            )
            advice = "; with `style_space: node` it would be one picture on a bone" * (key.node in plan.stills.nearly)
            notes.append(f"{key.node}: a frame sequence, because of {plan.cause(key)}{price}{advice}")
        elif owner := next((other for other, keys in plan.sequences.items() if key in keys), None):
            notes += [f"{key.node}: drawn into the frame sequence of {owner.node}"] * (owner.node != key.node)
        elif part.mesh:
            stretch = ", over which a trail's picture keeps its average stretch" * part.mesh.slides
            notes.append(f"{key.node}: a {'mesh with deform keys' if key in deformed else 'weighted mesh'}{stretch}")
        elif key.kind == Kind.CLIP:
            notes.append(f"{key.node}: a clipping polygon, whose edge the game does not smooth")
        if key.blend in ("multiply", "screen") and capture.straight:
            warnings.append(f"{key.node}: Spine runtimes draw {key.blend} rightly only with premultiplied alpha")
        if part.nearest and not all(atlas.nearest):
            warnings.append(f"{key.node}: its hard pixels are smoothed, since an atlas has one filter")
    notes += [
        f"{node}: its opacity is applied to each picture, so overlaps show through" for node in sorted(plan.faded)
    ]
    notes += [
        f"{node}: each trail follows a moved target whole, and needs more bones to bend on its way"
        for node in sorted(_carried(skeleton.blocks))
    ]
    warnings += charset_warnings(capture.options, "\n".join([atlas.name, *atlas.pictures]))
    if atlas.share < 1:
        notes.append(f"Pictures are stored at {atlas.share:.1%} of their size, to meet the page budget")
    if capture.background[7:] != "00":
        warnings.append("a skeleton has no background, so the canvas's is left out")
    if not capture.straight and capture.options.spine_version == "3.8":
        notes.append("A 3.8 atlas cannot say that it is premultiplied, so tell the game")
