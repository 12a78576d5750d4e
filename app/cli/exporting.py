"""Runs the exports of `record` and `export`, with a progress bar and a report for each."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from app.cli.console import fail, say, warn
from app.effect.loading import Opened, open_project, parse_overrides
from app.errors import EmberstageError
from app.record.report import Report
from app.record.requests import ExportRequest, require_distinct, run_on_all_cores
from app.storage.links import links, located


def run_files(arguments: Namespace, plan: Callable[[Opened], list[ExportRequest]]) -> int:
    """A file that fails stops no other."""
    overrides = parse_overrides(arguments.set)
    requests: list[ExportRequest] = []
    status = 0
    for file in arguments.files:
        try:
            requests += plan(open_project(file, overrides))
        except EmberstageError as error:
            status = fail(error)
    require_distinct(requests)
    sources = tuple(
        {*map(Path, arguments.files), *(file for request in requests for file in _made_from(request.opened))}
    )
    requests = [replace(request, sources=sources) for request in requests]
    if len(requests) == 1:
        _show(_run_one(requests[0]))
    elif requests:
        results = tqdm(run_on_all_cores(requests), total=len(requests), unit="export", disable=None, leave=False)
        for request, result in results:
            with tqdm.external_write_mode():
                if isinstance(result, Report):
                    _show(result)
                else:
                    status = fail(f"{request.opened.name}: {result}")
    return status


def _made_from(opened: Opened) -> list[Path]:
    return [*opened.files, *(located(opened.folder, link) for _, _, link in links(opened.project))]


def _run_one(request: ExportRequest) -> Report:
    # With `disable=None` the bar shows only on a terminal.
    with tqdm(desc=request.out.name, unit="frame", disable=None, leave=False) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return request.run(progress)


def _show(report: Report) -> None:
    warn(report.warnings)
    say(report)
