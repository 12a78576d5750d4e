"""Adding, grouping, hiding and nudging nodes."""

from functools import partial

from pygame import Vector2

from app.editor.commands.edit import has_selection
from app.editor.commands.fluids import preset_items
from app.editor.commands.registry import command, submenu
from app.editor.editor import Editor
from app.editor.i18n import tr_word
from app.editor.icons import look_of
from app.editor.kit.menu import Item
from app.editor.model import nodes
from app.editor.stage.sketch import scene_matrix
from app.editor.stage.tools import mover
from app.scene import affine
from project_schema.codec.describe import tag_of
from project_schema.fluid import Fluid
from project_schema.nodes import Group, Node

NODE_MENU = (
    "edit.rename", "edit.change_id", "edit.duplicate", "edit.cut", "edit.copy", "edit.paste", "edit.delete", "",
    "scene.group", "scene.ungroup", "scene.align", "scene.feed_fluid", "",
    "scene.hidden", "scene.solo", "scene.locked", "scene.no_gizmo",
)  # fmt: skip
_on_selection = partial(command, enabled=has_selection, on_selection=True)


def add_items(editor: Editor, position: tuple[float, float] | None = None) -> list[Item]:
    def item(kind: type[Node]) -> Item:
        label, icon = tr_word(tag_of(kind)), look_of(tag_of(kind))[0]
        if kind is Fluid:
            return Item(label, icon=icon, items=preset_items(editor, position))
        return Item(label, partial(nodes.add, editor.document, kind, position), icon=icon)

    return [item(kind) for kind in nodes.NODE_TYPES]


def _has_group(editor: Editor) -> bool:
    return any(isinstance(editor.document.scene.nodes[name], Group) for name in editor.document.selection)


submenu("scene.add", "Add", menu="Scene")(add_items)
_on_selection("scene.group", "Group", menu="Scene", group=1, keys=("Ctrl+G",))(
    lambda editor: nodes.group(editor.document)
)
_on_selection("scene.ungroup", "Ungroup", menu="Scene", group=1, keys=("Ctrl+Shift+G",), enabled=_has_group)(
    lambda editor: nodes.ungroup(editor.document)
)


def _mark_command(mark: str, label: str, key: str) -> None:
    def marked(editor: Editor) -> bool:
        document = editor.document
        return has_selection(editor) and set(document.selection) <= set(nodes.marked(document, mark))

    register = command(
        f"scene.{mark}", label, menu="Scene", group=2, keys=(key,), enabled=has_selection, checked=marked
    )
    register(lambda editor: nodes.toggle_mark(editor.document, mark, editor.document.selection))


_mark_command("hidden", "Hide", "Shift+H")
_mark_command("solo", "Solo", "Shift+S")
_mark_command("locked", "Lock", "Shift+L")
_mark_command("no_gizmo", "Hide gizmo", "Shift+G")


def _nudge(way: Vector2, editor: Editor) -> None:
    pixels = (editor.settings.grid_size if editor.settings.snap else 1) * (10 if editor.ui.pointer.shift else 1)
    editor.document.history.extend()
    mover(editor)(way * pixels * float(affine.mean_scale(scene_matrix(editor))))


for _key, _way in (("Left", (-1, 0)), ("Right", (1, 0)), ("Up", (0, -1)), ("Down", (0, 1))):
    _on_selection(f"scene.nudge_{_key.lower()}", "Nudge", keys=(_key, f"Shift+{_key}"), repeats=True)(
        partial(_nudge, Vector2(_way))
    )
