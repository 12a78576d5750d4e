"""Taking times, in milliseconds."""

import statistics
import time
from collections.abc import Callable


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def medians(rounds: int, *contenders: Callable[[], object]) -> list[float]:
    """The contenders take turns, after one round to warm up."""
    times = [[timed(contender) for contender in contenders] for _ in range(rounds + 1)][1:]
    return [statistics.median(own) for own in zip(*times, strict=True)]
