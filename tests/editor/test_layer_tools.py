"""Layers, lights and flow painting on the stage."""

import numpy as np
import pygame
import pytest
from PIL import Image
from pytest import approx

from app.editor.flow.commands import _EXPORTS
from app.editor.flow.tool import _BRUSHES, _SETTINGS
from app.editor.i18n import translations
from app.effect.effect import Effect
from app.effect.loading import open_project
from app.resources.flow_maps import CONVENTIONS
from app.storage.save import save_project
from project_schema.forces import ForceField
from project_schema.layers import ImageLayer, TextLayer, Wave
from project_schema.light import Light
from project_schema.node import Mask, Transform
from project_schema.surfaces import Flow


@pytest.fixture
def ed(ed):
    ed.key("Ctrl+1")
    return ed


def painting(ed, *others, **fields):
    ed.load(ImageLayer(id="a", size=(256.0, 256.0), **fields), *others)
    ed.select("a")
    ed.key("B")


def vector(ed, x, y):
    """What the map holds at a place of the layer."""
    grid = ed.editor.resources.vectors(ed.get("a.flow.map"))
    return grid[(y + 128) * grid.shape[0] // 256, (x + 128) * grid.shape[1] // 256]


def test_the_layer_in_front_is_picked_and_a_hidden_mask_is_not(ed):
    back, front = ImageLayer(id="back"), ImageLayer(id="front", size=(100.0, 100.0), mask=Mask(node="m", hide=True))
    ed.load(back, front, ImageLayer(id="m"))
    ed.click(ed.scene(30, 30))
    assert ed.document.selection == ("front",)
    ed.drag(ed.scene(-120, 30), by=(15, 0))
    assert ed.get("back.transform.position") == (15, 0)


def test_a_corner_sizes_a_layer_about_its_pivot(ed):
    ed.load(ImageLayer(id="a", image="builtin:square", pivot=(-0.5, -0.5)))
    ed.select("a")
    ed.drag(ed.scene(64, 64), by=(36, -16))
    assert ed.get("a.size") == (100, 80)


def test_a_text_too_large_to_draw_can_still_be_picked(ed):
    ed.load(TextLayer(id="t", text="W" * 200, font_size=2048.0))
    ed.click(ed.scene(0, 0))
    ed.key("B")
    assert ed.document.selection == ("t",)


def test_lights_drag_and_have_handles(ed):
    ed.load(
        Light(id="lamp", radius=100.0), Light(id="sun", kind="directional", transform=Transform(position=(-150, 0)))
    )
    ed.drag(ed.scene(0, 0), by=(20, -10))
    ed.drag("handle:radius", by=(30, 0))
    assert (ed.get("lamp.transform.position"), ed.get("lamp.radius")) == ((20, 10), 130)
    ed.select("sun")
    ed.drag("handle:direction", to=ed.scene(-150, 90))
    assert ed.get("sun.direction") == 90


def test_the_wireframe_shows_the_grid(ed):
    ed.load(ImageLayer(id="a", size=(200.0, 200.0), wave=Wave(amplitude=0.0, columns=2, rows=2)))
    before = pygame.surfarray.array3d(ed.surface)
    ed.key("Shift+W")
    changed = (pygame.surfarray.array3d(ed.surface) != before).any(axis=2)
    on_line, in_cell = (changed[int(x) - 1 : int(x) + 2, int(y)].any() for x, y in (ed.scene(0, 50), ed.scene(50, 50)))
    assert on_line
    assert not in_cell


def test_a_stroke_shows_at_once_and_is_one_undo_step(ed):
    painting(ed)
    ed.drag(ed.scene(-80, 50), to=ed.scene(80, 50), release=False)
    assert ed.get("a.flow") is not None
    ed.release()
    ed.drag(ed.scene(0, -100), to=ed.scene(0, -30))
    assert ed.steps == 2
    assert vector(ed, 0, 50) == approx([0.7, 0], abs=0.1)
    assert vector(ed, 0, -65)[1] > 0.5
    ed.key("Ctrl+Z")
    assert vector(ed, 0, 50)[0] > 0.5
    assert not vector(ed, 0, -65).any()


def test_escape_cancels_a_stroke(ed):
    painting(ed)
    ed.drag(ed.scene(-80, 50), to=ed.scene(80, 50), release=False)
    ed.key("Escape")
    assert (ed.steps, ed.get("a.flow")) == (0, None)


def test_the_picture_flows_the_way_it_was_combed_however_it_is_turned_and_flipped(ed):
    painting(ed, transform=Transform(rotation=90.0), flow=Flow(flip_y=True))
    ed.menu("scene.flow_map", "Still")
    ed.drag(ed.scene(-80, 0), to=ed.scene(80, 0))
    assert vector(ed, 0, 0) == approx([0, 0.7], abs=0.1)


def test_the_brush_and_its_settings(ed):
    painting(ed)
    ed.click("flow:push")
    for name, value in {"size": "40", "hardness": "1", "strength": "5"}.items():
        ed.enter(f"flow:{name}", value)
    ed.click(ed.scene(0, 0))
    assert vector(ed, 15, 0) == approx([1, 0], abs=0.1)
    assert not vector(ed, 25, 0).any()


def test_a_painted_map_is_saved_as_a_png_beside_the_project(ed, tmp_path):
    painting(ed)
    ed.drag(ed.scene(-80, 0), to=ed.scene(80, 0))
    save_project(ed.project, tmp_path / "a.ember.yaml", ed.document.folder)
    project, folder, *_ = open_project(tmp_path / "a.ember.yaml")
    assert project.nodes[0].flow.map == "assets/a-flow.png"
    assert np.array_equal(Effect(project, folder).image(0.3), Effect(ed.project).image(0.3))


def test_making_a_map_from_fields_and_exporting_it(ed, tmp_path):
    painting(ed, ForceField(id="f", falloff="constant"))
    ed.menu("scene.flow_map", "From the particles' motion")
    ed.until(lambda: not ed.editor.tasks)
    assert "Nothing moves" in ed.editor.notice[0]
    ed.menu("scene.flow_map", "From the scene's fields")
    ed.until(lambda: not ed.editor.tasks)
    assert vector(ed, 60, 0) == approx([-1, 0], abs=0.1)
    ed.menu("scene.flow_map", "Export flow map", "Subtracted from UVs, v up")
    (tmp_path / "a-flow.png").write_bytes(b"painted elsewhere")
    ed.key("Return")
    ed.click("button:Replace")
    assert Image.open(tmp_path / "a-flow.png").getpixel((188, 128))[0] < 15
    assert (tmp_path / "a-flow.png.bak").read_bytes() == b"painted elsewhere"


def test_making_a_map_from_a_grey_image(ed, tmp_path):
    Image.linear_gradient("L").save(tmp_path / "slope.png")
    painting(ed)
    ed.menu("scene.flow_map", "Down a grey image's slopes…")
    ed.type("slope.png")
    ed.key("Return")
    assert vector(ed, 0, 0) == approx([0, 1], abs=0.02)


def test_the_flow_tools_tables_are_translated():
    texts = [*_EXPORTS.values(), *(text for _, text in (*_BRUSHES.values(), *CONVENTIONS.values()))]
    assert {*texts, *(setting.label for setting in _SETTINGS)} <= translations("zh").keys()
