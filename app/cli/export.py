"""`emberstage export`."""

from argparse import Namespace

from app.cli.exporting import run_files
from app.effect.loading import Opened
from app.record.outputs import DEFAULT_FOLDER, output_in
from app.record.requests import ExportRequest, preset_requests
from project_schema.exports import Export


def run(arguments: Namespace) -> int:
    def requests(opened: Opened) -> list[ExportRequest]:
        alone = arguments.out and len(arguments.files) == 1
        folder = arguments.out if alone else output_in(arguments.out or DEFAULT_FOLDER, opened.name, Export())
        return preset_requests(opened, folder, arguments.preset, force=arguments.force)

    return run_files(arguments, requests)
