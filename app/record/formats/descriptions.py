"""What tells each engine where a sheet's frames are. Each form is also read back, for verifying and playback."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from app.record.atlas import Region, atlas_text, page_name
from app.record.capture import Capture
from app.record.packing import Page
from app.record.pixels import PixelRect
from app.record.spans import Span


class Cell(NamedTuple):
    capture: Capture
    span: Span
    frame: int
    kept: PixelRect


@dataclass(frozen=True)
class Sheet:
    name: str
    capture: Capture
    """The first effect's, if several share the sheet."""
    cells: list[Cell]
    pages: list[Page]
    motion: dict[str, Any]

    @property
    def facts(self) -> dict[str, Any]:
        """What a game needs, and none of the engines' forms has a place for."""
        clips = {
            span.named(self.name): {
                "frames": len(span.frames),
                "fps": float(span.fps),
                "loop": span.loop,
                "pivot": list(capture.pivot),
                "events": [
                    {"time": round(event.time, 6), "name": event.name, "node": event.node}
                    for event in capture.events(span)
                ],
            }
            for span, capture in {cell.span: cell.capture for cell in self.cells}.items()
        }
        return {
            "fps": float(self.capture.spans[0].fps),
            "premultipliedAlpha": not self.capture.straight,
            "exportScale": self.capture.scale,
            "pivot": list(self.capture.pivot),
            **self.motion,
            "clips": clips,
        }


def _json(data: object) -> str:
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"


def _pixi(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """TexturePacker's JSON hash, one file a page. PixiJS lets an animation name only the frames of its own file."""
    for index, page in enumerate(sheet.pages):
        frames: dict[str, Any] = {}
        animations: dict[str, list[str]] = {}
        for place, (x, y) in page.places.items():
            capture, span, frame, kept = sheet.cells[place]
            width, height = capture.window[2:]
            name = span.frame_name(sheet.name, frame)
            animations.setdefault(span.named(sheet.name), []).append(name)
            frames[name] = {
                "frame": {"x": x, "y": y, "w": kept.width, "h": kept.height},
                "rotated": False,
                "trimmed": kept[2:] != (width, height),
                "spriteSourceSize": dict(zip("xywh", kept, strict=True)),
                "sourceSize": {"w": width, "h": height},
                "anchor": dict(zip("xy", capture.pivot, strict=True)),
            }
        size = {"w": page.width, "h": page.height}
        meta = {"app": "Emberstage", "image": page_name(sheet.name, index), "format": "RGBA8888", "size": size}
        meta |= {"scale": "1"} | ({"motionImage": page_name(sheet.name, index, "motion.png")} if sheet.motion else {})
        if sheet.capture.options.normal_map:
            meta["normal_map"] = page_name(sheet.name, index, "normal.png")
        others = [page_name(sheet.name, other, "json") for other in range(1, len(sheet.pages))]
        first = sheet.facts | ({"related_multi_packs": others} if others else {}) if index == 0 else {}
        described = {"frames": frames, "animations": animations, "meta": meta | first}
        yield page_name(sheet.name, index, "json"), _json(described)


def _libgdx(sheet: Sheet) -> Iterator[tuple[str, str]]:
    regions = [
        Region(cell.span.named(sheet.name), cell.kept, cell.capture.window[2:], cell.frame) for cell in sheet.cells
    ]
    yield f"{sheet.name}.atlas", atlas_text(sheet.name, sheet.pages, regions, premultiplied=not sheet.capture.straight)
    yield f"{sheet.name}.info.json", _json(sheet.facts)


def _godot(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Paths are relative to the resource, so the folder can be dropped anywhere in a game."""
    blocks = [f'[gd_resource type="SpriteFrames" load_steps={len(sheet.pages) + len(sheet.cells) + 1} format=3]']
    for index in range(len(sheet.pages)):
        blocks.append(f'[ext_resource type="Texture2D" path="{page_name(sheet.name, index)}" id="{index + 1}"]')
    frames: dict[Span, list[str]] = {}
    for index, page in enumerate(sheet.pages):
        for place, (x, y) in page.places.items():
            capture, span, _, kept = sheet.cells[place]
            width, height = capture.window[2:]
            frames.setdefault(span, []).append(f'{{"duration": 1.0, "texture": SubResource("f{place}")}}')
            blocks.append(
                f'[sub_resource type="AtlasTexture" id="f{place}"]\natlas = ExtResource("{index + 1}")\n'
                f"region = Rect2({x}, {y}, {kept.width}, {kept.height})\n"
                f"margin = Rect2({kept.x}, {kept.y}, {width - kept.width}, {height - kept.height})"
            )
    animations = [
        f'{{\n"frames": [{", ".join(listed)}],\n"loop": {json.dumps(span.loop)},\n'
        f'"name": &"{span.named(sheet.name)}",\n"speed": {float(span.fps)}\n}}'
        for span, listed in frames.items()
    ]
    yield f"{sheet.name}.tres", "\n\n".join([*blocks, f"[resource]\nanimations = [{', '.join(animations)}]\n"])
    yield f"{sheet.name}.info.json", _json(sheet.facts)


def describe(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Files' names and texts. An engine without a form of its own gets PixiJS's."""
    return {"libgdx": _libgdx, "godot": _godot}.get(sheet.capture.options.engine, _pixi)(sheet)


class FramePlace(NamedTuple):
    page: str
    x: int
    y: int
    kept: PixelRect
    whole: tuple[int, int]


def read_places(engine: str, folder: Path, name: str, span: Span) -> Iterator[FramePlace]:
    """Where a written description says that each frame of a span is."""
    reader = {"libgdx": _read_libgdx, "godot": _read_godot}.get(engine, _read_pixi)
    return reader(folder, name, span.named(name))


def _read_pixi(folder: Path, name: str, animation: str) -> Iterator[FramePlace]:
    for index in count():
        if not (file := folder / page_name(name, index, "json")).exists():
            return
        data = json.loads(file.read_bytes())
        for entry in (data["frames"][frame] for frame in data["animations"].get(animation, ())):
            at, whole, kept = entry["frame"], entry["sourceSize"], PixelRect(*entry["spriteSourceSize"].values())
            yield FramePlace(data["meta"]["image"], at["x"], at["y"], kept, (whole["w"], whole["h"]))


def _read_libgdx(folder: Path, name: str, animation: str) -> Iterator[FramePlace]:
    for page in (folder / f"{name}.atlas").read_text("utf-8").strip().split("\n\n"):
        for fields in re.findall(rf"^{re.escape(animation)}\n((?:  .*\n?)+)", page, re.MULTILINE):
            x, y, width, height, *whole, left, bottom, _ = map(int, re.findall(r"\d+", fields))
            kept = PixelRect(left, whole[1] - height - bottom, width, height)
            yield FramePlace(page.partition("\n")[0], x, y, kept, (whole[0], whole[1]))


def _read_godot(folder: Path, name: str, animation: str) -> Iterator[FramePlace]:
    text = (folder / f"{name}.tres").read_text("utf-8")
    pages = {number: page for page, number in re.findall(r'path="(.*)" id="(\d+)"', text)}
    cells = re.findall(r'id="(f\d+)"]\natlas = ExtResource\("(\d+)"\)\nregion = Rect2(.*)\nmargin = Rect2(.*)', text)
    places = {}
    for cell, page, region, margin in cells:
        x, y, width, height, left, top, wider, taller = map(int, re.findall(r"\d+", region + margin))
        places[cell] = FramePlace(
            pages[page], x, y, PixelRect(left, top, width, height), (width + wider, height + taller)
        )
    for listed in re.findall(rf'"frames": (.*)\n.*\n"name": &"{re.escape(animation)}"', text):
        yield from (places[cell] for cell in re.findall(r'SubResource\("(f\d+)"\)', listed))
