"""`emberstage check`."""

from argparse import Namespace

from app.cli.console import fail, say, warn
from app.effect.checking import check_file


def run(arguments: Namespace) -> int:
    status = 0
    for file in arguments.files:
        problems, warnings = check_file(file)
        warn(warnings)
        if problems:
            status = fail("\n".join(problems))
        else:
            say(f"{file}: ok")
    return status
