"""Keeps compiled code on disk. A cache that is damaged, stale or cannot be written only ever costs time."""

import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^from (app[\w.]*) import (?:\(([^)]*)\)|(.*))", re.MULTILINE)


@cache
def _read(module: str) -> tuple[bytes, tuple[str, ...]]:
    """A module's digest, and the modules of `app` that it imports. Both are empty for a name that is no module."""
    path = _ROOT.joinpath(*module.split("."))
    for file in (path.with_suffix(".py"), path / "__init__.py"):
        with suppress(OSError):
            source = file.read_bytes()
            imported = []
            for package, *names in _IMPORT.findall(source):
                # In `from app.scene import affine`, the name is a module too.
                is_package = _ROOT.joinpath(*package.decode().split(".")).is_dir()
                members = re.findall(rb"\w+", b" ".join(names)) if is_package else []
                imported += [package.decode(), *(f"{package.decode()}.{name.decode()}" for name in members)]
            return sha256(source).digest(), tuple(imported)
    return b"", ()


@cache
def source_digest(module: str) -> str:
    """Changes with the module, and with any module that it imports, directly or not.

    numba watches only a function's own file, so it would run stale copies of the functions and constants that it uses.
    """
    found = [module]
    for name in found:
        found += [other for other in dict.fromkeys(_read(name)[1]) if other not in found]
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
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = source_digest(function.__module__)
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


def keep_on_disk(compiled: Any, function: Callable[..., Any]) -> Any:
    """Give a numba function our cache. With nowhere to write, it is compiled in every run instead."""
    with suppress(RuntimeError, OSError):
        compiled._cache = _Cache(function)
    return compiled
