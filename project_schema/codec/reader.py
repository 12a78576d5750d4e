"""Turns plain data into structs by their declarations, collecting every problem on the way.

`msgspec.convert` stops at the first problem and refuses a block whose `type` is left out. Listing every problem and
loosening what people type each take this whole walk, so it would only replace the last line of `_fields`.
"""

import numbers
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from project_schema.codec import scalars
from project_schema.codec.describe import EASE_NAMES, Field, fields_of, tag_of
from project_schema.codec.encode import plain
from project_schema.codec.paths import suggestion
from project_schema.codec.problems import Problem, SchemaError, Where, shown
from project_schema.node import NodeBase
from project_schema.project import Track
from project_schema.values import Range, Spec

Judge: TypeAlias = Callable[[str], None]
"""Raises ValueError for a bad expression. The schema itself knows no Molang."""
FAILED: Any = object()
MAX_PROBLEMS = 200
MAX_NODES = 2000
MAX_NESTING = 64
_EASE_X = Field(kind="float", low=0, high=1)
_EASE_Y = Field(kind="float", low=-100, high=100)


class Place(NamedTuple):
    """A value's dotted path, and where it is in the file."""

    path: str = ""
    where: Where = ()
    depth: int = 0
    """How many nodes it is inside."""

    def inside(self, part: object) -> "Place":
        return Place(f"{self.path}.{part}" if self.path else str(part), (*self.where, str(part)), self.depth)


class Reader:
    """A value with a problem reads as FAILED, and its struct takes the default, so that reading can go on."""

    def __init__(self, judge: Judge | None = None) -> None:
        self._judge = judge
        self.problems: list[Problem] = []
        self.declared: set[str] = set()
        """Every node id seen, also those of nodes that could not be read."""
        self.origins: dict[int, Where] = {}
        """Where each node and track stood, by the struct's identity."""
        self._nodes = 0

    def fail(self, place: Place, message: str) -> Any:
        self.problems.append(Problem(place.path, message, place.where))
        if len(self.problems) >= MAX_PROBLEMS:
            raise SchemaError([*self.problems, Problem("", f"stopped after {MAX_PROBLEMS} problems")])
        return FAILED

    def read(self, field: Field, raw: object, place: Place) -> Any:
        if isinstance(raw, Spec):
            raw = plain(raw)
        elif isinstance(raw, numbers.Real) and not isinstance(raw, int | float):
            raw = int(raw) if isinstance(raw, numbers.Integral) else float(raw)
        if raw is None:
            return self._nothing(field, place)
        try:
            value = self._read(field, raw, place)
            if self._judge and field.formula and isinstance(value, str) and value:
                self._judge(value)
            return value
        except SchemaError:
            raise
        except ValueError as error:
            return self.fail(place, str(error))

    def _nothing(self, field: Field, place: Place) -> Any:
        if field.optional:
            return None
        # A heading whose contents were all commented out.
        if not field.required and (field.kind == "struct" or field.default == ()):
            return field.default
        return self.fail(place, f"is empty; {scalars.QUOTE_COLOR}" if field.kind == "color" else "is empty")

    def _read(self, field: Field, raw: object, place: Place) -> Any:
        if field.item:
            return self._list(field, field.item, raw, place)
        match field.kind:
            case "struct":
                return self._struct(field, raw, place)
            case "number" if isinstance(raw, Mapping):
                end = replace(field.part(""), formula=False)
                return self._fields(Range, {"min": end, "max": end}, raw, place)
            case "number" if isinstance(raw, list | tuple):
                raise ValueError("expected a number, or a range written as {min: 8, max: 16}")
            case "number":
                return scalars.real(field, raw)
            case "vec2":
                return self._numbers((field.part("x"), field.part("y")), raw, place, "[x, y]")
            case "ease" if isinstance(raw, list | tuple):
                return self._numbers((_EASE_X, _EASE_Y) * 2, raw, place, "[x1, y1, x2, y2]")
            case "ease":
                return scalars.one_of(EASE_NAMES, raw)
        return scalars.READERS[field.kind](field, raw)

    def _numbers(self, parts: tuple[Field, ...], raw: object, place: Place, form: str) -> Any:
        if not isinstance(raw, list | tuple) or len(raw) != len(parts):
            too_many = isinstance(raw, list | tuple) and len(raw) > len(parts)
            raise ValueError(f"expected {form}, not {shown(raw)}" + (f"; {scalars.DECIMAL_COMMA}" if too_many else ""))
        values = tuple(self.read(part, raw[index], place.inside(index)) for index, part in enumerate(parts))
        return FAILED if FAILED in values else values

    def _list(self, field: Field, item: Field, raw: object, place: Place) -> Any:
        if not isinstance(raw, list | tuple):
            raise ValueError(f"expected a list, not {shown(raw)}")
        if not raw and field.default and not field.optional:
            raise ValueError("is empty, and needs at least one item")
        values = [self.read(item, entry, place.inside(index)) for index, entry in enumerate(raw)]
        good = [value for value in values if value is not FAILED]
        if item.structs and issubclass(item.structs[0], NodeBase | Track):
            return tuple(good)
        if len(good) < len(values):
            return FAILED
        return tuple(good if field.kind == "list" else sorted(good, key=lambda key: key.at))

    def _struct(self, field: Field, raw: object, place: Place) -> Any:
        if not isinstance(raw, Mapping):
            raise ValueError(f"expected a block of fields, not {shown(raw)}")
        struct = field.structs[0]
        if issubclass(struct, NodeBase):
            place = self._enter_node(raw, place)
        if tag_of(struct):
            types = {tag_of(option): option for option in field.structs}
            tag = raw.get("type", tag_of(field.default) if isinstance(field.default, Spec) else None)
            if tag is None:
                raise ValueError(f"needs a type: one of {', '.join(types)}")
            tag = self.read(Field(kind="choice", choices=tuple(types)), tag, place.inside("type"))
            if tag is FAILED:
                return FAILED
            struct, raw = types[tag], {key: value for key, value in raw.items() if key != "type"}
        value = self._fields(struct, fields_of(struct), raw, place)
        if isinstance(value, NodeBase | Track):
            self.origins[id(value)] = place.where
        return value

    def _enter_node(self, raw: Mapping[Any, object], place: Place) -> Place:
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise SchemaError([Problem("nodes", f"more than the limit of {MAX_NODES:,} nodes", place.where)])
        if place.depth >= MAX_NESTING:
            raise ValueError(f"nesting is deeper than the limit of {MAX_NESTING} levels")
        name = raw.get("id")
        if isinstance(name, str) and name:
            self.declared.add(name)
            return Place(name[:100], place.where, place.depth + 1)
        return place._replace(depth=place.depth + 1)

    def _fields(self, struct: type[Spec], fields: dict[str, Field], raw: Mapping[Any, object], place: Place) -> Any:
        values: dict[str, Any] = {}
        previous: object = None
        for key, entry in raw.items():
            if key not in fields:
                self._unknown(str(key), entry, previous, list(fields), place)
            elif fields[key].kind == "keyed":
                # Only the track's target says what this must be.
                values[key] = entry
            else:
                values[key] = self.read(fields[key], entry, place.inside(key))
            previous = key
        for name, field in fields.items():
            if field.required and name not in values:
                values[name] = self.fail(place.inside(name), "is missing")
        if any(value is FAILED and fields[name].required for name, value in values.items()):
            return FAILED
        return struct(**{name: value for name, value in values.items() if value is not FAILED})

    def _unknown(self, key: str, entry: object, previous: object, known: list[str], place: Place) -> None:
        if entry is None and key.isdigit() and previous is not None:
            # YAML reads {size: 1,5} as size 1 and a key 5.
            self.fail(place.inside(previous), scalars.DECIMAL_COMMA)
        elif entry is None and ":" in key:
            self.fail(place.inside(key[:100]), "needs a space after the colon")
        else:
            self.fail(place.inside(key[:100]), f"unknown key{suggestion(key, known)}")
