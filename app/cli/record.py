"""`emberstage record`."""

from argparse import Namespace

from app.cli.exporting import run_files
from app.cli.options import export_options
from app.effect.loading import Opened
from app.record.outputs import DEFAULT_FOLDER, output_in
from app.record.requests import ExportRequest


def run(arguments: Namespace) -> int:
    options = export_options(arguments)

    def requests(opened: Opened) -> list[ExportRequest]:
        alone = arguments.out and len(arguments.files) == 1
        name = f"{opened.name}_{options.animation}" if options.animation else opened.name
        out = arguments.out if alone else output_in(arguments.out or DEFAULT_FOLDER, name, options)
        return [ExportRequest(opened, out, options, arguments.force)]

    return run_files(arguments, requests)
