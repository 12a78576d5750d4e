"""A PSD's layers as a flat list of nodes."""

import io
import logging
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace
from PIL import Image as Pillow
from psd_tools import PSDImage

from app.errors import Cancelled, EmberstageError
from app.importers.psd import pictures
from app.importers.psd.effects import apply_effects, effects_of
from app.importers.psd.paint import Unsupported
from app.importers.psd.pictures import Box
from app.resources.decoding import check_size
from app.resources.image import Pixels
from project_schema.layers import ImageLayer
from project_schema.node import Mask
from project_schema.nodes import Group
from project_schema.values import Blend

MAX_FILE_BYTES = 1 << 30
MAX_LAYERS, MAX_DEPTH = 2000, 24
MAX_TOTAL_PIXELS = 1 << 29
_BLENDS: dict[str, Blend] = {"NORMAL": "normal", "LINEAR_DODGE": "add", "MULTIPLY": "multiply", "SCREEN": "screen"}
_NEAREST: dict[str, Blend] = {
    "COLOR_DODGE": "add", "LIGHTEN": "screen", "LIGHTER_COLOR": "screen", "DARKEN": "multiply",
    "DARKER_COLOR": "multiply", "COLOR_BURN": "multiply", "LINEAR_BURN": "multiply",
}  # fmt: skip


@dataclass
class Found:
    """A layer. Its node has no id, place, image or children yet, and its mask names a path."""

    path: str
    parent: str
    number: str
    node: ImageLayer | Group
    box: Box | None
    png: bytes = b""


@dataclass
class Psd:
    name: str
    size: tuple[int, int]
    layers: list[Found] = field(default_factory=list)
    """From back to front, each group before its layers."""
    warnings: list[str] = field(default_factory=list)


class _Complaints(logging.Handler):
    """psd-tools logs a channel that it cannot decode, and goes on with a blank one."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.about_pixels: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.startswith("psd_tools.compression"):
            self.about_pixels.append(record.getMessage())


def read_psd(path: Path, progress: Callable[[float], None] = lambda _: None) -> Psd:
    complaints, log = _Complaints(), logging.getLogger("psd_tools")
    log.addHandler(complaints)
    try:
        _check_header(path)
        with warnings.catch_warnings(action="ignore"):
            psd = _Reader(PSDImage.open(path), path.name, progress).psd
        if complaints.about_pixels:
            raise EmberstageError(f"the PSD is damaged: {complaints.about_pixels[0]}")
        return psd
    except Cancelled:
        raise
    except EmberstageError as error:
        raise EmberstageError(f"{path}: {error}") from None
    except Exception as error:
        # A damaged file can fail anywhere in psd-tools, with any kind of error.
        raise EmberstageError(f"{path}: the PSD is damaged, or was cut short: {str(error)[:200]}") from None
    finally:
        log.removeHandler(complaints)


def _check_header(path: Path) -> None:
    if not path.is_file():
        raise EmberstageError("no such file")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise EmberstageError(f"too large: the size limit of a PSD is {MAX_FILE_BYTES >> 20:,} MB")
    try:
        with path.open("rb") as file:
            header = file.read(26)
    except OSError as error:
        raise EmberstageError(f"cannot be read: {error.strerror}") from None
    if not header.startswith(b"8BPS"):
        raise EmberstageError("it is not a Photoshop document")
    check_size(int.from_bytes(header[18:22]), int.from_bytes(header[14:18]))


def _union(boxes: Sequence[Box | None]) -> Box | None:
    if not any(boxes):
        return None
    lefts, tops, rights, bottoms = zip(*filter(None, boxes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


class _Reader:
    def __init__(self, document: Any, name: str, progress: Callable[[float], None]) -> None:
        self.psd, self._progress = Psd(name, document.size), progress
        self._paths: set[str] = set()
        self._count, self._done = self._checked_count(list(document.descendants())), 0
        if len(document):
            self._add_all(document, "", ())
        else:
            flat = Found("Background", "", "", ImageLayer(id="", name="Background"), None)
            self._add_picture(flat, np.array(document.topil().convert("RGBA")), (0, 0, *self.psd.size))

    @staticmethod
    def _checked_count(layers: list[Any]) -> int:
        if len(layers) > MAX_LAYERS:
            raise EmberstageError(f"it has {len(layers):,} layers, and the limit is {MAX_LAYERS:,}")
        total = 0
        for layer in layers:
            for part in filter(None, (None if layer.is_group() else layer, layer.mask)):
                try:
                    check_size(part.width, part.height)
                except EmberstageError as error:
                    raise EmberstageError(f'layer "{layer.name}": {error}') from None
                total += max(part.width, 0) * max(part.height, 0)
        if total > MAX_TOTAL_PIXELS:
            raise EmberstageError(f"its layers have {total:,} pixels, and the limit is {MAX_TOTAL_PIXELS:,}")
        return len(layers)

    def _warn(self, path: str, text: str) -> None:
        self.psd.warnings.append(f'layer "{path}": {text}')

    def _free_path(self, wanted: str) -> str:
        path, copy = wanted, 1
        while path in self._paths:
            path = f"{wanted} ({(copy := copy + 1)})"
        self._paths.add(path)
        return path

    def _add_all(self, group: Any, parent: str, masks: tuple[Any, ...], depth: int = 0) -> None:
        """`masks` are those of outer groups that must be painted into the pictures."""
        if depth > MAX_DEPTH:
            raise EmberstageError(f"its groups are nested deeper than the limit of {MAX_DEPTH}")
        stacks: list[list[Any]] = []
        for layer in group:
            stacks[-1].append(layer) if layer.clipping and stacks else stacks.append([layer])
        for stack in stacks:
            start = len(self.psd.layers)
            base = self._add(stack[0], parent, masks, depth, len(stack) > 1)
            clipped = [found for layer in stack[1:] if (found := self._add(layer, parent, masks, depth, True))]
            for found in clipped:
                shown = bool(base and base.node.enabled and found.node.enabled)
                found.node = replace(found.node, mask=base and Mask(node=base.path), enabled=shown)
            if base and clipped:
                self._wrap(base, clipped, start)

    def _wrap(self, base: Found, clipped: list[Found], index: int) -> None:
        """A base's opacity, blend and styles apply to what is clipped to it too, so a group takes them over."""
        node, blend = base.node, None if base.node.blend == "normal" else base.node.blend
        if node.opacity == 1 and not blend and not node.styles:
            return
        group = Group(
            id="", name=f"{node.name} clipping", enabled=node.enabled, opacity=node.opacity, blend=blend,
            styles=node.styles, style_space="node",
        )  # fmt: skip
        path, number = self._free_path(f"{base.path} (clipping)"), base.number and f"{base.number} clipping"
        self.psd.layers.insert(index, Found(path, base.parent, number, group, base.box))
        base.node = replace(node, opacity=1.0, styles=(), blend=None if isinstance(node, Group) else "normal")
        for found in (base, *clipped):
            found.parent = path

    def _add(self, layer: Any, parent: str, masks: tuple[Any, ...], depth: int, clips: bool) -> Found | None:
        self._done += 1
        self._progress(self._done / self._count)
        name = "".join(letter for letter in layer.name if letter.isprintable()).strip() or "Layer"
        path = self._free_path(f"{parent}/{name}" if parent else name)
        warn: Callable[[str], None] = partial(self._warn, path) if layer.is_visible() else lambda _: None
        common: dict[str, Any] = {"id": "", "name": name, "enabled": layer.visible, "style_space": "node"}
        common |= {"opacity": round(layer.opacity * layer.fill_opacity / 255**2, 4), "blend": _blend(layer, warn)}
        if layer.fill_opacity < 255 and effects_of(layer):
            warn("its fill opacity fades its effects too")
        found = Found(path, parent, str(layer.layer_id) if layer.layer_id > 0 else "", Group(id=""), None)
        if layer.is_group():
            found.node = Group(**common, styles=apply_effects(layer, None, warn))
            return self._add_group(layer, found, masks, depth, clips)
        try:
            pixels = pictures.own_pixels(layer)
        except Unsupported as error:
            self._warn(path, f"left out: {error}")
            return None
        if pixels is None:
            return None
        for owner in (layer, *masks):
            pixels[..., 3] = pictures.times(pixels[..., 3], pictures.mask_over(owner, layer.bbox, self.psd.size))
        if (kept := pictures.trimmed(pixels, layer.bbox)) is None:
            return None
        found.node = ImageLayer(**common, styles=apply_effects(layer, kept[0], warn))
        return self._add_picture(found, *kept)

    def _add_picture(self, found: Found, pixels: Pixels, box: Box) -> Found:
        file = io.BytesIO()
        Pillow.fromarray(pixels).save(file, "PNG", compress_level=3)
        found.png, found.box = file.getvalue(), box
        self.psd.layers.append(found)
        return found

    def _add_group(self, layer: Any, found: Found, masks: tuple[Any, ...], depth: int, clips: bool) -> Found:
        self.psd.layers.append(found)
        start, is_masked = len(self.psd.layers), pictures.has_painted_mask(layer) or pictures.has_vector_mask(layer)
        # A node has one mask, which comes after its styles.
        painted_in = is_masked and (clips or bool(found.node.styles))
        self._add_all(layer, found.path, (*masks, layer) if painted_in else masks, depth + 1)
        inside = self.psd.layers[start:]
        found.box = _union([each.box for each in inside])
        assert isinstance(found.node, Group)
        # Drawing a group by itself would change nothing here, and would cost its layers their bones in Spine.
        if found.node.blend == "normal" and all(each.node.blend in (None, "normal") for each in inside):
            found.node = replace(found.node, blend=None)
        for index, each in enumerate(inside if found.node.blend else ()):
            behind = _union([other.box for other in inside[:index] if other.png])
            if each.node.enabled and each.node.blend in ("add", "screen") and _union([behind, each.box]) != behind:
                self._warn(each.path, "where nothing in its group is behind it, it stays light and does not turn solid")
        if layer.kind == "artboard":
            self._warn(found.path, "an artboard becomes a group, without its background")
        if is_masked and not painted_in:
            self._add_mask(layer, found)
        return found

    def _add_mask(self, layer: Any, group: Found) -> None:
        """A hidden picture inside the group, so that it moves with it."""
        box = _union([(0, 0, *self.psd.size), group.box])
        assert box is not None
        check_size(box[2] - box[0], box[3] - box[1])
        shown = pictures.mask_over(layer, box, self.psd.size)
        invert = not pictures.has_vector_mask(layer) and layer.mask.background_color > 0
        white = np.dstack([np.full((*shown.shape, 3), 255, np.uint8), ~shown if invert else shown])
        if (kept := pictures.trimmed(white, box)) is None:
            group.node = replace(group.node, enabled=group.node.enabled and invert)
            return
        path, node = self._free_path(f"{group.path}/(mask)"), ImageLayer(id="", name=f"{group.node.name} mask")
        self._add_picture(Found(path, group.path, group.number and f"{group.number} mask", node, None), *kept)
        group.node = replace(group.node, mask=Mask(node=path, invert=invert, hide=True))


def _blend(layer: Any, warn: Callable[[str], None]) -> Blend | None:
    mode = layer.blend_mode.name
    if mode == "PASS_THROUGH":
        return None if layer.is_group() else "normal"
    blend = _BLENDS.get(mode) or _NEAREST.get(mode, "normal")
    if mode not in _BLENDS:
        warn(f"its blend, {mode.lower().replace('_', ' ')}, becomes {blend}")
    return blend
