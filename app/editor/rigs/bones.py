"""A rig's gizmo, and the tool that pins the selection to a bone."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pygame
from msgspec import to_builtins
from msgspec.structs import replace
from pygame import FRect, Vector2

from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.icons import look_of
from app.editor.kit import theme
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Pointer
from app.editor.stage.gizmos.registry import gizmo
from app.editor.stage.sketch import HIT, Rank, Sketch, corners, scene_matrix
from app.editor.stage.tools import movable, tool
from app.editor.stage.viewport import unmapped
from app.scene import affine
from app.scene.rigs import PlayedRig
from app.skeleton.posing.pose import Poses
from app.skeleton.tables import ORIGIN, X_AXIS, Points
from project_schema.node import Follow
from project_schema.skeleton import Skeleton

_REACH = 24
"""How near to a bone a click must be."""
_MOST_DRAWN = 400
_COLOR = look_of("skeleton")[1]


class _Bones(NamedTuple):
    """The active bones of one rig, in the window."""

    node: str
    names: list[str]
    joints: Points
    tips: Points


def _bones(editor: Editor, played: PlayedRig, poses: Poses) -> _Bones:
    document, rig, world = editor.document, played.rig, poses.world[0]
    matrix = affine.compose(scene_matrix(editor), document.scene.matrix(played.node.id, document.time))
    active = np.flatnonzero(world.any(axis=1))
    ends = world[active, ORIGIN] + world[active, X_AXIS] * rig.tables.bones["length"][active] * [[0], [1]]
    x, y = affine.apply(matrix, ends.real, ends.imag)
    return _Bones(played.node.id, [rig.bones.all[bone] for bone in active.tolist()], *(x + 1j * y))


def _paint_bone(p: Painter, joint: complex, tip: complex, color: theme.Color) -> None:
    if (length := abs(tip - joint)) > 6:
        width = (tip - joint) / length * min(length / 8, 4)
        points = [(z.real, z.imag) for z in (joint, joint + width * (2 + 1j), tip, joint + width * (2 - 1j), joint)]
        p.polygon(points, color, 110)
        p.lines(points, color)
    p.dot(Vector2(joint.real, joint.imag), 2.6, theme.WINDOW, color)


def _paint(p: Painter, bones: _Bones, color: theme.Color) -> None:
    for joint, tip in zip(bones.joints[:_MOST_DRAWN].tolist(), bones.tips.tolist(), strict=False):
        _paint_bone(p, joint, tip, color)


@gizmo(Skeleton)
def skeleton(s: Sketch, _: Skeleton) -> None:
    scene = s.editor.document.scene
    if played := scene.rig(s.id):
        poses = played.poses(scene.rig_time(s.id, s.time))
        left, bottom, right, top = played.rig.box(poses) or (0, 0, 0, 0)
        box = s.shifted(((left + right) / 2, (bottom + top) / 2))
        s.area(Rank.LAYER, box, right - left, top - bottom)
        if s.selected or s.hovered:
            s.outline(corners(right - left, top - bottom), box, faint=True)
        if s.selected:
            _paint(s.p, _bones(s.editor, played, poses), s.ink)
    s.mark_origin()


def _nearest(rigs: list[_Bones], at: Vector2) -> tuple[_Bones, int, complex] | None:
    """The bone under the pointer, and the place on it: one of its ends, if that is near."""
    point, found, least = complex(at.x, at.y), None, float(_REACH)
    for bones in rigs:
        along = bones.tips - bones.joints
        share = (((point - bones.joints) * along.conjugate()).real / np.maximum(abs(along) ** 2, 1e-9)).clip(0, 1)
        # Where bones meet, one without length is the hardest to hit, and a child comes before its parent.
        distances = abs(bones.joints + along * share - point) - HIT * (abs(along) < 1) - np.arange(len(along)) * 1e-6
        if len(distances) and distances[bone := int(distances.argmin())] < least:
            places = bones.joints[bone], bones.tips[bone]
            on_bone = bones.joints[bone] + along[bone] * share[bone]
            found, least = (bones, bone, next((z for z in places if abs(z - on_bone) <= HIT), on_bone)), distances[bone]
    return found


def _pin(editor: Editor, rigs: list[_Bones], pointer: Pointer) -> None:
    document, scene = editor.document, editor.document.scene
    if not (found := _nearest(rigs, pointer.at)) or not (played := scene.rig(found[0].node)):
        return
    bones, bone, place = found
    changes: dict[str, object] = {}
    for name in _pinnable(editor, bones.node):
        old = scene.nodes[name].follow or Follow()
        follow = replace(
            old, node=bones.node, bone=bones.names[bone], slot=old.slot if old.node == bones.node else None
        )
        carried = played.carrying(follow, scene.rig_time(bones.node, document.time))
        space = affine.compose(affine.compose(scene_matrix(editor), scene.matrix(bones.node, document.time)), carried)
        position = [round(part, 1) + 0.0 for part in unmapped(space, Vector2(place.real, place.imag))]
        changes |= {f"{name}.follow": to_builtins(follow), f"{name}.transform.position": position}
    document.set_many(changes, tr("Follow a bone"))
    editor.tool = "move"


def _pinnable(editor: Editor, rig: str) -> list[str]:
    """A node that moves a rig cannot also follow it."""
    carriers = set(editor.document.scene.carriers(rig))
    return [name for name in movable(editor) if name not in carriers]


@tool("bone", "Follow a bone", "bone", "J")
def bone_tool(editor: Editor, p: Painter, area: FRect) -> None:
    document, scene = editor.document, editor.document.scene
    shown = [played for name in scene.nodes if not document.hidden(name) and (played := scene.rig(name))]
    rigs = [
        _bones(editor, played, played.poses(scene.rig_time(played.node.id, document.time), slots=False))
        for played in shown
        if _pinnable(editor, played.node.id)
    ]
    hint = tr("Click the bone that the selection should follow.")
    if not rigs:
        hint = tr("Select the node that should follow a bone.") if shown else tr("Drop a Spine skeleton here first.")
    _tag(p, hint, Vector2(area.centerx - p.width(hint) / 2, area.y + 12))
    if not rigs:
        return
    p.region("stage:bones", area, click=partial(_pin, editor, rigs), cursor=pygame.SYSTEM_CURSOR_CROSSHAIR)
    for bones in rigs:
        _paint(p, bones, _COLOR)
    if p.pointer is not None and p.over(area) and (found := _nearest(rigs, p.pointer)):
        bones, bone, place = found
        _paint_bone(p, bones.joints[bone], bones.tips[bone], theme.KEYED)
        p.dot(Vector2(place.real, place.imag), 4, theme.KEYED)
        _tag(p, bones.names[bone], p.pointer + Vector2(24, 12))


def _tag(p: Painter, text: str, at: Vector2) -> None:
    card = FRect(at.x - 10, at.y, p.width(text) + 20, 24)
    p.fill(card, theme.HEADER, theme.RADIUS)
    p.text(text, card, theme.TEXT, "centre")
