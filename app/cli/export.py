"""`emberstage export`."""

import time
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from app.cli.console import tell
from app.cli.exporting import Build
from app.effect.loading import Opened
from app.errors import EmberstageError
from app.record.outputs import DEFAULT_FOLDER, output_in
from app.record.requests import ExportRequest, preset_requests
from app.storage.names import has_project_ending
from project_schema.exports import Export

_POLL_SECONDS = 0.4


def run(arguments: Namespace) -> int:
    watched: set[Path] = set()
    while True:
        before = _state(arguments, watched)
        build = Build(arguments, incremental=True)
        status = _export(arguments, build)
        if not arguments.watch:
            return status
        members = (member for request in build.requests for member in request.members)
        watched |= {file for member in members for file in (*member.opened.files, *member.effect().source_files())}
        arguments.force = False
        tell("Watching for changes. Ctrl+C stops.")
        # What was saved during the build counts as a change.
        before = _state(arguments, watched) | before
        while (now := _state(arguments, watched)) == before:
            time.sleep(_POLL_SECONDS)
        # A program may take a moment to finish saving.
        while now != before:
            time.sleep(_POLL_SECONDS)
            before, now = now, _state(arguments, watched)


def _export(arguments: Namespace, build: Build) -> int:
    root, found = arguments.out or DEFAULT_FOLDER, _projects(arguments)

    def files() -> Iterable[str]:
        if not found:
            raise EmberstageError(
                f"{arguments.files[0]}: holds no project, whose name ends in .ember.yaml, .json or .zip"
            )
        return found

    def requests(file: str, opened: Opened) -> list[ExportRequest]:
        within, names = found[file], arguments.preset
        if within is not None:
            # A folder also holds clips, and effects with other presets.
            names = [preset.name for preset in opened.project.exports if not names or preset.name in names]
            if not names:
                return []
        alone = arguments.out and len(found) == 1 and within is None
        folder = root if alone else output_in(root / (within or ""), opened.name, Export())
        listed = preset_requests(opened, folder, names, force=arguments.force)
        return [each.into_atlas(root) if each.shares_atlas else each for each in listed]

    status = build.run(files, requests)
    if not (status or build.requests):
        tell(
            "None of the projects has such an export preset."
            if arguments.preset
            else "No project has an export preset."
        )
    return status


def _projects(arguments: Namespace) -> dict[str, Path | None]:
    """Each file, and for one that was found in a folder, the folders in between."""
    found: dict[str, Path | None] = {}
    for given in arguments.files:
        folder = Path(given).expanduser()
        if not folder.is_dir():
            found[given] = None
            continue
        for file in sorted(file for file in folder.rglob("*") if has_project_ending(file.name) and file.is_file()):
            if not any(part.startswith(".") for part in file.relative_to(folder).parts):
                found.setdefault(str(file), file.parent.relative_to(folder))
    return found


def _state(arguments: Namespace, assets: set[Path]) -> dict[Path, tuple[int, int] | None]:
    state: dict[Path, tuple[int, int] | None] = {}
    for file in (*map(Path, _projects(arguments)), *assets) if arguments.watch else ():
        state[file] = None
        with suppress(OSError):
            status = file.expanduser().stat()
            state[file] = status.st_mtime_ns, status.st_size
    return state
