"""How every hot loop is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.types.misc import unliteral

from app.kernels.cache import keep_on_disk

F = TypeVar("F", bound=Callable[..., Any])


def _compiled(function: Callable[..., Any], **options: bool) -> Any:
    compiled: Any = numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    # numba would compile it again for each constant that another kernel gives it.
    template = compiled.get_call_template
    compiled.get_call_template = lambda given, named: template(tuple(map(unliteral, given)), named)
    return compiled


def kernel(function: F) -> F:
    """Compile on first use, and free the GIL. No fastmath: results must repeat exactly."""
    return cast(F, keep_on_disk(_compiled(function, nogil=True), function))


def in_place(function: F) -> F:
    """A kernel that makes no arrays. Without counting references to those it is given, its inner calls are cheap."""
    return cast(F, keep_on_disk(_compiled(function, nogil=True, _nrt=False), function))


def inline(function: F) -> F:
    """A small piece of a kernel, which makes no arrays and which Python never calls."""
    return cast(F, _compiled(function, no_cpython_wrapper=True, forceinline=True, _nrt=False))
