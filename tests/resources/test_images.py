import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from app.errors import EmberstageError
from app.resources.resources import Resources, builtin_images
from app.resources.text.fonts import builtin_file
from assets.images.source import all_images

ORANGE = (255, 128, 0, 255)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}><rect width="500" height="500" fill="#ff8000" opacity="0.5"/></svg>'


def loaded(folder, name):
    resources = Resources(folder)
    image = resources.image(name)
    assert resources.problems == []
    return image.rgba.astype(int)


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.png", "P"), ("a.png", "RGB"), ("a.tga", "RGBA"), ("a.webp", "RGBA"), ("a.jpg", "CMYK"), ("a.gif", "P"),
     ("a.bmp", "RGB"), ("a.tif", "CMYK"), ("火 100%.PNG", "RGBA")],
)  # fmt: skip
@pytest.mark.parametrize("size", [(1, 1), (7, 3)])
def test_ordinary_images(tmp_path, name, mode, size):
    Image.new("RGB", size, ORANGE[:3]).convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name)
    pixels = loaded(tmp_path, name)
    assert pixels.shape == (size[1], size[0], 4)
    assert pixels[0, 0] == pytest.approx(ORANGE, abs=3)


def test_grey_images_keep_their_greys(tmp_path):
    Image.fromarray(np.array([[0, 32896, 65535]], np.uint16)).save(tmp_path / "deep.png", transparency=65535)
    Image.new("LA", (1, 1), (90, 40)).save(tmp_path / "grey.png")
    assert loaded(tmp_path, "deep.png")[0].tolist() == [[0, 0, 0, 255], [128, 128, 128, 255], [255, 255, 255, 0]]
    assert loaded(tmp_path, "grey.png")[0, 0].tolist() == [90, 90, 90, 40]


def test_a_photo_is_turned_upright_whatever_its_extension(tmp_path):
    picture, exif = Image.new("L", (32, 16)), Image.Exif()
    picture.paste(255, (0, 0, 16, 16))
    exif[0x0112] = 6
    (tmp_path / "art").mkdir()
    picture.save(tmp_path / "art" / "photo.png", "JPEG", exif=exif)
    pixels = loaded(tmp_path, "art\\photo.png")
    assert (pixels.shape, pixels[4, 8, 0], pixels[28, 8, 0]) == ((32, 16, 4), 255, 0)


@pytest.mark.parametrize(
    "size", ['width="48" height="24px"', 'viewBox="0 0 48 24"', "width='0.5in' viewBox='0,0,20,10'",
             'width="100%" height="100%" viewBox="0 0 48 24"'],
)  # fmt: skip
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_svg(tmp_path, size, encoding):
    (tmp_path / "a.svg").write_text(SVG.format(size), encoding)
    pixels = loaded(tmp_path, "a.svg")
    assert pixels.shape == (24, 48, 4)
    assert pixels[12, 40] == pytest.approx([255, 128, 0, 128], abs=2)


def png(width=64, height=64):
    """A real file, with a header that claims a size."""
    file = io.BytesIO()
    Image.effect_noise((64, 64), 50).save(file, "PNG")
    data = file.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "missing"), (b"", "empty"), (b"hello there", "not a PNG"), (png()[:900], "damaged"),
        (png(16_385, 1), "limit"), (png(9000, 9000), "limit"), (png(60_000, 60_000), "limit"),
        (SVG.format('width="1e6" height="5"').encode(), "limit"), (SVG.format("").encode(), "no size"),
        (b"<html></html>", "not an SVG"),
    ],
    ids=range(10),
)  # fmt: skip
def test_a_bad_image_is_a_placeholder_and_a_named_problem(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "bad.png").write_bytes(data)
    resources = Resources(tmp_path)
    assert np.array_equal(resources.image("bad.png").rgba, resources.placeholder.rgba)
    (problem,) = resources.problems
    assert "bad.png" in problem
    assert cause in problem


def test_an_image_is_the_same_object_until_its_file_changes(tmp_path):
    Image.new("L", (1, 1)).save(tmp_path / "a.png")
    resources = Resources(tmp_path)
    first, glow = resources.image("a.png"), resources.image("builtin:glow")
    assert not resources.refresh()
    assert resources.image("a.png") is first
    Image.new("L", (90, 90)).save(tmp_path / "a.png")
    assert resources.refresh()
    assert resources.image("a.png").width == 90
    assert resources.image("builtin:glow") is glow


@pytest.mark.slow
def test_the_built_in_images_are_what_their_source_paints():
    painted, resources = dict(all_images()), Resources(None)
    assert builtin_images() == sorted(f"builtin:{name}" for name in painted)
    for name, pixels in painted.items():
        assert abs(resources.image(f"builtin:{name}").rgba - pixels.astype(int)).mean() < 0.05, name
    assert painted["square"].min() == painted["glow"][..., :3].min() == 255


def test_text_has_its_colour_to_its_edges_and_grows_with_its_size():
    resources = Resources(None)
    small, large = (resources.text("Hello", None, size, "#ff8000") for size in (40, 80))
    assert (large.rgba[..., :3] == ORANGE[:3]).all()
    assert large.width == pytest.approx(2 * small.width, abs=10)
    assert resources.text("Hello", None, 40, "#ff8000") is small
    assert not resources.text("", None, 40).rgba[..., 3].any()


def test_letters_that_the_font_lacks_are_named():
    assert Resources(None).lacking_letters("Win 胜利!\n😀😀 ש", None) == "😀"
    assert Resources(None).lacking_letters("Größe ×2, Победа\u00a0é", None) == ""


def test_chinese_letters_are_not_boxes():
    one, three = (Resources(None).text(letter, None, 64).rgba[..., 3].sum() for letter in "一三")
    assert 2 * one < three < 3.2 * one


def test_a_font_file_is_used_and_a_bad_one_is_named(tmp_path):
    (tmp_path / "mono.ttf").write_bytes(builtin_file("FiraCode-Regular.ttf").read_bytes())
    (tmp_path / "bad.ttf").write_text("no")
    resources = Resources(tmp_path)
    widths = [resources.text("iiii", font, 50).width for font in (None, "bad.ttf", "mono.ttf")]
    assert widths[0] == widths[1] < widths[2] / 1.5
    assert "bad.ttf" in resources.problems[0]


def test_text_too_large_to_draw_is_refused():
    with pytest.raises(EmberstageError, match="limit"):
        Resources(None).text("W" * 200, None, 2048)


def test_drawn_text_is_cached_up_to_a_cap(monkeypatch):
    monkeypatch.setattr("app.resources.resources.DERIVED_BYTES", 20_000)
    resources = Resources(None)
    used, idle = resources.text("A", None, 40), resources.text("B", None, 40)
    for letter in "CDEFGHJK":
        resources.text(letter, None, 40)
        assert resources.text("A", None, 40) is used
    assert resources.text("B", None, 40) is not idle
