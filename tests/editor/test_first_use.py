"""What a new user runs into."""

import pytest
from PIL import Image

from app.effect.loading import template_names
from project_schema.forces import Attractor
from project_schema.layers import ImageLayer
from project_schema.project import Track, TrackKey
from project_schema.system import ParticleSystem

SYSTEM = "ParticleSystem1"


def test_the_move_arrows_point_right_and_up(ed):
    origin = ed.scene(0, 0)
    assert ed.at("move:x").x > origin.x + 20 and ed.at("move:y").y < origin.y - 20


def test_a_handle_that_lies_on_a_move_arrow_can_be_dragged(ed):
    ed.load(Attractor(id="a", radius=70))
    ed.select("a")
    assert ed.rect("move:x").collidepoint(ed.at("handle:radius"))
    ed.drag("handle:radius", by=(40, 0))
    assert ed.get("a.radius") > 150 and ed.get("a.transform.position") == (0, 0)


def test_selecting_another_node_ends_the_search(ed):
    ed.load(ParticleSystem(id="s"), Attractor(id="a"))
    ed.click("tree:s")
    ed.enter("inspector:search", "lifetime")
    assert not ed.find("s.transform.rotation")
    ed.click("tree:a")
    assert ed.find("a.radius")


def test_the_most_used_fields_come_first(ed):
    ed.click("particles.particle:header")
    rows = [region.key for region in ed.shell.inspector.regions if region.key.startswith(f"{SYSTEM}.particle.")]
    assert [key for key in rows if key.endswith(":row")].index(f"{SYSTEM}.particle.damping:row") < 6


def test_a_linked_scale_keeps_its_ratio(ed):
    scale = f"{SYSTEM}.transform.scale"
    ed.click(f"{scale}:link")
    ed.enter(f"{scale}.y", "-2")
    assert ed.get(scale) == (1, -2)
    ed.click(f"{scale}:link")
    ed.enter(f"{scale}.x", "3")
    assert ed.get(scale) == (3, -6)
    ed.drag(f"{scale}.x", by=(-300, 0))
    assert ed.get(scale) == (-3, 6)


def test_the_picker_shows_images_in_natural_order_and_the_canvas_can_take_their_size(ed, tmp_path):
    for name in ("a10.png", "a2.png", "A3.png"):
        Image.new("RGB", (300, 200), (200, 10, 20)).save(tmp_path / name)
    (tmp_path / "a1.png").write_text("no image")
    ed.menu("bar:View", "Reference image…")
    assert list(ed.ui.popups[-1].entries) == ["a1.png", "a2.png", "A3.png", "a10.png"]
    ed.until(lambda: ed.surface.get_at(ed.at("file:entry:a10.png"))[:3] == (200, 10, 20))
    ed.double("file:entry:a2.png")
    ed.key("Return")
    assert (ed.project.canvas.width, ed.project.canvas.height) == (300, 200)


def test_the_export_dialog_leaves_the_stage_in_view_and_its_result_goes_with_the_project(ed):
    ed.document.set_many({"timeline.duration": 0.1, "canvas.width": 32, "canvas.height": 32})
    ed.key("Ctrl+R")
    assert not ed.ui.popups[-1].bounds.colliderect(ed.shell.stage.bounds)
    ed.key("Return")
    ed.until(lambda: ed.editor.beside)
    ed.key("Ctrl+N")
    ed.click("button:Don't save")
    assert ed.editor.beside is None


def test_the_scenes_attractors_leave_an_added_template_alone(ed):
    ed.load(ParticleSystem(id="s"), Attractor(id="a"))
    ed.key("Ctrl+T")
    ed.click("category:Interface", "template:hearts", "button:Add to scene")
    assert "hearts" in ed.document.scene.nodes and ed.get("a.affects") == ("s",) and ed.steps == 1


def test_the_start_page_opens_a_recent_file_a_template_or_a_new_effect(open_editor, tmp_path):
    (tmp_path / "old.ember.yaml").write_text("schema_version: 3\nname: Old\n")
    recent = [str(tmp_path / name) for name in ("gone.ember.yaml", "old.ember.yaml")]
    ed = open_editor(recent=recent)
    ed.menu("bar:File", "Start page")
    ed.click(f"recent:{recent[0]}")
    assert "no such file" in ed.ui.popups[-1].text
    ed.key("Escape")
    ed.click(f"recent:{recent[1]}")
    assert ed.project.name == "Old" and not ed.ui.popups
    ed.menu("bar:File", "Start page")
    ed.key("Right", "Right", "Return")
    assert ed.document.name == template_names()[1] and not ed.ui.popups
    ed.menu("bar:File", "Start page")
    ed.key("Return")
    assert not ed.ui.popups and ed.document.path is None and not ed.document.dirty
    assert ed.get(f"{SYSTEM}.appearance.color") != "#ffffff" and ed.editor.viewport.zoom > 0.75


@pytest.mark.parametrize("backdrop", ["black", "checker"])
def test_the_onion_skin_shows_the_last_frame_red_and_the_next_blue(open_editor, backdrop):
    ed = open_editor(gizmos=False, onion_frames=1, backdrop=backdrop)
    keys = (TrackKey(at=0, value=(-400, 0)), TrackKey(at=4 / 30, value=(400, 0)))
    ed.load(
        ImageLayer(id="a", image="builtin:square", size=(80, 80)),
        tracks=(Track(target="a.transform.position", keys=keys),),
    )
    ed.editor.worker.start()
    ed.key(".", ".", "Shift+O")
    ed.picture()
    far, last, present, following = (ed.surface.get_at(ed.scene(x, 0)) for x in (-400, -200, 0, 200))
    assert last.r > last.b + 80 and following.b > following.r + 80 and present[:3] == (255, 255, 255) and far.r < 70
