"""A report as plain data, in the shape that `--json` promises. Keys may be added, but never changed or taken away."""

from dataclasses import asdict
from typing import Any

from app.record.report import Report


def summary(report: Report) -> dict[str, Any]:
    """It holds no folder, so that it is the same wherever the export is."""
    return {
        "name": report.name,
        "files": [{"name": file.name, "bytes": size} for file, size in report.files.items()],
        "frames": report.frames,
        "size": list(report.size),
        "scale": report.scale,
        "pages": [list(page) for page in report.pages],
        "animations": [
            {"name": span.animation or span.part or report.name, "frames": len(span.frames), "fps": float(span.fps)}
            | {"loop": span.loop, "cut": report.cut.get(span.part, [])}
            for span in report.spans
        ],
        "keys": report.keys,
        "total": asdict(report.total),
        "nodes": [{"id": node} | asdict(cost) for node, cost in report.costs.items()],
        "verification": asdict(report.verification) if report.verification else None,
        "notes": report.notes,
        "warnings": report.warnings,
    }
