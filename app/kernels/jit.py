"""How every hot loop is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.ccallback import CFunc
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


def no_alloc(function: F) -> F:
    """A kernel that allocates no arrays. It then need not count references, which makes its inner calls cheap."""
    return cast(F, keep_on_disk(_compiled(function, nogil=True, _nrt=False), function))


def inline(function: F) -> F:
    """A small piece of a kernel, which makes no arrays and which Python never calls."""
    return cast(F, _compiled(function, no_cpython_wrapper=True, forceinline=True, _nrt=False))


def by_address(function: Callable[..., None], arguments: tuple[Any, ...], source: Callable[..., None]) -> Any:
    """Compile it to be called at its `address`. On disk it goes by the name of `source`, which it may be wrapping."""
    compiled: Any = CFunc(function, (arguments, numba.void), {}, {"error_model": "numpy", "_nrt": False})
    function.__qualname__, function.__module__ = source.__qualname__, source.__module__
    keep_on_disk(compiled, source).compile()
    return compiled


def was_compiled_and_saved(compiled: Any) -> bool:
    """Whether a kernel that has run was missing from the cache on disk, and is there now."""
    return bool(compiled.stats.cache_path and compiled.stats.cache_misses)


def has_run(compiled: Any) -> bool:
    return bool(compiled.overloads)
