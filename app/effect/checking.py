"""Everything that is wrong with a file, its assets included, found without simulating."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from app.effect.loading import CLIP_DEPTH, TEMPLATE, open_source
from app.errors import EmberstageError
from app.resources.resources import Resources
from app.storage.links import assets, with_true_case
from app.storage.names import is_pack
from app.storage.source import Faulty, Source
from migrations.chain import migrate
from migrations.layout import MigrationError
from project_schema.codec.decode import readable_part
from project_schema.codec.paths import leaves
from project_schema.codec.problems import Problem, SchemaError
from project_schema.codec.tree import nodes_by_id
from project_schema.project import Project
from project_schema.skeleton import RIG_ASSETS


def check_file(file: str, within: tuple[str, ...] = ()) -> tuple[list[str], list[str]]:
    """The problems and the warnings. `within` lists the projects that use this one as a clip."""
    within = (*within, _identity(file))
    try:
        opened, source = open_source(file)
    except EmberstageError as error:
        more = _faulty_files_assets(file, error.source, within) if isinstance(error, Faulty) else []
        return [*str(error).split("\n"), *more], []
    found = list(_asset_problems(opened.project, opened.folder, within))
    describe = source.describe if source else lambda problems: [f"{file}: {problem}" for problem in problems]
    minor = list(filter(_is_minor, found))
    return describe([problem for problem in found if problem not in minor]), [*opened.warnings, *describe(minor)]


def _faulty_files_assets(file: str, source: Source, within: tuple[str, ...]) -> list[str]:
    """A wrong field need not hide a missing image."""
    path = Path(file).expanduser()
    if is_pack(path):
        return []
    folder = path.resolve().parent
    try:
        project = with_true_case(readable_part(migrate(source.parsed.data)), folder)
    except (MigrationError, SchemaError):
        return []
    return source.describe(problem for problem in _asset_problems(project, folder, within) if not _is_minor(problem))


def _is_minor(problem: Problem) -> bool:
    """The editor's reference image is never exported, so its absence harms nothing."""
    return problem.path.startswith("editor.")


def _identity(file: str) -> str:
    return file if file.startswith(TEMPLATE) else os.path.realpath(file)


def _asset_problems(project: Project, folder: Path, within: tuple[str, ...]) -> Iterator[Problem]:
    resources = Resources(folder)
    load: dict[str, Callable[[str], object]] = {
        "image": resources.image,
        "font": resources.font,
        "vector_field": resources.vectors,
    }
    clips: dict[str, list[str]] = {}
    nodes = nodes_by_id(project)
    if any(field.asset == "skeleton" for node in nodes.values() for _, field, _ in leaves(node)):
        from app.effect.rig_problems import rig_problems  # Building a rig needs numba.

        yield from rig_problems(resources, nodes, nodes)
    for path, field, link in assets(project):
        if field.asset in RIG_ASSETS:
            continue
        if field.asset in load:
            load[field.asset](link)
            if problem := resources.problem(link):
                yield Problem(path, problem)
            continue
        clip = link if link.startswith(TEMPLATE) else str(folder / link)
        if _identity(clip) in within:
            yield Problem(path, f"cannot use the clip {link}: a project cannot contain itself")
        elif len(within) > CLIP_DEPTH:
            yield Problem(path, f"clips are nested deeper than the limit of {CLIP_DEPTH}")
        elif clip not in clips:
            clips[clip] = check_file(clip, within)[0]
            yield from (Problem(path, f"cannot use the clip {link}: {problem}") for problem in clips[clip])
