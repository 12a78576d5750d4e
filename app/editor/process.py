"""Settings of the whole process that playback depends on. Only the editor makes them, never the library."""

import ctypes
import gc
import platform
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


def tune_for_playback() -> None:
    # The stage's thread holds the GIL between kernels; a short turn keeps the pointer smooth.
    sys.setswitchinterval(0.001)
    # Starting makes many lasting objects and little garbage.
    gc.set_threshold(1_000_000)
    if platform.libc_ver()[0] == "glibc":
        # It would hand each frame's arrays back to the system, and the next frame would fault their pages in again.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_TRIM_THRESHOLD, 128 << 20)
        mallopt(_MMAP_THRESHOLD, 32 << 20)
    # Deep within other imports, its set-up can straddle two chunks of Python's stack, which triples its time.
    import app.kernels.jit  # noqa: F401


def collect_as_usual() -> None:
    """Once the window is up. No later collection walks what exists by now."""
    gc.freeze()
    gc.set_threshold(50_000)
