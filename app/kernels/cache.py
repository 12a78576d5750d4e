"""Keeps compiled code on disk. A cache that is damaged, stale or cannot be written only ever costs time."""

# pathlib would double the time that every start spends reading the sources.
# ruff: noqa: PTH112, PTH118, PTH123
import os
import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile, NullCache
from numba.core.runtime import rtsys

from app.lazy import lazy

_ROOT = str(Path(__file__).parents[2])
_IMPORT = re.compile(rb"\n *from (app[\w.]*) import (?:\(([^)]*)\)|(.*))")


@cache
def _is_package(module: str) -> bool:
    return os.path.isdir(os.path.join(_ROOT, *module.split(".")))


@cache
def _read(module: str) -> tuple[bytes, frozenset[str]]:
    """A module's digest, and the modules of `app` that it imports. Both are empty for a name that is no module."""
    path = os.path.join(_ROOT, *module.split("."))
    try:
        with open(os.path.join(path, "__init__.py") if _is_package(module) else path + ".py", "rb", 0) as file:
            source = file.read()
    except OSError:
        return b"", frozenset()
    imported = set()
    for origin, *names in _IMPORT.findall(b"\n" + source):
        imported.add(package := origin.decode())
        # In `from app.scene import affine`, the name is a module too.
        if _is_package(package):
            imported |= {f"{package}.{name.decode()}" for name in re.findall(rb"\w+", b" ".join(names))}
    return sha256(source).digest(), frozenset(imported)


@cache
def source_digest(module: str) -> str:
    """Changes with the module, and with any module that it imports, directly or not.

    numba watches only a function's own file, so it would run stale copies of the functions and constants that it uses.
    """
    found, waiting = {module}, [module]
    while waiting:
        waiting += (new := _read(waiting.pop())[1] - found)
        found |= new
    return sha256(b"".join(_read(name)[0] for name in sorted(found))).hexdigest()


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Stores code with its key and a checksum. Loading damaged code, or another signature's, would crash the process.

    The wrong code can be in a file when two processes number their new signatures alike.
    """

    def save(self, key: Any, data: Any) -> None:
        code = self._dump((self._source_stamp, key, data))
        super().save(key, (sha256(code).digest(), code))

    def load(self, key: Any) -> Any:
        if (stored := super().load(key)) is None or sha256(stored[1]).digest() != stored[0]:
            return None
        stamp, stored_key, data = pickle.loads(stored[1])
        return data if (stamp, stored_key) == (self._source_stamp, key) else None

    def _load_index(self) -> Any:
        """An unreadable index counts as empty, so that the next save replaces it."""
        with suppress(Exception):
            return dict(super()._load_index())
        return {}


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], stamp: str) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(self._cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own method first loads the whole compiler, which is slow. Compiled code needs only the runtime.
        rtsys.initialize(context)
        with suppress(Exception):
            return self._load_overload(signature, context)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


class _CacheWhenUsed:
    """Finding a folder to write in takes a while, and a run uses few of the kernels that it imports."""

    def __init__(self, function: Callable[..., Any]) -> None:
        # The source is read now, since an upgrade may replace it while this process runs.
        self._function, self._stamp = function, source_digest(function.__module__)

    @lazy
    def _cache(self) -> Any:
        with suppress(RuntimeError, OSError):
            return _Cache(self._function, self._stamp)
        return NullCache()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)


def keep_on_disk(compiled: Any, function: Callable[..., Any]) -> Any:
    """Give a numba function our cache. With nowhere to write, it is compiled in every run instead."""
    compiled._cache = _CacheWhenUsed(function)
    return compiled
