"""The names of a project's animations, and the joins between them."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from project_schema.codec.paths import suggestion
from project_schema.codec.references import Fault
from project_schema.codec.tree import walk
from project_schema.project import Animation, Project

MAX_ANIMATIONS = 256


def animation_names(project: Project, main: str) -> list[str]:
    """The main animation comes first. It is called `main` if the timeline has no name."""
    return [project.timeline.name or main, *(animation.name for animation in project.animations)]


def find_animation(project: Project, name: str | None) -> Animation | None:
    """None for the main animation."""
    return next((animation for animation in project.animations if animation.name == name), None)


def with_main_named(project: Project, name: str) -> Project:
    """Once anything can refer to the main animation, its name is stored, so that renaming the file breaks nothing."""
    referred = project.animations or any(node.plays_in is not None for node, _ in walk(project.nodes))
    if project.timeline.name or not referred:
        return project
    return replace(project, timeline=replace(project.timeline, name=name))


def unknown_animation(name: str, names: list[str]) -> str:
    return f"there is no animation {name!r}{suggestion(name, names)} (the animations are {', '.join(names)})"


def animation_faults(project: Project) -> Iterator[Fault]:
    """Bad names, joins that lead nowhere, and circles of joins."""
    names = animation_names(project, "")
    if len(project.animations) > MAX_ANIMATIONS:
        yield Fault(project, "animations", f"more than the limit of {MAX_ANIMATIONS} animations")
        return
    for index, animation in enumerate(project.animations):
        if not animation.name.strip():
            yield Fault(project, f"animations.{index}.name", "a name cannot be empty")
        elif animation.name.casefold() in (name.casefold() for name in names[: index + 1]):
            yield Fault(project, f"animations.{index}.name", f"another animation is called {animation.name!r}")
        for join in ("after", "into"):
            other = getattr(animation, join)
            if other is not None and other not in names:
                yield Fault(project, f"animations.{index}.{join}", unknown_animation(other, names))
            elif other is not None and animation.loop:
                yield Fault(project, f"animations.{index}.{join}", "a loop joins only itself; switch off loop")
    for node, _ in walk(project.nodes):
        for index, name in enumerate(node.plays_in or ()):
            if name not in names:
                yield Fault(node, f"plays_in.{index}", unknown_animation(name, names))
    joins = {each.name: [name for name in (each.after, each.into) if name] for each in project.animations}
    try:
        TopologicalSorter(joins).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        index = names.index(circle[0], 1) - 1
        yield Fault(project, f"animations.{index}", f"the joins form a circle: {' -> '.join(circle)}")


def first_frame_of(project: Project, name: str) -> str:
    """The animation that gives this one its first frame: itself, unless it starts after another."""
    animation = find_animation(project, name)
    return first_frame_of(project, animation.after) if animation and animation.after else name


def as_main(project: Project, animation: Animation) -> Project:
    """The project with an animation's length, markers and tracks as its own. `set` is not applied."""
    timeline = replace(
        project.timeline,
        name=animation.name,
        duration=animation.duration,
        loop=animation.loop,
        markers=animation.markers,
    )
    return replace(project, timeline=timeline, tracks=animation.tracks)
