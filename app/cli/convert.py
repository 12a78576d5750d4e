"""`emberstage convert`."""

from argparse import Namespace
from pathlib import Path

from app.cli.console import say, warn
from app.effect.loading import Opened, open_project, parse_overrides
from app.errors import EmberstageError
from app.storage.save import save_project
from app.storage.system import same_entry
from project_schema.project import Project


def run(arguments: Namespace) -> int:
    opened = open_project(arguments.file, parse_overrides(arguments.set))
    for psd in arguments.psd:
        opened = _with_psd(opened, psd.expanduser())
    if any(same_entry(file.resolve(), arguments.out.resolve()) for file in opened.imported):
        raise EmberstageError(f"{arguments.out}: this is the file being imported, so convert to another")
    saved = save_project(_revised(opened, arguments), arguments.out, opened.folder, keep_original=True)
    warn([*opened.warnings, *saved.warnings])
    say(f"Wrote {arguments.out}" + (f", and kept the earlier file as {saved.backup}" if saved.backup else ""))
    return 0


def _with_psd(opened: Opened, file: Path) -> Opened:
    # psd-tools is slow to import.
    from app.effect.psd import with_psd
    from app.importers.psd.reading import read_psd

    project, _, warnings = with_psd(opened.project, opened.folder, read_psd(file))
    return opened._replace(project=project, warnings=(*opened.warnings, *warnings), imported=(*opened.imported, file))


def _revised(opened: Opened, arguments: Namespace) -> Project:
    project, revisions = opened.project, (arguments.retime, arguments.resize, arguments.recolor)
    ids = [node.strip() for listed in arguments.only for node in listed.split(",")] or None
    if revisions == (None, None, None):
        if ids:
            raise EmberstageError("--only chooses the nodes for --retime, --resize or --recolor, and none is given")
        return project
    # Measuring pictures needs numba, which a plain conversion need not wait for.
    from app.effect.effect import resources_in
    from app.effect.revisions.recolor import recolored
    from app.effect.revisions.resize import resized
    from app.effect.revisions.retime import retimed

    if arguments.retime is not None:
        project = retimed(project, arguments.retime, ids)
    if arguments.resize is not None:
        project = resized(project, arguments.resize, resources_in(opened.folder), ids)
    if arguments.recolor is not None:
        project = recolored(project, arguments.recolor, resources_in(opened.folder), ids)
    return project
