"""How every hot loop is compiled."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.types.misc import unliteral

F = TypeVar("F", bound=Callable[..., Any])
_APP = Path(__file__).parent


@cache
def _digest(package: str) -> str:
    sources = (file.read_bytes() for file in sorted((_APP / package).rglob("*.py")))
    borrowed = [(_APP / name).read_bytes() for name in ("expr/easing.py", "native.py", "jit.py")]
    return hashlib.sha256(b"".join([*sources, *borrowed])).hexdigest()


def keep_on_disk(compiled: Any, function: Callable[..., Any]) -> Any:
    """Until any file of its package changes. With nowhere to write, it is compiled in every run instead.

    By itself numba watches only a function's own file, so after an upgrade it would run stale copies of its callees.
    """
    with suppress(RuntimeError):
        compiled._cache = FunctionCache(function)
        compiled._cache._cache_file._source_stamp = _digest(function.__module__.split(".")[1])
    return compiled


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
