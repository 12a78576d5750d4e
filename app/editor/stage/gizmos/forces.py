"""Fields, attractors, colliders, wind and vector fields."""

import numpy as np
from pygame import Vector2

from app.editor.kit import theme
from app.editor.kit.pointer import Pointer
from app.editor.stage.gizmos.registry import gizmo
from app.editor.stage.gizmos.target import trial_target
from app.editor.stage.sketch import Changes, Rank, Sketch, arc, corners, polar
from app.editor.stage.viewport import mapped
from app.scene import affine
from project_schema.forces import Attractor, CircleWall, Collider, ForceField, RectWall, SceneWind, Timed, VectorField
from project_schema.system import ParticleSystem

_ARROWS = 14
"""Along each side of a vector field."""


def _circle(s: Sketch, radius: float, rank: Rank) -> float:
    """A disc that picks its node anywhere inside. Returns its radius in the window."""
    reach = radius * float(affine.mean_scale(s.matrix))
    s.outline(arc(radius), s.round_matrix, fill=True)
    s.disc(rank, reach)
    s.radius_handle("radius", radius, s.round_matrix)
    return reach


@gizmo(ForceField)
def field(s: Sketch, node: ForceField) -> None:
    s.color = theme.RED if node.strength < 0 else s.color
    reach = _circle(s, node.radius, Rank.FIELD)
    s.p.dot(s.origin, 2.5, s.ink)
    pull = Vector2(-node.strength, -node.vortex)
    if pull and reach > 24:
        for angle in range(45, 360, 90):
            centre, half = s.origin + polar(reach * 0.72, angle), pull.normalize().rotate(angle) * min(reach / 8, 9)
            s.arrow(centre - half, centre + half, head=5)


@gizmo(Attractor)
def attractor(s: Sketch, node: Attractor) -> None:
    if isinstance(node.approach, Timed):
        if s.selected and node.approach.path == "curve":
            _flight(s, node, node.approach)
    elif node.approach.target == "segment":
        s.edge(s.outline([(-node.approach.length / 2, 0), (node.approach.length / 2, 0)]))
        s.length_handles("approach.length", node.approach.length)
    arm = min(max(_circle(s, node.radius, Rank.ATTRACTOR) * 0.6, 5), 14)
    if node.movable:
        trial_target(s)
    if node.radius == 0:
        s.p.dot(s.origin, 5 if s.hovered or s.selected else 4, s.ink)
    for axis in (Vector2(arm, 0), Vector2(0, arm)) if node.radius else ():
        s.p.lines([s.origin - axis, s.origin + axis], s.ink, 1.5)


def _flight(s: Sketch, node: Attractor, timed: Timed) -> None:
    """The curve from the first system that it affects, with a handle at its middle."""
    document = s.editor.document
    systems = (name for name, other in document.scene.nodes.items() if isinstance(other, ParticleSystem))
    source = next((name for name in systems if node.affects is None or name in node.affects), None)
    if source is None:
        return
    start, end = (Vector2(*s.pose_of(name)[:, 2]) for name in (source, s.id))
    if start.distance_to(end) < 1:
        return
    bow, share = (end - start).rotate(-90 if timed.side == "right" else 90), np.linspace(0, 1, 33)[:, None]
    for side in (1, -1) if timed.side == "random" else (1,):
        lift = 4 * share * (1 - share) * tuple(bow * side * timed.arc)
        s.outline(tuple(start) + share * tuple(end - start) + lift, s.view, faint=True)
    centre = (start + end) / 2

    def bend(to: Vector2, _: Pointer) -> Changes:
        return {"approach.arc": round((to - centre).dot(bow) / bow.length_squared(), 2)}

    s.handle("approach.arc", centre + bow * timed.arc, bend, s.view)


@gizmo(Collider)
def collider(s: Sketch, node: Collider) -> None:
    if isinstance(node.shape, CircleWall):
        s.edge(s.outline(arc(node.shape.radius), s.round_matrix, fill=not node.contain))
        s.radius_handle("shape.radius", node.shape.radius, s.round_matrix)
    elif isinstance(node.shape, RectWall):
        s.edge(s.outline(corners(*node.shape.size), fill=not node.contain))
        s.size_handles("shape.size", node.shape.size)
    elif along := mapped(s.matrix, (1, 0)) - s.origin:
        along, under = along.normalize(), mapped(s.matrix, (0, -1)) - s.origin
        ends = np.array([s.origin - along * 20_000, s.origin + along * 20_000])
        s.edge(s.outline(ends, affine.IDENTITY))
        hatch = along.rotate(135 if along.cross(under) > 0 else -135) * 9
        for step in range(-8, 9):
            s.p.hairline(s.origin + along * step * 14, s.origin + along * step * 14 + hatch, s.ink)

        def turn(to: Vector2, pointer: Pointer) -> Changes:
            return {"transform.rotation": s.angle(node.transform.rotation + Vector2(1, 0).angle_to(to), pointer)}

        s.handle("transform.rotation", (130 / float(affine.scales(s.matrix)[0]), 0), turn)
    s.mark_origin()


@gizmo(SceneWind)
def wind(s: Sketch, _: SceneWind) -> None:
    matrix = affine.pose(s.origin.x, s.origin.y, affine.heading(s.matrix), 1.0, -1.0)
    if tip := s.force_arrow(("strength", "direction"), 3, matrix):
        for side in (-90, 90):
            aside = tip.normalize().rotate(side) * 14
            s.arrow(mapped(matrix, aside + tip * 0.15), mapped(matrix, aside + tip * 0.7), head=5)
    s.mark_origin()


@gizmo(VectorField)
def vector_field(s: Sketch, node: VectorField) -> None:
    s.edge(s.outline(corners(*node.size)))
    if node.file and (s.selected or s.hovered):
        grid = s.editor.resources.vectors(node.file, node.plane, node.slice)
        shares = (np.arange(_ARROWS) + 0.5) / _ARROWS
        rows, columns = (np.rint(shares * (count - 1)).astype(int) for count in grid.shape[:2])
        vectors = grid[np.ix_(rows, columns)].reshape(-1, 2) * np.sign(node.strength)
        vectors = vectors / max(np.hypot(*vectors.T).max(), 1e-12) * min(node.size) / _ARROWS * 0.45
        centres = (np.stack(np.meshgrid(shares, shares), axis=-1).reshape(-1, 2) - 0.5) * node.size
        for start, end in zip(s.place(centres - vectors).tolist(), s.place(centres + vectors).tolist(), strict=True):
            s.arrow(Vector2(start), Vector2(end), s.color, 4)
    s.size_handles("size", node.size)
    s.mark_origin()
