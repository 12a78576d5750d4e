"""Opens a project file of any version and form."""

from pathlib import Path
from typing import NamedTuple

from app.storage.files import read_bytes
from app.storage.links import with_true_case
from app.storage.names import is_pack, project_name
from app.storage.pack import unpack
from app.storage.source import Source, parse_source
from project_schema.codec.reader import Judge
from project_schema.project import Project


class Loaded(NamedTuple):
    project: Project
    folder: Path
    """Where its asset references start from."""
    source: Source


def read_project(path: Path, judge: Judge | None = None) -> Loaded:
    if is_pack(path):
        source, project, folder = unpack(path, judge)
    else:
        source = parse_source(read_bytes(path), str(path))
        project, folder = source.project(judge, project_name(path)), path.resolve().parent
    return Loaded(with_true_case(project, folder), folder, source)
