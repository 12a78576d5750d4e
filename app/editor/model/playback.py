"""The playhead."""

from project_schema.project import Timeline


class Playback:
    def __init__(self) -> None:
        self.time = 0.0
        self.playing = False
        self.speed = 1.0
        self.repeat = True
        self.range: tuple[float, float] | None = None
        self.chain: tuple[str, ...] = ()
        """The animations that play one after another, if any do."""
        self.link = 0
        """Which of them is playing."""
        self.typed_chain = ""

    def limits(self, timeline: Timeline) -> tuple[float, float]:
        """The part of the timeline that plays."""
        start, end = self.range or (0.0, timeline.duration)
        end = min(end, timeline.duration)
        return (start, end) if start < end else (0.0, timeline.duration)

    def set_limit(self, timeline: Timeline, end: int, time: float) -> None:
        """Move the range's start (0) or end (1), keeping at least a frame between them."""
        first, last = self.limits(timeline)
        time, frame = on_frame(timeline, time), 1 / timeline.fps
        limits = (first, max(time, first + frame)) if end else (max(min(time, last - frame), 0), last)
        self.range = None if limits[0] <= 0 and limits[1] >= timeline.duration else limits

    def advance(self, timeline: Timeline, seconds: float) -> None:
        start, end = self.limits(timeline)
        self.time = max(self.time, start) + seconds * self.speed
        if self.time >= end and self.repeat:
            self.time = start + (self.time - start) % (end - start)
        elif self.time >= end:
            self.time, self.playing = end, False

    def play(self, timeline: Timeline) -> None:
        start, end = self.limits(timeline)
        self.time = self.time if start <= self.time < end else start
        self.playing = True

    def seek(self, timeline: Timeline, time: float) -> None:
        """Pause on the nearest frame, so that the stage shows what an export holds."""
        self.time, self.playing = on_frame(timeline, min(time, timeline.duration)), False
        self.chain = ()

    def seek_exactly(self, timeline: Timeline, time: float) -> None:
        """Pause at a time that may lie between frames, as a key's can."""
        self.seek(timeline, time)
        self.time = tidied(timeline, min(max(time, 0.0), timeline.duration))

    def pause(self, timeline: Timeline) -> None:
        if self.playing:
            self.seek(timeline, self.time)


def on_frame(timeline: Timeline, time: float) -> float:
    return max(round(time * timeline.fps), 0) / timeline.fps


def tidied(timeline: Timeline, time: float) -> float:
    """Remove floating-point error: a time within a microsecond of a frame becomes that frame's time."""
    frame = on_frame(timeline, time)
    return frame if abs(frame - time) < 1e-6 else round(time, 9)
