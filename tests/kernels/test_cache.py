"""Compiled code on disk: it is reused, it is never stale, and it only ever costs time."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

APP = Path(__file__).parents[2] / "app"
PROBE = {
    "constants.py": "GAIN = 2\n",
    "callee.py": (
        "from app.kernels.jit import inline\nfrom app.probe.constants import (\n    GAIN,\n)\n"
        "@inline\ndef scaled(x):\n    return x * GAIN\n"
    ),
    "caller.py": (
        "from app.kernels.jit import kernel\nfrom app.probe import callee\n"
        "@kernel\ndef answer(x):\n    return callee.scaled(x) + 1\n"
    ),
    "other.py": "",
}
RUN = "from app.probe.caller import answer; print(answer(10), len(answer.stats.cache_hits))"
FULL_DISK = """
import builtins
real = builtins.open
def refusing(file, mode="r", *more, **named):
    if "w" in mode:
        raise OSError(28, "No space left on device")
    return real(file, mode, *more, **named)
builtins.open = refusing
"""


@pytest.fixture
def probe(tmp_path):
    """A copy of `app` with a small package of kernels."""
    shutil.copytree(APP, tmp_path / "app", ignore=shutil.ignore_patterns("__pycache__"), copy_function=shutil.copy)
    (folder := tmp_path / "app/probe").mkdir()
    for name, source in PROBE.items():
        (folder / name).write_text(source, "utf-8")
    return folder


def run(probe, before="", **settings):
    """The kernel's result in a new process, and whether it came from the cache."""
    environment = os.environ | {"NUMBA_CACHE_DIR": "", "PYTHONDONTWRITEBYTECODE": "1", **settings}
    printed = subprocess.check_output([sys.executable, "-c", before + RUN], cwd=probe.parents[1], env=environment)
    result, hits = map(int, printed.split())
    return result, bool(hits)


def test_editing_a_callee_or_its_constant_invalidates_the_callers_cache(probe):
    assert run(probe) == (21, False)
    (probe / "other.py").write_text("UNRELATED = 1\n", "utf-8")
    assert run(probe) == (21, True)
    (probe / "callee.py").write_text(PROBE["callee.py"].replace("x * GAIN", "x + GAIN"), "utf-8")
    assert run(probe) == (13, False)
    (probe / "constants.py").write_text("GAIN = 3\n", "utf-8")
    assert run(probe) == (14, False)


@pytest.mark.slow
def test_a_damaged_cache_is_replaced(probe):
    def flipped(data):
        return data[: len(data) // 2] + bytes(8) + data[len(data) // 2 + 8 :][::-1]

    run(probe)
    for pattern, damage in (("*.nbi", lambda _: b""), ("*.nbc", lambda _: b""), ("*.nbc", flipped)):
        (file,) = probe.rglob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert run(probe) == (21, False)
    assert run(probe) == (21, True)


def test_a_cache_that_cannot_be_written_costs_only_time(probe):
    assert run(probe, FULL_DISK) == (21, False) and not list(probe.rglob("*.nb?"))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="names the home's cache as Linux does")
def test_an_install_that_cannot_be_written_keeps_its_code_in_the_home_or_else_does_without(probe, tmp_path):
    # A file in the way stops even the superuser.
    (blocked := probe / "__pycache__").touch()
    homes = (tmp_path / "home", tmp_path / "home", blocked)
    assert [run(probe, XDG_CACHE_HOME=str(home))[1] for home in homes] == [False, True, False]
