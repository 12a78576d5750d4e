"""Finds a graphics adapter, and keeps the one device that the process opens on it."""

import logging
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from app.errors import DeviceError
from app.gpu.commands import Commands
from app.gpu.texels import Texels

_RANKS = ("DiscreteGPU", "IntegratedGPU", "VirtualGPU", "Unknown", "CPU")
_OPENING = threading.Lock()
_open: "list[Gpu]" = []


class Gpu:
    def __init__(self, adapter: Any) -> None:
        self.name: str = adapter.info["device"]
        self.is_hardware = _is_hardware(adapter)
        self.failure: str | None = None
        self._lock = threading.RLock()
        features = [feature for feature in ("float32-blendable",) if feature in adapter.features]
        with self._watched():
            self._commands = Commands(adapter.request_device_sync(required_features=features))
            self.texels = Texels(self._commands)

    @contextmanager
    def working(self) -> Iterator[Commands]:
        """For one thread at a time. Once anything has gone wrong, its buffers may be half made, so it is given up."""
        with self._lock, self._watched():
            yield self._commands

    @contextmanager
    def _watched(self) -> Iterator[None]:
        wgpu = _wgpu()
        if self.failure is None:
            try:
                yield
                return
            except (wgpu.GPUError, wgpu.GPUPipelineError, RuntimeError, DeviceError) as error:
                # wgpu ends its report with the cause.
                cause = str(error).strip().rpartition("\n")[2].strip()
                self.failure = self.failure or f"the GPU {self.name} failed: {cause}"
        raise DeviceError(self.failure)


@cache
def _wgpu() -> Any:
    """Imported only when a GPU is wanted, since that takes time."""
    import wgpu
    from wgpu.backends.wgpu_native.extras import set_instance_extras

    if sys.platform == "linux":
        # Without this folder, Mesa prints errors while it looks for a display.
        os.environ.setdefault("XDG_RUNTIME_DIR", tempfile.gettempdir())
    logging.getLogger("wgpu").setLevel(logging.CRITICAL)
    # OpenGL is left out: it ties a device to one thread. This is refused if the program has used wgpu already.
    with suppress(RuntimeError):
        set_instance_extras(backends=["Primary"])
    return wgpu


def _is_hardware(adapter: Any) -> bool:
    return bool(adapter.info["adapter_type"] != "CPU")


def _adapters() -> list[Any]:
    """The best first. Asking takes up to a few seconds."""
    try:
        found = _wgpu().gpu.enumerate_adapters_sync()
    except (ImportError, OSError, RuntimeError):
        return []
    return sorted(found, key=lambda each: _RANKS.index(each.info["adapter_type"]))


def find_gpu(*, software: bool) -> Gpu | None:
    """With `software`, an adapter that runs on the processor will do."""
    with _OPENING:
        _open[:] = [gpu for gpu in _open if gpu.failure is None]
        if not _open:
            _open.extend(Gpu(best) for best in _adapters()[:1] if software or _is_hardware(best))
        return next((gpu for gpu in _open if software or gpu.is_hardware), None)
