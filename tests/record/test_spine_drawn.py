"""Shapes, lightning and letters in the real Spine runtimes."""

from tests.record.scenes import effect
from tests.record.test_spine import assert_matches, moments, posed


def test_a_shape_that_only_moves_is_a_bone(tmp_path):
    spin = "{target: star.transform.rotation, keys: [{at: 0, value: 0}, {at: 0.5, value: 90}]}"
    played = effect(f"timeline: {{duration: 0.5}}\nnodes: [{{type: shape, id: star}}]\ntracks: [{spin}]")
    assert played.record(tmp_path, "spine").notes == []
    assert_matches(played, posed(tmp_path, moments(0.5, 20)))


def test_a_running_trim_is_frames(tmp_path):
    played = effect(
        "{timeline: {duration: 0.2}, nodes: [{type: shape, id: rim, size: [30, 30], stroke: {trim: {speed: 1}}}]}"
    )
    (note,) = played.record(tmp_path, "spine").notes
    assert note.startswith("rim") and "drawn anew" in note


def test_lightning_is_meshes(tmp_path):
    played = effect("{timeline: {duration: 0.5, loop: true}, nodes: [{type: lightning, id: bolt, rate: 7, detail: 3}]}")
    assert played.record(tmp_path, "spine").notes == ["bolt: a mesh with deform keys"]
    assert_matches(played, posed(tmp_path, moments(0.5, 20)))


def test_each_letter_is_a_bone(tmp_path):
    text = "{type: text, id: title, text: Win, font_size: 30, outline: 2, entrance: {rotation: 90, ease: ease_out}}"
    played = effect(f"timeline: {{duration: 0.5}}\nnodes: [{text}]")
    assert played.record(tmp_path, "spine").notes == []
    assert_matches(played, posed(tmp_path, [0.02, 0.07, 0.13, 0.21, 0.33, 0.48]))
