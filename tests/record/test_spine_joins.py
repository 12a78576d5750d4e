"""A skeleton's animations join without a jump in the real Spine runtimes."""

import numpy as np
import pytest

from tests.record.scenes import effect
from tests.record.test_spine import assert_matches, posed
from tests.record.test_spine_stills import as_played

PANEL = """
canvas: {width: 200, height: 200}
timeline: {name: idle, duration: 1, loop: true}
nodes:
- type: group
  id: panel
  children:
  - {type: image, id: card, image: "builtin:card", size: [60, 90], time: {offset: 0.1}}
  - type: particles
    id: dust
    space: local
    emission: {rate: 9}
    particle: {lifetime: {min: 0.4, max: 0.7}, speed: 70, spread: 360, size: 24}
  - {type: text, id: total, text: "{}", font_size: 30, counter: {value: 3}}
animations:
- name: in
  duration: 0.8
  into: idle
  tracks:
  - {target: panel.transform.scale, keys: [{at: 0, value: [0, 0], ease: ease_out_back}, {at: 0.5, value: [1, 1]}]}
  - {target: total.counter.value, keys: [{at: 0.2, value: 0}, {at: 0.7, value: 3}]}
- name: out
  duration: 0.4
  after: idle
  tracks: [{target: panel.transform.scale, keys: [{at: 0, value: [1, 1]}, {at: 0.4, value: [0, 0]}]}]
- {name: press, duration: 0.3, after: idle, into: idle}
"""


@pytest.mark.parametrize("version", ["3.8", "4.2"])
def test_the_ends_of_joined_animations_show_the_loops_first_frame(tmp_path, version):
    played = effect(PANEL)
    assert played.record(tmp_path, "spine", spine_version=version).notes == []
    (first,) = as_played(played, tmp_path, [0], "--animation", "idle")
    assert first[..., 3].sum() > 60 * 90 * 200
    for name, time in (("in", 0.8), ("out", 0), ("press", 0), ("press", 0.3)):
        (joined,) = as_played(played, tmp_path, [time], "--animation", name)
        assert np.abs(joined - first).mean() < 0.3 and np.percentile(np.abs(joined - first), 99.5) < 12, (name, time)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["idle", "in", "out", "press"])
def test_each_animation_plays_as_on_the_stage(tmp_path, name):
    played = effect(PANEL)
    played.record(tmp_path, "spine")
    shown = played.playing(name)
    times = np.linspace(0.013, shown.timeline.duration - 0.06, 9).tolist()
    assert_matches(shown, posed(tmp_path, times, "--animation", name))
