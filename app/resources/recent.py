"""A cache with a cap on its bytes."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Keeps the values last asked for, and always the newest."""

    def __init__(self, cap: int, weigh: Callable[[T], int]) -> None:
        self._cap, self._weigh, self._bytes = cap, weigh, 0
        self._values: dict[Hashable, T] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if key in self._values:
            value = self._values.pop(key)
        else:
            value = make()
            self._bytes += self._weigh(value)
            while self._values and self._bytes > self._cap:
                self._bytes -= self._weigh(self._values.pop(next(iter(self._values))))
        self._values[key] = value
        return value
