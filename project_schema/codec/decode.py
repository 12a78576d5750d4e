"""The only way from plain data to checked structs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from project_schema.codec.describe import PROJECT, Field
from project_schema.codec.feeding import fluid_faults
from project_schema.codec.limits import particle_faults, size_faults
from project_schema.codec.paths import TOP_LEVEL, PathError, field_at, value_at, with_value
from project_schema.codec.problems import Problem, SchemaError
from project_schema.codec.reader import FAILED, Judge, Place, Reader
from project_schema.codec.references import Fault, reference_faults, track_field, without_dead_tracks
from project_schema.codec.tree import nodes_by_id
from project_schema.node import NodeBase
from project_schema.project import Project, Track


def decode_field(field: Field, raw: object, path: str | None = None) -> Any:
    """One field's value, checked and normalised. `path` is what problems call it."""
    if field.kind == "keyed":
        return raw
    reader = Reader()
    value = reader.read(field, raw, Place(field.name if path is None else path))
    if reader.problems:
        raise SchemaError(reader.problems)
    return value


def decode_project(raw: object, judge: Judge | None = None) -> Project:
    """A whole project of the current version. The error lists every problem."""
    reader = Reader(judge)
    project = reader.read(PROJECT, raw, Place())
    if project is FAILED:
        raise SchemaError(reader.problems)
    return _checked(project, reader)


def readable_part(raw: object) -> Project:
    """What can be read of a faulty project. A bad field takes its default, and a bad node is left out."""
    project: Project = Reader().read(PROJECT, raw, Place())
    return Project() if project is FAILED else project


def set_checked(project: Project, path: str, raw: object) -> Project:
    """The project with one field changed. Tracks of fields that the change removes go with them."""
    return set_all(project, {path: raw})


def set_all(project: Project, changes: Mapping[str, object]) -> Project:
    """Like `set_checked` for several fields in order, judging only the end result as a whole."""
    for path, raw in changes.items():
        try:
            project = _set(project, path, raw)
        except PathError as error:
            raise SchemaError([Problem(path, str(error))]) from None
    return _checked(project, Reader())


def _set(project: Project, path: str, raw: object) -> Project:
    parent, _, last = path.rpartition(".")
    if last == "type" and parent:
        if field_at(project, parent).kind != "struct" or isinstance(value_at(project, parent), NodeBase):
            raise PathError("this type cannot be changed")
        return _set(project, parent, {"type": raw})
    field = field_at(project, path)
    if last in ("min", "max") and field.formula:
        field = changed(field, formula=False)
    value = decode_field(field, raw, path)
    if parent not in TOP_LEVEL and "." not in parent:
        node_id, new_id = (parent, value) if last == "id" else (path, getattr(value, "id", path))
        if node_id != new_id:
            raise PathError("a node's id cannot be changed")
    project = with_value(project, path, value)
    keys = parent.rpartition(".")[0]
    if last == "at" and keys and field_at(project, keys).kind in ("curve", "gradient"):
        return _set(project, keys, value_at(project, keys))
    return project if path.partition(".")[0] == "tracks" else without_dead_tracks(project)


def _checked(project: Project, reader: Reader) -> Project:
    """Everything that takes more than one field to judge."""
    _report(reference_faults(project, reader.declared), reader)
    _report(size_faults(project), reader)
    unread = reader.declared.difference(nodes_by_id(project)) if reader.problems else set()
    tracks: dict[str, Track] = {}
    for index, track in enumerate(project.tracks):
        where = reader.origins.get(id(track), ("tracks", str(index)))
        place = Place(".".join(where), where)
        if track.target in tracks:
            reader.fail(place.inside("target"), f"{track.target} already has a track")
        elif track.target.partition(".")[0] not in unread:
            tracks[track.target] = _checked_track(project, track, place, reader)
    if not reader.problems:
        project = replace(project, tracks=tuple(tracks.values()))
        _report(particle_faults(project), reader)
        _report(fluid_faults(project), reader)
    if reader.problems:
        raise SchemaError(reader.problems)
    return project


def _checked_track(project: Project, track: Track, place: Place, reader: Reader) -> Track:
    try:
        field = changed(track_field(project, track.target), optional=False, formula=False)
    except PathError as error:
        reader.fail(place.inside("target"), f"{track.target[:100]}: {error}")
        return track
    if not track.keys:
        reader.fail(place.inside("keys"), "is empty, and needs at least one key")
    keys = [
        replace(key, value=reader.read(field, key.value, place.inside("keys").inside(index).inside("value")))
        for index, key in enumerate(track.keys)
    ]
    return replace(track, keys=tuple(sorted(keys, key=lambda key: key.at)))


def _report(faults: Iterable[Fault], reader: Reader) -> None:
    for owner, path, message in faults:
        where = (*reader.origins.get(id(owner), ()), *path.split("."))
        reader.fail(Place(f"{owner.id}.{path}" if isinstance(owner, NodeBase) else path, where), message)
