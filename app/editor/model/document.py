"""The open project, with its selection, its playhead and its history."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from app.arrays import Floats
from app.editor.i18n import tr
from app.editor.model import keying
from app.editor.model.animation_edits import (
    override_path,
    with_override,
    with_references_renamed,
    without_dead_overrides,
)
from app.editor.model.animation_view import AnimationView
from app.editor.model.checking import check_changes, checked_value, refusing
from app.editor.model.history import History
from app.editor.model.playback import Playback
from app.effect.activity import Activity
from app.effect.effect import resources_in
from app.effect.loading import played
from app.errors import EmberstageError
from app.resources.resources import Resources
from app.scene.scene import Scene
from project_schema.codec.animations import animation_names, find_animation
from project_schema.codec.decode import set_all
from project_schema.codec.describe import Field
from project_schema.codec.paths import TOP_LEVEL, PathError, field_at, value_at, value_in, with_value
from project_schema.codec.reactions import plain_cue
from project_schema.codec.references import track_field, without_dead_tracks
from project_schema.cues import Cue
from project_schema.project import Project, Track, TrackKey
from project_schema.system import ParticleSystem


def is_formula(field: Field, value: object) -> bool:
    return field.formula and any(isinstance(part, str) for part in (value if isinstance(value, tuple) else (value,)))


def stamp_of(path: Path | None) -> object:
    """Changes whenever the file does. None if there is no file."""
    try:
        status = path.stat() if path else None
    except OSError:
        return None
    return status and (status.st_mtime_ns, status.st_size, status.st_ino)


class Document:
    def __init__(self) -> None:
        self.history = History(Project())
        self.auto_key = False
        self.generation = 0
        """How many projects have been loaded, so that what belongs to an earlier one can be dropped."""
        self._resources = resources_in(None)
        self._view = AnimationView(self.history.project, None, {}, self._resources)
        self.load(Project(nodes=(ParticleSystem(id="ParticleSystem1"),)))

    def load(
        self, project: Project, *, path: Path | None = None, folder: Path | None = None, name: str = "",
        imported: tuple[Path, ...] = (),
    ) -> None:  # fmt: skip
        """Start afresh with another project."""
        self.history.reset(project)
        self.saved: Project | None = project
        """What the file holds, or None if this work is in no file."""
        self.path = path
        self.folder = folder
        """The folder that asset paths are relative to. Save As keeps it, so the undo history stays valid."""
        self.name = name
        self.imported = imported
        """The other tool's files that it was made from, which no export may overwrite."""
        self.saved_stamp = self.seen_stamp = stamp_of(path)
        """The file's stamp when it was last opened or saved, and when the editor last checked it for changes."""
        self.generation += 1
        self._chosen: str | None = None
        self.cues: Mapping[Cue, Floats] = {}
        """When the events that reactions wait for happen, as the last survey found."""
        self.surveyed: tuple[Scene, Activity] | None = None
        """What playing the timeline last showed, and the scene that was played. Edits may have been made since."""
        self.selected_keys: set[keying.KeyId] = set()
        self.solo: set[str] = set()
        self.playback = Playback()
        self.select([node.id for node in project.nodes if isinstance(node, ParticleSystem)][:1])

    def mark_saved(self, path: Path, name: str) -> None:
        self.saved, self.path, self.name = self.stored, path, name
        # Until now every asset path was absolute, so they may as well start here.
        self.folder = self.folder or path.absolute().parent
        self.saved_stamp = self.seen_stamp = stamp_of(path)

    def reloaded(self, project: Project, folder: Path, stamp: object) -> None:
        self.history.commit()
        self.history.change(project, tr("Reload"))
        self.saved, self.folder, self.saved_stamp = project, folder, stamp

    @property
    def title(self) -> str:
        return self.path.name if self.path else self.name or tr("Untitled")

    def seek(self, time: float) -> None:
        self.playback.seek(self.project.timeline, time)

    def advance(self, seconds: float) -> bool:
        """Play on. True if that has led into another animation of the chain."""
        playback, duration = self.playback, self.project.timeline.duration
        if not playback.chain or playback.time + seconds * playback.speed < duration:
            playback.advance(self.project.timeline, seconds)
            return False
        if playback.link + 1 == len(playback.chain) and not playback.repeat:
            playback.time, playback.playing, playback.chain = duration, False, ()
            return True
        playback.link = (playback.link + 1) % len(playback.chain)
        self._chosen, self.cues = playback.chain[playback.link], {}
        playback.time = min(playback.time + seconds * playback.speed - duration, self.project.timeline.duration)
        return True

    @property
    def stored(self) -> Project:
        """The project as a file holds it. Save and export this."""
        return self.history.project

    @property
    def animation(self) -> str | None:
        """The animation that the panels show. None is the main one."""
        return self._chosen if self._chosen and find_animation(self.stored, self._chosen) else None

    @property
    def animation_names(self) -> list[str]:
        return animation_names(self.stored, self.main_name)

    @property
    def main_name(self) -> str:
        """What the main animation is called once it needs a name."""
        return self.stored.timeline.name or self.name or "idle"

    def show_animation(self, name: str | None) -> None:
        self._chosen, self.cues, self.surveyed, self.selected_keys = name, {}, None, set()
        playback = self.playback
        playback.time, playback.range, playback.chain = 0.0, None, ()

    def _current_view(self) -> AnimationView:
        view, name, resources = self._view, self.animation, self.resources
        same = view.stored is self.stored and view.name == name and view.cues is self.cues
        if not same or view.assets != (resources, resources.changes):
            self._view = AnimationView(self.stored, name, self.cues, resources)
        return self._view

    @property
    def resources(self) -> Resources:
        """Assets for thumbnails and gizmos. The worker has its own."""
        if self._resources.folder is not self.folder and self._resources.folder != self.folder:
            self._resources = resources_in(self.folder)
        return self._resources

    @property
    def project(self) -> Project:
        """What the panels show and edit, and hand to `apply`. See `animation_view`."""
        return self._current_view().project

    @property
    def scene(self) -> Scene:
        return self._current_view().scene

    @property
    def time(self) -> float:
        return self.playback.time

    @property
    def dirty(self) -> bool:
        return self.stored is not self.saved and self.stored != self.saved

    # Selection and what the stage shows

    @property
    def selection(self) -> tuple[str, ...]:
        return tuple(node_id for node_id in self.history.selection if node_id in self.scene.nodes)

    def select(self, ids: Iterable[str]) -> None:
        self.history.selection = tuple(dict.fromkeys(ids))

    def toggle_selected(self, node_id: str) -> None:
        others = [other for other in self.selection if other != node_id]
        self.select(others if node_id in self.selection else [*others, node_id])

    def lineage(self, node_id: str) -> list[str]:
        """The node, its parent, and so on up."""
        parent = self.scene.parents[node_id]
        return [node_id, *(self.lineage(parent) if parent else ())]

    def selected_roots(self) -> list[str]:
        """The selected nodes that are not inside another one, in drawing order."""
        chosen = set(self.selection)
        return [name for name in self.scene.nodes if name in chosen and chosen.isdisjoint(self.lineage(name)[1:])]

    def hidden(self, node_id: str) -> bool:
        return any(name in self.project.editor.hidden for name in self.lineage(node_id))

    def locked(self, node_id: str) -> bool:
        return any(name in self.project.editor.locked for name in self.lineage(node_id))

    def shown(self) -> frozenset[str] | None:
        """The nodes that the stage draws; None is all of them."""
        solo = self.solo.intersection(self.scene.nodes)
        if not solo and not self.project.editor.hidden:
            return None
        lit = (name for name in self.scene.nodes if not solo or solo.intersection(self.lineage(name)))
        return frozenset(name for name in lit if not self.hidden(name))

    def label_of(self, node_id: str) -> str:
        return self.scene.nodes[node_id].name or node_id

    # Fields

    def get(self, path: str) -> Any:
        """A field's value at the playhead, with its tracks applied."""
        owner, *parts = path.split(".")
        if owner in self.scene.tracks and owner in TOP_LEVEL:
            return value_in(self.scene.camera_at(self.time), parts)
        if owner in self.scene.nodes and parts == ["text"]:
            # At a time, a counter's number stands in place of the {} that is edited.
            return value_in(self.scene.nodes[owner], parts)
        if owner in self.scene.nodes:
            return value_in(self.scene.node_at(owner, self.time), parts)
        return value_at(self.project, path)

    def apply(self, project: Project, label: str) -> None:
        """Make an edit of `project`, unless the result is not valid."""
        stored, old = self._current_view().to_store(project), self.stored.timeline.name
        if old and stored.timeline.name and stored.timeline.name != old:
            stored = with_references_renamed(stored, old, stored.timeline.name)
        self.store(stored, label)

    def store(self, stored: Project, label: str) -> None:
        """Make an edit of `stored`, unless the result is not valid."""
        with refusing():
            stored = without_dead_overrides(without_dead_tracks(stored), self.stored)
            check_changes(self.stored, stored)
            stored = set_all(stored, {}, self.main_name)
            for animation in stored.animations:
                played(stored, animation.name)
            self.history.change(stored, label)

    def set(self, path: str, raw: object) -> None:
        self.set_many({path: raw})

    def set_many(self, changes: Mapping[str, object], label: str = "", *, keyed: bool = True) -> None:
        """Change fields. One that is animated, or any that can be while auto-key is on, gets a key at the playhead."""
        project = self.project
        with refusing():
            for path, raw in changes.items():
                field = field_at(project, path)
                label = label or tr("Change {field}", field=tr(field.label))
                value = checked_value(field, raw)
                project = self._changed(project, path, field, value) if keyed else with_value(project, path, value)
        self.apply(project, label)

    def _changed(self, project: Project, path: str, field: Field, value: Any) -> Project:
        if self.overridden(path) and not keying.tracks_under(project, path):
            return with_override(project, self.animation, path, value)
        if value is None or is_formula(field, value):
            return keying.without_tracks(with_value(project, path, value), path)
        if not self.can_key(path):
            return with_value(project, path, value)
        tracks, before = keying.tracks_under(project, path), self.get(path)
        if not tracks and (not self.auto_key or before in (None, value) or is_formula(field, before)):
            return with_value(project, path, value)
        self.playback.pause(project.timeline)
        if not tracks:
            project = with_value(project, path, before)
            return keying.with_key(keying.with_key(project, path, 0.0, before), path, self.time, value)
        wanted = with_value(project, path, value)
        project = project if keying.track_of(project, path) else wanted
        for track in tracks:
            time, part = self._key_time(track), value_at(wanted, track.target)
            if time is None:
                project = with_value(project, track.target, part)
            else:
                project = keying.with_key(project, track.target, time, part)
        return project

    def _key_time(self, track: Track | None) -> float | None:
        """Where the key that acts at the playhead is shown. None before a reaction's first event, where none acts.

        A reaction's keys are shown at its first event, so the time since a later event is counted from there.
        """
        events = self.cues.get(plain_cue(track.restart_on)) if track and track.restart_on else None
        if events is None or not len(events):
            return self.time
        timeline, passed = self.project.timeline, [float(time) for time in events if time <= self.time + 1e-9]
        if not passed and not timeline.loop:
            return None
        latest = passed[-1] if passed else float(events[-1]) - timeline.duration
        return self.time + (float(events[0]) - latest)

    def _key_here(self, track: Track) -> TrackKey | None:
        time = self._key_time(track)
        return None if time is None else keying.key_at(track, time)

    def overridden(self, path: str) -> bool:
        """Whether the shown animation's `set` gives a field its value."""
        animation = find_animation(self.stored, self.animation)
        return animation is not None and path in map(override_path, animation.set)

    def toggle_override(self, path: str) -> None:
        """Give a field a value of its own in the shown animation, or take that away."""
        changed = with_override(self.stored, self.animation, path, self.get(path), keep=not self.overridden(path))
        self.store(changed, tr("Only in this animation"))

    def reset(self, defaults: Mapping[str, object]) -> None:
        """Put values back, and drop their animation."""
        project = self.project
        for path, value in defaults.items():
            project = keying.without_tracks(with_value(project, path, value), path)
        self.apply(project, tr("Reset"))

    def reorder(self, path: str, order: list[int]) -> None:
        """Rearrange or remove a list's items. `order` holds the old index of each item that stays."""
        items = value_at(self.project, path)
        project = self.project
        for new, old in enumerate(order):
            # An item without a seed takes its random numbers from its index, so the old index becomes its seed.
            if new != old and getattr(items[old], "seed", 0) is None:
                project = with_value(project, f"{path}.{old}.seed", old)
        items = value_at(project, path)
        project = with_value(project, path, tuple(items[old] for old in order))
        label = tr("Change {field}", field=tr(field_at(project, path).label))
        self.apply(keying.renumbered(project, path, order), label)

    # Keys

    def can_key(self, path: str) -> bool:
        owner = keying.owner_of(path)
        if owner in TOP_LEVEL and owner != "camera":
            return False
        try:
            return bool(track_field(self.project, path))
        except PathError:
            return False

    def keyed_here(self, path: str) -> bool:
        return any(map(self._key_here, keying.tracks_under(self.project, path)))

    def add_keys(self, paths: Iterable[str]) -> None:
        """Key fields at the playhead, with the values that they have there."""
        self.playback.pause(self.project.timeline)
        project = self.project
        for path in paths:
            for target in [track.target for track in keying.tracks_under(project, path)] or [path]:
                value = self.get(target)
                if value is None or is_formula(field_at(project, target), value):
                    raise EmberstageError(tr("Only numbers and colours can be keyed, not expressions."))
                # Writing the field switches on an absent block around it.
                project = with_value(project, target, value_at(project, target))
                if (time := self._key_time(keying.track_of(project, target))) is None:
                    raise EmberstageError(tr("A reaction has no keys before its first event."))
                project = keying.with_key(project, target, time, value)
        self.apply(project, tr("Add key"))

    def remove_keys(self, chosen: Iterable[keying.KeyId]) -> None:
        """A field that loses its last key keeps the value that it shows."""
        keys = set(chosen)
        project = keying.map_keys(self.project, keys, lambda _: None)
        for track in self.project.tracks:
            if keying.track_of(project, track.target) is None:
                project = with_value(project, track.target, self.get(track.target))
        self.apply(project, tr("Delete keys"))

    def toggle_key(self, path: str) -> None:
        self.playback.pause(self.project.timeline)
        here = [(track, self._key_here(track)) for track in keying.tracks_under(self.project, path)]
        if found := [(track.target, key.at) for track, key in here if key]:
            self.remove_keys(found)
        else:
            self.add_keys([path])

    def stop_animating(self, path: str) -> None:
        tracks = keying.tracks_under(self.project, path)
        self.remove_keys((track.target, key.at) for track in tracks for key in track.keys)
