"""The public Python API, which `emberstage` re-exports."""

import os
from collections.abc import Mapping
from pathlib import Path

from app.effect import effect
from app.effect.loading import open_project
from app.errors import EmberstageError
from app.expr.program import evaluate
from app.record.outputs import format_for
from app.record.recorder import checked_options, record
from app.record.report import Report
from app.storage.save import save_project
from app.storage.system import same_entry

__all__ = ["Effect", "EmberstageError", "Report", "evaluate", "load"]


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
        if (frames := options.pop("frames", None)) is not None:
            ends = (frames.start, frames.stop) if isinstance(frames, range) and frames.step == 1 else frames
            if not isinstance(ends, tuple | list) or len(ends) != 2:
                raise EmberstageError(f"frames: expected (A, B), not {frames!r}")
            options |= {"first_frame": ends[0], "end_frame": ends[1]}
        options.setdefault("animation", self._chosen if self.animation == self.animations[0] else self.animation)
        settings = checked_options({"format": format or format_for(Path(out)), **options})
        return record(self, out, settings, force=force, sources=self._files)


def load(
    path: str | os.PathLike[str], overrides: Mapping[str, object] | None = None, *, animation: str | None = None
) -> Effect:
    """Open a project, another tool's effect or `template:NAME`. `overrides` maps fields' paths to new values.

    It plays the main animation, unless `animation` names another.
    """
    opened = open_project(path, overrides)
    loaded = Effect(opened.project, opened.folder, name=opened.name, warnings=opened.warnings, animation=animation)
    loaded._chosen = animation
    if circular := [problem for problem in loaded.asset_problems() if "cannot contain itself" in problem]:
        raise EmberstageError(f"{path}: {circular[0]}")
    loaded.source, loaded.is_import = Path(path).expanduser().resolve(), opened.path is None
    loaded._files = tuple(file.resolve() for file in opened.files)
    return loaded
