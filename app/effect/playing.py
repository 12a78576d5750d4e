"""Sets up one animation to be played: the animations that it joins, and the events that it reacts to."""

from functools import cached_property
from weakref import proxy

from app.arrays import Floats
from app.draw.moment import Moment
from app.effect.join_pictures import Side, picture_breaks
from app.effect.loading import played
from app.effect.painting import Painter
from app.fluid.fluids import Fluids
from app.resources.resources import Resources
from app.scene.join_breaks import join_breaks
from app.scene.rigs import Anchor
from app.scene.scene import Scene
from app.scene.time_base import Join
from app.sim.joins.joined import JoinedSimulation
from app.sim.simulation import Part, Simulation
from project_schema.codec.animations import find_animation, first_frame_of
from project_schema.codec.reactions import cue_stages
from project_schema.cues import Cue
from project_schema.fluid import Fluid
from project_schema.project import Project


class PlayedAnimation:
    """A scene with its fluids and its particles.

    `before` and `next` are the animations whose first frames it starts and ends on.
    An intro or an outro is given its `loop`.
    """

    def __init__(
        self, scene: Scene, resources: Resources, previous: "PlayedAnimation | None", *, draft: bool = False,
        before: "PlayedAnimation | None" = None, next: "PlayedAnimation | None" = None,
        part: Part = "whole", loop: "PlayedAnimation | None" = None,
    ) -> None:  # fmt: skip
        self.scene, self.resources, self.before, self.next = scene, resources, before, next
        # Without a fluid there is no cycle of references, so checkpoints are freed as soon as an edit outdates them.
        owner = self if any(isinstance(node, Fluid) for node in scene.nodes.values()) else proxy(self)
        painter = Painter(lambda time: owner.moment(time), lambda: owner.simulation)
        self.fluids: Fluids = Fluids(
            scene, resources, painter, part=part, loop=loop.fluids if loop else None,
            before=before.fluids if before else None, next=next.fluids if next else None,
            previous=previous.fluids if previous else None, draft=draft,
        )  # fmt: skip
        known = previous.simulation if previous else None
        self.simulation: Simulation
        if before or next:
            ends = before.simulation if before else None, next.simulation if next else None
            self.simulation = JoinedSimulation(scene, resources, *ends, known, self.fluids)
        else:
            self.simulation = Simulation(scene, resources, part, known, self.fluids)
            for playback in self.simulation.playbacks.values():
                playback.unmixed, playback.draft = True, draft

    def moment(self, time: float) -> Moment:
        return Moment(self.scene, self.resources, time, self.fluids)

    @cached_property
    def join_warnings(self) -> list[str]:
        """A field that breaks a join says more than a picture, so pictures are compared only if all fields agree."""
        found: list[str] = []
        for other, time in (self.before, 0.0), (self.next, self.scene.duration):
            if other:
                sides = Side(self.moment(time), self.simulation), Side(other.moment(0.0), other.simulation)
                found += list(join_breaks(self.scene, time, other.scene)) or picture_breaks(*sides)
        return found


class AnimationCache:
    """The animations of one project that have been played. It takes over from `previous` what an edit left alone."""

    def __init__(
        self,
        project: Project,
        resources: Resources,
        previous: "AnimationCache | None",
        draft: bool,
        anchor: Anchor | None = None,
    ) -> None:
        self._project, self._resources, self._draft = project, resources, draft
        self._anchor = anchor
        self._known: dict[str | None, PlayedAnimation] = dict(previous._first) if previous else {}
        self._first: dict[str | None, PlayedAnimation] = {}
        """Each animation before any reaction, which is the one whose events need not be found again."""
        self._final: dict[str | None, PlayedAnimation] = {}

    def get(self, name: str | None, part: Part = "whole") -> PlayedAnimation:
        """`name` is None for the main animation."""
        key = name if find_animation(self._project, name) else None
        if key not in self._final:
            self._final[key] = self._staged(key)
        whole = self._final[key]
        return whole if part == "whole" else PlayedAnimation(whole.scene, self._resources, whole, part=part, loop=whole)

    def _staged(self, name: str | None) -> PlayedAnimation:
        """Each stage plays the reactions to the events found so far, and finds the events that depend on those."""
        project, animation = played(self._project, name), find_animation(self._project, name)
        before, next = (
            self.get(first_frame_of(self._project, other)) if other else None
            for other in ((animation.after, animation.into) if animation else (None, None))
        )
        join = None
        if neighbour := next or before:
            ages = (each.scene.reaction_ages() if each else () for each in (before, next))
            join = Join(before is not None, next is not None, neighbour.scene.rhythm, *ages)
        cues: dict[Cue, Floats] = {}

        def stage(previous: PlayedAnimation | None) -> PlayedAnimation:
            scene = Scene(project, dict(cues), join, resources=self._resources, anchor=self._anchor)
            return PlayedAnimation(scene, self._resources, previous, draft=self._draft, before=before, next=next)

        current = self._first[name] = stage(self._known.pop(name, None))
        for group in cue_stages(project):
            cues |= {cue: current.simulation.cue_times(cue) for cue in group}
            current = stage(current)
        return current
