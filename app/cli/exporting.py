"""Runs the exports of `record` and `export`, with a progress bar and a report for each."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from app.cli.console import fail, say, say_json, warn
from app.effect.loading import Opened, open_project, parse_overrides
from app.effect.warming import warming
from app.errors import EmberstageError
from app.record.report import Report
from app.record.requests import ExportRequest, gathered, outcome, require_distinct, run_on_all_cores
from app.record.stamps import Earlier, earlier_export, fingerprint, stamp
from app.record.summary import summary
from app.storage.links import links, located


class Build:
    """One run of a command. A file that fails stops no other."""

    def __init__(self, arguments: Namespace, *, incremental: bool = False) -> None:
        """An `incremental` one skips what is up to date, and replaces what it wrote itself."""
        self._arguments, self._incremental = arguments, incremental
        self.requests: list[ExportRequest] = []
        self._exports: dict[Path, dict[str, Any]] = {}
        self._errors: list[str] = []

    def run(self, files: Callable[[], Iterable[str]], plan: Callable[[str, Opened], list[ExportRequest]]) -> int:
        """Gives the exit status."""
        try:
            self._plan(list(files()), plan)
            with warming() as helper:
                if helper.is_cold and sys.stderr.isatty():
                    print("The first run after installing compiles its code, which takes a while.", file=sys.stderr)
                self._export()
        except EmberstageError as error:
            self._fail(error)
        exports = [self._exports[request.out] for request in self.requests if request.out in self._exports]
        is_ok = not self._errors and all(export["status"] != "failed" for export in exports)
        if self._arguments.json:
            say_json(is_ok, {"exports": exports, "errors": self._errors})
        return 0 if is_ok else 1

    def _fail(self, error: EmberstageError) -> None:
        fail(error)
        self._errors += str(error).split("\n")

    def _plan(self, files: list[str], plan: Callable[[str, Opened], list[ExportRequest]]) -> None:
        overrides, requests = parse_overrides(self._arguments.set), []
        for file in files:
            try:
                requests += plan(file, open_project(file, overrides))
            except EmberstageError as error:
                self._fail(error)
        if self._errors and any(request.shares_atlas for request in requests):
            # The file that failed may be one of an atlas's, which must not be written without it.
            self._fail(EmberstageError("no shared atlas is written while a file cannot be read"))
            requests = [request for request in requests if not request.shares_atlas]
        sources = tuple({*map(Path, files), *(file for request in requests for file in _made_from(request.opened))})
        device = self._arguments.device
        self.requests = gathered([replace(request, sources=sources, device=device) for request in requests])
        require_distinct(self.requests)

    def _export(self) -> None:
        fingerprints, due = {}, []
        for request in self.requests:
            if self._incremental:
                fingerprints[request.out] = fingerprint(request)
                earlier = earlier_export(request, fingerprints[request.out])
                if earlier and earlier.is_current and not request.force:
                    self._note(request, "unchanged", earlier.summary, f"{request.out} is up to date")
                    continue
                if (
                    earlier
                    and request.shares_atlas
                    and not request.force
                    and (error := self._left_out(request, earlier))
                ):
                    fail(error)
                    self._note(request, "failed", None, "", [error])
                    continue
                request = replace(request, force=True, earlier=earlier.files) if earlier else request
            due.append(request)
        for request, result in _results(due):
            if isinstance(result, Report):
                if self._incremental:
                    stamp(request, fingerprints[request.out], result)
                warn(result.warnings)
                self._note(request, "written", summary(result), result)
            else:
                fail(f"{request.opened.name}: {result}" if len(self.requests) > 1 else result)
                self._note(request, "failed", None, "", str(result).split("\n"))

    def _left_out(self, request: ExportRequest, earlier: Earlier) -> str:
        """Why an atlas cannot be made again, if it serves projects that this run was not given."""
        given = {file.resolve() for file in request.sources}
        missing = ", ".join(str(file) for file in earlier.projects if file not in given and file.exists())
        advice = "export them together, or use --force to take the others out of it"
        return missing and f"{request.out}: this atlas also serves {missing}; {advice}"

    def _note(
        self, request: ExportRequest, status: str, report: object, text: object, errors: Iterable[str] = ()
    ) -> None:  # fmt: skip
        self._exports[request.out] = {
            "effects": [member.opened.name for member in request.members],
            "preset": request.options.name if self._incremental else None,
            "format": request.options.format,
            "out": str(request.out),
            "status": status,
            "errors": list(errors),
            "report": report,
        }
        if text and not self._arguments.json:
            say(text)


def _made_from(opened: Opened) -> list[Path]:
    return [*opened.files, *(located(opened.folder, link) for _, _, link in links(opened.project))]


def _results(requests: list[ExportRequest]) -> Iterator[tuple[ExportRequest, Report | EmberstageError]]:
    if len(requests) == 1:
        yield requests[0], outcome(lambda: _run_one(requests[0]))
    elif requests:
        for result in tqdm(run_on_all_cores(requests), total=len(requests), unit="export", disable=None, leave=False):
            with tqdm.external_write_mode():
                yield result


def _run_one(request: ExportRequest) -> Report:
    # With `disable=None` the bar shows only on a terminal.
    with tqdm(desc=request.out.name, unit="frame", disable=None, leave=False) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        return request.run(progress)
