"""Runs us and the peers on the same work, checks that the results agree, and prints ratios."""

import argparse
import platform
import sys
from importlib import import_module

SECTIONS = ("raster", "simulation", "recording", "editor", "scale")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; all by default")
chosen = parser.parse_args().sections or SECTIONS
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"there is no section {unknown.pop()}")
print(f"Python {platform.python_version()} on {platform.platform()}")
agreed = True
for name in chosen:
    section = import_module(f"benchmarks.{name}")
    print(f"\n{(section.__doc__ or name).splitlines()[0]}")
    agreed &= section.run()
sys.exit(0 if agreed else 1)
