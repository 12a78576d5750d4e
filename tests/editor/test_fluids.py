"""Adding a fluid, and dragging what feeds it."""

import numpy as np
import pytest

from app.effect.effect import Effect
from project_schema.fluid import Fluid, FluidSource
from project_schema.fluid_presets import FLUID_PRESETS
from project_schema.forces import SceneWind
from project_schema.layers import ImageLayer, TextLayer
from project_schema.node import Transform
from project_schema.system import ParticleSystem


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name == "fire" else pytest.mark.slow) for name in FLUID_PRESETS]
)
def test_a_preset_plays_as_soon_as_it_is_added(ed, name):
    ed.load()
    for index in range(2):
        ed.menu(ed.scene(300, -100 + 200 * index), "Add", "Fluid", name.capitalize(), button=3)
    assert ed.document.selection == ("Fluid2",) and ed.get("Fluid2.sources.0.node") == "Fluid2_source"
    assert Effect(ed.project).render(0.1, only=["Fluid2"]).max() > 40


def test_a_selected_title_is_set_on_fire_in_one_step(ed):
    ed.load(TextLayer(id="title"))
    ed.select("title")
    ed.menu(ed.scene(0, 0), "Use as a source of", "Fire", button=3)
    (source,) = ed.get("Fluid1.sources")
    assert (source.node, source.hide, ed.steps) == ("title", False, 1) and ed.get("Fluid1.flame")
    assert [node.id for node in ed.project.nodes] == ["Fluid1", "title"]


def test_a_dragged_source_shows_a_draft_and_then_the_true_frame(ed):
    spot = ImageLayer(id="s", image="builtin:circle", size=(120, 120), transform=Transform(position=(-100, 100)))
    ed.load(Fluid(id="f", cells=64, sources=(FluidSource(node="s", hide=True),)), spot)
    ed.editor.worker.start()
    ed.key("Shift+V")
    ed.document.seek(0.3)
    ed.redraw()

    def rising():
        up = ed.picture().velocities["f"][1]
        return len(up), np.unravel_index(up.argmax(), up.shape)[1] / len(up) * 512 - 256

    assert rising() == (64, pytest.approx(-100, abs=64))
    ed.drag(ed.scene(-80, 120), ed.scene(120, 120), release=False)
    assert rising() == (48, pytest.approx(100, abs=64))
    ed.release()
    assert rising()[0] == 64
    assert np.array_equal(ed.picture().velocities["f"], Effect(ed.project).fluids.played["f"].velocity(0.3))


def test_a_wind_switched_off_for_a_system_still_blows_on_a_fluid(ed):
    ed.load(Fluid(id="f"), ParticleSystem(id="p"), SceneWind(id="w"))
    ed.select("p")
    ed.click("particles.modifiers:header")
    ed.click("p:force:w:on")
    assert ed.get("w.affects") == ("f",)
    ed.select("f")
    ed.click("f:force:w:on")
    assert ed.get("w.affects") == ()
