"""Reads the structs' declarations, for everything that follows from the schema."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

import msgspec

from project_schema.project import Project
from project_schema.values import FAR, EaseName, Key, Range, Spec, Stop

Kind: TypeAlias = Literal[
    "float", "int", "seed", "bool", "text", "choice", "number", "vec2", "color",
    "ease", "curve", "gradient", "keyed", "script", "asset", "node", "list", "struct",
]  # fmt: skip
_PLAIN: dict[object, Kind] = {float: "float", int: "int", bool: "bool", str: "text"}
_KEYABLE = ("float", "int", "number", "vec2", "color")
_KEYS: dict[str, type[Spec]] = {"curve": Key, "gradient": Stop}
EASE_NAMES: tuple[str, ...] = get_args(EaseName)


@dataclass(frozen=True, kw_only=True)
class Field:
    """One field, or one item of a list. See `values.meta` for the hints."""

    kind: Kind
    name: str = ""
    label: str = ""
    help: str = ""
    unit: str = ""
    low: float = -FAR
    high: float = FAR
    slider: tuple[float, float] | None = None
    keyable: bool = False
    when: tuple[str, tuple[object, ...]] | None = None
    refers: tuple[str, ...] = ()
    initial: Any = None
    asset: str = ""
    among: str = ""
    """Which of a rig's lists a text is a name from."""
    formula: bool = False
    """Whether a string here, or in either part of a vector, is a Molang expression."""
    optional: bool = False
    default: Any = msgspec.NODEFAULT
    choices: tuple[str, ...] = ()
    structs: tuple[type[Spec], ...] = ()
    """The types that a struct field may hold; several are told apart by `type`."""
    item: "Field | None" = None
    """What a list, curve or gradient holds."""

    @property
    def required(self) -> bool:
        return self.default is msgspec.NODEFAULT

    def part(self, name: str) -> "Field":
        """One number of a vector or a range, under the same limits."""
        return replace(self, kind="float", name=name, optional=False, default=msgspec.NODEFAULT)


PROJECT = Field(kind="struct", structs=(Project,))


def tag_of(struct: Spec | type[Spec]) -> str:
    """The `type` that names a struct in a file; empty when it has none."""
    config = struct.__struct_config__
    return str(config.tag) if config.tag_field else ""


@cache
def fields_of(struct: type[Spec]) -> dict[str, Field]:
    """A struct's fields by name, in declared order."""
    return {
        info.name: replace(_describe(info.type, {}), name=info.name, default=info.default)
        for info in msgspec.structs.fields(struct)
    }


def all_structs() -> Iterator[type[Spec]]:
    """Every struct that a project can hold, once each, outermost first."""
    found: list[type[Spec]] = [Project, Range]
    for struct in found:
        yield struct
        for field in fields_of(struct).values():
            found.extend(inner for inner in (field.item or field).structs if inner not in found)


def _describe(annotation: Any, hints: dict[str, Any]) -> Field:
    if get_origin(annotation) is Annotated:
        annotation, *notes = get_args(annotation)
        for note in notes:
            hints = hints | (note.extra or {})
            if note.title:
                hints |= {"label": note.title, "help": note.description}
    members = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    if NoneType in members:
        rest = tuple(member for member in members if member is not NoneType)
        return replace(_describe(Union[rest], hints), optional=True)  # noqa: UP007
    field = _field_for(annotation, members, hints)
    return replace(field, keyable=field.kind in _KEYABLE and hints.get("keyable", True))


def _field_for(annotation: Any, members: tuple[Any, ...], hints: dict[str, Any]) -> Field:
    if "kind" in hints:
        keys = _KEYS.get(hints["kind"])
        return Field(**hints, item=Field(kind="struct", structs=(keys,)) if keys else None)
    if annotation in _PLAIN:
        return Field(kind=_PLAIN[annotation], **hints)
    if get_origin(annotation) is Literal:
        return Field(kind="choice", choices=get_args(annotation), **hints)
    if get_origin(annotation) is tuple:
        return Field(kind="list", item=_describe(get_args(annotation)[0], hints), **hints)
    return Field(kind="struct", structs=members, **hints)
