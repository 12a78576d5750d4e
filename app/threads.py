"""Sharing out work that frees the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import TypeVar

T = TypeVar("T")


def cores() -> int:
    affinity: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@cache
def _pool(_process: int) -> ThreadPoolExecutor:
    """One for each process, since a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(max(cores() - 1, 1), thread_name_prefix="helper")


def together(jobs: Sequence[Callable[[], T]]) -> list[T]:
    """Do the first job here, and any that no helper has begun by then, so a job may itself share out work.

    Even if one fails, none is still running when this ends.
    """
    offered = [(job, _pool(os.getpid()).submit(job)) for job in jobs[1:]]
    try:
        results = {0: jobs[0]()} if jobs else {}
        for index, (job, future) in reversed(list(enumerate(offered, 1))):
            results[index] = job() if future.cancel() else future.result()
        return [results[index] for index in range(len(jobs))]
    finally:
        for _, future in offered:
            if not future.cancel():
                future.exception()


def in_parts(count: int, least: int, threads: int | None, job: Callable[[slice], T]) -> list[T]:
    """Do a job on even parts of a count: one for each thread, unless that would leave them fewer than `least`."""
    if count < 2 * least:
        return [job(slice(0, count))]
    parts = min(threads or cores(), count // least)
    return together([partial(job, slice(count * k // parts, count * (k + 1) // parts)) for k in range(parts)])
