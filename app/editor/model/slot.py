"""One field that a control reads and writes, wherever it is kept."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from app.editor.model.checking import checked_value
from app.editor.model.document import Document
from project_schema.codec.describe import Field, fields_of
from project_schema.codec.paths import PathError, field_at, field_in, value_in, with_value_in
from project_schema.values import FLAT, WHITE, Spec

S = TypeVar("S", bound=Spec)
_EMPTY: dict[str, Any] = {
    "bool": False, "vec2": (0.0, 0.0), "color": "#ffffff", "ease": "linear", "curve": FLAT, "gradient": WHITE,
    "list": (), "text": "", "script": "", "node": "", "seed": 0,
}  # fmt: skip


class Source(Protocol):
    """Fields by dotted path. The document is one."""

    def get(self, path: str) -> Any: ...
    def set(self, path: str, raw: object) -> None: ...
    def reset(self, defaults: Mapping[str, object]) -> None: ...


class Draft(Generic[S]):
    """A struct outside the project, such as a dialog's options."""

    def __init__(self, struct: S) -> None:
        self.struct = struct

    def get(self, path: str) -> Any:
        return value_in(self.struct, path.split("."))

    def set(self, path: str, raw: object) -> None:
        parts = path.split(".")
        self.struct = with_value_in(self.struct, parts, checked_value(field_in(self.struct, parts), raw))

    def reset(self, defaults: Mapping[str, object]) -> None:
        for path, value in defaults.items():
            self.set(path, value)


@dataclass(frozen=True)
class Slot:
    source: Source
    path: str
    field: Field

    @property
    def value(self) -> Any:
        return self.source.get(self.path)

    def set(self, raw: object) -> None:
        if isinstance(self.source, Document):
            self.source.set_many(for_selection(self.source, self.path, raw))
        else:
            self.source.set(self.path, raw)

    def reorder(self, order: list[int]) -> None:
        """Rearrange or remove a list's items. `order` holds the old index of each item that stays."""
        if isinstance(self.source, Document):
            self.source.reorder(self.path, order)
        else:
            self.set([self.value[old] for old in order])

    def exists(self) -> bool:
        try:
            self.source.get(self.path)
        except PathError:
            return False
        return True

    def children(self) -> list["Slot"]:
        """A list's items, or a struct's fields. An absent struct has its defaults, and editing one switches it on."""
        value = self.value
        if self.field.item:
            return [Slot(self.source, f"{self.path}.{index}", self.field.item) for index in range(len(value or ()))]
        if value is None and any(field.required for field in fields_of(self.field.structs[0]).values()):
            return []
        return slots_of(self.source, self.path, self.field.structs[0]() if value is None else value)


def for_selection(document: Document, path: str, raw: object) -> dict[str, object]:
    """An edit to one selected node, repeated on the others that have the same field. Names and lists are left alone."""
    owner, _, rest = path.partition(".")
    changes = {path: raw}
    if owner not in document.selection[-1:] or rest == "name" or any(part.isdigit() for part in rest.split(".")):
        return changes
    field, old = field_at(document.project, path), document.get(path)
    for other in (f"{name}.{rest}" for name in document.selection[:-1] if field.kind not in ("list", "node")):
        with suppress(PathError):
            if field_at(document.project, other) == field:
                own = document.get(other)
                by_axis = field.kind == "vec2" and old and own and isinstance(raw, list)
                changes[other] = _changed_axes(old, raw, own) if by_axis else raw
    return changes


def _changed_axes(old: Any, new: Any, own: Any) -> list[object]:
    return [kept if before == after else after for before, after, kept in zip(old, new, own, strict=True)]


def slots_of(source: Source, path: str, struct: Spec) -> list[Slot]:
    """A struct's fields, but for those that its other values make irrelevant."""
    return [
        Slot(source, f"{path}.{name}" if path else name, field)
        for name, field in fields_of(type(struct)).items()
        if not field.when or getattr(struct, field.when[0]) in field.when[1]
    ]


def starting_value(field: Field) -> Any:
    """What a field holds when it is first switched on or added."""
    if field.initial is not None and isinstance(field.initial, tuple) == (field.kind in ("list", "vec2", "curve")):
        return field.initial
    if field.kind == "struct":
        return new_struct(field.structs[0])
    if field.kind == "choice":
        return field.choices[0]
    if field.kind == "asset":
        return "builtin:glow" if field.asset == "image" else ""
    return _EMPTY.get(field.kind, min(max(0, field.low), field.high))


def new_struct(struct: type[S], like: Spec | None = None, **values: Any) -> S:
    """A struct with its required fields filled in. It keeps what the user changed in `like`, where it fits."""
    for name, field in fields_of(struct).items():
        old = fields_of(type(like)).get(name) if like else None
        if old and (old.kind, old.low, old.high, old.refers) == (field.kind, field.low, field.high, field.refers):
            value = getattr(like, name)
            if value is not None and value != old.default and old.choices == field.choices:
                values.setdefault(name, value)
        if field.required:
            values.setdefault(name, starting_value(field))
    return struct(**values)
