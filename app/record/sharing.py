"""Several effects on one atlas: the frames of all in one sheet, or a skeleton for each."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

from app.effect.effect import Effect
from app.errors import EmberstageError
from app.record.capture import Capture
from app.record.costs import heaviest_first
from app.record.formats import sheet
from app.record.job import Job
from app.record.outputs import export_name, shared_names
from app.record.readback import verify
from app.record.recorder import add_warnings, flights_cut, place_of, ready_options, settle_costs
from app.record.report import Report, Verification
from app.record.spine import skeleton
from app.record.spine.replay import verify_skeleton
from app.record.staging import Destination, staged
from app.storage.system import folded
from project_schema.exports import Export

_OF_THE_ATLAS = (
    "format", "alpha", "engine", "layout", "padding", "extrude", "page_size", "power_of_two", "max_pages",
    "motion_vectors", "normal_map", "spine_version",
)  # fmt: skip


def record_together(
    members: Sequence[tuple[Effect, Export]],
    out: str | os.PathLike[str],
    progress: Callable[[int, int], object] | None = None,
    cancelled: Callable[[], bool] | None = None,
    *,
    force: bool = False,
    sources: Iterable[Path] = (),
    earlier: Collection[str] = (),
) -> Report:
    """Write everything or nothing. Each effect has options of its own, but for those that shape the pages.

    The `earlier` files are removed too."""
    members = [(effect, ready_options(effect, options)) for effect, options in members]
    options, names = members[0][1], [export_name(effect.name, options) for effect, options in members]
    _require_alike(names, [options for _, options in members])
    report, place, job = (
        Report(Path(out), export_name(options.atlas or "atlas", options)),
        place_of(out),
        Job(progress, cancelled),
    )
    protected = {source.resolve() for source in sources}.union(*(effect.source_files() for effect, _ in members))
    own_name = shared_names(report.name, names, options)
    destination = Destination(place, lambda name: name if name in earlier else own_name(name), force, protected)
    with staged(destination, report.out, report.warnings) as folder:
        captures = {
            name: Capture(effect, own, job, Report(report.out, name))
            for name, (effect, own) in zip(names, members, strict=True)
        }
        job.total += sum(capture.report.frames for capture in captures.values())
        (skeleton if options.format == "spine" else sheet).write_together(captures, folder, report.name)
        report.files = {place / file.name: file.stat().st_size for file in sorted(folder.iterdir())}
        for capture in captures.values():
            if capture.options.verify and options.format == "spine":
                capture.report.verification = verify_skeleton(capture, folder)
            elif capture.options.verify:
                capture.report.verification = verify(capture, folder, report.name)
            capture.report.files = report.files
            settle_costs(capture, capture.report.name + "/")
            capture.report.warnings += flights_cut(capture)
        job.check()
    for capture in captures.values():
        add_warnings(capture)
        _merge(capture.report, report)
    return report


def _require_alike(names: list[str], options: list[Export]) -> None:
    first = options[0]
    if first.format not in ("sheet", "spine") or (first.format, first.layout) == ("sheet", "grid"):
        raise EmberstageError("only packed sheets and skeletons can share an atlas")
    if any(each.into and each.format == "spine" for each in options):
        raise EmberstageError("into: a rig keeps its own atlas, so it cannot share one")
    for index, (name, own) in enumerate(zip(names, options, strict=True)):
        if folded(name) in map(folded, names[:index]):
            raise EmberstageError(
                f"two effects of the atlas {first.atlas} are called {name}; give them different names"
            )
        for field in (field for field in _OF_THE_ATLAS if getattr(own, field) != getattr(first, field)):
            values = f"{getattr(first, field)} for {names[0]} and {getattr(own, field)} for {name}"
            raise EmberstageError(f"the effects of the atlas {first.atlas} need the same {field}, but it is {values}")


def _merge(own: Report, whole: Report) -> None:
    """Bones, vertices, draw calls and overdraw add up, as when all of the effects play at once."""
    whole.spans += own.spans
    whole.size, whole.scale, whole.pages = max(whole.size, own.size), own.scale, own.pages
    if own.bones is not None:
        whole.bones, whole.keys = (whole.bones or 0) + own.bones, (whole.keys or 0) + (own.keys or 0)
    whole.costs = heaviest_first(whole.costs | own.costs)
    whole.total.bytes, whole.total.texture = own.total.bytes, own.total.texture
    for measure in ("bones", "vertices", "draw_calls", "overdraw"):
        setattr(whole.total, measure, round(getattr(whole.total, measure) + getattr(own.total, measure), 3))
    whole.cut |= {part or own.name: frames for part, frames in own.cut.items()}
    whole.notes += [f"{own.name}: {note}" for note in own.notes]
    whole.warnings += [f"{own.name}: {warning}" for warning in own.warnings]
    if found := own.verification:
        so_far = whole.verification or Verification()
        pairs = zip(vars(so_far).values(), vars(found).values(), strict=True)
        _, *errors = (max((each for each in pair if each is not None), default=None) for pair in pairs)
        whole.verification = Verification(so_far.frames + found.frames, errors[0] or 0, *errors[1:])
