"""Fields that hold other fields: structs, optional and tagged ones too, and lists."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from app.editor.i18n import tr, tr_word
from app.editor.inspector.clipboard import clipboard_items
from app.editor.inspector.controls import node_items
from app.editor.inspector.rows import Rows
from app.editor.inspector.settings import override_offers
from app.editor.kit import labels, theme
from app.editor.kit.buttons import dropdown, icon_button, switch
from app.editor.kit.layout import cut_left, cut_right
from app.editor.kit.menu import RULE, Item, menu_opener, show_menu
from app.editor.kit.pointer import Action
from app.editor.model.slot import Slot, new_struct, starting_value
from project_schema.codec.describe import fields_of, tag_of
from project_schema.exports import Variant
from project_schema.guides import PathPoint
from project_schema.system import ParticleSystem
from project_schema.values import Spec


def section_key(form: Rows, path: str) -> str:
    """Nodes of one type share which sections are open."""
    owner, dot, rest = path.partition(".")
    node = form.editor.document.scene.nodes.get(owner)
    return f"{tag_of(node)}{dot}{rest}" if node else path


def _opens_at_first(form: Rows, slot: Slot) -> bool:
    """A list's first item and a block that is switched on start open. So do top sections, but a system's are many."""
    owner = form.editor.document.scene.nodes.get(slot.path.partition(".")[0])
    if slot.value is None or slot.path == "editor":
        return False
    return slot.path.endswith(".0") or slot.field.optional or (not form.depth and not isinstance(owner, ParticleSystem))


def struct_section(form: Rows, slot: Slot, label: str, remove: Action | None, more: Sequence[Item]) -> None:
    p, value, key = form.p, slot.value, section_key(form, slot.path)
    has_switch = "enabled" in (slot.field.structs[0] if value is None else value).__struct_fields__
    on = value is not None and getattr(value, "enabled", True)
    opened = form.is_open(key, _opens_at_first(form, slot))

    def reset() -> None:
        fresh = slot.field.default if isinstance(slot.field.default, Spec) else new_struct(type(value))
        slot.source.reset({slot.path: fresh})

    def toggle() -> None:
        if value is not None and has_switch:
            next(child for child in slot.children() if child.field.name == "enabled").set(not on)
        else:
            slot.set(None if on else starting_value(slot.field))
        form.open[key] = not on

    def items() -> list[Item]:
        gone = [Item(tr("Remove"), partial(slot.set, None), enabled=value is not None)] if slot.field.optional else []
        return [*more, Item(tr("Reset section"), reset, enabled=value is not None), *gone, RULE, *clipboard_items(slot)]

    if row := form.header(key, label, opened, tr(slot.field.help), items):
        hovered = p.over(row)
        if remove:
            icon_button(p, f"{slot.path}:remove", cut_right(row, 22), "x", remove, tr("Remove"))
        if has_switch or slot.field.optional:
            switch(p, f"{slot.path}:on", cut_right(row, 30), on, toggle)
        if hovered and value is not None and value != slot.field.default:
            icon_button(
                p, f"{slot.path}:reset", cut_right(row, 22), "rotate-ccw", reset, tr("Reset section"), focusable=False
            )
    if opened:
        with form.inside(slot.field.label, off=not on):
            if len(slot.field.structs) > 1 and form.matches("Type"):
                _type_row(form, slot)
            form.fields(child for child in slot.children() if child.field.name != "enabled")
            if extra := form.extras.get(slot.path):
                extra()


def _type_row(form: Rows, slot: Slot) -> None:
    current = slot.field.structs[0] if slot.value is None else type(slot.value)

    def choose(struct: type[Spec]) -> None:
        slot.set(new_struct(struct, slot.value))

    def items() -> list[Item]:
        return [
            Item(tr_word(tag_of(kind)), partial(choose, kind), checked=kind is current) for kind in slot.field.structs
        ]

    if strip := form.take(theme.ROW):
        label, place, _ = form.split(strip)
        form.label(tr("Type"), label)
        dropdown(form.p, f"{slot.path}.type", place, tr_word(tag_of(current)), menu_opener(form.ui, place, items))


def _next_item(slot: Slot) -> object:
    assert slot.field.item is not None
    last = slot.value[-1] if slot.value else None
    if isinstance(last, PathPoint):
        return replace(last, position=(last.position[0] + 150, last.position[1]))
    return starting_value(slot.field.item)


def _add(form: Rows, slot: Slot, anchor: FRect) -> None:
    items = slot.value or ()

    def append(item: object) -> None:
        slot.set([*items, item])
        form.open |= {section_key(form, path): True for path in (slot.path, f"{slot.path}.{len(items)}")}

    if slot.field.item and len(kinds := slot.field.item.structs) > 1:
        show_menu(form.ui, anchor, [Item(tr_word(tag_of(kind)), partial(append, new_struct(kind))) for kind in kinds])
    elif slot.field.item and slot.field.item.kind == "node":
        choices = node_items(form.editor.document, slot, lambda name: slot.set([*items, name]))
        show_menu(form.ui, anchor, choices or [Item(tr("None"), enabled=False)])
    elif slot.field is fields_of(Variant)["set"] and (offers := override_offers(form.editor.document.stored)):
        others = Item(tr("Another field"), partial(append, _next_item(slot)))
        show_menu(
            form.ui, anchor, [*(Item(name, partial(append, text)) for name, text in offers.items()), RULE, others]
        )
    else:
        append(_next_item(slot))


def list_rows(form: Rows, slot: Slot, label: str) -> None:
    """At the top a list is a section. Inside one it is a row with its items under it."""
    p, field, key, count = form.p, slot.field, section_key(form, slot.path), len(slot.value or ())
    opened = bool(form.depth) or form.is_open(key, False)

    def items() -> list[Item]:
        reset = partial(slot.source.reset, {slot.path: field.default})
        return [Item(tr("Reset"), reset, enabled=not field.required), RULE, *clipboard_items(slot)]

    place = None
    if not form.depth:
        place = form.header(key, f"{label}  ({count})" if count else label, opened, tr(field.help), items)
    elif strip := form.take(theme.ROW):
        p.region(f"{slot.path}:row", strip, context=lambda at: show_menu(form.ui, at.at, items()), tip=tr(field.help))
        name, place, _ = form.split(strip)
        form.label(label, name, changed=slot.value != field.default)
        # An unset list of nodes means all of them.
        all_nodes = field.optional and field.item is not None and field.item.kind == "node"
        if field.optional:
            form.optional_box(slot, cut_left(place, 16, 5), ticks_unset=all_nodes)
        if all_nodes or not count:
            text = tr("All") if all_nodes else tr("Not set") if slot.value is None else tr("None")
            labels.label(p, text, place, "@muted" if all_nodes else "@faint")
    if place:
        plus = cut_right(place, 22)
        icon_button(p, f"{slot.path}:add", plus, "plus", partial(_add, form, slot, plus), tr("Add"))
    if opened and count:
        with form.inside(field.label):
            for index, item in enumerate(slot.children()):
                if form.wanted(item):
                    _item(form, slot, item, index, count)


def _item(form: Rows, slot: Slot, item: Slot, index: int, count: int) -> None:
    others = [other for other in range(count) if other != index]

    def move(place: int) -> Action:
        return partial(slot.reorder, [*others[:place], index, *others[place:]])

    remove = partial(slot.reorder, others)
    more = [
        Item(tr("Move up"), move(index - 1), enabled=index > 0),
        Item(tr("Move down"), move(index + 1), enabled=index < count - 1),
        Item(tr("Remove"), remove),
        RULE,
    ]
    name = tr_word(tag_of(type(item.value))) if len(item.field.structs) > 1 else getattr(item.value, "name", "")
    form.field(item, f"{index + 1}  {name}" if name else str(index + 1), remove, more)
