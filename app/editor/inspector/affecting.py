"""The fields, attractors and other nodes that can act on a system or a fluid, listed with its settings."""

from functools import partial

from pygame import FRect

from app.editor.i18n import tr, tr_word
from app.editor.icons import look_of
from app.editor.inspector.form import Form
from app.editor.kit import theme
from app.editor.kit.buttons import icon_button, switch
from app.editor.kit.labels import label
from app.editor.kit.layout import cut_left, cut_right
from app.editor.kit.menu import Item, menu_opener
from app.editor.model import nodes
from app.editor.model.document import Document
from project_schema.codec.describe import tag_of
from project_schema.codec.references import can_affect


def _toggle(document: Document, force: str, system: str) -> None:
    affected = document.get(f"{force}.affects")
    if affected is None:
        kind = type(document.scene.nodes[force])
        affected = [name for name, node in document.scene.nodes.items() if can_affect(kind, node)]
    others = [name for name in affected if name != system]
    document.set(f"{force}.affects", others if system in affected else [*others, system])


def affecting_rows(form: Form, system: str) -> None:
    p, document = form.p, form.editor.document
    forces = tuple(kind for kind in nodes.NODE_TYPES if can_affect(kind, document.scene.nodes[system]))
    if not form.matches("Fields and attractors"):
        return

    def choices() -> list[Item]:
        return [
            Item(
                tr_word(tag_of(kind)),
                partial(nodes.add, document, kind, affects=(system,)),
                icon=look_of(tag_of(kind))[0],
            )
            for kind in forces
        ]

    form.y += 6
    if strip := form.take(theme.ROW):
        row = strip.inflate(-20, 0)
        cut_left(row, 14)
        p.fill(FRect(row.x, row.y - 2, row.w, 1), theme.LINE)
        plus = cut_right(row, 30)
        icon_button(p, f"{system}:add_force", plus, "plus", menu_opener(form.ui, plus, choices), tr("Add"))
        label(p, tr("Fields and attractors"), row, "@muted")
    for name, node in document.scene.nodes.items():
        if isinstance(node, forces) and (strip := form.take(theme.ROW)):
            if p.region(
                f"{system}:force:{name}", strip, click=partial(lambda chosen, _: document.select([chosen]), name)
            ):
                p.fill(strip, theme.HEADER)
            row, affected = strip.inflate(-20, 0), document.get(f"{name}.affects")
            cut_left(row, 10)
            on = affected is None or system in affected
            switch(p, f"{system}:force:{name}:on", cut_right(row, 30), on, partial(_toggle, document, name, system))
            icon, color = look_of(tag_of(node))
            p.icon(icon, cut_left(row, 20, 4).center, color if on else theme.FAINT)
            label(p, document.label_of(name), row, "" if on else "@faint")
