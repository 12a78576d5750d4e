"""A project ready to play."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from app.draw.build import build
from app.draw.items import DrawList
from app.draw.moment import Moment
from app.draw.renderer import Motion
from app.draw.view import View
from app.effect.clip import PlayedClip
from app.effect.devices import Device
from app.effect.loading import CLIP_DEPTH, TEMPLATE, open_project
from app.effect.motion import ahead, with_fluids
from app.effect.playing import AnimationCache
from app.effect.rig_problems import rig_problems
from app.errors import EmberstageError
from app.resources.image import Pixels
from app.resources.resources import Resources
from app.scene.rigs import Anchor
from app.sim.display.particles import Event, Particles
from app.sim.simulation import Part
from app.storage.companions import companions
from app.storage.links import links, located
from project_schema.codec.animations import animation_names, find_animation, unknown_animation
from project_schema.codec.paths import leaves
from project_schema.codec.reactions import plain_cue
from project_schema.layers import TextLayer
from project_schema.project import Project
from project_schema.shapes import TextShape
from project_schema.skeleton import RIG_ASSETS
from project_schema.system import ParticleSystem
from project_schema.values import rgba


class Effect:
    """For one thread at a time. A frame depends only on the project and the time."""

    def __init__(
        self, project: Project, folder: Path | None = None, *, name: str = "effect", part: Part = "whole",
        warnings: Iterable[str] = (), previous: "Effect | None" = None, within: tuple[str, ...] = (),
        draft: bool = False, animation: str | None = None, anchor: Anchor | None = None, device: Device | None = None,
    ) -> None:  # fmt: skip
        """It takes over the assets and unaffected systems of `previous`. `within` lists the clips that lead to it.

        A `draft` follows a drag: the fluids that it must simulate afresh are coarse, and so are crowded trails.
        """
        self.project, self.folder, self.name, self.part = project, folder, name, part
        self.draft = draft
        self._opening_warnings = tuple(warnings)
        self.animations = animation_names(project, name)
        """The names of its animations, the main one first."""
        self.animation = self.animations[0] if animation is None else animation
        """The one that it plays."""
        if self.animation not in self.animations:
            raise EmberstageError(unknown_animation(self.animation, self.animations))
        self.renderer: Device = device or (previous.renderer if previous else Device())
        self.resources: Resources = previous.resources if previous else resources_in(folder, within)
        self._cache: AnimationCache = AnimationCache(
            project, self.resources, previous._cache if previous else None, draft, anchor
        )
        self._play()

    def _play(self) -> None:
        self._played = self._cache.get(self.animation, self.part)
        self.scene, self.fluids = self._played.scene, self._played.fluids
        self.simulation = self._played.simulation
        self.renderer.take_over(self.simulation)
        self.timeline = self.scene.project.timeline
        """The length, rates and markers of the animation that it plays."""

    def playing(self, animation: str, part: Part = "whole") -> Self:
        """Another of its animations, or the intro or outro of a loop. The two share their work, and so one thread."""
        if animation not in self.animations:
            raise EmberstageError(unknown_animation(animation, self.animations))
        other = copy(self)
        other.animation, other.part = animation, part
        other._play()
        return other

    def with_project(self, project: Project, *, draft: bool = False) -> "Effect":
        """After an edit, or after `resources.refresh()` has found a change."""
        return Effect(
            project, self.folder, name=self.name, part=self.part, warnings=self._opening_warnings, previous=self,
            draft=draft, animation=self.animation if find_animation(project, self.animation) else None,
        )  # fmt: skip

    @property
    def device(self) -> str:
        """`cpu`, or the name of the GPU that draws it."""
        return self.renderer.name

    @property
    def warnings(self) -> list[str]:
        found = [*self._opening_warnings, *self.simulation.warnings, *self.asset_problems(), *self._inexact_blends()]
        found += self._unseen_counters()
        found += self._unknown_markers()
        found += self.renderer.warnings(self.simulation)
        return list(dict.fromkeys([*found, *self._played.join_warnings, *self._lacking_letters()]))

    def asset_problems(self) -> list[str]:
        """What is wrong with the assets of the nodes that are switched on, whether or not they have been drawn yet."""
        resources, problems = self.resources, []
        load: dict[str, Callable[[str], object]]
        load = {"image": resources.image, "font": resources.font, "vector_field": resources.vectors}
        for node_id in filter(self.scene.enabled, self.scene.nodes):
            for _, field, ref in leaves(self.scene.nodes[node_id]):
                if field.kind != "asset" or ref is None or field.asset in RIG_ASSETS:
                    continue
                if field.asset in load:
                    load[field.asset](ref)
                elif clip := resources.clip(ref):
                    problems += [f"in the clip {ref}: {problem}" for problem in clip.problems()]
                problems.append(resources.problem(ref))
        enabled = filter(self.scene.enabled, self.scene.nodes)
        problems += [problem.message for problem in rig_problems(resources, self.scene.nodes, enabled)]
        return [problem for problem in dict.fromkeys(problems) if problem]

    def source_files(self) -> set[Path]:
        """Every file that it is made from: its assets, and those of its clips at any depth."""
        files: set[Path] = set()
        for _, field, link in links(self.project):
            file = located(self.folder or Path(), link)
            files |= {file, *(located(file.parent, page) for page in companions(file))}
            if field.asset == "project" and (clip := self.resources.clip(link)):
                files |= clip.source_files()
        return files

    def _lacking_letters(self) -> Iterator[str]:
        for node_id in filter(self.scene.enabled, self.scene.nodes):
            node = self.scene.nodes[node_id]
            part = node.shape if isinstance(node, ParticleSystem) else node
            if isinstance(part, TextLayer | TextShape) and (
                lost := self.resources.lacking_letters(part.text, part.font, getattr(part, "fallback_fonts", ()))
            ):
                yield f"{node_id}: its font has no {' '.join(lost[:20])}; set a font file that does"

    def _unseen_counters(self) -> Iterator[str]:
        for node_id in filter(self.scene.enabled, self.scene.nodes):
            node = self.scene.nodes[node_id]
            if isinstance(node, TextLayer) and node.counter and "{}" not in node.text:
                yield f"{node_id}: its counter is not shown; put {{}} in its text"

    def _unknown_markers(self) -> Iterator[str]:
        for track in self.scene.project.tracks:
            cue = track.restart_on and plain_cue(track.restart_on)
            if cue and cue.name and not len(self.scene.cues.get(cue, ())):
                yield f"{track.target} never restarts: this animation has no marker called {cue.name}"

    def _inexact_blends(self) -> Iterator[str]:
        if rgba(self.project.canvas.background)[3] < 1:
            for node_id in filter(self.scene.enabled, self.scene.nodes):
                for path, _, value in leaves(self.scene.nodes[node_id]):
                    if path.endswith("blend") and value == "multiply":
                        yield f"{node_id}: multiply over transparency cannot be exported exactly"

    def particles(self, time: float) -> dict[str, Particles]:
        """Every system by id."""
        return self.simulation.particles(time)

    def events(self) -> list[Event]:
        return self.simulation.events()

    def moment(self, time: float) -> Moment:
        return self._played.moment(time)

    def draw_list(
        self, time: float, only: Collection[str] | None = None, cancelled: Callable[[], bool] | None = None, *,
        held: bool = False, scale: float = 1.0,
    ) -> DrawList:  # fmt: skip
        """`only` names the nodes that are drawn, with their children. With `held`, particles may stay on the GPU.

        Clips are sharp up to `scale`.
        """
        with self.fluids.cancellable(cancelled):
            self.fluids.reach(time)
            moment = self.moment(time)
            moment.scale = scale
            return build(moment, self.simulation.particles(time, cancelled, held=held), only)

    def render(
        self, time: float, view: View | None = None, only: Collection[str] | None = None, *,
        background: str | None = None, straight: bool = False, cancelled: Callable[[], bool] | None = None,
    ) -> Pixels:  # fmt: skip
        """H × W × 4, premultiplied unless `straight`. `background` replaces the canvas's."""
        frame = self.draw_list(time, only, cancelled, held=True, scale=view.scale if view else 1.0)
        frame = replace(frame, background=rgba(background)) if background else frame
        return self.renderer.render(frame, view, straight=straight)

    def image(self, time: float, alpha: str = "straight") -> Pixels:
        """The canvas, as H × W × 4 bytes."""
        if alpha not in ("straight", "premultiplied"):
            raise EmberstageError(f"alpha is 'straight' or 'premultiplied', not {alpha!r}")
        return self.render(time, straight=alpha == "straight")

    def motion(
        self, time: float, seconds: float, view: View | None = None, only: Collection[str] | None = None
    ) -> Motion:
        """How many pixels right and down each pixel goes in `seconds`."""
        frames = ahead(partial(self.draw_list, only=only), time, seconds)
        return self.renderer.motion(*with_fluids(self.moment(time), *frames, seconds), view)


def resources_in(folder: Path | None, within: tuple[str, ...] = ()) -> Resources:
    """Assets that include clips."""
    return Resources(folder, partial(_open_clip, folder, within))


def _open_clip(folder: Path | None, within: tuple[str, ...], ref: str) -> PlayedClip:
    file = ref if ref.startswith(TEMPLATE) else os.path.realpath((folder or Path()) / ref.replace("\\", "/"))
    if file in within:
        raise EmberstageError("a project cannot contain itself, and this one does")
    if len(within) >= CLIP_DEPTH:
        raise EmberstageError(f"clips are nested deeper than the limit of {CLIP_DEPTH}")
    opened = open_project(file)
    return PlayedClip(Effect(opened.project, opened.folder, name=opened.name, within=(*within, file)))
