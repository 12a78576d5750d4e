"""Finding the atlas of a skeleton."""

import pytest

from app.rig_files import atlas_beside


@pytest.mark.parametrize(
    ("skeleton", "beside", "found"),
    [
        ("hero-pro.json", ["hero-pma.atlas", "hero.atlas", "heron.atlas"], "hero.atlas"),
        ("hero-pro.skel", ["hero-pro.atlas", "hero.atlas"], "hero-pro.atlas"),
        ("Hero.skel.bytes", ["bat.atlas.txt", "hero.atlas.txt"], "hero.atlas.txt"),
        ("hero.json", ["all.atlas"], "all.atlas"),
        ("hero.json", ["bat.atlas", "heron.atlas"], "hero.atlas"),
    ],
)
def test_the_atlas_with_the_likest_name_is_taken(tmp_path, skeleton, beside, found):
    for name in beside:
        (tmp_path / name).touch()
    assert atlas_beside(tmp_path / skeleton) == found
