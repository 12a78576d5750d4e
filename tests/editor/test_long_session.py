"""An hour at the editor takes no more memory than its first half."""

import gc
import random
import sys
import tracemalloc

from app.editor.model import history
from app.editor.recovery import autosaving
from project_schema.codec import paths

SECONDS_PER_EDIT = 30


def work(ed, chance, minutes):
    for turn in range(minutes * 60 // SECONDS_PER_EDIT):
        field = chance.choice(["particle.speed", "particle.size", "emission.rate", "transform.rotation"])
        ed.document.set(f"ParticleSystem1.{field}", chance.uniform(1, 60))
        ed.document.seek(chance.uniform(0, 2))
        if turn % 5 == 0:
            ed.key("Ctrl+Z")
        ed.ui.invalidate()
        ed.wait(SECONDS_PER_EDIT)
        ed.until(lambda: ed.editor.worker.caught_up)


def in_use():
    # This cache is bounded, but takes more than an hour to fill.
    paths._WALKED.clear()
    gc.collect()
    return sys.getallocatedblocks(), tracemalloc.get_traced_memory()[0]


def test_memory_is_flat(open_editor, monkeypatch):
    # So that the history fills within the hour.
    monkeypatch.setattr(history, "LIMIT", 10)
    ed, chance = open_editor((640, 360)), random.Random(1)
    ed.editor.worker.start()
    with autosaving(ed.editor):
        work(ed, chance, 30)
        blocks, _ = in_use()
        work(ed, chance, 20)
        later_blocks, _ = in_use()
        # Tracing sees arrays too, but is slow.
        tracemalloc.start()
        try:
            work(ed, chance, 5)
            _, size = in_use()
            work(ed, chance, 5)
            _, later_size = in_use()
        finally:
            tracemalloc.stop()
    assert later_blocks - blocks < 2000 and later_size - size < 1 << 18
