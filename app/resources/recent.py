"""A cache with a cap on its bytes."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Recent(LRUCache[Hashable, T]):
    """Keeps the values last asked for. One that exceeds the cap is kept alone, so it is not made again each frame."""

    def __init__(self, cap: int, weigh: Callable[[T], int]) -> None:
        super().__init__(cap, getsizeof=lambda value: min(weigh(value), cap))

    def fetch(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self:
            self[key] = make()
        return self[key]
