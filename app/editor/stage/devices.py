"""The stage's device. Opening a GPU takes seconds, so that is done aside while the CPU draws."""

import threading
from collections.abc import Callable

from app.effect.devices import Device
from app.effect.warming import draw_samples


class StageDevice:
    """`changed` is called from another thread when a GPU is ready, or has turned out not to work."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._ready = {"cpu": Device()}
        self._sought = {"cpu"}

    def get(self, choice: str) -> Device:
        return self._ready.get(choice, self._ready["cpu"])

    def seek(self, choice: str) -> None:
        if choice not in self._sought:
            self._sought.add(choice)
            threading.Thread(target=self._open, args=(choice,), name="devices", daemon=True).start()

    def _open(self, choice: str) -> None:
        device = Device(choice, falls_back=True)
        if device.name != "cpu":
            draw_samples(device)
        if device.name != "cpu" or device.problem:
            self._ready[choice] = device
            self._changed()
