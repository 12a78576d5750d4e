"""Records passes for the device, and reads results back."""

import weakref
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from app.errors import DeviceError
from app.gpu.pipelines import Pipelines
from app.gpu.sources import source
from app.rendering.boxes import Box

BYTES, FLOATS = "rgba8unorm", "rgba32float"
_ALIGNMENT = 256
"""Of a binding's offset, and of the rows of a texture that is copied."""
_ARENA = 1 << 20
"""Small arrays share one buffer of this size, which is written once for each submission."""
_WORKGROUP = 64
_NOWHERE = Box(0, 0, 0, 0)


class Target:
    """A texture that stands for a box of the view."""

    def __init__(self, texture: Any, view: Any, box: Box, format: str) -> None:
        self.texture, self.view, self.box, self.format = texture, view, box, format


class Range(NamedTuple):
    """Part of a buffer."""

    buffer: Any
    offset: int
    size: int


class Commands:
    """Passes run in the order in which they are recorded, so a texture that is no longer wanted is reused at once."""

    def __init__(self, device: Any) -> None:
        self.device, self._pipelines = device, Pipelines(device)
        self.largest_buffer = min(device.limits["max-storage-buffer-binding-size"], device.limits["max-buffer-size"])
        # Half floats lose faint light when it is added many times over.
        self.blendable = FLOATS if "float32-blendable" in device.features else "rgba16float"
        self._encoder: Any = None
        self._pass: Any = None
        self._passing: Any = None
        """The view that the open pass draws to."""
        self._download: Any = None
        self._arena, self._staged = self._new_arena(), bytearray()
        self._spare: dict[tuple[int, int, str], list[tuple[Any, Any]]] = defaultdict(list)
        self._wanted: set[tuple[int, int, str]] = set()
        self._no_texture, self._no_buffer = self.target(Box(0, 0, 1, 1), BYTES), self.buffer(_ALIGNMENT)

    # Memory

    def buffer(self, size: int) -> Range:
        if size > self.largest_buffer:
            raise DeviceError(f"{size >> 20:,} MB is more than the {self.largest_buffer >> 20:,} MB of its buffers")
        return Range(self.device.create_buffer(size=size, usage="STORAGE|COPY_SRC|COPY_DST"), 0, size)

    def kept(self, array: NDArray[Any]) -> Range:
        """A copy that lasts."""
        kept = self.buffer(array.nbytes)
        self.device.queue.write_buffer(kept.buffer, 0, np.ascontiguousarray(array).reshape(-1).view(np.uint8))
        return kept

    def given(self, array: NDArray[Any]) -> Range:
        """A copy that lasts until something is read back."""
        return self.kept(array) if array.nbytes > _ARENA // 16 else self._stage(array.tobytes())

    def target(self, box: Box, format: str = FLOATS) -> Target:
        """Its pixels are undefined."""
        if max(box.width, box.height) > (most := self.device.limits["max-texture-dimension-2d"]):
            raise DeviceError(f"{box.width:,} × {box.height:,} px is more than the {most:,} a side of its textures")
        key = box.width, box.height, format
        self._wanted.add(key)
        if not (spare := self._spare[key]):
            usage = "RENDER_ATTACHMENT|TEXTURE_BINDING|COPY_SRC|COPY_DST"
            texture = self.device.create_texture(size=(box.width, box.height, 1), format=format, usage=usage)
            spare.append((texture, texture.create_view()))
        pair = spare.pop()
        target = Target(*pair, box, format)
        weakref.finalize(target, spare.append, pair).atexit = False
        return target

    def target_of(self, floats: NDArray[np.float32]) -> Target:
        """From H × W × 4."""
        height, width, _ = floats.shape
        target, rows = self.target(Box(0, 0, width, height)), np.zeros((height, _padded(16 * width) // 4), np.float32)
        rows[:, : 4 * width] = floats.reshape(height, -1)
        layout = {"buffer": self.kept(rows).buffer, "bytes_per_row": rows.strides[0]}
        self._outside().copy_buffer_to_texture(layout, {"texture": target.texture}, (width, height, 1))
        return target

    def _new_arena(self) -> Any:
        return self.device.create_buffer(size=_ARENA, usage="STORAGE|UNIFORM|COPY_DST")

    def _stage(self, data: bytes | bytearray) -> Range:
        if len(self._staged) + len(data) > _ARENA:
            self._write_arena()
            self._arena = self._new_arena()
        start = len(self._staged)
        self._staged += data.ljust(_padded(len(data)), b"\0")
        return Range(self._arena, start, len(data))

    def _write_arena(self) -> None:
        if self._staged:
            self.device.queue.write_buffer(self._arena, 0, self._staged)
        self._staged = bytearray()

    # Passes

    def clear(self, target: Target, color: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)) -> Target:
        self._begin(target, color)
        return target

    def draw(
        self, shader: str, entry: str, target: Target, blend: str | None, counts: tuple[int, int],
        settings: Mapping[str, Any], **bound: Range | Target | None,
    ) -> None:  # fmt: skip
        """`counts` is of vertices and of instances."""
        pipeline = self._pipelines.render(shader, entry, target.format, blend)
        drawing = self._pass if self._passing is target.view else self._begin(target, None)
        drawing.set_pipeline(pipeline)
        drawing.set_bind_group(0, self._group(shader, settings, bound))
        drawing.draw(*counts)

    def fill(
        self, name: str, target: Target, first: Target | None = None, second: Target | None = None, *,
        blend: str | None = None, table: ArrayLike | None = None, **settings: Any,
    ) -> Target:  # fmt: skip
        """Run `shader.entry` on every pixel of a target: see pass.wgsl."""
        shader, entry = name.split(".")
        boxes = self.given(np.array([each.box if each else _NOWHERE for each in (target, first, second)], np.int32))
        rows = None if table is None else np.asarray(table, np.float32).ravel()
        given = None if rows is None else self.given(np.pad(rows, (0, -len(rows) % 4)))
        self.draw(shader, entry, target, blend, (3, 1), settings, boxes=boxes, first=first, second=second, table=given)
        return target

    def compute(self, name: str, count: int, settings: Mapping[str, Any], **bound: Range | None) -> None:
        shader, entry = name.split(".")
        pipeline, group = self._pipelines.compute(shader, entry), self._group(shader, settings, bound)
        computing = self._outside().begin_compute_pass()
        computing.set_pipeline(pipeline)
        computing.set_bind_group(0, group)
        computing.dispatch_workgroups(-(-count // _WORKGROUP))
        computing.end()

    def _group(self, shader: str, settings: Mapping[str, Any], bound: Mapping[str, Range | Target | None]) -> Any:
        text, entries = source(shader), []
        for index, name, space in text.bindings:
            given = self._stage(text.packed(settings)) if name == "settings" else bound.get(name)
            given = given or (self._no_buffer if space else self._no_texture)
            entries.append({"binding": index, "resource": given.view if isinstance(given, Target) else given._asdict()})
        return self.device.create_bind_group(layout=self._pipelines.bindings(shader), entries=entries)

    def _begin(self, target: Target, color: tuple[float, ...] | None) -> Any:
        start = {"load_op": "clear", "clear_value": color} if color else {"load_op": "load"}
        attachment = {"view": target.view, "store_op": "store", **start}
        self._pass = self._outside().begin_render_pass(color_attachments=[attachment])
        self._passing = target.view
        return self._pass

    def _outside(self) -> Any:
        """The encoder, with no pass open."""
        if self._pass is not None:
            self._pass.end()
        self._pass = self._passing = None
        self._encoder = self._encoder or self.device.create_command_encoder()
        return self._encoder

    # Results

    def submit(self) -> None:
        self._write_arena()
        # Finishing raises if the device is lost. Submitting to a lost device would end the process.
        finished, self._encoder = self._outside().finish(), None
        self.device.queue.submit([finished])

    def pixels(self, target: Target) -> NDArray[Any]:
        """H × W × 4, of a target of BYTES or FLOATS."""
        width, height, kind = target.box.width, target.box.height, np.uint8 if target.format == BYTES else np.float32
        row = 4 * width * np.dtype(kind).itemsize
        layout = {"buffer": self._download_buffer(_padded(row) * height), "bytes_per_row": _padded(row)}
        self._outside().copy_texture_to_buffer({"texture": target.texture}, layout, (width, height, 1))
        return self._downloaded(height, _padded(row), row).view(kind).reshape(height, width, 4)

    def floats(self, part: Range) -> NDArray[np.float32]:
        self._outside().copy_buffer_to_buffer(part.buffer, part.offset, self._download_buffer(part.size), 0, part.size)
        return self._downloaded(1, part.size, part.size).view(np.float32).ravel()

    def _download_buffer(self, size: int) -> Any:
        if self._download is None or self._download.size < size:
            self._download = self.device.create_buffer(size=size, usage="MAP_READ|COPY_DST")
        return self._download

    def _downloaded(self, rows: int, pitch: int, row: int) -> NDArray[np.uint8]:
        self.submit()
        self._download.map_sync("READ_NOSYNC", 0, rows * pitch)
        try:
            return np.frombuffer(self._download.read_mapped(copy=False), np.uint8).reshape(rows, pitch)[:, :row].copy()
        finally:
            self._download.unmap()

    def end_frame(self) -> None:
        """Let go of the textures that this frame had no use for."""
        for key in self._spare.keys() - self._wanted:
            del self._spare[key]
        self._wanted = set()


def _padded(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT
