"""Costs and engines in the export dialog, the overdraw view, and trying out a movable target."""

import numpy as np
import pytest

from app.draw.overdraw import LEGEND
from app.editor.commands.file import open_file
from app.editor.i18n import tr_word
from project_schema.exports import Export
from tests.record.scenes import BLOCK
from tests.storage.samples import written

FLIGHT = BLOCK + "- {type: attractor, id: wallet, movable: true, radius: 0, delay: 0, approach: {duration: 0.401}}"


def opened(ed, tmp_path, text):
    open_file(ed.editor, written(tmp_path / "fx.ember.yaml", text))
    ed.document.playback.playing = False


def color_at(ed, x, y):
    ed.redraw()
    ed.picture()
    return tuple(ed.surface.get_at([round(each) for each in ed.scene(x, y)]))[:3]


def test_the_dialog_lists_costs_and_names_the_node_that_breaks_a_budget(ed, tmp_path):
    opened(ed, tmp_path, BLOCK)
    ed.key("Ctrl+R")
    dialog = ed.ui.popups[-1]
    dialog.draft.struct = Export(format="spine", max_vertices=3)
    ed.redraw()
    ed.until(lambda: dialog.sizing.failed)
    assert dialog.sizing.text.endswith("block needs 4")
    assert [node for node, _ in dialog.sizing.costs] == ["block", "In all"] and "vertices 4" in dialog.sizing.costs[0][
        1
    ]
    ed.menu("engine", tr_word("cocos"))
    assert (dialog.draft.struct.alpha, dialog.draft.struct.spine_version) == ("premultiplied", "3.8")


def test_the_overdraw_view_counts_whole_pictures(ed, tmp_path):
    ring = "{{type: image, id: a{}, image: 'builtin:ring', size: [{size}, {size}]}}"
    rings = ", ".join(ring.format(number, size=size) for number, size in enumerate([200, 200, 100, 100]))
    opened(ed, tmp_path, f"nodes: [{rings}]")
    ed.editor.worker.start()
    ed.key("G", "Shift+D")
    assert [color_at(ed, x, 20) for x in (20, 80, 130)] == [LEGEND[4], LEGEND[2], (0, 0, 0)]


def test_dragging_the_trial_target_moves_the_landing_and_not_the_project(ed, tmp_path):
    opened(ed, tmp_path, FLIGHT)
    ed.editor.worker.start()
    ed.select("wallet")
    ed.document.seek(0.4)
    before = ed.project
    ed.drag("trial target", to=ed.scene(20, 12))
    assert np.array(ed.editor.moved_targets["wallet"]) == pytest.approx([20, 12], abs=1) and ed.project == before
    assert (color_at(ed, 17, 9.5), color_at(ed, -3, 2)) == ((255, 255, 255), (0, 0, 0))
    ed.double("trial target")
    assert color_at(ed, 17, 9.5) == (0, 0, 0)
