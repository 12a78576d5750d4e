"""Where compiled code is kept."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DRAW = "from app.sim import hashing as h; h.child_keys(1, 2); print(h.__file__, len(h._mix_all.stats.cache_hits))"


@pytest.mark.skipif(sys.platform != "linux", reason="names the home's cache as Linux does")
def test_an_install_that_cannot_be_written_keeps_its_code_in_the_home_or_else_does_without(tmp_path):
    for package in ("app", "project_schema"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in the way stops even the superuser.
    (blocked := tmp_path / "app/sim/__pycache__").touch()

    def hits(cache):
        environment = os.environ | {"XDG_CACHE_HOME": str(cache), "NUMBA_CACHE_DIR": ""}
        printed = subprocess.check_output([sys.executable, "-c", DRAW], cwd=tmp_path, env=environment, text=True)
        assert printed.startswith(str(tmp_path))
        return int(printed.split()[-1])

    assert [hits(tmp_path / "home"), hits(tmp_path / "home"), hits(blocked)] == [0, 1, 0]
