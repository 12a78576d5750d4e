"""How every hot loop is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.ccallback import CFunc
from numba.core.types.misc import unliteral

from app.kernels.cache import keep_on_disk
from app.kernels.compilers import Compiler, NoAllocCompiler, PieceCompiler
from app.lazy import lazy

F = TypeVar("F", bound=Callable[..., Any])


def _compiled(function: Callable[..., Any], compiler: type = Compiler, **options: bool) -> Any:
    compiled: Any = numba.njit(error_model="numpy", no_cfunc_wrapper=True, pipeline_class=compiler, **options)(function)
    # numba would compile it again for each constant that another kernel gives it.
    template = compiled.get_call_template
    compiled.get_call_template = lambda given, named: template(tuple(map(unliteral, given)), named)
    return compiled


def kernel(function: F) -> F:
    """Compile on first use, and free the GIL. No fastmath: results must repeat exactly."""
    return cast(F, keep_on_disk(_compiled(function, nogil=True), function))


def no_alloc(function: F) -> F:
    """A kernel that allocates no arrays. It then need not count references, which makes its inner calls cheap."""
    return cast(F, keep_on_disk(_compiled(function, NoAllocCompiler, nogil=True, _nrt=False), function))


class Piece:
    """Only the compiler looks at one, so a run that finds its kernels on disk never sets it up."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.py_func = function

    @lazy
    def _compiled(self) -> Any:
        return _compiled(self.py_func, PieceCompiler, no_cpython_wrapper=True, forceinline=True, _nrt=False)

    @property
    def _numba_type_(self) -> Any:
        return self._compiled._numba_type_


def inline(function: F) -> F:
    """A small piece of a kernel, which makes no arrays and which Python never calls."""
    return cast(F, Piece(function))


def by_address(function: Callable[..., None], arguments: tuple[Any, ...], source: Callable[..., None]) -> Any:
    """Compile it to be called at its `address`. On disk it goes by the name of `source`, which it may be wrapping."""
    compiled: Any = CFunc(
        function, (arguments, numba.void), {}, {"error_model": "numpy", "_nrt": False}, NoAllocCompiler
    )
    function.__qualname__, function.__module__ = source.__qualname__, source.__module__
    keep_on_disk(compiled, source).compile()
    return compiled


def can_be_saved(compiled: Any) -> bool:
    return bool(compiled.stats.cache_path)


def is_on_disk(compiled: Any) -> bool:
    """Whether the cache has code for a kernel as it now is."""
    return can_be_saved(compiled) and bool(compiled._cache._cache_file._load_index())


def has_run(compiled: Any) -> bool:
    return bool(compiled.overloads)
