"""The export dialog, and exporting every preset."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import replace
from pygame import FRect

from app.editor.dialogs.files import choose_file, start_folder
from app.editor.editor import Editor
from app.editor.export.sizing import Sizing
from app.editor.export.task import Exporting
from app.editor.i18n import tr
from app.editor.inspector.form import Form
from app.editor.kit import theme
from app.editor.kit.buttons import icon_button
from app.editor.kit.dialog import Answer, Dialog
from app.editor.kit.entry import text_box
from app.editor.kit.labels import label
from app.editor.kit.layout import cut_bottom, cut_left, cut_right
from app.editor.kit.menu import Item, menu_opener
from app.editor.kit.painter import Painter, wrapped
from app.editor.kit.pointer import TextInput
from app.editor.kit.scroll import Scroll
from app.editor.model.slot import Draft, Slot, slots_of
from app.effect.effect import Effect
from app.effect.loading import Opened
from app.errors import EmberstageError
from app.record.costs import LIMITS
from app.record.engines import for_engine
from app.record.outputs import DEFAULT_FOLDER, FILE_FORMATS, output_in
from app.record.requests import ExportRequest, gathered, require_distinct, variant_requests
from project_schema.exports import Export

_FIRST = (
    "format",
    "engine",
    "fluid",
    "velocity",
    "convention",
    "scale",
    "alpha",
    "background",
    "into",
    "spine_version",
    "binary",
    "pack_alpha",
    "quality",
    "verify",
)
_PAGES = (
    "atlas",
    "layout",
    "columns",
    "page_size",
    "max_pages",
    "padding",
    "extrude",
    "power_of_two",
    "merge",
    "motion_vectors",
    "normal_map",
)
_BONES = ("position_error", "trail_error", "color_error")
_BUDGETS = ("max_bones", *LIMITS)
_TIME = ("fps", "first_frame", "end_frame", "clips", "motion_blur", "shutter")
_last: WeakKeyDictionary[Editor, tuple[int, Export]] = WeakKeyDictionary()
"""The options when the dialog was closed, and the generation of the document then."""


def _opened(editor: Editor) -> Opened:
    document = editor.document
    folder, name = document.folder or Path.cwd(), document.name or "effect"
    return Opened(document.stored, folder, name, document.path, imported=document.imported)


def default_output(folder: Path, name: str, options: Export) -> Path:
    """A sheet and a skeleton both write NAME.json, so each gets a folder that is named after its format."""
    plain = options.format in (*FILE_FORMATS, "png", name)
    return output_in(folder, name if plain else f"{name}-{options.format}", options)


def _presets_folder(editor: Editor, opened: Opened) -> Path:
    return output_in(start_folder(editor) / DEFAULT_FOLDER, opened.name, Export())


class ExportDialog(Dialog):
    """It opens as it was last left, or on the first preset of a project that has not had it open."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.ui, tr("Export"))
        self.editor, self.form, self.opened = editor, Form(editor), _opened(editor)
        generation, options = _last.get(editor, (0, Export()))
        if generation != editor.document.generation:
            options = next(iter(self.opened.project.exports), options)
        known = tuple(node for node in options.only or () if node in editor.document.scene.nodes)
        into = options.into if options.into in editor.document.scene.nodes else None
        self.draft = Draft(replace(options, only=known or None, into=into))
        self._chosen: Path | None = None
        self._scroll = Scroll()
        effect = partial(Effect, self.opened.project, self.opened.folder)
        self.sizing = Sizing(
            effect, lambda: self in editor.ui.popups and editor.running, partial(setattr, self, "dirty", True)
        )

    @property
    def out(self) -> Path:
        """A file's extension follows the format. Each preset has a place of its own, as when all are exported."""
        place, options = self._chosen, self.draft.struct
        if place is None and options.name in self._presets:
            return default_output(_presets_folder(self.editor, self.opened), options.name, options)
        if place is None:
            return default_output(start_folder(self.editor) / DEFAULT_FOLDER, self.opened.name, options)
        name = place.stem if place.suffix[1:].lower() in FILE_FORMATS else place.name
        return output_in(place.parent, name, self.draft.struct)

    def size(self) -> tuple[float, float]:
        """It lies to the right of the stage, over the inspector, so that the effect stays in view."""
        room = self.ui.bounds
        return min(max(room.right - self.editor.viewport.rect.right - 8, 248), 580), room.h - 62

    def place(self, size: tuple[float, float], room: FRect) -> FRect:
        return FRect((0, 0), size).move_to(topright=(room.right, 36)).clamp(room)

    def buttons(self) -> Sequence[Answer]:
        everything = [Answer(tr("Export all presets"), self._export_all)]
        # In a low window its row is better spent on the fields. The File menu has it too.
        offered = bool(self._presets) and self.ui.bounds.h > 450
        return [Answer(tr("Export"), self._export), Answer(tr("Cancel"), self.close), *everything * offered]

    def close(self) -> None:
        _last[self.editor] = self.editor.document.generation, self.draft.struct
        super().close()

    def _export(self) -> None:
        orders = variant_requests(ExportRequest(self.opened, self.out, self.draft.struct, sources=self.opened.imported))
        self.close()
        Exporting(self.editor, gathered(orders))

    def _export_all(self) -> None:
        export_presets(self.editor)
        self.close()

    def _choose(self, place: Path | str) -> None:
        self._chosen = start_folder(self.editor) / Path(place).expanduser()

    def _browse(self) -> None:
        is_file = self.draft.struct.format in FILE_FORMATS
        choose_file(
            self.editor,
            tr("Folder"),
            "folder",
            lambda folder: self._choose(folder / self.out.name if is_file else folder),
        )

    # Presets

    @property
    def _presets(self) -> dict[str, Export]:
        return {preset.name: preset for preset in self.editor.document.project.exports}

    def _save_preset(self) -> None:
        options = self.draft.struct
        self.editor.document.set("exports", list((self._presets | {options.name: options}).values()))

    def _delete_preset(self) -> None:
        kept = [preset for name, preset in self._presets.items() if name != self.draft.struct.name]
        self.editor.document.set("exports", kept)

    def _preset_items(self) -> list[Item]:
        choices = [*self._presets.items(), (tr("Defaults"), Export())]
        return [Item(name, partial(setattr, self.draft, "struct", preset)) for name, preset in choices]

    def _preset_row(self, p: Painter, strip: FRect) -> None:
        place = self._labelled(strip, tr("Preset"))
        name = self.draft.struct.name
        if name in self._presets:
            icon_button(
                p, "export:delete", cut_right(place, 22, 2), "trash-2", self._delete_preset, tr("Delete preset")
            )
        icon_button(p, "export:save", cut_right(place, 22, 2), "save", self._save_preset, tr("Save as a preset"))
        menu = cut_right(place, 22, 2)
        icon_button(
            p, "export:presets", menu, "chevron-down", menu_opener(self.ui, menu, self._preset_items), tr("Load")
        )
        text_box(p, "export:name", place, TextInput(name, partial(self.draft.set, "name")))

    # Painting

    def _labelled(self, strip: FRect, text: str) -> FRect:
        """The rest of a row after a short label, which leaves a path more room than a field's row would."""
        row = strip.inflate(-20, -4).move(-2, 0)
        self.form.label(text, cut_left(row, 56).move(2, 0))
        return row

    def _output_row(self, p: Painter, strip: FRect) -> None:
        place = self._labelled(strip, tr("Output"))
        icon_button(p, "export:browse", cut_right(place, 22, 2), "folder-open", self._browse, tr("Browse…"))
        folder = start_folder(self.editor)
        shown = self.out.relative_to(folder) if self.out.is_relative_to(folder) else self.out
        text_box(p, "export:out", place, TextInput(str(shown), self._choose), tip=str(self.out))

    def _fields(self) -> None:
        """A field that no section names goes into Picture, so that none can be missing."""
        slots = {slot.path: slot for slot in slots_of(self.draft, "", self.draft.struct) if slot.path != "name"}

        def taken(names: Sequence[str]) -> list[Slot]:
            return [slots.pop(name) for name in names if name in slots]

        form, variants = self.form, taken(["variants"])
        form.fields(taken(_FIRST))
        form.y += 6
        form.group("export:bones", tr("Bones"), taken(_BONES), opened=True)
        form.group("export:budgets", tr("Budgets"), taken(_BUDGETS), opened=True)
        self._costs()
        form.group("export:pages", tr("Pages"), taken(_PAGES), opened=True)
        form.group("export:time", tr("Time"), taken(_TIME), opened=True)
        form.group("export:picture", tr("Picture"), list(slots.values()), opened=True)
        form.fields(variants)

    def _costs(self) -> None:
        form, key = self.form, "export:costs"
        if not self.sizing.costs:
            return
        opened = form.is_open(key, True)
        form.header(key, tr("Costs"), opened, tr("By node, heaviest first."), list)
        for node, figures in self.sizing.costs if opened else ():
            lines = [(node, ""), *((line, "@muted") for line in wrapped(figures, self.bounds.w - 44))]
            for line, style in lines:
                if strip := form.take(18):
                    label(form.p, line, strip.inflate(-28, 0), style)
            form.y += 4

    def body(self, p: Painter, area: FRect) -> None:
        # The estimate says so if the engine cannot play the format.
        with suppress(EmberstageError):
            self.draft.struct = for_engine(self.draft.struct)
        self.sizing.ask(self.draft.struct)
        foot = cut_bottom(area, 54 if area.h > 300 else 36, 6)
        for index, line in enumerate(wrapped(self.sizing.text, foot.w)[: int(foot.h // 18)]):
            label(
                p, line, FRect(foot.x, foot.y + 18 * index, foot.w, 18), "@warning" if self.sizing.failed else "@muted"
            )
        form, area = self.form, area.inflate(24, 0)
        with p.scissored(area):
            form.start(p, area, self._scroll.begin(p, "export", area))
            for row in (self._preset_row, self._output_row):
                if strip := form.take(theme.ROW):
                    row(p, strip)
            self._fields()
            self.dirty |= self._scroll.end(p, "export", form.y)


def export_presets(editor: Editor) -> None:
    opened = _opened(editor)
    folder = _presets_folder(editor, opened)
    plain = (
        ExportRequest(opened, default_output(folder, preset.name, preset), preset, sources=opened.imported)
        for preset in opened.project.exports
    )
    listed = (order for first in plain for order in variant_requests(first))
    orders = gathered([order.into_atlas(folder) if order.shares_atlas else order for order in listed])
    require_distinct(orders)
    Exporting(editor, orders)
