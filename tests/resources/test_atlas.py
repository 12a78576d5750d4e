import numpy as np
import pytest

from app.errors import EmberstageError
from app.resources.atlas import read_atlas, region_pixels

OLD = """
a.png
size: 8,8
format: RGBA8888
filter: Linear,Linear
repeat: none
dot
  rotate: true
  xy: 1, 2
  size: 3, 2
  orig: 6, 5
  offset: 2, 1
  index: -1

b.png
size: 8,8
other
  xy: 0, 0
  size: 1, 1
"""
NEW = "a.png\r\n\tsize: 8, 8\r\n\tpma: true\r\ndot\r\n\tbounds: 1, 2, 3, 2\r\n\toffsets: 2, 1, 6, 5\r\n\trotate: 90"


@pytest.mark.parametrize("text", [OLD, NEW])
@pytest.mark.parametrize("zoom", [1, 2])
def test_a_region_is_turned_upright_and_untrimmed(text, zoom):
    picture = np.arange(1, 25, dtype=np.uint8).reshape(2, 3, 4)
    page, expected = np.full((8, 8, 4), 99, np.uint8), np.zeros((5, 6, 4), np.uint8)
    page[2:5, 1:3], expected[2:4, 2:5] = np.rot90(picture), picture
    atlas = read_atlas(text)
    found = region_pixels(atlas.regions["dot"], atlas.pages[0], page.repeat(zoom, 0).repeat(zoom, 1))
    assert np.array_equal(found, expected.repeat(zoom, 0).repeat(zoom, 1))
    assert atlas.pages[0].premultiplied == (text is NEW)


def test_a_blank_line_starts_a_page():
    assert read_atlas(OLD).regions["other"].page == 1


def test_a_bad_field_is_named():
    with pytest.raises(EmberstageError, match='region "dot": bounds must be 4 whole numbers'):
        read_atlas("a.png\ndot\nbounds: 1, 2, x, 4")
