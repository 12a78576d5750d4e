"""Opens anything that a command's FILE can be. Nothing here imports numba."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from app.encoding import TextError, decode_text
from app.errors import EmberstageError
from app.expr.errors import ExpressionError
from app.expr.program import compile_expression
from app.rig_files import is_skeleton, rig_stem
from app.storage.files import read_bytes
from app.storage.links import with_true_case
from app.storage.names import is_pack, is_project_text, is_psd, project_name
from app.storage.overrides import override_value
from app.storage.read import read_project
from app.storage.scratch import TEMPLATES
from app.storage.source import Source
from migrations.chain import CURRENT, migrate
from migrations.layout import MigrationError
from project_schema.codec.animations import as_main, find_animation
from project_schema.codec.decode import decode_project, set_all
from project_schema.codec.encode import plain
from project_schema.codec.paths import TOP_LEVEL, leaves, suggestion
from project_schema.codec.problems import Problem, SchemaError, shown
from project_schema.codec.tree import find, walk
from project_schema.project import Project
from project_schema.values import Spec

TEMPLATE = "template:"
CLIP_DEPTH = 8
_DEEPEST = 200


_SHARED_BY_ANIMATIONS = TOP_LEVEL - {"seed", "camera"}


class AnimationError(EmberstageError):
    """An animation's `set` cannot be applied."""

    def __init__(self, path: str, message: str) -> None:
        self.problems = [Problem(path, line) for line in message.split("\n")]
        super().__init__("\n".join(map(str, self.problems)))


class Opened(NamedTuple):
    project: Project
    folder: Path
    """Where its asset references start from."""
    name: str
    path: Path | None
    """Where Save writes. None for a template or another tool's effect."""
    warnings: tuple[str, ...] = ()
    imported: tuple[Path, ...] = ()
    """The other tool's files that it was made from."""

    @property
    def files(self) -> tuple[Path, ...]:
        """The files that it was read from, without its assets."""
        return (self.path,) if self.path else self.imported


def template_names() -> list[str]:
    return sorted(project_name(path) for path in TEMPLATES.glob("*.ember.yaml"))


def open_project(file: str | os.PathLike[str], overrides: Mapping[str, object] | None = None) -> Opened:
    """Open a project of any version or form, `template:NAME`, or another tool's effect."""
    return with_overrides(open_source(file)[0], overrides)


def with_overrides(opened: Opened, overrides: Mapping[str, object] | None) -> Opened:
    if not overrides:
        return opened
    return opened._replace(
        project=with_true_case(overridden(opened.project, _as_parsed(overrides), opened.name), opened.folder)
    )


def open_mapping(data: Mapping[str, object], folder: Path, name: str) -> Opened:
    """A project that a script has built, with the fields of a file. It is of the current version unless it says."""
    try:
        project = decode_project(migrate({"schema_version": CURRENT} | _as_parsed(data)), _judge, name)
    except MigrationError as error:
        raise EmberstageError("\n".join(f"{'.'.join(where)}: {message}" for where, message in error.faults)) from None
    except SchemaError as error:
        raise EmberstageError("\n".join(map(str, error.problems))) from None
    for animation in project.animations:
        played(project, animation.name)
    return Opened(with_true_case(project, folder), folder, name, None)


def _as_parsed(value: Any, depth: int = 0) -> Any:
    """Scripts have paths, tuples, numpy's numbers and other projects' structs where a file has plain values."""
    if depth > _DEEPEST:
        raise EmberstageError(f"the project is nested more than {_DEEPEST} deep, or contains itself")
    if isinstance(value, Mapping):
        return {key: _as_parsed(each, depth + 1) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_as_parsed(each, depth + 1) for each in value]
    if isinstance(value, os.PathLike):
        return Path(value).as_posix()
    return plain(value) if isinstance(value, Spec) else value.tolist() if hasattr(value, "tolist") else value


def open_source(file: str | os.PathLike[str]) -> tuple[Opened, Source | None]:
    """Also gives a project's text, which knows the line of each field."""
    is_template = isinstance(file, str) and file.startswith(TEMPLATE)
    path = _template(str(file).removeprefix(TEMPLATE)) if is_template else Path(file).expanduser()
    if is_psd(path):
        return _from_psd(path), None
    if not _is_project(path):
        return (_from_rig(path) if is_skeleton(path) else _imported(path)), None
    project, folder, source = read_project(path, _judge)
    try:
        for animation in project.animations:
            played(project, animation.name)
    except AnimationError as error:
        raise EmberstageError("\n".join(source.describe(error.problems))) from None
    return Opened(project, folder, project_name(path), None if is_template else path, source.warnings), source


def _template(name: str) -> Path:
    names = template_names()
    if name.lower() not in names:
        raise EmberstageError(f"there is no template {name!r}{suggestion(name, names)}\nTemplates: {', '.join(names)}")
    return TEMPLATES / f"{name.lower()}.ember.yaml"


def _is_project(path: Path) -> bool:
    if is_pack(path) or is_project_text(path.name):
        return True
    try:
        text = decode_text(read_bytes(path))[0]
    except TextError:
        return False
    return "schema_version" in text or not text.strip()


def _imported(path: Path) -> Opened:
    from app.effect.importing import import_project  # Fitting an import plays it, which needs numba.

    folder, name = path.absolute().parent, project_name(path)
    project, warnings, files_read = import_project(path, name, folder)
    return Opened(project, folder, name, None, warnings, files_read)


def _from_rig(path: Path) -> Opened:
    from app.effect.rig_project import rig_project  # Fitting the canvas poses it, which needs numba.

    return Opened(rig_project(path.absolute()), path.absolute().parent, rig_stem(path), None, (), (path,))


def _from_psd(path: Path) -> Opened:
    from app.effect.psd import with_psd  # psd-tools is slow to import.
    from app.importers.psd.reading import read_psd

    folder, name = path.absolute().parent, project_name(path)
    project, _, warnings = with_psd(Project(name=name), folder, read_psd(path))
    return Opened(project, folder, name, None, warnings, (path,))


def _judge(text: str) -> None:
    try:
        compile_expression(text)
    except ExpressionError as error:
        raise ValueError(f"{shown(text)} is not a number or a valid expression: {error}") from None


def expression_problems(project: Project) -> Iterator[Problem]:
    """Every syntax error in the project's expressions and scripts."""
    for node, _ in walk(project.nodes):
        for path, field, value in leaves(node, f"{node.id}."):
            for text in value if field.kind == "vec2" and value else (value,):
                if field.formula and isinstance(text, str) and text:
                    try:
                        _judge(text)
                    except ValueError as error:
                        yield Problem(path, str(error))


def parse_overrides(assignments: Iterable[str]) -> dict[str, object]:
    """`PATH=VALUE` texts as overrides. VALUE stays text unless it is null, quoted, a [list] or a {block}."""
    overrides: dict[str, object] = {}
    for assignment in assignments:
        path, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals or not path:
            raise EmberstageError(f"{assignment!r}: an override is written PATH=VALUE, as in canvas.width=512")
        try:
            overrides[path] = override_value(text)
        except TextError as error:
            raise EmberstageError(f"{path}: {error}") from None
    return overrides


def overridden(project: Project, overrides: Mapping[str, object], name: str = "effect") -> Project:
    try:
        project = set_all(project, overrides, name)
        problems = list(expression_problems(project))
    except SchemaError as error:
        problems = error.problems
    if problems:
        raise EmberstageError("\n".join(f"cannot set {problem}" for problem in problems))
    return project


def played(project: Project, name: str | None) -> Project:
    """The project as one animation plays it: with that animation as its main one, and with its `set` applied."""
    animation = find_animation(project, name)
    if animation is None:
        return project
    if not animation.set:
        return as_main(project, animation)
    try:
        overrides = parse_overrides(animation.set)
        for path in overrides:
            owner = path.partition(".")[0]
            if owner in _SHARED_BY_ANIMATIONS or (owner == "animations" and find(project, owner) is None):
                raise EmberstageError(f"cannot set {path}: an animation sets only nodes, the camera and the seed")
        return as_main(changed := overridden(project, overrides), find_animation(changed, name) or animation)
    except EmberstageError as error:
        raise AnimationError(f"animations.{project.animations.index(animation)}.set", str(error)) from None
