"""Many exports: a project's presets with their variants, or several files on all cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, replace
from multiprocessing.synchronize import Event
from pathlib import Path

from app.effect.devices import Device
from app.effect.effect import Effect
from app.effect.loading import Opened, overridden, parse_overrides
from app.errors import EmberstageError
from app.kernels.threads import cores
from app.record.outputs import FILE_FORMATS, export_name, output_in, own_names, shared_names
from app.record.recorder import record
from app.record.report import Report
from app.record.sharing import record_together
from app.storage.links import with_true_case
from app.storage.system import folded
from project_schema.codec.paths import suggestion
from project_schema.exports import Export

_MAX_WORKERS = 61
"""Windows can wait for no more processes at once."""
_stop: Event | None = None


@dataclass(frozen=True)
class ExportRequest:
    """One export to make: what, where and how."""

    opened: Opened
    out: Path
    options: Export
    force: bool = False
    sources: tuple[Path, ...] = ()
    """Further files never to replace: those of the other effects that are exported with it."""
    device: str = "cpu"
    others: "tuple[ExportRequest, ...]" = ()
    """The exports that share its atlas, and are written with it."""
    earlier: tuple[str, ...] = ()
    """The files that a shared atlas had before. A skeleton that has left it would not load, so they all go."""

    @property
    def members(self) -> "tuple[ExportRequest, ...]":
        return self, *self.others

    @property
    def shares_atlas(self) -> bool:
        return bool(self.options.atlas) and self.options.format in ("sheet", "spine")

    def into_atlas(self, folder: Path) -> "ExportRequest":
        return replace(self, out=output_in(folder, self.options.atlas or "", self.options))

    def effect(self) -> Effect:
        opened = self.opened
        return Effect(
            opened.project, opened.folder, name=opened.name, warnings=opened.warnings, device=Device(self.device)
        )

    def files_in_the_way(self, written: Collection[str]) -> list[Path]:
        """Those that it would replace or remove. A rig's keep their names, which are known from what was `written`."""
        options, is_file = self.options, self.options.format in FILE_FORMATS
        names = [export_name(member.opened.name, options) for member in self.members]
        own = own_names(self.out, names[0], options)
        own = shared_names(export_name(options.atlas or "", options), names, options) if self.shares_atlas else own
        folder = self.out.expanduser().parent if is_file else self.out.expanduser()
        return sorted(file for file in folder.iterdir() if own(file.name) or file.name in written)

    def run(
        self, progress: Callable[[int, int], object] | None = None, cancelled: Callable[[], bool] | None = None
    ) -> Report:
        sources = (*(file for member in self.members for file in member.opened.files), *self.sources)
        if self.shares_atlas:
            members = [(member.effect(), member.options) for member in self.members]
            return record_together(
                members, self.out, progress, cancelled, force=self.force, sources=sources, earlier=self.earlier
            )
        return record(self.effect(), self.out, self.options, progress, cancelled, force=self.force, sources=sources)


def gathered(requests: Sequence[ExportRequest]) -> list[ExportRequest]:
    """Those that share an atlas become one, in the place of the first."""
    groups: dict[object, list[ExportRequest]] = {}
    for number, request in enumerate(requests):
        groups.setdefault(folded(request.options.atlas or "") if request.shares_atlas else number, []).append(request)
    return [replace(first, others=tuple(others)) for first, *others in groups.values()]


def preset_requests(
    opened: Opened, folder: Path, names: Sequence[str] = (), *, force: bool = False
) -> list[ExportRequest]:
    """The named presets, or all, each into `folder`/PRESET, and each variant into `folder`/PRESET_VARIANT."""
    presets = opened.project.exports
    known = [preset.name for preset in presets]
    if not presets:
        raise EmberstageError(f"{opened.name} has no export presets: save one in the export dialog, or add `exports`")
    for name in names:
        if name not in known:
            raise EmberstageError(f"{opened.name} has no preset {name!r}{suggestion(name, known)}")
    chosen = (preset for preset in presets if not names or preset.name in names)
    plain = (ExportRequest(opened, output_in(folder, preset.name, preset), preset, force) for preset in chosen)
    requests = [request for first in plain for request in variant_requests(first)]
    require_distinct(requests)
    return requests


def variant_requests(request: ExportRequest) -> list[ExportRequest]:
    """An export, then each of its variants beside it."""
    opened, options, requests = request.opened, request.options, [request]
    stem = request.out.stem if options.format in FILE_FORMATS else request.out.name
    for variant in options.variants:
        try:
            project = with_true_case(overridden(opened.project, parse_overrides(variant.set)), opened.folder)
        except EmberstageError as error:
            raise EmberstageError(f"variant {variant.name}: {error}") from None
        changed = opened._replace(project=project, name=f"{opened.name}_{variant.name}")
        requests.append(
            replace(request, opened=changed, out=output_in(request.out.parent, f"{stem}_{variant.name}", options))
        )
    require_distinct(requests)
    return requests


def require_distinct(requests: Sequence[ExportRequest]) -> None:
    seen = set()
    for request in requests:
        if (place := folded(str(request.out))) in seen:
            raise EmberstageError(f"{request.out}: two exports would be written here; give them different names")
        seen.add(place)


def run_on_all_cores(requests: Sequence[ExportRequest]) -> Iterator[tuple[ExportRequest, Report | EmberstageError]]:
    """Each result as it is ready. A failure stops no other export; leaving early cancels the unfinished ones."""
    workers = min(len(requests), cores(), _MAX_WORKERS)
    if workers == 1:
        # Another process would only load everything again.
        yield from ((request, outcome(request.run)) for request in requests)
        return
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    with ProcessPoolExecutor(workers, context, _start_worker, (stop,)) as pool:
        try:
            with _deaf_to_interrupts():
                futures = {pool.submit(_run, request): request for request in requests}
            for future in as_completed(futures):
                yield futures[future], outcome(future.result)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Workers inherit this from their first import on. The parent takes Ctrl+C, and cancels each export cleanly."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def outcome(result: Callable[[], Report]) -> Report | EmberstageError:
    try:
        return result()
    except EmberstageError as error:
        return error
    except BrokenProcessPool:
        return EmberstageError("its process was killed, perhaps for want of memory")


def _start_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    # Windows does not pass the parent's setting on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The pool's workers would wait for ever for a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(request: ExportRequest) -> Report:
    try:
        return request.run(cancelled=_stop.is_set if _stop else None)
    except EmberstageError as error:
        # A subclass with its own arguments would not survive pickling.
        raise EmberstageError(str(error)) from None
