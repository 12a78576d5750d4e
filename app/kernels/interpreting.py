"""Kernels as plain Python, for the window's thread. It must never wait while numba compiles for another."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import FunctionType
from typing import Any, TypeVar

from numba.core.dispatcher import Dispatcher

from app.kernels.jit import Piece, has_run

F = TypeVar("F", bound=Callable[..., Any])
_HURRIED: set[int] = set()


@contextmanager
def never_compiling() -> Iterator[None]:
    """Within it, `at_once` makes this thread wait for nothing."""
    _HURRIED.add(threading.get_ident())
    try:
        yield
    finally:
        _HURRIED.discard(threading.get_ident())


def at_once(kernel: F) -> F:
    """For small jobs: the kernel, or its Python if it is not ready and this thread cannot wait."""
    return kernel if has_run(kernel) or threading.get_ident() not in _HURRIED else interpreted(kernel)


@cache
def interpreted(kernel: Any) -> Any:
    """The kernel's Python function, made to call the Python of the kernels that it uses. None may be recursive."""
    function, names = kernel.py_func, kernel.py_func.__globals__
    used = (name for name in function.__code__.co_names if isinstance(names.get(name), Dispatcher | Piece))
    return FunctionType(function.__code__, names | {name: interpreted(names[name]) for name in used})
