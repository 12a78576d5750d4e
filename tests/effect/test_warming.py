"""The second process that compiles after installing."""

import os
import subprocess
import sys
from pathlib import Path

from app.effect.effect import Effect
from app.effect.loading import open_project
from app.effect.warming import SAMPLER

TWICE = """
from app.effect import warming
warming.cores = lambda: 2
for _ in range(2):
    with warming.warming() as helper:
        print(helper.is_cold, helper.running)
    print(helper.running)
"""


def test_it_runs_beside_the_first_export_only_and_ends_with_it(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    done = subprocess.run(
        [sys.executable, "-c", TWICE], cwd=Path(__file__).parents[2], env=environment, capture_output=True, check=True
    )
    assert done.stdout.split() == [b"True", b"True", b"False", b"False", b"False", b"False"]


def test_the_sampler_is_a_sound_project():
    opened = open_project(SAMPLER)
    assert not Effect(opened.project, opened.folder, warnings=opened.warnings).warnings
