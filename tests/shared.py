"""What surrounds the tests. Other people's files stay outside the project, and tests skip without them."""

import ctypes
import os
import sys
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("EMBERSTAGE_SHARED") or Path(__file__).parents[2] / "shared")
CORPUS = SHARED / "corpus"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="set EMBERSTAGE_SHARED to the folder that holds corpus/")
FAULTS = Path(__file__).parent / "faults"
"""Our own small inputs that once went wrong."""
UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
