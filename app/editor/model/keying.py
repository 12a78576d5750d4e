"""Tracks and their keys. A key is named by its track's target and its time."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeAlias

from msgspec.structs import replace

from project_schema.codec.settings import with_fields_moved
from project_schema.project import Project, Track, TrackKey

KeyId: TypeAlias = tuple[str, float]
_SAME_TIME = 1e-6


def owner_of(path: str) -> str:
    return path.partition(".")[0]


def tracks_under(project: Project, path: str) -> list[Track]:
    """The tracks of a field, or of anything inside it."""
    return [track for track in project.tracks if f"{track.target}.".startswith(f"{path}.")]


def track_of(project: Project, target: str) -> Track | None:
    return next((track for track in project.tracks if track.target == target), None)


def key_at(track: Track | None, time: float) -> TrackKey | None:
    return next((key for key in track.keys if abs(key.at - time) < _SAME_TIME), None) if track else None


def with_keys(project: Project, target: str, keys: Iterable[TrackKey]) -> Project:
    """Replace a track's keys. Of two at one time the later one stays, and a track with none is removed."""
    by_time = {round(key.at / _SAME_TIME): key for key in keys}
    track = track_of(project, target) or Track(target=target, keys=())
    track = replace(track, keys=tuple(by_time[time] for time in sorted(by_time)))
    tracks = [track if old.target == target else old for old in project.tracks]
    if track_of(project, target) is None:
        tracks.append(track)
    return replace(project, tracks=tuple(kept for kept in tracks if kept.keys))


def with_key(project: Project, target: str, time: float, value: Any) -> Project:
    """Add a key, or give the key at that time a new value."""
    track = track_of(project, target)
    old = key_at(track, time)
    key = replace(old, value=value) if old else TrackKey(at=time, value=value)
    return with_keys(project, target, [*(track.keys if track else ()), key])


def map_keys(project: Project, chosen: Collection[KeyId], change: Callable[[TrackKey], TrackKey | None]) -> Project:
    """Replace each chosen key by `change(key)`; None removes it. A moved key takes the place of one it lands on."""
    targets = {target for target, _ in chosen}
    for track in project.tracks:
        if track.target in targets:
            others = [key for key in track.keys if (track.target, key.at) not in chosen]
            changed = (change(key) for key in track.keys if (track.target, key.at) in chosen)
            project = with_keys(project, track.target, [*others, *filter(None, changed)])
    return project


def without_tracks(project: Project, path: str) -> Project:
    gone = tracks_under(project, path)
    return replace(project, tracks=tuple(track for track in project.tracks if track not in gone))


def renumbered(project: Project, path: str, order: list[int]) -> Project:
    """Retarget tracks after the list at `path` was rearranged. `order[new]` is an item's old index."""

    def moved(target: str) -> str | None:
        if not target.startswith(f"{path}."):
            return target
        index, dot, rest = target.removeprefix(f"{path}.").partition(".")
        return f"{path}.{order.index(int(index))}{dot}{rest}" if index in map(str, order) else None

    def follow(tracks: tuple[Track, ...]) -> tuple[Track, ...]:
        targets = ((track, moved(track.target)) for track in tracks)
        return tuple(track if to == track.target else replace(track, target=to) for track, to in targets if to)

    def overrides(assignments: tuple[str, ...]) -> tuple[str, ...]:
        parts = (assignment.partition("=") for assignment in assignments)
        return tuple(f"{to}={value}" for target, _, value in parts if (to := moved(target.strip())))

    animations = (replace(each, tracks=follow(each.tracks), set=overrides(each.set)) for each in project.animations)
    return with_fields_moved(replace(project, tracks=follow(project.tracks), animations=tuple(animations)), moved)
