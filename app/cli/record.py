"""`emberstage record`."""

from argparse import Namespace
from dataclasses import replace

from app.cli.exporting import Build
from app.cli.options import export_options
from app.effect.loading import Opened
from app.record.outputs import DEFAULT_FOLDER, output_in
from app.record.requests import ExportRequest


def run(arguments: Namespace) -> int:
    options = export_options(arguments)

    def requests(_: str, opened: Opened) -> list[ExportRequest]:
        name = f"{opened.name}_{options.animation}" if options.animation else opened.name
        request = ExportRequest(
            opened, output_in(arguments.out or DEFAULT_FOLDER, name, options), options, arguments.force
        )
        if arguments.out and (len(arguments.files) == 1 or request.shares_atlas):
            return [replace(request, out=arguments.out)]
        return [request.into_atlas(DEFAULT_FOLDER) if request.shares_atlas else request]

    return Build(arguments).run(lambda: arguments.files, requests)
