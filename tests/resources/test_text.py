"""Shaping, ordering, fallback and bitmap fonts."""

import struct
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from app.effect.effect import Effect
from app.effect.loading import open_project
from app.resources.resources import Resources
from app.resources.text.fonts import _thai, builtin_file, builtin_font
from app.resources.text.inking import ink
from app.resources.text.setting import set_text
from app.storage.save import save_project
from tests.draw.scenes import drawn, save, scene

MIXED = "Win 胜利 かつ 승리 Победа น้ำผู้ชนะ فوز שלום"


def as_seen(text):
    """The characters that the glyphs stand for, from left to right."""
    clusters = dict.fromkeys(placed.glyph.cluster for placed in set_text(text, (None,), 40, "left", False))
    return "".join(text[index] for index in clusters)


def test_every_script_mixes_in_a_line_with_no_warning_and_no_box():
    assert scene({"type": "text", "id": "title", "text": MIXED}).warnings == []
    box, *letters = (each.glyph.outline for each in set_text("\U0001f600" + MIXED, (None,), 40, "left", False))
    assert box is not None and box not in letters and len(set(letters)) > 28


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("ab אבג 12 c", "ab 12 גבא c"),
        ("אב cd 12!", "!cd 12 בא"),
        ("胜 אב \u2066x y\u2069 ג", None),
        ("אב (c) ג", "ג )c( בא"),
    ],
)
def test_runs_are_in_the_bidirectional_algorithms_order(text, order):
    seen = as_seen(text)
    assert seen == order if order else seen.index("ג") < seen.index("x") < seen.index("y") < seen.index("א")


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow's own shaping needs FriBiDi")
@pytest.mark.parametrize("text", ["السلام عليكم", "น้ำผู้ชนะที่สุด", "AVATAR office"])
def test_shaping_agrees_with_pillows(tmp_path, text):
    font = _thai() if "น" in text else builtin_font(text)
    (tmp_path / "font").write_bytes(font.data)
    theirs, face = Image.new("L", (1600, 400)), ImageFont.truetype(tmp_path / "font", 160)
    if font is _thai():
        face.set_variation_by_name("Bold")
    ImageDraw.Draw(theirs).text((20, 20), text, 255, face)
    ours = Image.fromarray(ink(text, (None,), 160, "left", 0, "", False).pieces[0].face[..., 3])
    theirs, ours = (picture.crop(picture.getbbox()) for picture in (theirs, ours))
    assert ours.size == pytest.approx(theirs.size, abs=3)
    assert abs(np.asarray(ours.resize(theirs.size), int) - theirs).mean() < 12


def test_a_fallback_comes_after_the_font_and_before_the_built_in_ones(tmp_path):
    for name, file in (("georgian.ttf", "NotoSansGeorgian-Bold.ttf"), ("mono.ttf", "FiraCode-Regular.ttf")):
        (tmp_path / name).write_bytes(builtin_file(file).read_bytes())

    def face(font, *fallbacks):
        return Resources(tmp_path).inked("Жж", font, fallbacks, 50, "left", 0).pieces[0].face.tobytes()

    assert face("georgian.ttf", "mono.ttf") == face("mono.ttf") != face("georgian.ttf") == face(None)


CHARS = [(65, 0, 0, 4, 6, 0, 1, 5, 0, 15), (66, 4, 0, 3, 4, 1, 3, 5, 0, 15), (32, 0, 0, 0, 0, 0, 0, 3, 0, 15)]
KEYS = ("id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl")
RECORDS = [
    ("info", {"face": "Gold", "size": -8}),
    ("common", {"lineHeight": 10, "base": 7}),
    ("page", {"id": 0, "file": "金 0.png"}),
    *(("char", dict(zip(KEYS, row, strict=True))) for row in CHARS),
    ("kerning", {"first": 65, "second": 66, "amount": -1}),
]


def font_file(form):
    if form == "binary":
        blocks = [
            struct.pack("<h12x", -8) + b"Gold\0", struct.pack("<HH11x", 10, 7), "金 0.png\0".encode(),
            b"".join(struct.pack("<IHHHHhhhBB", *row) for row in CHARS), struct.pack("<IIh", 65, 66, -1),
        ]  # fmt: skip
        return b"BMF\3" + b"".join(struct.pack("<BI", n, len(block)) + block for n, block in enumerate(blocks, 1))
    lines = [
        " ".join([kind, *(f'{k}="{v}"' if form == "xml" or isinstance(v, str) else f"{k}={v}" for k, v in row.items())])
        for kind, row in RECORDS
    ]
    text = "\r\n".join(lines) if form == "text" else f"<font>{''.join(f'<{line}/>' for line in lines)}</font>"
    return text.encode("utf-8-sig")


def bitmap_text(folder, form="text", **fields):
    page = np.zeros((8, 8, 4))
    page[:6, :4], page[:4, 4:7] = (255, 0, 0, 255), (0, 0, 255, 255)
    save(folder, "金 0.png", page)
    (folder / "gold.fnt").write_bytes(font_file(form))
    return scene({"type": "text", "id": "score", "font": "gold.fnt", "font_size": 8, **fields}, folder=folder)


def cropped(picture):
    rows, columns = np.nonzero(picture[..., 3])
    return picture[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


@pytest.mark.parametrize("form", ["text", "xml", "binary"])
@pytest.mark.parametrize("times", [1, 3])
def test_a_bitmap_font_has_its_pixels_offsets_kerning_and_lines(tmp_path, form, times):
    expected = np.zeros((16, 16, 4))
    expected[:6, :4] = expected[:6, 12:] = 255, 0, 0, 255
    expected[2:6, 5:8] = expected[12:, 1:4] = 0, 0, 255, 255
    effect = bitmap_text(tmp_path, form, text="AB A\nB", align="left", font_size=8 * times, filter="nearest")
    assert (cropped(drawn(effect)) == expected.repeat(times, 0).repeat(times, 1)).all()
    assert effect.warnings == []
    assert effect.source_files() == {tmp_path / "gold.fnt", tmp_path / "金 0.png"}


def test_a_bitmap_font_takes_an_outline_and_a_fallback(tmp_path):
    outlined = cropped(drawn(bitmap_text(tmp_path, text="A", outline=2, outline_color="#00ff00")))
    assert outlined.shape[:2] == (10, 8) and outlined[5, :, 1].tolist() == [255, 255, 0, 0, 0, 0, 255, 255]
    mixed = bitmap_text(tmp_path, text="A胜", font_size=32)
    assert mixed.warnings == [] and {(255, 0, 0, 255), (255,) * 4} <= set(map(tuple, drawn(mixed).reshape(-1, 4)))


def test_a_bitmap_fonts_page_is_packed_and_followed(tmp_path):
    effect = bitmap_text(tmp_path, text="AB")
    save_project(effect.project, tmp_path / "a.ember.zip", tmp_path)
    assert "金 0.png" in zipfile.ZipFile(tmp_path / "a.ember.zip").namelist()
    opened, before = open_project(tmp_path / "a.ember.zip"), drawn(effect)
    assert (drawn(Effect(opened.project, opened.folder)) == before).all()
    save(tmp_path, "金 0.png", np.full((9, 9, 4), 200))
    assert effect.resources.refresh() and (drawn(effect) != before).any()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "not a BMFont"), (font_file("binary")[:-3], "damaged"), (b"BMF\2", "version 3"),
        (font_file("text").replace(b"x=4", b"x=7"), "66 lies outside"),
        (font_file("text").replace(b"=7", b"=a"), "damaged"),
        (font_file("text").replace(b" 0.png", b"1.png"), "金1.png: the file is missing"),
    ],
    ids=range(6),
)  # fmt: skip
def test_a_bad_bitmap_font_is_named_with_its_cause(tmp_path, data, cause):
    effect = bitmap_text(tmp_path, text="A")
    (tmp_path / "gold.fnt").write_bytes(data)
    (warning,) = effect.warnings
    assert "gold.fnt" in warning and cause in warning and drawn(effect).any()


@pytest.mark.parametrize("end", ["\r", "\x85", "\u2029"])
def test_any_end_of_a_paragraph_starts_a_line(end):
    resources = Resources(None)
    assert resources.text(f"a{end}b", None, 40).height == pytest.approx(resources.text("a\nb", None, 40).height, abs=4)
