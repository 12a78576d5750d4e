"""Other people's files, which stay outside the project. Tests that need them skip without them."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("EMBERSTAGE_SHARED") or Path(__file__).parents[2] / "shared")
CORPUS = SHARED / "corpus"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="set EMBERSTAGE_SHARED to the folder that holds corpus/")
FAULTS = Path(__file__).parent / "faults"
"""Our own small inputs that once went wrong."""
