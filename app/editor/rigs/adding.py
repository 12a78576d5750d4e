"""What a rig does when it is dropped on the window."""

from pathlib import Path

from app.editor.editor import Editor
from app.editor.messages import tr_message
from app.editor.model import nodes
from app.editor.model.copying import asset_reference
from app.effect.rig_project import first_choices
from app.rig_files import atlas_beside, is_skeleton, rig_stem
from app.skeleton.model import load_model, model_problem
from project_schema.skeleton import Skeleton


def rig_in(file: Path) -> Path | None:
    """The file itself if it is a skeleton. For an atlas, a skeleton beside it that uses it."""
    if not file.name.lower().endswith((".atlas", ".atlas.txt")):
        return file if is_skeleton(file) else None
    beside = sorted(file.parent.iterdir()) if file.parent.is_dir() else []
    return next((other for other in beside if is_skeleton(other) and atlas_beside(other) == file.name), None)


def add_rig(editor: Editor, file: Path) -> None:
    """It plays in the middle of the canvas, and is made smaller if it would not fit."""
    document = editor.document
    link, atlas = (asset_reference(each, document.folder) for each in (file, file.with_name(atlas_beside(file))))
    selected = [document.scene.nodes[name] for name in document.selection]
    if any(isinstance(node, Skeleton) and node.file == link for node in selected):
        return  # Its atlas was dropped with it.
    model = load_model(editor.resources, link, atlas)
    if model is None:
        editor.warn(tr_message(model_problem(editor.resources, link, atlas)))
        return
    rig, (animation, skin), canvas = model.rig, first_choices(model), document.project.canvas
    left, bottom, right, top = rig.box(rig.setup_pose(rig.skins.get(skin, -1))) or (0, 0, 0, 0)
    unit = max(round(1 / max((right - left) / canvas.width, (top - bottom) / canvas.height, 1), 2), 0.01)
    position = float(-round((left + right) / 2 * unit)), float(-round((bottom + top) / 2 * unit))
    nodes.add(
        document, Skeleton, position, name=rig_stem(file), file=link, atlas=atlas, skin=skin, animation=animation,
        loop=True, unit_size=float(unit),
    )  # fmt: skip
