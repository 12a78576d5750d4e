"""Sharing out work that frees the GIL."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextvars import ContextVar
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
_TURN: ContextVar[Any] = ContextVar("turn", default=None)


@cache
def cores() -> int:
    """How many cores this process may use. macOS has no affinity."""
    if sys.platform == "win32":
        import psutil

        return len(psutil.Process().cpu_affinity())
    affinity: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@cache
def _offers(_process: int) -> SimpleQueue[tuple[Callable[[], Any], Future[Any]]]:
    """One for each process, since a forked child has none of its parent's threads.

    A ThreadPoolExecutor would hold up quitting for as long as one of its threads was compiling.
    """
    offers: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()

    def serve() -> None:
        while True:
            _do(*offers.get())

    for _ in range(max(cores() - 1, 1)):
        threading.Thread(target=serve, name="helper", daemon=True).start()
    return offers


def _do(job: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)


def together(jobs: Sequence[Callable[[], T]]) -> list[T]:
    """Do the first job here, and any that no helper has begun by then, so a job may itself share out work.

    Even if one fails, none is still running when this ends.
    """
    offered: list[tuple[Callable[[], T], Future[T]]] = [(job, Future()) for job in jobs[1:]]
    for offer in offered:
        _offers(os.getpid()).put(offer)
    try:
        results = {0: jobs[0]()} if jobs else {}
        for index, (job, future) in reversed(list(enumerate(offered, 1))):
            results[index] = job() if future.cancel() else future.result()
        return [results[index] for index in range(len(jobs))]
    finally:
        for _, future in offered:
            if not future.cancel():
                future.exception()


def in_turn(jobs: Sequence[Callable[[], T]]) -> list[T]:
    """Like `together`, but only one job runs Python at a time. The others wait, or are in a long kernel by `aside`.

    Threads that make many short calls would otherwise pass the GIL to and fro at each, which is slower than one thread.
    """
    turn = threading.Lock()

    def held(job: Callable[[], T]) -> T:
        with turn:
            token = _TURN.set(turn)
            try:
                return job()
            finally:
                _TURN.reset(token)

    return together([partial(held, job) for job in jobs])


def aside(kernel: Callable[..., None], *arguments: object) -> None:
    """Call a kernel, and let another job of `in_turn` go on meanwhile."""
    if (turn := _TURN.get()) is None:
        return kernel(*arguments)
    turn.release()
    try:
        return kernel(*arguments)
    finally:
        turn.acquire()


def in_parts(count: int, least: int, threads: int | None, job: Callable[[slice], T]) -> list[T]:
    """Do a job on even parts of a count: one for each thread, unless that would leave them fewer than `least`."""
    if count < 2 * least:
        return [job(slice(0, count))]
    parts = min(threads or cores(), count // least)
    return together([partial(job, slice(count * k // parts, count * (k + 1) // parts)) for k in range(parts)])
