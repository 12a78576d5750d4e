"""Gestures in the inspector and its pickers."""

import pygame
import pytest
from pygame import Event, Vector2
from pytest import approx

from app.editor.model.arithmetic import calculate
from app.effect.loading import open_project
from app.scene.curves import sample_curve
from project_schema.drawn import ShapeLayer
from project_schema.forces import ForceField
from project_schema.styles import OutlineStyle
from project_schema.system import ParticleSystem
from project_schema.values import FLAT, Range


@pytest.fixture
def ed(ed):
    ed.load(ParticleSystem(id="s"), ParticleSystem(id="t"), ForceField(id="f"))
    ed.select("s")
    return ed


def test_a_new_project_has_one_system_and_one_open_section(open_editor):
    ed = open_editor()
    typed = {
        region.key.split(".")[1] for region in ed.shell.inspector.regions if region.text_input and "." in region.key
    }
    assert ed.project.nodes == (ParticleSystem(id="ParticleSystem1"),)
    assert typed == {"name", "transform", "seed"}


@pytest.mark.parametrize(
    ("text", "value"),
    [("360/8", 45), ("2^3+1", 9), ("1,5", 1.5), ("08", 8), ("１２", 12), ("40 px", 40), ("1/0", None), ("9^9^9", None)],
)
def test_arithmetic(text, value):
    assert calculate(text, "px") == value


def test_scrubbing_is_one_step_and_stops_at_the_limits(ed):
    ed.click("particles.emission:header")
    ed.drag("s.emission.rate", by=(40, 0))
    assert (ed.get("s.emission.rate"), ed.steps) == (90, 1)
    ed.drag("s.emission.rate", by=(-400, 0))
    assert ed.get("s.emission.rate") == 0


def test_tab_moves_on_and_shortcuts_wait_while_typing(ed):
    ed.click("s.transform.position.x")
    ed.key("Space", "Delete", "E")
    for text in ("10*3", "-4", "90"):
        ed.type(text)
        ed.key("Tab")
    ed.type("7")
    ed.key("Escape")
    transform = ed.get("s.transform")
    assert (transform.position, transform.rotation, transform.scale) == ((30, -4), 90, (1, 1))
    assert not ed.document.playback.playing and ed.editor.tool == "move" and ed.document.selection == ("s",)


def test_a_refused_value_is_explained_in_place(ed):
    ed.select("f")
    ed.enter("f.radius", "-3")
    assert "0" in ed.ui.entry.error and ed.ui.entry.hints and ed.steps == 0
    ed.click("tree:s")
    assert ed.ui.entry is None and ed.get("f.radius") == 100


def test_chinese_is_composed_and_typed(ed):
    ed.click("s.name")
    ed.send(Event(pygame.TEXTEDITING, text="huo", start=0, length=3))
    ed.key("Return")
    assert ed.ui.entry.hints.lines[0][0] == "huo"
    ed.type("火花 <b>")
    ed.key("Return")
    assert ed.get("s.name") == "火花 <b>"


def test_fixed_range_and_expression(ed):
    ed.search("speed")
    ed.click("s.particle.speed:range")
    ed.enter("s.particle.speed.max", "400")
    assert ed.get("s.particle.speed") == Range(min=150, max=400)
    ed.click("s.particle.speed:range", "s.particle.speed")
    ed.type("=2*v.particle_ag")
    ed.key("Tab", "Return")
    assert ed.get("s.particle.speed") == "2*v.particle_age"
    ed.enter("s.particle.speed", "=1+*")
    assert "column" in ed.ui.entry.error and ed.get("s.particle.speed") == "2*v.particle_age"


def test_reset_of_a_field_and_of_a_section(ed):
    ed.document.set_many({"s.emission.rate": 5, "s.emission.start": 1, "s.emission.prewarm": 1})
    ed.click("particles.emission:header")
    ed.move("s.emission.rate:row")
    ed.click("s.emission.rate:reset")
    assert (ed.get("s.emission.rate"), ed.get("s.emission.start")) == (30, 1)
    ed.menu("particles.emission:header", "Reset section", button=3)
    assert ed.get("s") == ParticleSystem(id="s")


def test_modifier_switches_keep_values(ed):
    ed.click("particles.modifiers:header", "s.modifiers.gravity:on")
    ed.enter("s.modifiers.gravity.strength", "5")
    ed.click("s.modifiers.gravity:on", "s.modifiers:on")
    modifiers = ed.get("s.modifiers")
    assert (modifiers.enabled, modifiers.gravity.enabled, modifiers.gravity.strength) == (False, False, 5)


def test_a_system_lists_and_adds_its_forces(ed):
    ed.click("particles.modifiers:header")
    ed.wheel("inspector", -30)
    ed.click("s:force:f:on")
    assert ed.get("f.affects") == ("t",)
    ed.menu("s:add_force", "Attractor")
    assert ed.get("Attractor1.affects") == ("s",) and ed.get("Attractor1.transform.position") == (200, 0)


def test_search_filters_as_it_is_typed_and_rows_have_tooltips(ed):
    ed.key("Ctrl+F")
    ed.type("prewarm")
    assert ed.find("s.emission.prewarm") and not ed.find("s.emission.rate")
    ed.key("Return")
    ed.move("s.emission.prewarm")
    ed.wait(1)
    assert "already run" in " ".join(line for line, _ in ed.ui.tooltip.lines)


def test_removing_a_burst_keeps_the_next_ones_draws_and_keys(ed):
    ed.search("bursts")
    ed.click("s.emission.bursts:add", "s.emission.bursts:add", "s.emission.bursts.1.count:key")
    ed.click("s.emission.bursts.0:remove")
    assert [burst.seed for burst in ed.get("s.emission.bursts")] == [1]
    assert [track.target for track in ed.project.tracks] == ["s.emission.bursts.0.count"]


def test_changing_a_shape_keeps_what_both_have(ed):
    ed.document.set("s.shape", {"type": "circle", "radius": 77, "aim": "outward"})
    ed.click("particles.shape:header")
    ed.menu("s.shape.type", "Ring")
    assert (ed.get("s.shape.radius"), ed.get("s.shape.aim"), ed.get("s.shape.arc")) == (77, "outward", 360)


def test_the_curve_editor(ed):
    path = "s.appearance.size_over_life"
    ed.search("size over life")
    ed.click(path)
    curve = ed.ui.popups[0]
    ed.double(curve.graph.point(0.5, 0.5))
    ed.double(curve.graph.point(0.75, 1.5))
    ed.drag("curve:key1", curve.graph.point(0.9, 0.25))
    assert [(key.at, key.value) for key in ed.get(path)] == [(0, 1), (0.75, 1.5), (0.9, 0.25)]
    ed.drag("curve:handle1.0", curve.graph.point(0.825, 1.5))
    assert ed.get(path)[1].ease == approx((0.5, 0, 2 / 3, 2 / 3), abs=0.002)
    ed.enter("curve:0.at", "0.1")
    ed.enter("curve:0.value", "3")
    ed.menu("curve:0.ease", "Back", "Ease out")
    ed.drag(curve.graph.point(0.6, 2), curve.graph.point(1, 0))
    ed.key("Delete")
    assert [(key.at, key.value, key.ease) for key in ed.get(path)] == [(0.1, 3, "ease_out_back")]
    ed.click("curve:flat")
    assert ed.get(path) == FLAT and ed.steps == 9


def test_the_gradient_editor_and_the_colour_picker(ed):
    path = "s.appearance.color_over_life"
    ed.search("colour over life")
    width = ed.rect(path).w - 10
    ed.click(path)
    ed.drag(f"{path}.1", by=(width / 4, 0))
    assert [stop.at for stop in ed.get(path)] == [0, 0.75]
    ed.enter(f"{path}.1.at", "0.6")
    ed.double(f"{path}.1")
    ed.enter("picker:hex", "F80")
    ed.click("picker:alpha")
    assert (ed.get(path)[1].at, ed.get(path)[1].value) == (0.6, "#ff880080")
    ed.drag("picker:shade", Vector2(ed.rect("picker:shade").topleft))
    assert ed.get(path)[1].value == "#ffffff80"
    ed.key("Escape")
    ed.drag(f"{path}.1", by=(0, 120))
    assert len(ed.get(path)) == 1


def test_the_image_picker(ed, tmp_path):
    pygame.image.save(pygame.Surface((4, 4)), tmp_path / "火.png")
    ed.search("images")
    ed.click("s.appearance.images.0", "asset:builtin:coin")
    assert ed.get("s.appearance.images") == ("builtin:coin",)
    ed.click("s.appearance.images.0", "asset:browse")
    ed.double("file:entry:火.png")
    assert ed.get("s.appearance.images") == ((tmp_path / "火.png").resolve().as_posix(),)


def test_an_edit_reaches_every_selected_node_with_that_field(ed):
    ed.document.set("t.transform.position", (5, 6))
    ed.select("f", "t", "s")
    ed.enter("s.transform.position.x", "40")
    ed.enter("s.seed", "3")
    ed.enter("s.name", "one")
    assert [ed.get(f"{name}.transform.position") for name in "stf"] == [(40, 0), (40, 6), (40, 0)]
    assert (ed.get("t.seed"), ed.get("t.name"), ed.steps) == (3, "", 4)


def test_smoothing_a_curve_rounds_its_peak(ed):
    path = "s.appearance.size_over_life"
    ed.document.set(path, [{"at": 0, "value": 0}, {"at": 0.5, "value": 1}, {"at": 0.75, "value": 0.2}])
    ed.search("size over life")
    ed.click(path, "curve:smooth")
    before, peak, after = sample_curve(ed.get(path), [0.4999, 0.5, 0.5001])
    assert peak == approx(1) and (peak - before) / 1e-4 == approx((after - peak) / 1e-4, abs=0.02)


def test_an_edit_that_could_not_be_reopened_is_refused(ed):
    ed.search("images")
    ed.click("s.appearance.images.0:remove")
    assert ed.get("s.appearance.images") == ("builtin:glow",) and "at least one" in ed.editor.notice[0]


def test_an_entry_widens_to_show_a_long_expression(open_editor):
    ed, text = open_editor(), "=math.lerp(10, 80, v.particle_age / v.particle_lifetime)"
    ed.search("speed")
    ed.click("ParticleSystem1.particle.speed")
    ed.type(text)
    box = ed.ui.entry.rect
    assert box.w > ed.ui.width(text) and ed.ui.bounds.contains(box)
    ed.key("Return")
    assert ed.get("ParticleSystem1.particle.speed") == text[1:]


def test_nothing_shows_through_the_curve_editor(open_editor):
    ed = open_editor()
    ed.search("size")
    ed.click("ParticleSystem1.appearance.size_over_life")
    graph = ed.rect("curve:graph")
    before = pygame.image.tobytes(ed.surface.subsurface(graph), "RGB")
    ed.search("size over life")
    assert pygame.image.tobytes(ed.surface.subsurface(graph), "RGB") == before


def test_a_shapes_form_comes_before_what_every_layer_has(ed):
    ed.load(ShapeLayer(id="it"))
    ed.select("it")
    assert ed.at("it.form.type").y < ed.find("it.stroke:on")[1].rect.y < ed.find("it.pivot.x")[1].rect.y


def test_a_style_is_added_by_its_kind_and_named_after_it(ed):
    ed.load(ShapeLayer(id="it"))
    ed.select("it")
    ed.menu("it.styles:add", "Outline")
    assert ed.get("it.styles") == (OutlineStyle(),) and ed.steps == 1
    assert ed.widget("shape.styles.0:header").text == "1  Outline"


def test_new_widgets_are_whole_at_their_first_painting(ed):
    ed.document.load(open_project("template:torch").project)
    for node in ed.document.scene.nodes:
        ed.document.select([node])
        ed.shell.inspector.pool.clear()
        pictures = []
        for _ in range(2):
            ed.redraw()
            pictures.append(pygame.image.tobytes(ed.surface.subsurface(ed.shell.inspector.rect), "RGB"))
        assert pictures[0] == pictures[1], node
