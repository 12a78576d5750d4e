"""Named animations, node time, reactions and revisions, worked with the pointer."""

from pygame import Vector2
from pytest import approx

from app.effect.loading import open_project
from project_schema.cues import Cue
from project_schema.layers import ImageLayer
from project_schema.node import NodeTime
from project_schema.project import Animation, Marker, Timeline, Track, TrackKey

BOX = ImageLayer(id="box", image="builtin:square", color="#ff0000")


def fade(*times, node="box", **more):
    keys = tuple(TrackKey(at=time, value=float(index % 2)) for index, time in enumerate(times))
    return Track(target=f"{node}.opacity", keys=keys, **more)


def three(ed, *nodes):
    animations = (
        Animation(name="in", duration=0.5, into="idle", tracks=(fade(0, 0.4),)),
        Animation(name="out", duration=0.5, after="idle", set=("box.brightness=2",)),
    )
    ed.load(BOX, *nodes, timeline=Timeline(name="idle", duration=1, loop=True), animations=animations)


def test_an_added_animation_has_its_own_keys_and_length_and_all_is_saved(ed, tmp_path):
    ed.load(BOX, tracks=(fade(0, 2),))
    ed.menu("animation.add", "One that leads into idle")
    ed.select("box")
    ed.document.seek(0.5)
    ed.document.add_keys(["box.brightness"])
    ed.enter("timeline:duration", "0.8")
    ed.document.path = tmp_path / "a.ember.yaml"
    ed.key("Ctrl+S")
    saved = open_project(ed.document.path).project
    assert (saved.timeline.name, saved.timeline.duration, saved.tracks) == ("idle", 2, (fade(0, 2),))
    (added,) = saved.animations
    assert (added.name, added.into, added.duration) == ("in", "idle", 0.8)
    assert [track.target for track in added.tracks] == ["box.brightness"] and not ed.document.dirty


def test_the_stage_shows_the_chosen_animation(ed):
    three(ed)
    ed.editor.worker.start()
    lit = ed.picture().pixels.copy()
    ed.click("animation:in")
    assert (ed.picture().pixels != lit).any() and ed.get("box.opacity") == 0


def test_renaming_duplicating_and_deleting_keep_references_right(ed):
    three(ed, ImageLayer(id="glint", plays_in=("idle", "in")))
    ed.double("animation:idle")
    ed.enter("name", "rest")
    ed.click("button:OK")
    ed.menu("animation:in", "Duplicate animation", button=3)
    assert ed.document.animation_names == ["rest", "in", "out", "in 2"] and ed.project.tracks == (fade(0, 0.4),)
    ed.menu("animation:in", "Delete animation", button=3)
    assert ed.get("glint.plays_in") == ("rest", "in 2")
    assert [(each.after, each.into) for each in ed.document.stored.animations] == [("rest", None), (None, "rest")]


def test_a_chain_plays_each_animation_in_turn(ed):
    three(ed)
    ed.click("animation.chain", "button:OK")
    shown = []
    for _ in range(12):
        shown.append(ed.document.animation or "idle")
        ed.wait(0.2499)
    assert shown == ["in"] * 2 + ["idle"] * 8 + ["out"] * 2


def test_a_field_can_have_its_own_value_in_one_animation(ed):
    three(ed)
    ed.click("animation:out")
    ed.select("box")
    ed.enter("box.brightness", "3")
    ed.menu(ed.rect("box.color:row").move(20, 0).midleft, "Only in this animation", button=3)
    ed.document.set("box.color", "#0000ff")
    assert ed.document.stored.animations[1].set == ("box.brightness=3", "box.color=#0000ff")
    assert ed.document.stored.nodes == (BOX,)


def test_duplicating_and_deleting_a_node_reach_every_animation(ed):
    three(ed)
    ed.click("animation:out")
    ed.select("box")
    ed.editor.run("edit.duplicate")
    ed.select("box")
    ed.editor.run("edit.delete")
    first, second = ed.document.stored.animations
    assert first.tracks == (fade(0, 0.4, node="box1"),) and second.set == ("box1.brightness=2",)


def test_a_nodes_bar_moves_its_keys_and_keys_are_set_on_its_own_clock(ed):
    ed.load(BOX, tracks=(fade(0, 1),))
    ed.select("box")
    second = ed.shell.timeline.axis.per_second
    ed.drag("time:box:end", by=Vector2(-second, 0))
    ed.drag(ed.moment(0.4, "time:box"), by=Vector2(0.5 * second, 0))
    assert ed.get("box.time") == NodeTime(offset=0.5, speed=2) and ed.document.stored.tracks == (fade(0, 1),)
    assert ed.shell.timeline.axis.time(ed.at("key:box.opacity:1").x) == approx(1, abs=0.01)
    ed.document.seek(1.5)
    ed.document.set("box.opacity", 0.25)
    assert [key.at for key in ed.document.stored.tracks[0].keys] == [0, 1, 2] and ed.get("box.opacity") == 0.25


def test_stagger(ed):
    ed.load(*(ImageLayer(id=name) for name in "abc"))
    ed.select("c", "a", "b")
    ed.editor.run("scene.stagger")
    ed.redraw()
    ed.enter("step", "0.15")
    ed.click("button:OK")
    assert [node.time.offset for node in ed.project.nodes] == [0, 0.15, 0.3] and ed.steps == 1


def test_a_reaction_is_shown_and_keyed_at_its_first_event(ed):
    ed.load(BOX, tracks=(fade(0.2, 0.4),), timeline=Timeline(markers=(Marker(time=1, name="hit"),)))
    ed.select("box")
    ed.menu("row:box.opacity", "Restart on", "Marker hit", button=3)
    assert ed.document.stored.tracks == (fade(0, 0.2, restart_on=Cue(when="marker", name="hit")),)
    ed.survey()
    ed.document.seek(1.1)
    assert ed.get("box.opacity") == approx(0.5)
    ed.document.set("box.opacity", 0.9)
    track = ed.document.stored.tracks[0]
    assert [key.at for key in track.keys] == [0, 0.1, 0.2] and track.restart_on


def test_each_revision_is_one_undo_step(ed):
    three(ed)
    before = ed.document.stored
    for name in ("retime", "resize", "recolor"):
        ed.editor.run(f"edit.{name}")
        ed.redraw()
        ed.click("button:OK")
        ed.until(lambda: not ed.editor.tasks)
    assert ed.document.stored.animations[0].duration == approx(0.5 / 1.2) and ed.project.canvas.width == 1536
    assert ed.get("box.color").startswith("#00") and ed.steps == 3
    ed.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert ed.document.stored == before


def test_menus_choose_the_animations_of_a_node_a_join_and_a_preset(ed):
    three(ed)
    ed.select("box")
    ed.menu("box.plays_in", "out")
    assert ed.get("box.plays_in") == ("idle", "in")
    ed.double("animation:out")
    ed.menu("into", "idle")
    ed.click("button:OK")
    assert ed.document.stored.animations[1].into == "idle"
    ed.document.set("exports", [{}])
    ed.select()
    ed.search("Animation")
    ed.menu("exports.0.animation", "in")
    assert ed.get("exports.0.animation") == "in"


def test_a_reaction_that_is_pasted_into_another_animation_stays_a_reaction(ed):
    pulse, marks = fade(0, 0.2, restart_on=Cue(when="marker")), (Marker(time=0.4, name="hit"),)
    out = Animation(name="out", after="idle", markers=marks)
    ed.load(BOX, tracks=(pulse,), timeline=Timeline(name="idle", markers=marks), animations=(out,))
    ed.select("box")
    ed.survey()
    ed.click("row:box.opacity")
    ed.key("Ctrl+C")
    ed.click("animation:out")
    ed.document.seek(0.7)
    ed.key("Ctrl+V")
    assert ed.document.stored.animations[0].tracks == (pulse,)


def test_an_edit_of_a_reacting_field_changes_what_shows_at_the_playhead(ed):
    pulse, marks = fade(0, 0.2, restart_on=Cue(when="marker")), (Marker(time=0.5), Marker(time=1.5))
    ed.load(BOX, tracks=(pulse,), timeline=Timeline(markers=marks))
    ed.select("box")
    ed.survey()
    ed.enter("box.opacity", "0.3")
    assert ed.get("box.opacity") == ed.document.stored.nodes[0].opacity == 0.3 and ed.document.stored.tracks == (pulse,)
    ed.document.seek(1.6)
    ed.redraw()
    ed.enter("box.opacity", "0.9")
    assert [key.at for key in ed.document.stored.tracks[0].keys] == [0, 0.1, 0.2]
    assert ed.get("box.opacity") == approx(0.9) and ed.document.keyed_here("box.opacity")
    ed.click("box.opacity:key")
    assert ed.document.stored.tracks == (pulse,)
