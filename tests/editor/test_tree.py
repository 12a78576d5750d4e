"""Gestures in the scene tree, and the history."""

import pytest
from pygame import Vector2

from project_schema.emission import Trigger
from project_schema.forces import ForceField
from project_schema.node import Transform
from project_schema.nodes import Group
from project_schema.system import ParticleSystem


@pytest.fixture
def ed(ed):
    ed.load(
        ParticleSystem(id="a", triggers=(Trigger(emit="b"),), transform=Transform(position=(10, 0))),
        ParticleSystem(id="b"),
        ForceField(id="f", affects=("a", "b")),
        Group(id="g", transform=Transform(position=(100, 0), rotation=90, scale=(2, 2))),
    )
    return ed


def outline(nodes):
    return [(node.id, outline(node.children)) if node.children else node.id for node in nodes]


def test_add_and_rename_keep_the_id(ed):
    ed.menu("tree:add", "Particle system")
    ed.double("tree:ParticleSystem1")
    ed.type("火花")
    ed.key("Return")
    assert ed.get("ParticleSystem1.name") == "火花"


def test_deleting_clears_references_and_tracks_in_one_step(ed):
    ed.click("tree:b")
    ed.key("K")
    before = ed.project
    ed.menu("tree:b", "Delete", button=3)
    assert (ed.get("a.triggers.0.emit"), ed.get("f.affects"), ed.project.tracks) == (None, ("a",), ())
    ed.key("Ctrl+Z")
    assert ed.project == before and ed.document.selection == ("b",)


def test_duplicates_refer_to_each_other_and_have_their_own_tracks(ed):
    ed.click("tree:a")
    ed.key("K")
    ed.hold("shift")
    ed.click("tree:b")
    ed.hold()
    ed.key("Ctrl+D")
    assert outline(ed.project.nodes) == ["a", "b", "a1", "b1", "f", "g"]
    assert ed.get("a1.triggers.0.emit") == "b1" and ed.project.tracks[1].target == "a1.transform.position"


def test_paste_in_another_window_keeps_assets_and_drops_lost_references(ed, open_editor, tmp_path):
    ed.document.folder = tmp_path / "one"
    ed.document.set("a.appearance.images", ["fire.png", "builtin:coin"])
    ed.click("tree:a")
    ed.key("K", "Ctrl+X")
    other = open_editor()
    other.document.folder = tmp_path / "two"
    other.key("Ctrl+V")
    assert other.get("a.appearance.images") == ("../one/fire.png", "builtin:coin")
    assert other.project.tracks[0].keys[0].value == (10, 0)
    assert other.get("a.triggers.0.emit") is None and "a" not in ed.document.scene.nodes


def test_dragging_reorders_and_reparents_without_moving_anything(ed):
    ed.drag("tree:f", ed.at("tree:a") - Vector2(0, 9))
    ed.drag("tree:a", "tree:g")
    assert outline(ed.project.nodes) == ["f", "b", ("g", ["a"])]
    assert ed.get("a.transform") == Transform(position=(0, 45), rotation=-90, scale=(0.5, 0.5))
    ed.drag("tree:g", "tree:a")
    assert ed.steps == 2
    ed.drag("tree:a", "tree:empty")
    assert ed.get("a.transform") == Transform(position=(10, 0))


def test_group_and_ungroup(ed):
    before = ed.project
    ed.select("a", "b")
    ed.key("Ctrl+G")
    assert outline(ed.project.nodes) == [("Group1", ["a", "b"]), "f", "g"] and ed.steps == 1
    ed.key("Ctrl+Shift+G")
    assert ed.project == before and ed.steps == 2


def test_hide_solo_and_lock_leave_the_nodes_alone(ed):
    before = ed.project.nodes
    ed.click("tree:a:hidden")
    assert ed.document.shown() == {"b", "f", "g"}
    ed.move("tree:b")
    ed.click("tree:b:solo", "tree:b:locked")
    assert ed.document.shown() == {"b"} and ed.document.locked("b") and ed.project.nodes == before


def test_history_holds_over_500_steps(ed):
    first = ed.project
    for seed in range(1, 601):
        ed.document.set("seed", seed)
    for _ in range(600):
        ed.editor.run("edit.undo")
    assert ed.project == first
    ed.key("Ctrl+Y", "Ctrl+Shift+Z")
    assert ed.project.seed == 2
