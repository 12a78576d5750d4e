"""Numbered PNG files."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from app.kernels.threads import cores
from app.record.capture import Capture
from app.record.png import read_picture, write_png
from app.record.spans import Span
from app.resources.image import Pixels


def write(capture: Capture, folder: Path, name: str) -> None:
    threads = min(cores(), 4)
    pending: deque[Future[None]] = deque()
    with ThreadPoolExecutor(threads, "png") as pool:
        for span in capture.spans:
            for frame, pixels in capture.frames(span):
                pending.append(pool.submit(write_png, folder / span.frame_name(name, frame), pixels))
                if len(pending) > threads:
                    pending.popleft().result()
        for written in pending:
            written.result()


def read(folder: Path, name: str, span: Span) -> Iterator[tuple[int, Pixels]]:
    for frame in span.frames:
        yield frame, read_picture(folder / span.frame_name(name, frame))
