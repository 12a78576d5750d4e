"""`emberstage export`."""

from argparse import Namespace

from app.cli.orders import run_files
from app.effect.loading import Opened
from app.record.batch import Order, preset_orders
from app.record.outputs import DEFAULT_FOLDER, output_in
from project_schema.exports import Export


def run(arguments: Namespace) -> int:
    def orders(opened: Opened) -> list[Order]:
        alone = arguments.out and len(arguments.files) == 1
        folder = arguments.out if alone else output_in(arguments.out or DEFAULT_FOLDER, opened.name, Export())
        return preset_orders(opened, folder, arguments.preset, force=arguments.force)

    return run_files(arguments, orders)
