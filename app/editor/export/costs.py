"""What each node costs, as the dialog and the result say it."""

from collections.abc import Iterator, Mapping

from app.editor.i18n import tr
from app.record.costs import Cost
from app.record.report import cost_rows


def worded_costs(costs: Mapping[str, Cost], total: Cost) -> Iterator[tuple[str, str]]:
    """Each node with its figures, then the sum. A table would need a wide pane."""
    for node, size, texture, bones, vertices, calls, overdraw in cost_rows(costs, total)[1:]:
        figures = tr("{size} bytes, {texture}, overdraw {times}", size=size, texture=texture, times=overdraw)
        if total.bones:
            figures = tr(
                "{size} bytes, {texture}, bones {bones}, vertices {vertices}, draw calls {calls}, overdraw {times}",
                size=size, texture=texture, bones=bones, vertices=vertices, calls=calls, times=overdraw,
            )  # fmt: skip
        yield node if node in costs else tr("In all"), figures
