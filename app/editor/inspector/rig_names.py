"""The control for a field that names a rig's animation, skin, bone or slot."""

from functools import partial

from pygame import FRect

from app.editor.i18n import tr
from app.editor.inspector.controls import Control
from app.editor.inspector.rows import Rows
from app.editor.kit.buttons import dropdown, icon_button
from app.editor.kit.layout import cut_right
from app.editor.kit.menu import Item, menu_opener
from app.editor.kit.painter import Painter
from app.editor.model.slot import Slot
from app.effect.rig_problems import model_of


def _choice(form: Rows, p: Painter, slot: Slot, rect: FRect) -> None:
    editor, among = form.editor, slot.field.among

    def label(name: str | None) -> str:
        return name or (tr("Setup pose") if name == "" and among == "animations" else tr("Not set"))

    def items() -> list[Item]:
        nodes, (owner, _, path) = editor.document.scene.nodes, slot.path.partition(".")
        model = model_of(editor.resources, nodes, nodes[owner], path)
        names = [*[None] * slot.field.optional, *[""] * (among == "animations")]
        names += getattr(model.rig, among).all if model else ()
        return [Item(label(name), partial(slot.set, name), checked=name == slot.value) for name in names]

    if among == "bones":
        pick = partial(editor.run, "tool.bone")
        icon_button(p, f"{slot.path}:pick", cut_right(rect, 22, 2), "crosshair", pick, tr("Pick a bone on the stage"))
    dropdown(p, slot.path, rect, label(slot.value), menu_opener(form.ui, rect, items), unset=not slot.value)


RIG_NAME = Control(_choice)
