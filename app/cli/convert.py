"""`emberstage convert`."""

from argparse import Namespace

from app.cli.console import say, warn
from app.effect.loading import open_project, parse_overrides
from app.errors import EmberstageError
from app.storage.save import save_project
from app.storage.system import same_entry


def run(arguments: Namespace) -> int:
    opened = open_project(arguments.file, parse_overrides(arguments.set))
    if any(same_entry(file.resolve(), arguments.out.resolve()) for file in opened.imported):
        raise EmberstageError(f"{arguments.out}: this is the file being imported, so convert to another")
    saved = save_project(opened.project, arguments.out, opened.folder, keep_original=True)
    warn([*opened.warnings, *saved.warnings])
    say(f"Wrote {arguments.out}" + (f", and kept the earlier file as {saved.backup}" if saved.backup else ""))
    return 0
