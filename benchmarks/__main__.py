"""Runs us and the peers on the same work, checks that the results agree, and prints ratios."""

import argparse
import platform
import subprocess
import sys
from importlib import import_module

SECTIONS = (
    "raster",
    "styles",
    "drawn",
    "simulation",
    "fluid",
    "rigs",
    "recording",
    "spine",
    "editor",
    "release",
    "engine",
    "gpu",
    "scale",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; all by default")
chosen = parser.parse_args().sections or SECTIONS
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"there is no section {unknown.pop()}")
if len(chosen) > 1:
    # A process each: peak memory is inherited, and one section's threads and heap would slow the next.
    runs = [subprocess.run([sys.executable, "-m", "benchmarks", name], check=False) for name in chosen]
    sys.exit(any(run.returncode for run in runs))
section = import_module(f"benchmarks.{chosen[0]}")
print(
    f"\n{(section.__doc__ or chosen[0]).splitlines()[0]}\nPython {platform.python_version()} on {platform.platform()}"
)
sys.exit(0 if section.run() else 1)
