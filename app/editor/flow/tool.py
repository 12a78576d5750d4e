"""The stage tool that paints the selected layer's flow map."""

import shutil
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
import pygame
from pygame import FRect, Vector2

from app.arrays import Floats
from app.editor.commands.registry import command_button
from app.editor.editor import Editor
from app.editor.flow.maps import chosen_layer, seen_vectors, use_vectors
from app.editor.i18n import tr
from app.editor.inspector.numbers import number_box, within
from app.editor.kit import theme
from app.editor.kit.buttons import icon_button
from app.editor.kit.keyboard import key_names
from app.editor.kit.layout import cut_left
from app.editor.kit.painter import Painter
from app.editor.kit.pointer import Drag, Pointer
from app.editor.stage.sketch import Sketch, arc, scene_matrix
from app.editor.stage.tools import tool
from app.editor.stage.viewport import unmapped
from app.errors import EmberstageError
from app.resources.flow_brushes import Brush, Kind, Point, painted
from app.resources.vectors import Vectors
from app.scene import affine
from app.scene.layer_box import layer_box
from project_schema.codec.describe import Field
from project_schema.layers import Layer

_BRUSHES: dict[Kind, tuple[str, str]] = {
    "comb": ("brush", "Comb: the picture flows the way you drag"),
    "swirl": ("rotate-ccw", "Swirl: hold Alt for clockwise"),
    "push": ("expand", "Push away"),
    "pull": ("shrink", "Pull in"),
    "smooth": ("droplet", "Smooth out"),
    "erase": ("eraser", "Erase: make it still"),
}
_SETTINGS = (
    Field(kind="float", name="size", label="Size", low=1, high=10_000, slider=(4, 400)),
    Field(kind="float", name="hardness", label="Hardness", low=0, high=1),
    Field(kind="float", name="strength", label="Strength", low=0, high=1),
)
_SHOW_EVERY = 0.06
"""While a stroke is painted, the stage's picture is updated this often, in seconds."""
_ARROW_GAP = 24
_MAX_ARROWS = 32


@dataclass
class _State:
    brush: Brush = field(default_factory=Brush)
    shown: tuple[object, Vectors] | None = None
    """The map that the arrows show, and what it was read from."""
    stroke: "_Stroke | None" = None
    drafts: list[Path] = field(default_factory=list)
    """The last stroke's versions that no undo step points at."""


_STATES: WeakKeyDictionary[Editor, _State] = WeakKeyDictionary()


class _Stroke:
    def __init__(self, editor: Editor, layer: Layer, box: Floats, extent: Point, press: Pointer) -> None:
        self._editor, self._layer, self._box, self._extent = editor, layer, box, extent
        self._state = state = _STATES[editor]
        self._brush, self._last, self._shown_at = replace(state.brush, reverse=press.alt), press.at, -np.inf
        self.vectors = seen_vectors(editor, layer)
        while state.drafts:
            shutil.rmtree(state.drafts.pop().parent, ignore_errors=True)

    def _paint_to(self, at: Vector2) -> None:
        start, end = ((point.x, point.y) for point in (unmapped(self._box, self._last), unmapped(self._box, at)))
        self.vectors, self._last = painted(self.vectors, self._extent, self._brush, start, end), at

    def move(self, now: Pointer) -> None:
        self._state.stroke = self
        if now.at != self._last:
            self._paint_to(now.at)
        if self._editor.ui.clock() - self._shown_at >= _SHOW_EVERY:
            self._state.drafts.append(use_vectors(self._editor, self._layer, self.vectors))
            self._shown_at = self._editor.ui.clock()

    def drop(self, _: Pointer) -> None:
        use_vectors(self._editor, self._layer, self.vectors)

    def end(self) -> None:
        self._state.stroke = None

    def click(self, now: Pointer) -> None:
        if self._brush.kind != "comb":
            self._paint_to(self._last)
            self.drop(now)


@tool("flow", "Paint flow", "paintbrush", "B")
def flow_tool(editor: Editor, p: Painter, area: FRect) -> None:
    state, layer = _STATES.setdefault(editor, _State()), chosen_layer(editor)
    try:
        x, y, width, height = layer_box(layer, editor.resources) if layer else (0.0, 0.0, 0.0, 0.0)
    except EmberstageError:
        return
    if layer is None or not width * height:
        p.text(tr("Select a layer to paint its flow."), FRect(area.x, area.y + 8, area.w, 24), theme.MUTED, "centre")
        return
    sketch = Sketch(editor, p, layer.id, scene_matrix(editor), hovered=False)
    box = sketch.shifted((x, y))
    begin = partial(_Stroke, editor, layer, box, (width, height))

    def drag(press: Pointer) -> Drag:
        stroke = begin(press)
        return Drag(stroke.move, stroke.drop, stroke.end)

    p.region("flow:paint", area, drag=drag, click=lambda at: begin(at).click(at), cursor=pygame.SYSTEM_CURSOR_CROSSHAIR)
    _arrows(sketch, box, (width, height), state.stroke.vectors if state.stroke else _shown(editor, state, layer))
    if state.stroke or p.over(area):
        middle = tuple(unmapped(box, editor.ui.pointer.at))
        for share, color in ((1, theme.WHITE), (state.brush.hardness, theme.MUTED)):
            p.lines(sketch.place(arc(state.brush.size / 2 * share) + middle, box), color)
    _options(editor, p, area, state)


def _shown(editor: Editor, state: _State, layer: Layer) -> Vectors:
    source = layer.flow, layer.flow and editor.resources.data_map(layer.flow.map)
    if state.shown is None or state.shown[0] != source:
        state.shown = source, seen_vectors(editor, layer)
    return state.shown[1]


def _arrows(s: Sketch, box: Floats, extent: Point, vectors: Vectors) -> None:
    gap = max(_ARROW_GAP / max(float(affine.mean_scale(box)), 1e-9), max(extent) / _MAX_ARROWS)
    across, up = ((np.arange(count) + 0.5) / count for count in (max(round(side / gap), 1) for side in extent))
    rows, columns = (up * vectors.shape[0]).astype(int), (across * vectors.shape[1]).astype(int)
    halves = vectors[np.ix_(rows, columns)].reshape(-1, 2) * gap * 0.42
    centres = (np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2) - 0.5) * extent
    for start, end in zip(
        s.place(centres - halves, box).tolist(), s.place(centres + halves, box).tolist(), strict=True
    ):
        # A shadow keeps them clear on any picture.
        for shift, color in ((Vector2(1, 1), theme.WINDOW), (Vector2(), theme.KEYED)):
            s.arrow(shift + start, shift + end, color, 5)


def _options(editor: Editor, p: Painter, area: FRect, state: _State) -> None:
    def choose(**changes: object) -> None:
        state.brush = replace(state.brush, **changes)  # type: ignore[arg-type]

    def set_number(setting: Field, number: float | str) -> None:
        choose(**{setting.name: within(setting, float(number))})

    wide = area.w >= 560
    card = FRect(area.x + 6, area.y + 6, 548 if wide else min(344, area.w - 12), 32 if wide else 60)
    p.region("flow:options", card, press=lambda _: None)
    p.fill(card, theme.HEADER, theme.RADIUS)
    row = FRect(card.x + 4, card.y + 2, card.w - 8, 28)
    numbers = row if wide else row.move(0, 28)
    for kind, (icon, tip) in _BRUSHES.items():
        pick = partial(choose, kind=kind)
        icon_button(p, f"flow:{kind}", cut_left(row, 28), icon, pick, key_names(tr(tip)), on=state.brush.kind == kind)
    command_button(p, editor, "scene.flow_map", cut_left(row, 28, 6))
    room = numbers.w / len(_SETTINGS) - 4
    for setting in _SETTINGS:
        place, value = cut_left(numbers, room, 4).inflate(0, -6), getattr(state.brush, setting.name)
        number_box(p, f"flow:{setting.name}", place, setting, value, partial(set_number, setting), tr(setting.label))
