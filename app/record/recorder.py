"""One export, from an effect to files and a report."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from app.effect.effect import Effect
from app.effect.flights import flight_warnings
from app.errors import EmberstageError
from app.record.capture import Capture
from app.record.costs import OverBudget, excesses, heaviest_first
from app.record.coverage import share_out
from app.record.engines import engine_notes, for_engine
from app.record.formats import animations, sequence, sheet, velocity, video
from app.record.into.export import write_into
from app.record.into.host import Host
from app.record.job import Job
from app.record.outputs import FILE_FORMATS, export_name, own_names, span_file
from app.record.readback import verify
from app.record.report import Report
from app.record.spine import skeleton
from app.record.spine.replay import verify_skeleton
from app.record.staging import Destination, staged
from app.storage.files import cause
from app.storage.system import writable_path
from project_schema.codec.decode import decode_field
from project_schema.codec.describe import Field, fields_of
from project_schema.codec.paths import suggestion
from project_schema.codec.problems import SchemaError
from project_schema.codec.tree import nodes_by_id
from project_schema.exports import VELOCITY_FORMATS, Export

_FOLDER_WRITERS = {"png": sequence.write, "sheet": sheet.write, "spine": skeleton.write}
_FOLDER_WRITERS |= dict.fromkeys(VELOCITY_FORMATS, velocity.write)
_FILE_WRITERS = {"gif": animations.write_gif, "apng": animations.write_apng, "webp": animations.write_webp}


def checked_options(raw: object) -> Export:
    try:
        options: Export = decode_field(Field(kind="struct", structs=(Export,)), raw)
    except SchemaError as error:
        raise EmberstageError(str(error)) from None
    return options


def record(
    effect: Effect,
    out: str | os.PathLike[str],
    options: Export,
    progress: Callable[[int, int], object] | None = None,
    cancelled: Callable[[], bool] | None = None,
    *,
    force: bool = False,
    name: str | None = None,
    sources: Iterable[Path] = (),
) -> Report:
    """Write everything or nothing. `name` starts the files' names, and `sources` are files never to replace.

    Raises `Cancelled`, or `OutputExists` unless `force` is set.
    """
    options = ready_options(effect, options)
    host = Host(effect, options) if options.into and options.format == "spine" else None
    options = host.options if host else options
    report = Report(Path(out), host.name if host else export_name(name or effect.name, options))
    place = place_of(out)
    is_file = options.format in FILE_FORMATS
    protected = effect.source_files() | {source.resolve() for source in sources}
    own = host.own_names(place) if host else own_names(place, report.name, options)
    destination = Destination(place.parent if is_file else place, own, force, protected)
    with staged(destination, report.out, report.warnings) as folder:
        capture = Capture(effect, options, Job(progress, cancelled), report)
        capture.job.total += report.frames
        if is_file:
            for span in capture.spans:
                _FILE_WRITERS.get(options.format, video.write)(capture, span, folder / span_file(place, span.part))
        elif host:
            write_into(host, capture, folder)
        else:
            _FOLDER_WRITERS[options.format](capture, folder, report.name)
        if options.verify and options.format == "spine":
            report.verification = verify_skeleton(capture, folder)
        elif options.verify and options.format not in VELOCITY_FORMATS:
            report.verification = verify(capture, folder / place.name if is_file else folder, report.name)
        report.files = {destination.folder / file.name: file.stat().st_size for file in sorted(folder.iterdir())}
        settle_costs(capture)
        report.warnings += flights_cut(capture)
        capture.job.check()
    add_warnings(capture)
    return report


def place_of(out: str | os.PathLike[str]) -> Path:
    try:
        return writable_path(Path(out).expanduser())
    except OSError as error:
        raise EmberstageError(f"{out}: cannot be written: {cause(error)}") from None


def ready_options(effect: Effect, options: Export) -> Export:
    """Checked, also against the effect, and with what their engine needs."""
    options = for_engine(checked_options(options))
    names = effect.animations if options.animation is None else [options.animation]
    if problems := dict.fromkeys(problem for name in names for problem in effect.playing(name).asset_problems()):
        raise EmberstageError("\n".join(problems))
    if options.only == ():
        raise EmberstageError("only: no node is listed, so there is nothing to export")
    nodes = nodes_by_id(effect.project)
    for node in options.only or ():
        if node not in nodes:
            raise EmberstageError(f"only: no node has the id {node!r}{suggestion(node, list(nodes))}")
    return options


def settle_costs(capture: Capture, prefix: str = "") -> None:
    """Raises `OverBudget`. `prefix` starts each node's name."""
    report, options = capture.report, capture.options
    report.total.bytes, report.total.texture = report.bytes, report.texture_bytes
    # Of other frames, it is worth drawing some again only to say who broke a budget.
    if options.format == "sheet" or (options.format != "spine" and any(excesses(report.total, {}, options))):
        share_out(capture)
    report.costs = heaviest_first({prefix + node: cost for node, cost in report.costs.items()})
    if over := list(excesses(report.total, report.costs, options)):
        raise OverBudget("\n".join(over))


def _idle_options(options: Export) -> Iterator[str]:
    for name, field in fields_of(Export).items():
        if field.when and getattr(options, name) != field.default:
            other, needed = field.when
            if (value := getattr(options, other)) not in needed:
                yield f"{name} has no effect when {other} is {value}"


def flights_cut(capture: Capture) -> Iterator[str]:
    if capture.options.format == "spine":
        return  # Bones are not cut by the canvas.
    for span in capture.spans:
        played, only = capture.effects[span.part], capture.options.only
        found = flight_warnings(played, span.frames, float(span.fps), capture.view, only, capture.job.check)
        yield from (f"{warning} of the {span.part}" if span.part else warning for warning in found)


def add_warnings(capture: Capture) -> None:
    report, fps = capture.report, capture.spans[0].fps
    found = [warning for played in capture.effects.values() for warning in played.warnings]
    for played in capture.effects.values():
        frames = played.timeline.duration * fps
        if played.timeline.loop and abs(frames - round(frames)) > 1e-6 and capture.options.format != "spine":
            found.append(f"the loop is {frames:g} frames long at {float(fps):g} fps; only a whole number has no seam")
    found += _idle_options(capture.options)
    if report.out.suffix.lower()[1:] in set(FILE_FORMATS) - {capture.options.format}:
        found.append(f"{report.out.name} is written as {capture.options.format}, whatever its name ends in")
    report.warnings = list(dict.fromkeys(found + report.warnings))
    report.notes = list(dict.fromkeys([*report.notes, *engine_notes(capture.options)]))
