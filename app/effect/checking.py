"""Everything that is wrong with a file, its assets included, found without simulating."""

import os
from collections.abc import Callable, Iterator

from app.effect.loading import CLIP_DEPTH, TEMPLATE, Opened, open_source
from app.errors import EmberstageError
from app.resources.resources import Resources
from app.storage.links import assets
from project_schema.problems import Problem


def check_file(file: str, within: tuple[str, ...] = ()) -> tuple[list[str], list[str]]:
    """The problems and the warnings. `within` lists the projects that use this one as a clip."""
    try:
        opened, source = open_source(file)
    except EmberstageError as error:
        return str(error).split("\n"), []
    found = list(_asset_problems(opened, (*within, _identity(file))))
    describe = source.describe if source else lambda problems: [f"{file}: {problem}" for problem in problems]
    # The editor's reference image is never exported, so its absence harms nothing.
    minor = [problem for problem in found if problem.path.startswith("editor.")]
    return describe([problem for problem in found if problem not in minor]), [*opened.warnings, *describe(minor)]


def _identity(file: str) -> str:
    return file if file.startswith(TEMPLATE) else os.path.realpath(file)


def _asset_problems(opened: Opened, within: tuple[str, ...]) -> Iterator[Problem]:
    resources = Resources(opened.folder)
    load: dict[str, Callable[[str], object]] = {
        "image": resources.image,
        "font": resources.font,
        "vector_field": resources.vectors,
    }
    clips: dict[str, list[str]] = {}
    for path, field, link in assets(opened.project):
        if field.asset in load:
            load[field.asset](link)
            if problem := resources.problem(link):
                yield Problem(path, problem)
            continue
        clip = link if link.startswith(TEMPLATE) else str(opened.folder / link)
        if _identity(clip) in within:
            yield Problem(path, f"cannot use the clip {link}: a project cannot contain itself")
        elif len(within) > CLIP_DEPTH:
            yield Problem(path, f"clips are nested deeper than the limit of {CLIP_DEPTH}")
        elif clip not in clips:
            clips[clip] = check_file(clip, within)[0]
            yield from (Problem(path, f"cannot use the clip {link}: {problem}") for problem in clips[clip])
