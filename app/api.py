"""The public Python API, which `emberstage` re-exports."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from app.effect import effect
from app.effect.devices import Device, DeviceChoice
from app.effect.loading import Opened, open_mapping, open_project, with_overrides
from app.errors import EmberstageError
from app.expr.program import evaluate
from app.record import sharing
from app.record.outputs import format_for
from app.record.recorder import checked_options, record
from app.record.report import Report
from app.storage.save import save_project
from app.storage.system import same_entry
from project_schema.codec.encode import to_plain
from project_schema.exports import Export

__all__ = ["Effect", "EmberstageError", "Report", "evaluate", "load", "record_together"]


class Effect(effect.Effect):
    """A loaded effect. Use it from one thread at a time."""

    source: Path | None = None
    """The file that it was loaded from."""
    is_import = False
    _files: tuple[Path, ...] = ()
    _chosen: str | None = None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the project as `.ember.yaml`, `.ember.json` or `.ember.zip`, with its assets kept within reach."""
        if self.is_import and any(same_entry(Path(path).expanduser().resolve(), file) for file in self._files):
            raise EmberstageError(f"{path}: this is the file that was imported, so save to another")
        save_project(self.project, Path(path).expanduser(), self.folder)

    def record(
        self, out: str | os.PathLike[str], format: str | None = None, *, force: bool = False, **options: object
    ) -> Report:
        """Export it. The options are those of `emberstage record`, with `frames=(A, B)` for a range."""
        settings = self._settings(format or format_for(Path(out)), options)
        if settings.atlas and settings.format in ("sheet", "spine"):
            return sharing.record_together([(self, settings)], out, force=force, sources=self._files)
        return record(self, out, settings, force=force, sources=self._files)

    def _settings(self, format: str, given: Mapping[str, object]) -> Export:
        options = dict(given)
        if (frames := options.pop("frames", None)) is not None:
            ends = (frames.start, frames.stop) if isinstance(frames, range) and frames.step == 1 else frames
            if not isinstance(ends, tuple | list) or len(ends) != 2:
                raise EmberstageError(f"frames: expected (A, B), not {frames!r}")
            options |= {"first_frame": ends[0], "end_frame": ends[1]}
        options.setdefault("animation", self._chosen if self.animation == self.animations[0] else self.animation)
        return checked_options({"format": format, **options})

    def to_dict(self) -> dict[str, Any]:
        """The project as its file would hold it. `load` takes it back, with this effect's `folder`."""
        return to_plain(self.project)

    def changed(self, overrides: Mapping[str, object] | None = None, *, name: str | None = None) -> "Effect":
        """A copy with new values at some fields' paths. `name` is what its exports are called."""
        opened = Opened(self.project, self.folder or Path.cwd(), name or self.name, None, self._opening_warnings)
        chosen = self._chosen if self.animation == self.animations[0] else self.animation
        copy = _playing(with_overrides(opened, overrides), chosen, self.renderer)
        copy.source, copy.is_import, copy._files = self.source, self.is_import, self._files
        return copy


def _playing(opened: Opened, animation: str | None, device: Device) -> Effect:
    loaded = Effect(
        opened.project, opened.folder, name=opened.name, warnings=opened.warnings, animation=animation, device=device
    )
    loaded._chosen = animation
    return loaded


def load(
    path: str | os.PathLike[str] | Mapping[str, object], overrides: Mapping[str, object] | None = None, *,
    animation: str | None = None, folder: str | os.PathLike[str] | None = None, device: DeviceChoice = "cpu",
) -> Effect:  # fmt: skip
    """Open a project, another tool's effect, `template:NAME`, or a mapping that holds what a project's file would.

    `overrides` maps fields' paths to new values. It plays the main animation, unless `animation` names another. A
    mapping's assets are found from `folder`, or else from the working folder. `device` is `cpu`, `gpu` or `auto`.
    """
    if isinstance(path, Mapping):
        opened = open_mapping(path, Path(folder or ".").expanduser().resolve(), "effect")
        return _playing(with_overrides(opened, overrides), animation, Device(device))
    if folder is not None:
        raise EmberstageError("folder: only a mapping takes one; a file's assets are found from the file")
    opened = open_project(path, overrides)
    loaded = _playing(opened, animation, Device(device))
    if circular := [problem for problem in loaded.asset_problems() if "cannot contain itself" in problem]:
        raise EmberstageError(f"{path}: {circular[0]}")
    loaded.source, loaded.is_import = Path(path).expanduser().resolve(), opened.path is None
    loaded._files = tuple(file.resolve() for file in opened.files)
    return loaded


def record_together(
    effects: Iterable[Effect], out: str | os.PathLike[str], format: str = "sheet", *, atlas: str = "atlas",
    force: bool = False, **options: object,
) -> Report:  # fmt: skip
    """Export several effects to one atlas: as one sheet, or as a skeleton for each."""
    members = [(each, each._settings(format, options | {"atlas": atlas})) for each in effects]
    if not members:
        raise EmberstageError("there is no effect to export")
    sources = [file for each, _ in members for file in each._files]
    return sharing.record_together(members, out, force=force, sources=sources)
