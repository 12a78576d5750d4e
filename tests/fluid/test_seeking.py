"""A fluid's frame depends only on the project and the time."""

import numpy as np
import pytest

from app.effect.effect import Effect
from app.errors import Cancelled
from app.raster.renderer import Rasteriser
from project_schema.codec.decode import set_checked
from tests.draw.scenes import drawn, scene, solid
from tests.fluid.scenes import density, fluid, motes, plume, source, spot, wind

SPARKS = {"type": "particles", "id": "k", "particle": {"size": 10, "speed": 40, "lifetime": 0.5}}
LOOP = {"loop": True, "duration": 1}


def busy(**rest):
    """Fed by particles, and carrying others."""
    carried = motes(9, shape={"type": "rect", "size": [40, 40]}, modifiers={"drift": {"fluid": "f"}})
    carried["particle"]["lifetime"] = 0.9
    feeds = source(), source("k")
    return scene(spot((0, -20)), SPARKS, fluid(*feeds, buoyancy=200, swirl=2, turbulence=300, fade=2), carried, **rest)


@pytest.mark.parametrize("timeline", [{}, LOOP])
def test_any_order_of_seeks_gives_the_same_frames_within_the_budget(timeline):
    times, played, sought = [0.1, 0.205, 0.5, 0.71, 0.95], busy(timeline=timeline), busy(timeline=timeline)
    expected = {time: drawn(played, time) for time in times}
    sought.fluids.budget, sought.renderer = 400_000, Rasteriser(threads=1)
    for time in (0.95, 0.205, 0.71, 0.1, 0.5):
        assert np.array_equal(drawn(sought, time), expected[time])
        assert sought.fluids.played["f"].run.checkpoints.nbytes <= 400_000
    assert played.fluids.played["f"].run.checkpoints.nbytes > 800_000


def test_a_loop_changes_no_more_at_its_seam_than_elsewhere_and_does_not_dim():
    effect = scene(*plume(), timeline=LOOP)
    frames = np.array([density(effect, step / 60) for step in range(61)])
    changes, sharpness = np.abs(np.diff(frames, axis=0)).sum(axis=(1, 2)), (frames**2).sum(axis=(1, 2))
    assert np.array_equal(frames[0], frames[60]) and np.array_equal(drawn(effect, 0.3), drawn(effect, 7.3))
    assert 0 < changes[[-1, 0]].max() < 1.15 * changes[1:-1].max()
    assert np.abs(np.diff(changes, append=changes[0])).max() < 0.15 * changes.mean()
    assert sharpness[30:].min() > 0.8 * sharpness[:30].min()


def test_an_intro_leads_from_nothing_into_the_loop_and_an_outro_out_of_it():
    loop = busy(timeline=LOOP)
    intro, outro = (Effect(loop.project, part=part, previous=loop) for part in ("intro", "outro"))
    assert not density(intro, 0).any() and density(loop, 0).sum() > 20
    assert np.array_equal(drawn(intro, intro.simulation.duration), drawn(loop, 0))
    assert np.array_equal(drawn(outro, 0), drawn(loop, 0))
    assert drawn(outro, 0.3).any() and not drawn(outro, outro.simulation.duration).any()


def test_only_an_edit_that_changes_the_flow_simulates_it_again():
    effect = scene(*plume(), wind(), spot(id="other"))
    for path, value, kept in [
        ("f.opacity", 0.5, True), ("other.opacity", 0.5, True), ("s.opacity", 0.5, False), ("w.strength", 9, False),
        ("f.swirl", 3, False), ("s.transform.position", [5, -9], False), ("seed", 4, False),
    ]:  # fmt: skip
        drawn(effect, 0.3)
        before, effect = effect.fluids.played["f"], effect.with_project(set_checked(effect.project, path, value))
        assert (effect.fluids.played["f"] is before) == kept, path
        assert np.array_equal(drawn(effect, 0.4), drawn(Effect(effect.project), 0.4)), path


def test_a_source_that_changes_on_disk_is_noticed(tmp_path):
    image = {"type": "image", "id": "s", "image": solid(tmp_path, "a.png", 255, 255, 255, 255), "size": [20, 20]}
    effect = scene(image, fluid(source()), folder=tmp_path)
    assert density(effect, 0.1).max() == 1
    solid(tmp_path, "a.png", 255, 255, 255, 51)
    assert effect.resources.refresh()
    assert density(effect.with_project(effect.project), 0.1).max() == pytest.approx(0.2)


def test_a_draft_is_coarse_and_gives_way_to_the_true_frame():
    effect = scene(*plume(cells=64))
    assert effect.with_project(effect.project, draft=True).fluids.played["f"].box.grid.columns == 64
    moved = set_checked(effect.project, "s.transform.position", [9, -20])
    draft = effect.with_project(moved, draft=True)
    assert density(draft, 0.2).shape == (48, 48)
    assert np.array_equal(drawn(draft.with_project(moved), 0.2), drawn(Effect(moved), 0.2))


def test_a_cancelled_seek_loses_nothing():
    effect, asked = busy(), iter(range(1000))
    with pytest.raises(Cancelled):
        effect.render(0.8, cancelled=lambda: next(asked) > 20)
    assert np.array_equal(drawn(effect, 0.8), drawn(busy(), 0.8))
