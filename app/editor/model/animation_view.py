"""The project as the panels see it: the chosen animation in the main one's place, with keys on the timeline's clock.

A file holds a key's time on its node's own clock, and a reaction's from its event. So that every tool can work with
the times that the ruler shows, keys are moved to those times on the way out, and moved back when an edit is stored.
A reaction is shown at its first event.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from app.arrays import Floats
from app.editor.model.keying import owner_of
from app.editor.model.playback import tidied
from app.effect.loading import played
from app.resources.resources import Resources
from app.scene.scene import Scene
from app.scene.time_base import MAIN, TimeBase
from project_schema.codec.animations import find_animation
from project_schema.codec.reactions import plain_cue
from project_schema.cues import Cue
from project_schema.project import Project, Track

_OWN = ("duration", "loop", "markers")


def swapped(project: Project, name: str | None) -> Project:
    """An animation and the main one trade their lengths, markers and tracks. Doing it twice changes nothing."""
    chosen, timeline = find_animation(project, name), project.timeline
    if chosen is None:
        return project
    parked = replace(chosen, tracks=project.tracks, **{field: getattr(timeline, field) for field in _OWN})
    return replace(
        project,
        timeline=replace(timeline, **{field: getattr(chosen, field) for field in _OWN}),
        tracks=chosen.tracks,
        animations=tuple(parked if each is chosen else each for each in project.animations),
    )


class AnimationView:
    """`name` is None for the main animation."""

    def __init__(self, stored: Project, name: str | None, cues: Mapping[Cue, Floats], resources: Resources) -> None:
        self.stored, self.name, self.cues = stored, name, cues
        self.assets = resources, resources.changes
        self.scene = Scene(played(stored, name), cues, resources=resources)
        project = swapped(stored, name)
        self._pairs = [(self._shown(track), track) for track in project.tracks]
        same = all(shown is own for shown, own in self._pairs)
        self.project = project if same else replace(project, tracks=tuple(shown for shown, _ in self._pairs))

    def _base(self, track: Track, scene: Scene) -> TimeBase:
        owner = owner_of(track.target)
        base = scene.seen_by(owner).base if owner in scene.nodes else MAIN
        if track.restart_on is None:
            return base
        return TimeBase(float(min(self.cues.get(plain_cue(track.restart_on), ()), default=0.0)), base.speed)

    def _shown(self, track: Track) -> Track:
        base, timeline = self._base(track, self.scene), self.scene.project.timeline
        if base == MAIN:
            return track
        return replace(track, keys=tuple(replace(key, at=tidied(timeline, base.outer(key.at))) for key in track.keys))

    def to_store(self, edited: Project) -> Project:
        """The project that an edit of this view stands for."""

        def own(track: Track) -> Track:
            if (known := unchanged.get(id(track))) is not None:
                return known
            base = self._base(track, self.scene if owner_of(track.target) in self.scene.nodes else Scene(bare))
            if base == MAIN:
                return track
            period = edited.timeline.duration if edited.timeline.loop else 0.0
            # In a loop, a time before the offset is late in the period before.
            times = (key.at + period * (key.at < base.offset - 1e-9) for key in track.keys)
            local = (max(round(base.local(time), 9), 0.0) for time in times)
            keys = {at: replace(key, at=at) for at, key in zip(local, track.keys, strict=True)}
            return replace(track, keys=tuple(keys.values()))

        unchanged, bare = {id(shown): track for shown, track in self._pairs}, replace(edited, tracks=())
        return swapped(replace(edited, tracks=tuple(map(own, edited.tracks))), self.name)
