"""Pictures with a colour profile become sRGB, and maps of numbers do not."""

import struct

import numpy as np
import pytest
from PIL import Image, ImageCms

from app.resources.resources import Resources

# Display P3's primaries adapted to D50, and its linear light in sRGB's primaries.
P3_PRIMARIES = [(0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)]
P3_TO_SRGB = np.array([[1.22494, -0.22494, 0], [-0.04206, 1.04206, 0], [-0.01964, -0.07864, 1.09827]])
SRGB_CURVE = (2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
WHITE = (0.9642, 1.0, 0.8249)
COLORS = np.array([[[200, 60, 40, 255], [90, 200, 80, 128], [60, 90, 220, 7], [128, 128, 128, 0]]], np.uint8)


def fixed(numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def profile(space, tags):
    """The least that the ICC's format needs."""
    tags = tags | {b"wtpt": b"XYZ \0\0\0\0" + fixed(WHITE)}
    table, body, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for name, data in tags.items():
        table, body = table + name + struct.pack(">II", start + len(body), len(data)), body + data
    head = struct.pack(">I4xI4s4s4s12x4s28x", start + len(body), 0x04000000, b"mntr", space, b"XYZ ", b"acsp")
    return (head + fixed(WHITE)).ljust(128, b"\0") + table + body


P3 = profile(
    b"RGB ",
    {f"{name}XYZ".encode(): b"XYZ \0\0\0\0" + fixed(xyz) for name, xyz in zip("rgb", P3_PRIMARIES, strict=True)}
    | dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), b"para\0\0\0\0\0\3\0\0" + fixed(SRGB_CURVE)),
)
LINEAR_GREY = profile(b"GRAY", {b"kTRC": b"para\0\0\0\0\0\0\0\0" + fixed([1])})


def encoded(light):
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055)


def saved(folder, picture, icc, name="a.png"):
    picture.save(folder / name, icc_profile=icc, lossless=True, exact=True)
    return Resources(folder)


@pytest.mark.parametrize(("name", "palette"), [("a.png", False), ("a.png", True), ("a.webp", False), ("a.tif", False)])
def test_display_p3_is_converted_and_alpha_is_kept(tmp_path, name, palette):
    picture = Image.fromarray(COLORS)
    if palette:
        picture = Image.fromarray(np.arange(4, dtype=np.uint8)[None])
        picture.putpalette(COLORS.tobytes(), "RGBA")
    found = saved(tmp_path, picture, P3, name).image(name).rgba
    expected = encoded((((COLORS[..., :3] / 255 + 0.055) / 1.055) ** 2.4 @ P3_TO_SRGB.T).clip(0, 1))
    assert np.abs(expected - COLORS[..., :3]).max() > 30 and np.abs(found[..., :3] - expected).max() <= 1.5
    assert np.array_equal(found[..., 3], COLORS[..., 3])


def test_a_grey_profile_is_converted(tmp_path):
    found = saved(tmp_path, Image.new("LA", (1, 1), (64, 99)), LINEAR_GREY).image("a.png").rgba[0, 0]
    assert found == pytest.approx([*[encoded(np.array(64 / 255))] * 3, 99], abs=1)


@pytest.mark.parametrize("icc", [ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), P3[:200], b"junk"])
def test_srgb_and_damaged_profiles_change_nothing(tmp_path, icc):
    assert np.array_equal(saved(tmp_path, Image.fromarray(COLORS), icc).image("a.png").rgba, COLORS)


def test_a_map_keeps_its_numbers(tmp_path):
    resources = saved(tmp_path, Image.fromarray(COLORS), P3)
    Image.fromarray(COLORS).save(tmp_path / "plain.png")
    assert np.array_equal(resources.data_map("a.png").rgba, COLORS)
    assert np.array_equal(resources.vectors("a.png"), resources.vectors("plain.png"))
