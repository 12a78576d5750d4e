"""Gestures on the stage."""

import threading

import numpy as np
import pygame
import pytest
from pygame import Event, Vector2
from pytest import approx

from app.editor.kit import theme
from app.editor.stage import backdrop
from app.editor.stage.viewport import unmapped
from app.effect import warming
from app.raster.renderer import Rasteriser
from project_schema import shapes
from project_schema.emission import Emission, Particle
from project_schema.forces import Attractor, CircleWall, Collider, ForceField, Pull, RectWall, SceneWind, VectorField
from project_schema.guides import BezierPath, Wipe
from project_schema.layers import ImageLayer
from project_schema.modifiers import Box, Gravity, Modifiers
from project_schema.node import Transform
from project_schema.nodes import Group
from project_schema.project import Camera, Canvas, Track, TrackKey
from project_schema.system import ParticleSystem

render = Rasteriser.render


def at(x, y, **more):
    return Transform(position=(x, y), **more)


@pytest.fixture
def ed(ed):
    ed.key("Ctrl+1")
    return ed


def test_a_field_drags_from_anywhere_inside_as_one_step_and_the_inspector_follows(ed):
    ed.load(ForceField(id="f"))
    ed.drag(ed.scene(-50, 60), by=(40, 25), release=False)
    assert ed.get("f.transform.position") == (40, -25)
    assert ed.find("f.transform.position.x")[1].text_input.text == "40"
    ed.release()
    assert ed.steps == 1
    ed.key("Ctrl+Z")
    assert ed.get("f.transform.position") == (0, 0)


@pytest.mark.parametrize("how", ["escape", "focus"])
def test_a_cancelled_drag_leaves_nothing(ed, how):
    ed.load(ForceField(id="f"))
    before = ed.project
    ed.drag(ed.scene(20, 20), by=(40, 25), release=False)
    ed.key("Escape") if how == "escape" else ed.send(Event(pygame.WINDOWFOCUSLOST))
    ed.move(ed.scene(150, 0))
    ed.release()
    assert (ed.project, ed.steps) == (before, 0)


def test_picking_order_and_alt_click(ed):
    ed.load(Attractor(id="a"), ParticleSystem(id="s"), ForceField(id="f"), ImageLayer(id="i"))
    ed.click(ed.scene(2, 2))
    picked = [*ed.document.selection]
    ed.hold("alt")
    for _ in range(4):
        ed.click(ed.scene(2, 2))
        picked += ed.document.selection
    assert picked == ["a", "s", "f", "i", "a"]


@pytest.mark.parametrize(("offset", "picked"), [(5.5, ("a",)), (8, ())])
def test_a_point_attractor_has_a_12_px_hit_area(ed, offset, picked):
    ed.load(Attractor(id="a", radius=0))
    ed.click(ed.scene(offset, 0))
    assert ed.document.selection == picked


def test_a_field_is_blue_or_red_and_each_state_looks_different(ed):
    def centre():
        return tuple(ed.surface.get_at(ed.scene(*ed.get("f.transform.position"))))[:3]

    ed.load(ForceField(id="f"))
    looks = [centre()]
    for act in (ed.move, ed.click, lambda place: ed.drag(place, by=(9, 0), release=False)):
        act(ed.scene(-50, 50))
        looks.append(centre())
    assert len(set(looks)) == 4 and all(blue > red for red, _, blue in looks)
    ed.release()
    ed.enter("f.strength", "-5")
    assert centre()[0] > centre()[2]


def test_a_drag_follows_the_pointer_under_a_turned_parent_and_camera(ed):
    child = ForceField(id="f", radius=30)
    ed.load(
        Group(id="g", transform=at(0, 0, rotation=90, scale=(2, -2)), children=(child,)),
        camera=Camera(zoom=2, rotation=30),
    )
    ed.drag(ed.scene(0, 0), ed.scene(40, 20))
    assert ed.document.scene.matrix("f", 0)[:, 2] == approx((40, 20), abs=0.01)


def test_shift_constrains_and_snapping_lands_on_the_grid(ed):
    ed.load(ForceField(id="f"))
    ed.drag(ed.scene(30, 30), by=(70, 20), release=False)
    ed.hold("shift")
    ed.release()
    ed.hold()
    assert ed.get("f.transform.position") == (70, 0)
    ed.click("view.snap")
    ed.drag(ed.scene(90, 30), by=(20, -40))
    assert ed.get("f.transform.position") == (96, 32)


def test_box_select_moves_and_nudges_together_and_skips_locked_nodes(ed):
    ed.load(*(Attractor(id=name, transform=at(x, 0)) for name, x in zip("abc", (-100, 0, 100), strict=True)))
    ed.document.set("editor.locked", ["c"])
    ed.redraw()
    ed.drag(ed.scene(-150, 80), ed.scene(150, -80))
    assert ed.document.selection == ("a", "b")
    ed.drag(ed.scene(5, 5), by=(10, 0))
    ed.key("Up", "Shift+Left")
    assert [ed.get(f"{name}.transform.position") for name in "abc"] == [(-100, 1), (0, 1), (100, 0)]
    ed.hold("shift")
    ed.click(ed.scene(5, 5))
    assert ed.document.selection == ("a",)


def test_a_held_arrow_key_is_one_step(ed):
    ed.send(*[Event(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0)] * 5, Event(pygame.KEYUP, key=pygame.K_RIGHT, mod=0))
    assert (ed.get("ParticleSystem1.transform.position"), ed.steps) == ((5, 0), 1)


def test_axis_rotate_and_scale_gizmos(ed):
    ed.load(Group(id="g"))
    ed.select("g")
    ed.drag("move:x", by=(20, 50))
    ed.key("R")
    ed.drag("scale:x", by=(62, 9))
    ed.key("E")
    ed.drag("rotate:0", "rotate:270")
    assert ed.get("g.transform") == at(20, 0, rotation=90, scale=(2, 1))


def test_several_nodes_turn_about_their_middle(ed):
    ed.load(Group(id="a", transform=at(-30, 0)), Group(id="b", transform=at(30, 0)))
    ed.key("Ctrl+A", "E")
    ed.drag("rotate:0", "rotate:270")
    assert ed.get("b.transform") == at(0, 30, rotation=90)


def system(**fields):
    return ParticleSystem(id="n", **fields)


@pytest.mark.parametrize(
    ("node", "handle", "to", "value"),
    [
        (ForceField(id="n", transform=at(0, 0, scale=(1, 2))), "radius", (0, 90), 60),
        (Attractor(id="n"), "radius", (-45, 0), 45),
        (Attractor(id="n", approach=Pull(target="segment")), "approach.length", (70, 5), 140),
        (Collider(id="n", shape=CircleWall()), "shape.radius", (80, 0), 80),
        (Collider(id="n", shape=RectWall()), "shape.size:2", (80, 30), (160, 60)),
        (Collider(id="n"), "transform.rotation", (90, 90), 45),
        (SceneWind(id="n"), "strength", (0, 26 + 3 * 20), 400),
        (VectorField(id="n", size=(200, 200), file="builtin:swirl"), "size:0", (-60, -70), (120, 140)),
        (Wipe(id="n"), "length", (120, 0), 240),
        (ImageLayer(id="n", size=(100, 100), pivot=(-0.5, 0)), "size:2", (150, 40), (150, 80)),
        (system(shape=shapes.Circle()), "shape.radius", (120, 0), 120),
        (system(shape=shapes.Sphere(offset=(40, 0))), "shape.radius", (140, 0), 100),
        (system(shape=shapes.Circle(offset=(40, 0))), "shape.offset", (60, -50), (60, -50)),
        (system(shape=shapes.Rect()), "shape.size:1", (90, -20), (180, 40)),
        (system(shape=shapes.Rect()), "shape.corner_radius", (26, 50), 10),
        (system(shape=shapes.Line()), "shape.length", (150, 0), 300),
        (system(shape=shapes.Ring()), "shape.radius", (-140, 0), 140),
        (system(shape=shapes.Ring()), "shape.thickness", (0, -120), 40),
        (system(shape=shapes.Ring()), "shape.arc", (-100, 0), 180),
        (system(shape=shapes.Ring()), "shape.start_angle", (60, 60), 45),
        (system(shape=shapes.Cone()), "shape.length", (0, 150), 150),
        (system(shape=shapes.Cone()), "shape.angle", (70, 70), 90),
        (system(shape=shapes.ImageShape(size=(100, 100))), "shape.size:2", (70, 90), (140, 180)),
        (system(), "particle.speed", (26 + 3.2 * 30, 0), 900),
        (system(), "particle.spread", (50, 0), 180),
        (system(modifiers=Modifiers(gravity=Gravity())), "modifiers.gravity.strength", (26 + 1.8 * 40, 0), 1600),
        (system(modifiers=Modifiers(box=Box(size=(200, 200)))), "modifiers.box.size:2", (150, 50), (300, 100)),
    ],
)
@pytest.mark.slow
def test_handles(ed, node, handle, to, value):
    ed.load(node)
    ed.select("n")
    ed.drag(f"handle:{handle}", ed.scene(*to))
    assert (ed.get(f"n.{handle.partition(':')[0]}"), ed.steps) == (value, 1)


def test_a_size_that_is_an_expression_has_no_handle(ed):
    ed.load(system(shape=shapes.Circle(radius="v.emitter_age"), particle=Particle(speed="1+v.emitter_age")))
    ed.select("n")
    assert not ed.find("handle:shape.radius") and not ed.find("handle:particle.speed")


def test_the_arc_handle_is_the_middle_of_the_flight(ed):
    ed.load(system(), Attractor(id="a", transform=at(200, 0)))
    ed.select("a")
    ed.drag("handle:approach.arc", ed.scene(100, 100))
    assert ed.get("a.approach.arc") == 0.5


def test_a_path_is_edited_on_the_stage(ed):
    ed.load(BezierPath(id="p"))
    ed.select("p")
    before = ed.document.scene.path_table("p", 0).at(np.linspace(0, 1, 9))
    ed.click("handle:split0")
    assert len(ed.get("p.points")) == 3
    assert np.allclose(ed.document.scene.path_table("p", 0).at(np.linspace(0, 1, 9)), before, atol=0.05)
    ed.drag("handle:points.0", ed.scene(-250, -50))
    ed.drag("handle:points.0.handle_out", ed.scene(-200, -50))
    first = ed.get("p.points.0")
    assert (first.position, first.handle_out, first.handle_in) == ((-250, -50), (50, 0), (-200, 0))
    ed.double("handle:points.0")
    assert ed.get("p.points.0.handle_out") == (0, 0)
    ed.menu("handle:points.1", "Delete", button=3)
    assert len(ed.get("p.points")) == 2


def test_zoom_keeps_the_point_under_the_pointer_and_pan_follows_it(ed):
    place, viewport = ed.scene(120, 70), ed.editor.viewport
    ed.wheel(place, 3)
    assert viewport.zoom > 1.5 and tuple(unmapped(viewport.matrix, place)) == approx((120, 70))
    ed.drag(place, by=(30, 40), button=2)
    assert ed.scene(120, 70) == place + Vector2(30, 40)
    ed.key("F")
    assert viewport.rect.collidepoint(ed.scene(512, 512)) and ed.steps == 0


def test_gizmos_can_be_hidden_for_one_node_or_all(ed):
    ed.load(ForceField(id="f"), Attractor(id="a"))
    ed.select("a")
    ed.key("Shift+G")
    assert ed.shell.stage.gizmos.pick(ed.scene(0, 0)) == ["f"]
    ed.key("G")
    assert ed.shell.stage.gizmos.pick(ed.scene(0, 0)) == []


def test_the_stage_shows_the_effect_and_redraws_a_paused_instant(ed):
    def brightness():
        ed.picture()
        return sum(ed.surface.get_at(ed.scene(60, 60))[:3])

    still = Particle(speed=0, size=80)
    ed.load(system(transform=at(-100, 0), particle=still, emission=Emission(max_particles=5)))
    ed.editor.worker.start()
    ed.document.seek(0.5)
    ed.redraw()
    assert brightness() == 0
    assert ed.picture().particles == 5 and ed.shell.status.warnings() == ["n is at its particle cap."]
    ed.key("G")
    ed.document.set("n.transform.position", (60, 60))
    ed.redraw()
    assert brightness() > 700 and ed.document.time == 0.5
    ed.click("tree:n:hidden")
    assert brightness() == 0 and ed.get("n.enabled")
    ed.document.set("editor.reference", {"image": "builtin:square", "position": (60, 60)})
    ed.redraw()
    assert brightness() == sum(theme.WHITE)


def test_motion_paths_bend_while_a_field_is_dragged(ed):
    def sideways():
        return max(np.abs(line[:, 0]).max() for line in ed.picture().paths)

    ed.load(system(particle=Particle(spread=0)), ForceField(id="f", transform=at(250, 100)))
    ed.editor.worker.start()
    ed.document.seek(0.9)
    ed.key("P")
    assert sideways() < 1e-6
    ed.drag(ed.scene(250, 100), ed.scene(50, 100), release=False)
    assert sideways() > 10


def test_a_paused_untouched_editor_paints_nothing(ed):
    assert [ed.wait(1) for _ in range(3)] == [False] * 3
    assert ed.shell.patience > 0.2


def test_of_two_emitters_in_one_place_the_selected_one_is_dragged(ed):
    ed.load(ParticleSystem(id="back"), ParticleSystem(id="front"))
    ed.select("back")
    ed.drag(ed.scene(0, 0), by=(30, 0))
    assert ed.get("back.transform.position") == (30, 0)


def test_gestures_go_on_while_the_picture_is_stuck(ed, monkeypatch):
    entered, free = threading.Event(), threading.Event()

    def slow(*arguments, **options):
        entered.set()
        free.wait()
        return render(*arguments, **options)

    monkeypatch.setattr(Rasteriser, "render", slow)
    ed.load(ForceField(id="f"))
    ed.editor.worker.start()
    ed.until(entered.is_set)
    ed.drag(ed.scene(-50, 60), by=(40, 0))
    assert ed.get("f.transform.position") == (40, 0) and ed.editor.worker.frame is None
    free.set()
    assert ed.picture().request.project is ed.project


def test_the_camera_tool_holds_the_scene_under_the_pointer(ed):
    ed.key("C")
    ed.drag("camera:rotation", ed.scene(0, -70))
    ed.drag("camera:zoom", by=(70, 0))
    assert (ed.project.camera, ed.steps) == (Camera(zoom=2, rotation=90), 2)
    start = ed.scene(50, 60)
    ed.drag(start, by=(40, -30))
    assert tuple(ed.scene(50, 60)) == approx(tuple(start + Vector2(40, -30)), abs=0.01)


def test_what_playing_repaints_is_all_that_has_changed(ed, monkeypatch):
    # The message of a slow picture comes and goes by the real clock.
    monkeypatch.setattr("app.editor.stage.worker._NOTICEABLE", float("inf"))
    # pygame shades the ends of a smooth line differently from one call to the next.
    monkeypatch.setattr("pygame.draw.aalines", pygame.draw.lines)
    moving = Track(target="s.transform.position", keys=(TrackKey(at=0, value=(0, 0)), TrackKey(at=2, value=(200, 90))))
    ed.load(ParticleSystem(id="s"), tracks=(moving,))
    ed.select("s")
    ed.survey()
    ed.picture()
    before = pygame.surfarray.array3d(ed.surface)
    ed.key("Space")
    for _ in range(3):
        ed.wait(0.21)
        ed.until(lambda: ed.editor.worker.caught_up)
    ed.send()
    played = pygame.surfarray.array3d(ed.surface)
    ed.redraw()
    # The status line lags on purpose.
    change = (played.astype(int) - pygame.surfarray.array3d(ed.surface))[:, : round(ed.shell.status.bounds.top)]
    assert not change.any() and (played != before).any()


def test_a_whole_redraw_shows_the_stage_as_it_last_played(ed):
    ed.load(ParticleSystem(id="s"), Wipe(id="w", duration=1), ForceField(id="f"))
    ed.editor.worker.start()
    ed.picture()
    ed.key("Space")
    for _ in range(2):
        ed.wait(0.21)
        ed.until(lambda: ed.editor.worker.caught_up)
    ed.send()
    stage = ed.surface.subsurface(ed.shell.stage.bounds)
    played = pygame.surfarray.array3d(stage).astype(int)
    # As when a tooltip goes: the window is put together again from pictures that were not repainted.
    ed.ui.stale = True
    ed.send()
    assert np.abs(played - pygame.surfarray.array3d(stage)).max() <= 1


def test_the_veil_is_the_same_by_either_way_of_painting_it(ed, monkeypatch):
    ed.load(ImageLayer(id="a", image="builtin:water", size=(3000, 3000)), canvas=Canvas(width=400, height=400))
    ed.editor.worker.start()
    ed.picture()
    stage = ed.surface.subsurface(ed.shell.stage.bounds)
    direct = pygame.surfarray.array3d(stage).astype(int)
    monkeypatch.setattr(backdrop, "_show", lambda *_: False)
    ed.redraw()
    assert np.abs(direct - pygame.surfarray.array3d(stage)).max() <= 1
    assert direct[5, 200].sum() < direct[len(direct) // 2 + 60, 200].sum() * 0.7


def test_the_stage_says_when_a_picture_is_long_in_coming(ed, monkeypatch):
    ed.load()
    ed.editor.worker.start()
    ed.picture()
    free, stage = threading.Event(), ed.surface.subsurface(ed.shell.stage.bounds)
    calm = pygame.surfarray.array3d(stage)
    monkeypatch.setattr("app.editor.stage.worker._NOTICEABLE", 0.0)
    monkeypatch.setattr(Rasteriser, "render", lambda *a, **k: free.wait() and render(*a, **k))
    ed.key(".")
    ed.until(lambda: (pygame.surfarray.array3d(stage) != calm).any())
    ed.document.playback.playing, held = True, ed.document.time
    ed.wait(0.2)
    assert ed.document.time == held
    ed.document.playback.playing = False
    free.set()
    ed.until(lambda: (pygame.surfarray.array3d(stage) == calm).all())
    assert ed.editor.worker.frame.request.time > 0


def test_the_first_starts_helper_imports_nothing_from_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(warming, "is_on_disk", lambda mark: False)
    monkeypatch.setattr(warming, "cores", lambda: 2)
    assert warming.Warming(None).wait()


def test_the_hover_outline_goes_when_a_layer_leaves_the_pointer(ed):
    ed.load(ImageLayer(id="a", image="builtin:square", size=(60, 60)))
    ed.move(ed.scene(10, 10))
    ed.document.set("a.transform.position", (150.0, 0.0))
    ed.redraw()
    ed.send()
    stage = ed.surface.subsurface(ed.shell.stage.bounds)
    shown = pygame.surfarray.array3d(stage)
    ed.redraw()
    assert (shown == pygame.surfarray.array3d(stage)).all()


def test_the_playhead_is_shown_where_it_waits_for_a_slow_picture(ed, monkeypatch):
    ed.load()
    ed.editor.worker.start()
    ed.picture()
    free, timeline = threading.Event(), ed.surface.subsurface(ed.shell.timeline.bounds)
    monkeypatch.setattr("app.editor.stage.worker._NOTICEABLE", 1e9)
    monkeypatch.setattr(Rasteriser, "render", lambda *a, **k: free.wait() and render(*a, **k))
    ed.key("Space")
    ed.wait(0.1)
    ed.until(lambda: ed.editor.worker.busy)
    ed.wait(0.2)
    monkeypatch.setattr("app.editor.stage.worker._NOTICEABLE", 0.0)
    ed.send()
    shown = pygame.surfarray.array3d(timeline)
    ed.redraw()
    free.set()
    assert (shown == pygame.surfarray.array3d(timeline)).all()
