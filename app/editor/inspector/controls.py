"""The control for each kind of field."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from app.editor.i18n import tr, tr_word
from app.editor.icons import look_of
from app.editor.inspector import numbers
from app.editor.inspector.assets import asset_box
from app.editor.inspector.color import color_boxes
from app.editor.inspector.curve import curve_preview
from app.editor.inspector.easing import ease_control, ease_height
from app.editor.inspector.rows import Rows
from app.editor.kit import theme
from app.editor.kit.buttons import checkbox, dropdown, icon_button
from app.editor.kit.entry import text_box
from app.editor.kit.layout import cut_right
from app.editor.kit.menu import Item, menu_opener
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import TextInput
from app.editor.model.document import Document
from app.editor.model.keying import owner_of
from app.editor.model.slot import Slot
from app.expr.names import completions, variable_name
from project_schema.codec.describe import tag_of
from project_schema.system import ParticleSystem


@dataclass(frozen=True)
class Control:
    paint: Callable[[Rows, Painter, Slot, FRect], None]
    height: Callable[[Rows, Slot], float] = lambda _form, _slot: theme.ROW


def _names(form: Rows, slot: Slot) -> Callable[[], list[str]]:
    """What an expression in this field can read."""

    def names() -> list[str]:
        node = form.editor.document.scene.nodes.get(owner_of(slot.path))
        declared = node.scripts.variables + node.scripts.curves if isinstance(node, ParticleSystem) else ()
        return [*(variable_name(item.name).replace("variable.", "v.") for item in declared), *completions()]

    return names


def node_items(document: Document, slot: Slot, choose: Callable[[str], object]) -> list[Item]:
    """The nodes that a reference, or a new item of a list of them, may name."""
    listed = slot.value if isinstance(slot.value, tuple) else ()
    return [
        Item(document.label_of(name), partial(choose, name), icon=look_of(tag_of(node))[0], checked=name == slot.value)
        for name, node in document.scene.nodes.items()
        if name not in (owner_of(slot.path), *listed) and (not slot.field.refers or tag_of(node) in slot.field.refers)
    ]


def _node(form: Rows, p: Painter, slot: Slot, rect: FRect) -> None:
    document, target = form.editor.document, slot.value

    def items() -> list[Item]:
        nothing = [Item(tr("None"), partial(slot.set, None), checked=target is None)] if slot.field.optional else []
        return nothing + node_items(document, slot, slot.set)

    label = document.label_of(target) if target in document.scene.nodes else tr("None")
    dropdown(p, slot.path, rect, label, menu_opener(form.ui, rect, items), unset=not target)


def _choice(form: Rows, p: Painter, slot: Slot, rect: FRect) -> None:
    def items() -> list[Item]:
        return [
            Item(tr_word(word, slot.field.name), partial(slot.set, word), checked=word == slot.value)
            for word in slot.field.choices
        ]

    dropdown(p, slot.path, rect, tr_word(slot.value, slot.field.name), menu_opener(form.ui, rect, items))


def _script(form: Rows, p: Painter, slot: Slot, rect: FRect) -> None:
    numbers.script_box(p, slot, rect, _names(form, slot))


def _text(_: Rows, p: Painter, slot: Slot, rect: FRect) -> None:
    # A node without a name is called by its id.
    hint = owner_of(slot.path) if slot.path.partition(".")[2] == "name" else ""
    text_box(p, slot.path, rect, TextInput(slot.value, slot.set, lines=slot.field.name != "name"), hint)


def _number(form: Rows, p: Painter, slot: Slot, rect: FRect) -> None:
    numbers.slot_box(p, slot, rect, _names(form, slot))


def _vector(form: Rows, p: Painter, slot: Slot, rect: FRect) -> None:
    settings, linked = form.editor.settings, False
    if slot.field.name == "scale":
        linked, toggle = settings.link_scale, partial(setattr, settings, "link_scale", not settings.link_scale)
        icon = "link-2" if linked else "link-2-off"
        icon_button(p, f"{slot.path}:link", cut_right(rect, 20, 2), icon, toggle, tr("Link X and Y"), on=linked)
    numbers.vector_boxes(p, slot, rect, _names(form, slot), linked=linked)


CONTROLS: dict[str, Control] = {
    "float": Control(_number),
    "int": Control(_number),
    "seed": Control(lambda _, p, slot, rect: numbers.seed_box(p, slot, rect)),
    "number": Control(lambda form, p, slot, rect: numbers.per_particle_boxes(p, slot, rect, _names(form, slot))),
    "vec2": Control(_vector),
    "bool": Control(
        lambda _, p, slot, rect: checkbox(p, slot.path, rect, slot.value, lambda: slot.set(not slot.value))
    ),
    "text": Control(_text),
    "script": Control(_script),
    "choice": Control(_choice),
    "node": Control(_node),
    "color": Control(lambda form, p, slot, rect: color_boxes(p, form.ui, slot, rect)),
    "asset": Control(lambda form, p, slot, rect: asset_box(p, form.editor, slot, rect), lambda _form, _slot: 32),
    "ease": Control(
        lambda form, p, slot, rect: ease_control(p, form.ui, slot, rect), lambda _, slot: ease_height(slot)
    ),
    "curve": Control(lambda form, p, slot, rect: curve_preview(p, form.ui, slot, rect), lambda _form, _slot: 44),
    "gradient": Control(
        lambda form, p, slot, rect: form.gradients.paint(p, slot, rect), lambda form, slot: form.gradients.height(slot)
    ),
}
