"""`emberstage templates`."""

from argparse import Namespace

from app.cli.console import say
from app.effect.loading import TEMPLATE, open_project, template_names


def run(_arguments: Namespace) -> int:
    rows = [(f"{TEMPLATE}NAME", "Title", "Size", "Length", "Presets")]
    for name in template_names():
        project = open_project(TEMPLATE + name).project
        canvas, timeline = project.canvas, project.timeline
        length = f"{timeline.duration:g} s{' loop' * timeline.loop}"
        presets = ", ".join(f"{preset.name} ({preset.format})" for preset in project.exports)
        rows.append((name, project.name, f"{canvas.width} × {canvas.height}", length, presets))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    return 0
