"""Bakes an effect as a rig's root sees it, and writes the rig again with it."""

import math
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
from msgspec import structs

from app.effect.effect import Effect
from app.errors import EmberstageError
from app.record.capture import Capture
from app.record.into.draw_order import BEHIND, IN_FRONT
from app.record.into.host import Host
from app.record.into.laps import Lap, lap_of, lap_warning
from app.record.into.merging import merged
from app.record.into.mounts import mounts_of
from app.record.report import Replay, Report
from app.record.spans import Span
from app.record.spine.document import Skeleton, compact
from app.record.spine.model import Names
from app.record.spine.pictures import Atlas
from app.record.spine.skeleton import bake, describe
from app.record.spine.timelines import short
from app.resources.atlas import read_atlas
from app.scene import affine
from app.scene.rigs import Anchor
from app.scene.scene import Scene
from app.skeleton.player import Player
from app.skeleton.rig import Rig
from app.skeleton.writing.binary import write_binary
from project_schema.values import MAX_SIDE

_HOLDER = "effect"
"""The bone that carries all new ones."""


def write_into(host: Host, staged: Capture, folder: Path) -> None:
    """`staged` sees the effect as the stage does. It is left with the spans that the rig has taken."""
    report = staged.report
    laps = _laps(host, staged)
    staged.spans = report.spans = [_within(span, laps[span.part][1]) for span in staged.spans if span.part in laps]
    anchor, capture = _anchored(host, staged, laps)
    atlas = Atlas(host.options, host.new_pages, host.model.rig.atlas.regions)
    skeleton, plan = bake(capture, host.name, atlas, mounts_of(capture, host.id))
    skeleton = _renamed(skeleton, host.model.rig)
    baked = dict(skeleton.document)
    baked["animations"] = dict(zip(laps, baked["animations"].values(), strict=True))
    size = anchor.scale / host.options.scale
    baked["bones"][0] |= {"x": anchor.place[0], "y": anchor.place[1], "scaleX": size, "scaleY": size}
    for keys in baked["animations"].values():
        keys["events"] = [key for key in keys.get("events", ()) if key.get("string") != host.id]
    scene = staged.effects[staged.spans[0].part].scene
    seats = {slot.name: _seat(scene, slot.node, host) for slot in skeleton.slots}
    document = merged(host.model.rig.document, baked, seats, laps)
    content = write_binary(document) if host.options.binary else compact(document)
    atlas.write(folder, staged.job)
    describe(skeleton, plan, atlas, len(compact(baked)), folder)
    text = _write_files(host, content, folder)
    _copy_findings(capture.report, report)
    report.replays = {span.part: _replay(host, staged, span, laps[span.part][0]) for span in staged.spans}
    nodes = {slot.name: slot.node for slot in skeleton.slots}
    report.warnings += _clipped(Rig(document, read_atlas(text)), nodes, report)
    if any(getattr(host.node, name) != usual for name, usual in (("styles", ()), ("opacity", 1), ("color", "#ffffff"))):
        report.warnings.append(f"{host.id}: its styles, colour and opacity are left out, since the rig stays as it was")


def _laps(host: Host, staged: Capture) -> dict[str, tuple[str, Lap]]:
    """For each part of the effect, the rig's animation that takes it. A rig that plays none gets a new one."""
    laps, rig, warnings = dict[str, tuple[str, Lap]](), host.model.rig, staged.report.warnings
    new_names = Names(rig.animations.all)
    for part, effect in staged.effects.items():
        played = effect.scene.rig(host.id)
        if not played or not effect.scene.enabled(host.id) or played.model is not host.model:
            continue
        number, lap = played.player.animation, lap_of(effect.scene, played)
        name = rig.animations.all[number] if number >= 0 else new_names.take(effect.animation)
        if any(name == taken for taken, _ in laps.values()):
            warnings.append(f"{effect.animation} is left out, since the rig's {name} already takes another animation")
        elif lap.end > lap.start:
            laps[part] = name, lap
            warnings += filter(None, [lap_warning(effect.scene, played, lap, name)])
    if not laps:
        raise EmberstageError(f"into: {host.id} does not play within the timeline")
    return laps


def _within(span: Span, lap: Lap) -> Span:
    first, end = (math.ceil(time * span.fps - 1e-3) for time in (lap.start, lap.end))
    return replace(span, frames=range(first, max(end, first + 1)), loop=span.loop and end - first == len(span.frames))


def _anchored(host: Host, staged: Capture, laps: dict[str, tuple[str, Lap]]) -> tuple[Anchor, Capture]:
    """The holder stands at the canvas's centre, and one of its units is a pixel of the stage."""
    span = staged.spans[0]
    effect, start = staged.effects[span.part], laps[span.part][1].start
    played, canvas = effect.scene.rig(host.id), effect.project.canvas
    assert played
    times = np.linspace(start, laps[span.part][1].end, 9)[:-1].tolist()
    unit = Anchor(host.id, (0.0, 0.0), 1.0)
    roots = [
        affine.compose(effect.moment(time).matrix(host.id), unit.matrix(played, effect.scene.rig_time(host.id, time)))
        for time in times
    ]
    # A rig may pop up from nothing, so it is measured where it is largest.
    root = max(roots, key=lambda matrix: round(abs(float(affine.determinant(matrix))), 9))
    if abs(affine.determinant(root)) < 1e-9:
        raise EmberstageError(f"into: {host.id} is scaled to nothing")
    to_root, scale = affine.inverse(root), 1 / float(affine.mean_scale(root))
    anchor = Anchor(host.id, (short(to_root[0, 2], 3), short(to_root[1, 2], 3)), float(f"{scale:.6g}"))
    sides = np.abs(to_root[:, :2]) @ (canvas.width, canvas.height) / scale
    width, height = np.ceil(sides.round(3)).clip(1, MAX_SIDE).astype(int).tolist()
    project = structs.replace(effect.project, canvas=structs.replace(canvas, width=width, height=height))
    seen = Effect(project, effect.folder, name=effect.name, previous=effect, animation=effect.animation, anchor=anchor)
    capture = Capture(seen, host.options, staged.job, Report(staged.report.out, host.name))
    capture.spans = capture.report.spans = staged.spans
    capture.windows = {part: (lap.start, lap.end) for part, (_, lap) in laps.items()}
    return anchor, capture


def _renamed(skeleton: Skeleton, rig: Rig) -> Skeleton:
    """What does not clash keeps its name, so that a game finds a movable target by its id."""
    skeleton.bones[0].name = _HOLDER
    for things, taken in ((skeleton.bones[::-1], rig.bones), (skeleton.slots, rig.slots)):
        names, seen = Names([*taken.all, *(thing.name for thing in things)]), set(taken.all)
        for thing in things:
            thing.name = names.take(thing.name) if thing.name in seen else thing.name
            seen.add(thing.name)
    return Skeleton(skeleton.capture, skeleton.name, skeleton.bones, skeleton.blocks)


def _seat(scene: Scene, node: str, host: Host) -> int:
    above: str | None = node
    while above:
        follow = scene.nodes[above].follow
        if follow and follow.node == host.id and follow.slot in host.model.rig.slots:
            return host.model.rig.slots[follow.slot or ""]
        above = scene.parents[above]
    order = list(scene.nodes)
    return BEHIND if order.index(node) < order.index(host.id) else IN_FRONT


def _write_files(host: Host, skeleton: bytes, folder: Path) -> str:
    """Gives the atlas's text: the old one, followed by the new pages."""
    added = folder / f"{host.new_pages}.atlas"
    text = host.atlas_text.replace("\r\n", "\n").rstrip() + "\n" + added.read_text("utf-8")
    added.unlink()
    (folder / host.atlas_file).write_bytes(text.encode())
    (folder / host.skeleton_file).write_bytes(skeleton)
    for name, source in host.pages.items():
        if not source.is_file():
            raise EmberstageError(f"into: the page {source} is missing")
        shutil.copyfile(source, folder / name)
    return text


def _copy_findings(found: Report, report: Report) -> None:
    report.pages, report.bones, report.keys = found.pages, found.bones, found.keys
    report.costs, report.total, report.cut = found.costs, found.total, found.cut
    report.notes += found.notes
    report.warnings += (warning for warning in found.warnings if "no background" not in warning)


def _replay(host: Host, staged: Capture, span: Span, animation: str) -> Replay:
    effect = staged.effects[span.part]
    played, times = effect.scene.rig(host.id), [span.time(frame) for frame in span.frames]
    assert played
    since = played.since_start(effect.scene.rig_time(host.id, np.array(times)))
    player = played.player if played.length > 0 and played.speed > 0 else Player(played.rig, -1)
    matrices = np.array([effect.moment(time).matrix(host.id) for time in times]) * staged.scale
    matrices[..., :2] *= played.node.unit_size
    pace = player.loop, player.speed, player.step, player.phase
    return Replay(host.skeleton_file, host.atlas_file, animation, played.node.skin, pace, since, matrices)


def _clipped(rig: Rig, nodes: dict[str, str], report: Report) -> list[str]:
    """The stage draws an effect whole, wherever it lies among the slots."""
    is_new, found = np.array([name in nodes for name in rig.slots.all]), set[str]()
    for replay in report.replays.values():
        player = Player(rig, rig.animations[replay.animation], rig.skins.get(replay.skin, -1), *replay.pace)
        for shown in player.poses(replay.times[:: len(replay.times) // 16 + 1]).shown:
            cut = shown[(shown["attachment"] >= 0) & (shown["clipped_by"] >= 0) & is_new[shown["slot"]]]
            found |= {nodes[rig.slots.all[slot]] for slot in cut["slot"][~is_new[shown["slot"][cut["clipped_by"]]]]}
    return [f"{node}: it lies among slots that the rig clips, so the game clips it too" for node in sorted(found)]
