"""The window never waits for the compiler."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from app.expr.easing import NAMED
from app.kernels.interpreting import interpreted
from app.scene import curves

BROWSE = """
from app.editor import main
from app.editor.stage.worker import Worker
from app.effect.loading import open_project

def browse(shell, window):
    document = shell.editor.document
    for name in ("chest", "portal", "card-glow"):
        document.load(open_project("template:" + name).project)
        document.seek(0.4)
        for node in list(document.scene.nodes):
            document.select([node])
            shell.ui.invalidate()
            assert shell.turn((), window.get_surface())

Worker.start, main._loop = lambda worker: None, browse
main.run("template:level-up")
"""
COMPILE = """
import numpy as np
from app.scene import curves

curves.sample(curves.key_table([(0.0, "linear", (0.0,)), (1.0, "linear", (1.0,))]), np.linspace(0, 1, 9))
"""
"""The same curves as the panels sample, but outside the editor, where they are compiled."""


@pytest.mark.slow
@pytest.mark.parametrize(("script", "compiles"), [(BROWSE, False), (COMPILE, True)], ids=["panels", "control"])
def test_with_nothing_compiled_the_panels_compile_nothing(tmp_path, script, compiles):
    homes = dict.fromkeys(("EMBERSTAGE_CONFIG", "XDG_STATE_HOME", "XDG_DATA_HOME", "NUMBA_CACHE_DIR"), str(tmp_path))
    environment = os.environ | homes | {"SDL_VIDEODRIVER": "dummy"}
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2], env=environment)
    assert bool(list(tmp_path.rglob("*.nbc"))) == compiles


@pytest.mark.parametrize("ease", ["linear", "step", (0.2, -0.5, 0.4, 1.4), *list(NAMED)[::4]], ids=str)
def test_a_curve_is_the_same_in_plain_python(ease):
    table = curves.key_table([(0.1, ease, (2.0, 0.0)), (0.6, "linear", (-1.0, 3.0)), (0.9, "linear", (0.0, 0.0))])
    at, plain = np.linspace(0, 1, 101), np.empty((2, 101))
    interpreted(curves._sample)(table, at, plain, -0.5, np.inf)
    assert plain == approx(curves.sample(table, at, -0.5), abs=1e-12)
