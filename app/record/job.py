"""Progress and cancelling of a long task."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from app.errors import Cancelled

T = TypeVar("T")


@dataclass
class Job:
    """The total grows when a further pass turns out to be needed."""

    progress: Callable[[int, int], object] | None = None
    cancelled: Callable[[], bool] | None = None
    done: int = 0
    total: int = 0

    def check(self) -> None:
        if self.cancelled and self.cancelled():
            raise Cancelled

    def over(self, items: Iterable[T]) -> Iterator[T]:
        """Count each item as one step of the total."""
        for item in items:
            self.check()
            yield item
            self.done += 1
            if self.progress:
                self.progress(self.done, max(self.total, self.done))
