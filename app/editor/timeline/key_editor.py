"""One key's time, value and easing."""

from collections.abc import Mapping
from dataclasses import replace as with_hints
from typing import Any

import msgspec
from pygame import FRect

from app.editor.editor import Editor
from app.editor.i18n import tr
from app.editor.inspector.easing import ease_height
from app.editor.inspector.form import Form
from app.editor.kit import theme
from app.editor.kit.painter import Painter
from app.editor.kit.popup import Popup
from app.editor.model import keying
from app.editor.model.checking import checked_value
from app.editor.model.slot import Slot
from project_schema.codec.describe import Field, fields_of
from project_schema.codec.paths import field_at
from project_schema.project import TrackKey


class KeyEditor(Popup):
    """It is also the source of its own fields."""

    def __init__(self, editor: Editor, anchor: FRect, target: str, time: float) -> None:
        super().__init__(editor.ui, anchor)
        self.document, self.form, self.target, self.time = editor.document, Form(editor), target, time
        animated = field_at(self.document.project, target)
        self.fields: dict[str, Field] = {
            "at": with_hints(fields_of(TrackKey)["at"], slider=(0, self.document.project.timeline.duration)),
            "value": with_hints(animated, optional=False, formula=False, default=msgspec.NODEFAULT),
            "ease": fields_of(TrackKey)["ease"],
        }

    def _key(self) -> TrackKey | None:
        return keying.key_at(keying.track_of(self.document.project, self.target), self.time)

    def applies(self) -> bool:
        return self._key() is not None

    def get(self, path: str) -> Any:
        return getattr(self._key(), path.removeprefix("key:"), None)

    def set(self, path: str, raw: object) -> None:
        name, key = path.removeprefix("key:"), self._key()
        value = checked_value(self.fields[name], raw)
        # Scrubbing the time must not swallow the keys that it passes.
        if key is None or (name == "at" and keying.key_at(keying.track_of(self.document.project, self.target), value)):
            return
        changed = msgspec.structs.replace(key, **{name: value})
        project = keying.map_keys(self.document.project, {(self.target, key.at)}, lambda _: changed)
        self.document.apply(project, tr("Change {field}", field=tr(self.fields[name].label)))
        self.time = changed.at

    def reset(self, defaults: Mapping[str, object]) -> None:
        for path, value in defaults.items():
            self.set(path, value)

    def _slots(self) -> list[Slot]:
        return [Slot(self, f"key:{name}", field) for name, field in self.fields.items()]

    def size(self) -> tuple[float, float]:
        return 310, 2 * theme.ROW + ease_height(self._slots()[-1]) + 16

    def paint(self, p: Painter) -> None:
        self.form.start(p, self.bounds, self.bounds.y + 8)
        self.form.fields(self._slots())
