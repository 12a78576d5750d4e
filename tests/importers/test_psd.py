"""PSD import, on files that `files/make-psds.cjs` wrote with another library."""

import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from psd_tools import PSDImage
from psd_tools.api.layers import Group, PixelLayer
from psd_tools.constants import BlendMode

from app.cli.main import main
from app.effect.effect import Effect
from app.effect.loading import open_project
from app.effect.psd import with_psd
from app.errors import EmberstageError
from app.importers.psd.reading import read_psd
from project_schema.codec.decode import set_all
from project_schema.codec.references import without_dangling
from project_schema.codec.tree import map_nodes, nodes_by_id
from project_schema.project import Track, TrackKey

FILES = Path(__file__).parent / "files"
BACK = (0, 0, 128)


def picture(project, folder=FILES):
    return Effect(project, folder).render(0).astype(int)


@pytest.fixture(scope="module")
def panel():
    return open_project(FILES / "panel.psd")


@pytest.mark.parametrize(
    ("x", "y", "color"),
    [
        pytest.param(20, 10, (255, 255, 0), id="a layer's first pixel"),
        pytest.param(19, 10, BACK, id="beside it"),
        pytest.param(29, 19, (255, 255, 0), id="its last"),
        pytest.param(45, 15, (0, 153, 51), id="opacity"),
        pytest.param(65, 15, (100, 0, 128), id="blend"),
        pytest.param(89, 15, (255, 0, 255), id="inside a mask"),
        pytest.param(90, 15, BACK, id="outside it"),
        pytest.param(69, 35, BACK, id="a hole in a group's mask"),
        pytest.param(70, 35, (200, 200, 200), id="beside the hole"),
        pytest.param(10, 45, (0, 255, 255), id="clipped"),
        pytest.param(5, 45, BACK, id="clipped away"),
        pytest.param(8, 45, (255, 0, 0), id="the stroke, which takes no clipped layer"),
        pytest.param(25, 55, (0, 0, 0), id="the shadow of the stroke"),
        pytest.param(25, 56, BACK, id="past the shadow"),
        pytest.param(52, 62, (255, 255, 255), id="inside a vector mask"),
        pytest.param(67, 67, BACK, id="outside a vector mask"),
        pytest.param(14, 69, (255 * 4.5 / 20, 0, 0), id="a gradient overlay"),
        pytest.param(14, 64, (0, 255, 255), id="an inside stroke"),
    ],
)
def test_pixels(panel, x, y, color):
    assert picture(panel.project)[y, x] == pytest.approx((*color, 255), abs=1)


def test_the_tree_and_what_could_not_be_kept(panel):
    nodes = nodes_by_id(panel.project)
    assert (panel.project.canvas.width, panel.project.canvas.height) == (120, 80)
    assert [child.name for child in nodes["Icons"].children] == ["金币", "Gem"]
    assert nodes["Icons"].transform.position == (-25, 25) and not nodes["Hidden"].enabled
    assert [(style.radius, style.color) for style in nodes["Star"].styles] == [(2, "#00ff00")]
    assert sorted(text.split(":")[0] for text in panel.warnings) == ['layer "Levels"', *['layer "Star"'] * 2]
    assert all(any(word in text for text in panel.warnings) for word in ("adjustment", "hue", "bevel"))


def again(project):
    return with_psd(project, FILES, read_psd(FILES / "repainted.psd"), "panel")


def test_the_same_file_again_changes_nothing(panel):
    assert with_psd(panel.project, FILES, read_psd(FILES / "panel.psd")).project == panel.project


@pytest.mark.parametrize("keyed", [False, True])
def test_importing_again_looks_like_a_first_import_and_keeps_keys(panel, keyed):
    nodes = nodes_by_id(panel.project)
    tracks = tuple(
        Track(target=f"{name}.transform.position", keys=(TrackKey(at=0.0, value=nodes[name].transform.position),))
        for name in (("金币", "Gem", "Note", "Icons") if keyed else ())
    )
    merged = again(replace(panel.project, tracks=tracks))
    nodes = nodes_by_id(merged.project)
    assert abs(picture(merged.project) - picture(open_project(FILES / "repainted.psd").project)).max() <= 1
    assert merged.project.tracks == tracks and nodes["Gem"].name == "Jewel"
    assert [child.id for child in nodes["Icons"].children] == ["Gem", "金币", "Note"]
    assert not nodes["Old"].enabled and any('"Old"' in text for text in merged.warnings)
    back = with_psd(merged.project, FILES, read_psd(FILES / "panel.psd"), "panel").project
    assert abs(picture(back) - picture(panel.project)).max() <= 1


def test_importing_again_keeps_the_users_edits(panel):
    nodes = nodes_by_id(panel.project)
    edits = {"金币.opacity": 0.5, "金币.size": [20, 20], "Gem.children": [{"type": "particles", "id": "sparks"}]}
    project = set_all(
        panel.project, edits | {"Button_clipping.styles": [*nodes["Button_clipping"].styles, {"type": "blur"}]}
    )
    project = without_dangling(map_nodes(project, lambda node: None if node.id == "Light" else node))
    after = nodes_by_id(again(project).project)
    assert (after["金币"].opacity, after["金币"].size) == (0.5, (28, 16)) and after["金币"].image != nodes["金币"].image
    assert "sparks" in after and not any(node.name == "Light" for node in after.values())
    _, shadow, blur = after["Button_clipping"].styles
    assert shadow.offset == (0, -6) and blur.radius == 4


def test_styles_that_both_have_changed_stay_the_users(panel):
    merged = again(set_all(panel.project, {"Button_clipping.styles.0.width": 9}))
    assert nodes_by_id(merged.project)["Button_clipping"].styles[0].width == 9
    assert any("Button" in text and "styles are kept" in text for text in merged.warnings)


def test_convert_imports_and_updates_and_the_project_needs_no_psd(tmp_path):
    psd, out = str(shutil.copy(FILES / "panel.psd", tmp_path / "a.psd")), str(tmp_path / "out" / "a.ember.yaml")
    (tmp_path / "out").mkdir()
    assert main(["convert", psd, "-o", out]) == 0
    shutil.copy(FILES / "repainted.psd", psd)
    assert main(["convert", out, "--psd", psd, "-o", out]) == 0
    Path(psd).unlink()
    opened = open_project(out)
    assert len(opened.project.nodes) == 1 and str(tmp_path) not in Path(out).read_text("utf-8")
    assert (picture(opened.project, opened.folder) == picture(open_project(FILES / "repainted.psd").project)).all()


@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_random_layers_agree_with_psd_tools(tmp_path, mode):
    chance, document = np.random.default_rng(2), PSDImage.new(mode, (32, 32))

    def add(parent, blend, solid=False):
        pixels = chance.integers(0, 256, (32, 32, 3) if solid else (21, 17, 4)).astype(np.uint8)
        top, left = (0, 0) if solid else chance.integers(0, 12, 2).tolist()
        layer = PixelLayer.frompil(Image.fromarray(pixels), parent, "Layer", top, left)
        layer.blend_mode = blend

    add(document, BlendMode.NORMAL, solid=True)
    for blend in (BlendMode.PASS_THROUGH, BlendMode.NORMAL, BlendMode.MULTIPLY):
        group = Group.new(document, "Group")
        group.blend_mode, group.opacity = blend, 200
        add(group, BlendMode.NORMAL, solid=True)
        for inner in (BlendMode.NORMAL, BlendMode.SCREEN, BlendMode.MULTIPLY):
            add(group, inner)
    document.save(tmp_path / "a.psd")
    theirs = np.asarray(PSDImage.open(tmp_path / "a.psd").composite(ignore_preview=True).convert("RGB"))
    assert abs(picture(open_project(tmp_path / "a.psd").project, tmp_path)[..., :3] - theirs).max() <= 3


def test_a_flat_psd_is_one_picture(tmp_path):
    PSDImage.frompil(Image.new("RGB", (5, 3), (9, 80, 200))).save(tmp_path / "a.psd")
    assert (picture(open_project(tmp_path / "a.psd").project, tmp_path) == np.full((3, 5, 4), (9, 80, 200, 255))).all()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "not a Photoshop document"),
        (lambda data: data[:20], "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:14] + (29000).to_bytes(4) * 2 + data[22:], "limit"),
        (
            lambda data: data.replace(
                *(b"".join(n.to_bytes(4) for n in (10, 20, far, far + 10)) for far in (20, 25000))
            ),
            '"金币".*limit',
        ),
    ],
    ids=range(5),
)
def test_a_bad_psd_is_refused_with_its_cause(tmp_path, change, cause):
    (tmp_path / "a.psd").write_bytes(change((FILES / "panel.psd").read_bytes()))
    with pytest.raises(EmberstageError, match=f"a.psd.*{cause}"):
        open_project(tmp_path / "a.psd")


@pytest.mark.slow
def test_random_damage_gives_a_project_or_a_clear_error(tmp_path):
    chance, refused = random.Random(1), 0
    for _ in range(150):
        data = bytearray((FILES / "panel.psd").read_bytes())
        for _ in range(4):
            data[chance.randrange(len(data))] = chance.randrange(256)
        (tmp_path / "a.psd").write_bytes(data)
        try:
            assert open_project(tmp_path / "a.psd").project.nodes
        except EmberstageError:
            refused += 1
    assert 0 < refused < 150
