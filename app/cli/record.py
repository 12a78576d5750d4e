"""`emberstage record`."""

from argparse import Namespace

from app.cli.options import export_options
from app.cli.orders import run_files
from app.effect.loading import Opened
from app.record.batch import Order
from app.record.outputs import DEFAULT_FOLDER, output_in


def run(arguments: Namespace) -> int:
    options = export_options(arguments)

    def orders(opened: Opened) -> list[Order]:
        alone = arguments.out and len(arguments.files) == 1
        out = arguments.out if alone else output_in(arguments.out or DEFAULT_FOLDER, opened.name, options)
        return [Order(opened, out, options, arguments.force)]

    return run_files(arguments, orders)
