"""Starts the editor of the working folder's checkout, and prints its times in milliseconds.

It is run as a script, and uses only what the release and today's editor both have.
"""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

ROUNDS = 60


def _median(work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def _measure(shell: Any, window: Any) -> None:
    import pygame

    from app.effect.loading import open_project

    editor, surface = shell.editor, window.get_surface()

    def turn(*events: pygame.Event) -> None:
        shell.turn([*pygame.event.get(), *events], surface)

    def settle() -> None:
        turn()
        while not editor.worker.caught_up:
            time.sleep(0.005)
        turn()

    while editor.worker.frame is None:
        editor.worker.finished.wait(0.05)
    turn()
    print("started", flush=True)
    for popup in editor.ui.popups:
        popup.close()
    # A start is warm only once the second process has compiled everything.
    if helper := getattr(editor, "warming", None):
        helper.wait()
    editor.document.load(open_project("template:chest").project)
    editor.ui.invalidate()
    settle()
    # Background work that follows an opened project ends meanwhile.
    for _ in range(30):
        time.sleep(0.1)
        settle()
    ids, across = cycle(editor.document.scene.nodes), cycle((surface.width - 180, surface.width - 170))

    def select() -> None:
        editor.document.select([next(ids)])
        editor.ui.invalidate()
        turn()

    times = {
        "selecting a node": _median(select),
        "an idle frame": _median(turn),
        "a pointer move over the inspector": _median(
            lambda: turn(pygame.Event(pygame.MOUSEMOTION, pos=(next(across), 200)))
        ),
    }
    print(json.dumps(times), flush=True)
    os._exit(0)


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    from app.editor.process import tune_for_playback

    tune_for_playback()
    from app.editor import main

    main._loop = _measure
    main.run(None)
