"""Memory does not grow with the number of edits, once the undo history is full."""

import gc
import random
import sys
import tracemalloc

import pytest

from app.editor.model import history
from app.editor.recovery import autosaving
from project_schema.codec import paths

SECONDS_PER_EDIT = 30
"""On the test's clock, so that the services and the autosave run between edits."""


def work(ed, chance, edits):
    for turn in range(edits):
        field = chance.choice(["particle.speed", "particle.size", "emission.rate", "transform.rotation"])
        ed.document.set(f"ParticleSystem1.{field}", chance.uniform(1, 60))
        ed.document.seek(chance.uniform(0, 2))
        if turn % 5 == 0:
            ed.key("Ctrl+Z")
        ed.ui.invalidate()
        ed.wait(SECONDS_PER_EDIT)
        ed.until(lambda: ed.editor.worker.caught_up)


def in_use():
    # This cache is bounded, but takes more edits than these to fill.
    paths._WALKED.clear()
    gc.collect()
    return sys.getallocatedblocks(), tracemalloc.get_traced_memory()[0]


@pytest.mark.slow
def test_sixty_more_edits_take_no_more_memory(open_editor, monkeypatch):
    # So that the history fills within the first sixty edits.
    monkeypatch.setattr(history, "LIMIT", 10)
    ed, chance = open_editor((640, 360)), random.Random(1)
    ed.editor.worker.start()
    with autosaving(ed.editor):
        work(ed, chance, 60)
        blocks, _ = in_use()
        work(ed, chance, 40)
        later_blocks, _ = in_use()
        # Tracing sees arrays too, but is slow.
        tracemalloc.start()
        try:
            work(ed, chance, 10)
            _, size = in_use()
            work(ed, chance, 10)
            _, later_size = in_use()
        finally:
            tracemalloc.stop()
    assert later_blocks - blocks < 2000 and later_size - size < 1 << 18
