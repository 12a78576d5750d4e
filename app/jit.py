"""How every hot loop is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use, free the GIL and cache on disk. No fastmath: results must repeat exactly.

    numba's cache watches only the kernel's own file, not the files of the kernels that it calls.
    """
    return cast(F, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
