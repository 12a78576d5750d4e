"""Opens a Spine skeleton by itself, as a project that plays it."""

import math
from pathlib import Path

import numpy as np

from app.errors import EmberstageError
from app.resources.resources import Resources
from app.rig_files import rig_stem
from app.skeleton.model import Model, load_model, model_problem
from app.skeleton.player import Player
from project_schema.node import Transform
from project_schema.project import Canvas, Project, Timeline
from project_schema.skeleton import Skeleton
from project_schema.values import FAR, MAX_SECONDS

_MARGIN, _LARGEST = 1.2, 2048


def first_choices(model: Model) -> tuple[str | None, str | None]:
    """An animation and a skin to begin with. Some rigs show nothing without a skin."""
    rig = model.rig
    animation = "idle" if "idle" in rig.animations else next(iter(rig.animations.all), None)
    return animation, next((name for name in rig.skins.all if name != "default"), None)


def rig_project(path: Path) -> Project:
    """Its canvas holds the whole animation, and its references start from the file's folder."""
    resources = Resources(path.parent)
    if (model := load_model(resources, path.name, None)) is None:
        raise EmberstageError(model_problem(resources, path.name, None))
    rig, (animation, skin) = model.rig, first_choices(model)
    player = Player(rig, rig.animations.get(animation, -1), rig.skins.get(skin, -1))
    length = min(round(rig.duration(player.animation), 4), MAX_SECONDS)
    poses = player.poses(np.linspace(0, length, 16))
    boxes = [rig.box(poses, copy) for copy in range(len(poses.world))]
    corners = np.array([box for box in boxes if box] or [(-50, -50, 50, 50)]).clip(-FAR, FAR)
    low, high = corners[:, :2].min(axis=0), corners[:, 2:].max(axis=0)
    sides = np.maximum((high - low) * _MARGIN, 16)
    unit = min(round(float(_LARGEST / sides.max()), 4), 1.0)
    (x, y), (width, height) = (
        (-(low + high) / 2 * unit).round().tolist(),
        (math.ceil(side * unit / 2) * 2 for side in sides),
    )
    node = Skeleton(
        id="rig", name=rig_stem(path), transform=Transform(position=(x, y)), file=path.name, atlas=model.atlas,
        animation=animation, skin=skin, unit_size=unit,
    )  # fmt: skip
    timeline = Timeline(duration=length) if length >= 0.01 else Timeline()
    return Project(name=rig_stem(path), canvas=Canvas(width=width, height=height), timeline=timeline, nodes=(node,))
