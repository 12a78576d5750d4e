"""The inspector: the selected node's fields, or the project's when nothing is selected."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from app.editor.dialogs.fields import FieldsDialog
from app.editor.editor import Editor
from app.editor.i18n import title_of, tr, tr_word
from app.editor.icons import look_of
from app.editor.inspector.affecting import affecting_rows
from app.editor.inspector.form import Form
from app.editor.inspector.settings import setting_rows
from app.editor.kit import theme
from app.editor.kit.buttons import button, icon_button
from app.editor.kit.entry import text_box
from app.editor.kit.labels import heading, label
from app.editor.kit.layout import cut_left, cut_right, cut_top
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Action, TextInput
from app.editor.kit.scroll import Scroll
from app.editor.kit.view import Panel
from app.editor.model.slot import Slot, slots_of
from project_schema.codec.describe import tag_of
from project_schema.drawn import ShapeLayer
from project_schema.fluid import Fluid
from project_schema.layers import Layer
from project_schema.node import NodeBase
from project_schema.styles import Styled
from project_schema.system import ParticleSystem

ELSEWHERE = ("schema_version", "nodes", "tracks", "animations", "id", "children", "psd")
"""Fields that the tree and the timeline edit, or that never change."""
_OBJECT = ("name", "transform", "seed", "enabled")


def _is_section(slot: Slot) -> bool:
    field = slot.field
    return field.kind == "struct" or (field.item is not None and field.kind == "list" and field.item.kind == "struct")


class InspectorPanel(Panel):
    urgent = still_within_parts = True

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui)
        self.editor, self.document = editor, editor.document
        self.form = Form(editor)
        self.scroll = Scroll()
        self._kind: type | None = None
        self._searched: tuple[int, tuple[str, ...]] | None = None

    @property
    def _subject(self) -> tuple[int, tuple[str, ...]]:
        return self.document.generation, self.document.selection[-1:]

    def search(self, text: str) -> None:
        """The search ends when another node is shown."""
        self.form.query, self._searched = text, self._subject
        self.scroll.move_to(0)

    def selection_actions(self) -> Mapping[str, Action] | None:
        return self.form.gradients.selection_actions(self)

    def paint(self, p: Painter) -> None:
        if self.editor.ui.focus is not self:
            self.form.gradients.deselect()
        if self.form.query and self._searched != self._subject:
            self.search("")
        p.fill(self.bounds, theme.PANEL)
        area, selection = self.bounds.copy(), self.document.selection
        # Nodes of one type are compared at the same place. Another type's rows have nothing to do with it.
        if (kind := type(self.document.scene.nodes[selection[-1]]) if selection else None) is not self._kind:
            self._kind = kind
            self.scroll.move_to(0)
        self._title(p, heading(p, area, tr("Inspector")), selection)
        self._search(p, cut_top(area, 34).inflate(-16, -12))
        with p.scissored(area):
            top = self.scroll.begin(p, "inspector", area)
            self.form.start(p, area, top)
            setting_rows(self.form, self._rename_setting)
            if selection:
                self._node(selection[-1])
            else:
                self._project()
            if self.form.y == top:
                label(p, tr("No field matches the search."), cut_top(area, 48), "@muted", "centre")
            self.dirty |= self.scroll.end(p, "inspector", self.form.y + 8)

    def _rename_setting(self, index: int) -> None:
        setting, path = self.document.project.editor.settings[index], f"editor.settings.{index}.name"
        dialog = FieldsDialog(
            self.editor, tr("Rename"), setting, lambda named: self.document.set(path, named.name), ("fields",)
        )
        dialog.open()
        dialog.edit("name")

    def _title(self, p: Painter, bar: FRect, selection: tuple[str, ...]) -> None:
        back = partial(self.document.select, ())
        icon_button(
            p, "inspector:project", cut_right(bar, 26, 4), "settings-2", back, tr("Project settings"), on=not selection
        )
        if selection:
            tag = tag_of(self.document.scene.nodes[selection[-1]])
            icon, color = look_of(tag)
            name = self.document.label_of(selection[-1]) + (f"  +{len(selection) - 1}" if selection[1:] else "")
            p.region("inspector:node", bar.copy(), tip=f"{tr_word(tag)}\n{tr('Id')}: {selection[-1]}")
            p.icon(icon, cut_left(bar, 20).center, color)
            label(p, name, bar, "@muted", key="inspector:name")

    def _search(self, p: Painter, rect: FRect) -> None:
        search = self.search
        p.icon("search", cut_left(rect, 16, 5).center, theme.FAINT, 13)
        if self.form.query:
            icon_button(p, "inspector:clear", cut_right(rect, 22, 2), "x", partial(search, ""), tr("Clear"))
        text_box(p, "inspector:search", rect, TextInput(self.form.query, search, search), tr("Search fields"))

    def _project(self) -> None:
        slots = [
            slot for slot in slots_of(self.document, "", self.document.project) if slot.field.name not in ELSEWHERE
        ]
        self.form.extras = {"editor.reference": self._fit_canvas_row}
        self.form.group("project", "Project", [slot for slot in slots if not _is_section(slot)], opened=True)
        self.form.fields(filter(_is_section, slots))

    def _fit_canvas_row(self) -> None:
        action, text = self.editor.action_of("view.fit_reference"), tr("Size the canvas to the reference")
        if action and (strip := self.form.take(theme.ROW + 4)):
            button(self.form.p, "inspector:fit_reference", strip.inflate(-68, -6), text, action)

    def _node(self, node_id: str) -> None:
        form, node = self.form, self.document.scene.nodes[node_id]
        slots = {slot.field.name: slot for slot in slots_of(self.document, node_id, node)}
        basics = [slots.pop(name) for name in _OBJECT if name in slots]
        basics[1:2] = basics[1].children()
        # What every node has comes after what is particular to this one.
        for base in filter(partial(isinstance, node), (Layer, Styled, NodeBase)):
            slots |= {name: slots.pop(name) for name in base.__struct_fields__ if name in slots}
        rest = [slot for name, slot in slots.items() if name not in ELSEWHERE]
        own, tag = [slot for slot in rest if not _is_section(slot)], tag_of(node)
        form.extras = {f"{node_id}.modifiers": partial(affecting_rows, form, node_id)}
        form.group("object", "Scene Object", basics, opened=True)
        if isinstance(node, ShapeLayer):
            # All that is particular to a shape is in sections.
            form.fields(slot for slot in rest if slot.field.name not in Layer.__struct_fields__)
            rest = [slot for slot in rest if slot.field.name in Layer.__struct_fields__]
        if not isinstance(node, ParticleSystem):
            form.group(tag, title_of(tag), own, opened=True)
        form.fields(filter(_is_section, rest))
        if isinstance(node, ParticleSystem):
            form.group(tag, "Simulation", own, opened=False)
        if isinstance(node, Fluid):
            affecting_rows(form, node_id)
