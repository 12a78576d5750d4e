"""The only way from plain data to checked structs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from project_schema.codec.animations import animation_faults, as_main, with_main_named
from project_schema.codec.describe import PROJECT, Field
from project_schema.codec.feeding import fluid_faults
from project_schema.codec.limits import particle_faults, size_faults
from project_schema.codec.paths import TOP_LEVEL, PathError, field_at, suggestion, value_at, with_value
from project_schema.codec.problems import Problem, SchemaError
from project_schema.codec.reactions import FeedsItself, cue_fault, cue_stages, with_marker_named
from project_schema.codec.reader import FAILED, Judge, Place, Reader
from project_schema.codec.references import Fault, reference_faults, track_field, without_dead_tracks
from project_schema.codec.settings import live_fields, setting_named
from project_schema.codec.tree import nodes_by_id
from project_schema.layers import TextLayer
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


def decode_project(raw: object, judge: Judge | None = None, name: str = "effect") -> Project:
    """A whole project of the current version. `name` is its file's. The error lists every problem."""
    reader = Reader(judge)
    project = reader.read(PROJECT, raw, Place())
    if project is FAILED:
        raise SchemaError(reader.problems)
    return _checked(project, reader, name)


def readable_part(raw: object) -> Project:
    """What can be read of a faulty project. A bad field takes its default, and a bad node is left out."""
    project: Project = Reader().read(PROJECT, raw, Place())
    return Project() if project is FAILED else project


def set_checked(project: Project, path: str, raw: object) -> Project:
    """The project with one field changed. Tracks of fields that the change removes go with them."""
    return set_all(project, {path: raw})


def set_all(project: Project, changes: Mapping[str, object], name: str = "effect") -> Project:
    """Like `set_checked` for several fields in order, judging only the end result as a whole."""
    for path, raw in changes.items():
        try:
            project = _set(project, path, raw)
        except PathError as error:
            raise SchemaError([Problem(path, str(error))]) from None
    return _checked(project, Reader(), name)


def _set(project: Project, path: str, raw: object) -> Project:
    if setting := setting_named(project, path):
        if not (fields := live_fields(project, setting)):
            raise PathError("none of this setting's fields exists")
        for field_path in fields:
            project = _set(project, field_path, raw)
        return project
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
    return project if path.partition(".")[0] in ("tracks", "animations") else without_dead_tracks(project)


def _checked(project: Project, reader: Reader, name: str = "effect") -> Project:
    """Everything that takes more than one field to judge."""
    project = _with_counters_checked(with_main_named(project, name), reader)
    _report(reference_faults(project, reader.declared), reader)
    _report(size_faults(project), reader)
    _report(animation_faults(project), reader)
    unread = reader.declared.difference(nodes_by_id(project)) if reader.problems else set()
    animations = tuple(
        replace(each, tracks=_checked_tracks(as_main(project, each), ("animations", str(index)), unread, reader))
        for index, each in enumerate(project.animations)
    )
    project = replace(project, tracks=_checked_tracks(project, (), unread, reader), animations=animations)
    for played in (project, *(as_main(project, each) for each in animations)):
        if not reader.problems:
            _report(particle_faults(played), reader)
    if not reader.problems:
        _report(fluid_faults(project), reader)
    if reader.problems:
        raise SchemaError(reader.problems)
    return project


def _with_counters_checked(project: Project, reader: Reader) -> Project:
    nodes = nodes_by_id(project)
    for node in nodes.values():
        if isinstance(node, TextLayer) and node.counter and (count := node.counter.count):
            if (named := with_marker_named(count, nodes)) is not count:
                project = with_value(project, f"{node.id}.counter.count", named)
            if message := cue_fault(named, nodes):
                _report([Fault(node, "counter.count.node", message)], reader)
    return project


def _checked_tracks(project: Project, owner: tuple[str, ...], unread: set[str], reader: Reader) -> tuple[Track, ...]:
    """The tracks of one animation, which `project` has as its main one. `owner` is the path to that animation."""
    tracks: dict[str, Track] = {}
    places: dict[str, Place] = {}
    for index, track in enumerate(project.tracks):
        where = reader.origins.get(id(track), (*owner, "tracks", str(index)))
        place = places[track.target] = Place(".".join(where), where)
        if track.target in tracks:
            reader.fail(place.inside("target"), f"{track.target} already has a track")
        elif track.target.partition(".")[0] not in unread:
            tracks[track.target] = _checked_cue(project, _checked_track(project, track, place, reader), place, reader)
    if not reader.problems and any(track.restart_on for track in tracks.values()):
        try:
            list(cue_stages(replace(project, tracks=tuple(tracks.values()))))
        except FeedsItself as error:
            reader.fail(places[error.track.target].inside("restart_on"), str(error))
    return tuple(tracks.values())


def _checked_cue(project: Project, track: Track, place: Place, reader: Reader) -> Track:
    if track.restart_on is None:
        return track
    nodes = nodes_by_id(project)
    cue = with_marker_named(track.restart_on, nodes)
    message = cue_fault(cue, nodes)
    if cue.node is not None and cue.node not in nodes and cue.node not in reader.declared:
        message = f"no node has the id {cue.node!r}{suggestion(cue.node, list(nodes))}"
    if message:
        reader.fail(place.inside("restart_on").inside("node"), message)
    return replace(track, restart_on=cue)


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
