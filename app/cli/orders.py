"""Runs the exports of `record` and `export`, with a progress bar and a report for each."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from app.cli.console import fail, say, warn
from app.effect.loading import Opened, open_project, parse_overrides
from app.errors import EmberstageError
from app.record.batch import Order, require_distinct, run_on_all_cores
from app.record.report import Report
from app.storage.links import links, located


def run_files(arguments: Namespace, plan: Callable[[Opened], list[Order]]) -> int:
    """A file that fails stops no other."""
    overrides = parse_overrides(arguments.set)
    orders: list[Order] = []
    status = 0
    for file in arguments.files:
        try:
            orders += plan(open_project(file, overrides))
        except EmberstageError as error:
            status = fail(error)
    require_distinct(orders)
    sources = tuple({*map(Path, arguments.files), *(file for order in orders for file in _made_from(order.opened))})
    orders = [replace(order, sources=sources) for order in orders]
    if len(orders) == 1:
        _show(_run_one(orders[0]))
    elif orders:
        results = tqdm(run_on_all_cores(orders), total=len(orders), unit="export", disable=None, leave=False)
        for order, result in results:
            with tqdm.external_write_mode():
                if isinstance(result, Report):
                    _show(result)
                else:
                    status = fail(f"{order.opened.name}: {result}")
    return status


def _made_from(opened: Opened) -> list[Path]:
    return [*opened.files, *(located(opened.folder, link) for _, _, link in links(opened.project))]


def _run_one(order: Order) -> Report:
    # With `disable=None` the bar shows only on a terminal.
    with tqdm(desc=order.out.name, unit="frame", disable=None, leave=False) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return order.run(progress)


def _show(report: Report) -> None:
    warn(report.warnings)
    say(report)
