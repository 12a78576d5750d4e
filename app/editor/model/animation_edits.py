"""Edits to a project's list of animations, which keep every reference to them right."""

import re
from collections.abc import Callable, Collection
from itertools import count

from msgspec.structs import replace

from app.editor.i18n import tr
from app.errors import EmberstageError
from app.storage.overrides import override_text
from project_schema.codec.animations import animation_names, find_animation, unknown_animation
from project_schema.codec.encode import plain
from project_schema.codec.paths import PathError, field_at
from project_schema.codec.tree import map_nodes
from project_schema.project import Animation, Project

_MOST_REPEATS = 100


def _free(wanted: str, project: Project) -> str:
    taken = {name.casefold() for name in animation_names(project, "")}
    return next(name for n in count(1) if (name := f"{wanted} {n}" if n > 1 else wanted).casefold() not in taken)


def _with_main_name(project: Project, name: str) -> Project:
    return replace(project, timeline=replace(project.timeline, name=project.timeline.name or name))


def _with_plays_in(project: Project, change: Callable[[tuple[str, ...]], tuple[str, ...]]) -> Project:
    return map_nodes(project, lambda n: replace(n, plays_in=change(n.plays_in)) if n.plays_in else n)


def added(project: Project, main: str, name: str, *, after: bool = False, into: bool = False) -> Project:
    """With a new last animation, joined to the main one as asked. A main one without a name is called `main`."""
    project = _with_main_name(project, main)
    joins = {join: project.timeline.name for join, wanted in (("after", after), ("into", into)) if wanted}
    return replace(project, animations=(*project.animations, Animation(name=_free(name, project), **joins)))  # type: ignore[arg-type]


def duplicated(project: Project, main: str, name: str | None) -> Project:
    """With a copy as its last animation. `name` is None for the main one."""
    project, timeline = _with_main_name(project, main), project.timeline
    original = find_animation(project, name) or Animation(
        name=project.timeline.name or main,
        duration=timeline.duration,
        loop=timeline.loop,
        markers=timeline.markers,
        tracks=project.tracks,
    )
    copy = replace(original, name=_free(original.name, project))
    project = _with_plays_in(project, lambda names: (*names, copy.name) if original.name in names else names)
    return replace(project, animations=(*project.animations, copy))


def changed(project: Project, name: str | None, /, **fields: object) -> Project:
    animations = (replace(each, **fields) if each.name == name else each for each in project.animations)
    return replace(project, animations=tuple(animations))


def with_references_renamed(project: Project, old: str, new: str | None) -> Project:
    """Joins, `plays_in` lists and export presets follow. Without a `new` name they are dropped."""

    def follow(name: str | None) -> str | None:
        return new if name == old else name

    project = _with_plays_in(project, lambda names: tuple(filter(None, map(follow, names))))
    return replace(
        project,
        animations=tuple(replace(a, after=follow(a.after), into=follow(a.into)) for a in project.animations),
        exports=tuple(replace(export, animation=follow(export.animation)) for export in project.exports),
    )


def renamed(project: Project, old: str | None, new: str) -> Project:
    """`old` is None for the main animation."""
    if old is not None:
        return with_references_renamed(changed(project, old, name=new), old, new)
    named = replace(project, timeline=replace(project.timeline, name=new))
    return with_references_renamed(named, project.timeline.name, new) if project.timeline.name else named


def removed(project: Project, name: str) -> Project:
    project = with_references_renamed(project, name, None)
    return replace(project, animations=tuple(each for each in project.animations if each.name != name))


# Overrides


def override_path(assignment: str) -> str:
    return assignment.partition("=")[0].strip()


def with_override(project: Project, name: str | None, path: str, value: object, *, keep: bool = True) -> Project:
    animation = find_animation(project, name)
    others = [each for each in animation.set if override_path(each) != path] if animation else []
    return changed(project, name, set=(*others, *([f"{path}={override_text(plain(value))}"] if keep else [])))


def without_dead_overrides(project: Project, before: Project) -> Project:
    """Without the overrides whose fields an edit has removed."""

    def leads_somewhere(within: Project, assignment: str) -> bool:
        try:
            field_at(within, override_path(assignment))
        except PathError:
            return False
        return True

    for animation in project.animations:
        kept = tuple(a for a in animation.set if leads_somewhere(project, a) or not leads_somewhere(before, a))
        project = project if kept == animation.set else changed(project, animation.name, set=kept)
    return project


# Chains


def usual_chain(project: Project) -> str:
    """What leads into the main animation, then that one, then what follows it."""
    main = project.timeline.name
    first = [each.name for each in project.animations if each.into == main and not each.after][:1]
    both = [each.name for each in project.animations if each.into == main and each.after]
    last = [each.name for each in project.animations if each.after == main and not each.into][:1]
    return ", ".join([*first, f"{main} ×2" if project.timeline.loop else str(main), *both, *last])


def parsed_chain(text: str, names: Collection[str]) -> tuple[str, ...]:
    """`in, idle ×2, out` as a name for each time that an animation plays."""
    chain: list[str] = []
    for part in filter(None, (part.strip() for part in re.split("[,，;]", text))):
        found = None if part in names else re.fullmatch(r"(.+?)\s*[x×*]\s*([0-9]{1,9})", part)
        name, times = (found[1], min(int(found[2]), _MOST_REPEATS)) if found else (part, 1)
        if name not in names:
            raise EmberstageError(unknown_animation(name, list(names)))
        chain += [name] * times
    if not chain:
        raise EmberstageError(tr("List the animations to play, with commas between them."))
    return tuple(chain)
