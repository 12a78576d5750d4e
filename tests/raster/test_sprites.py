from dataclasses import replace

import numpy as np
import pytest

from app.draw.items import WHOLE, DrawList, Sprites, grid_triangles, grid_uvs, one_sprite
from app.draw.materials import Flowing, Material, Tiling
from app.draw.view import View
from app.raster import textures
from app.raster.renderer import Rasteriser
from app.resources.image import Image
from tests.raster import oracle

WHITE = Image(np.full((4, 4, 4), 255, np.uint8))

render = Rasteriser().render


def noise_image(random, width, height, *, white=False, margin=0):
    pixels = random.integers(0, 256, (height, width, 4), dtype=np.uint8)
    if white:
        pixels[..., :3] = 255
    return Image(np.pad(pixels, ((margin, 2 * margin), (2 * margin, margin), (0, 0))))


def random_sprites(random, count, **material):
    images = (
        noise_image(random, 16, 16, white=True), noise_image(random, 13, 21), noise_image(random, 1, 1),
        noise_image(random, 9, 7, white=True, margin=4), noise_image(random, 30, 12, margin=3),
    )  # fmt: skip
    angle = random.uniform(0, 7, count) * (random.random(count) > 0.2)
    sizes = np.exp(random.uniform(-1.5, 4.2, (count, 1, 2))) * random.choice([-1, 1], (count, 1, 2))
    matrix = np.zeros((count, 2, 3))
    matrix[..., :2] = np.moveaxis([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]], 2, 0) * sizes
    matrix[::5, :, 0] += matrix[::5, :, 1] * 0.7
    matrix[..., 2] = random.uniform(-55, 55, (count, 2))
    matrix[0, :, :2] *= 1e4
    matrix[1, :, :2] = 0
    matrix[2, :, 0] = 0
    matrix[3, :, 2] = 1e9
    matrix[4, 0, 0] = np.nan
    uv = np.where(random.random((count, 1)) < 0.3, random.uniform(-0.1, 1.1, (count, 4)), WHOLE)
    return Sprites(
        node="s", id=np.arange(count, dtype=np.uint64), images=images, image=random.integers(0, len(images), count),
        uv=uv, color=random.random((count, 4)) * (1.4, 1, 1, 1), material=Material(**material), matrix=matrix,
    )  # fmt: skip


def box(width, height, x=0.0, y=0.0, image=WHITE, color=(1, 1, 1, 1), **material):
    return one_sprite("box", image, np.array([[width, 0, x], [0, height, y]], float), color, Material(**material))


def picture(*items, size=16, background=(0, 0, 0, 0), **options):
    return render(DrawList(width=size, height=size, background=background, items=items), **options).astype(int)


@pytest.mark.parametrize("blend", ["normal", "add", "multiply", "screen"])
@pytest.mark.parametrize("seed", range(3))
def test_random_sprites_match_the_plain_rasteriser(blend, seed):
    random = np.random.default_rng(seed)
    items = tuple(random_sprites(random, 30, blend=mode) for mode in ("add", blend, "normal"))
    frame = DrawList(width=83, height=71, background=(0.2, 0.5, 0.9, seed / 2), items=items)
    view = View(83, 71, np.array([[0.9, 0.3, 40], [0.3, -0.9, 30]])) if seed == 2 else View.of_canvas(83, 71)
    assert abs(render(frame, view).astype(int) - oracle.draw(frame, view)).max() <= 1


def ring_image(random, width, height, inner, white):
    y, x = np.mgrid[:height, :width] + 0.5
    radius = np.hypot(x / width - 0.5, y / height - 0.5)
    pixels = noise_image(random, width, height, white=white).rgba.copy()
    pixels[..., 3] = np.where((radius >= inner) & (radius < 0.48), 255, 0)
    return Image(pixels)


def random_rings(random):
    images = tuple(
        ring_image(random, *shape) for shape in ((64, 64, 0.35, True), (41, 57, 0.3, False), (9, 8, 0, True))
    )
    sprites = random_sprites(random, 40)
    return replace(sprites, images=images, image=sprites.image % 3, matrix=sprites.matrix * (2.5, 2.5, 1))


@pytest.mark.parametrize("seed", range(3))
def test_skipping_a_rings_corners_and_hole_loses_nothing(seed):
    frame = DrawList(width=140, height=120, items=(random_rings(np.random.default_rng(seed)),))
    assert abs(render(frame).astype(int) - oracle.draw(frame, View.of_canvas(140, 120))).max() <= 1


def test_a_flow_carries_a_ring_into_its_hole_and_past_its_rim(monkeypatch):
    random = np.random.default_rng(7)
    rings = random_rings(random)
    flow = Flowing(map=noise_image(random, 5, 5), reach=np.full((40, 2), 0.2), phase=random.random(40), noise=0.5)
    frame = DrawList(width=140, height=120, items=(replace(rings, material=Material(flow=flow)),))
    trimmed = render(frame).astype(int)
    monkeypatch.setattr("app.raster.plan._stray", lambda material: np.inf)
    assert abs(render(frame) - trimmed).max() <= 1
    monkeypatch.setattr("app.raster.plan._stray", lambda material: 0.0)
    assert abs(render(frame) - trimmed).max() > 20


@pytest.mark.parametrize("jitter", [0.2, 3], ids=["flat", "folded"])
def test_cells_draw_what_their_triangles_draw_one_by_one(jitter):
    random = np.random.default_rng(8)
    x, y = np.meshgrid(np.linspace(-25, 25, 12), np.linspace(12, -12, 3))
    vertices = np.stack([x, y], axis=-1).reshape(1, -1, 2) + random.normal(0, 3 * jitter, (1, 36, 2))
    mesh = replace(
        box(1, 1, image=noise_image(random, 8, 8)).as_meshes(), vertices=vertices, grid=(3, 12),
        uvs=grid_uvs(np.linspace(0, 1, 12)[None], 3), color=random.random((1, 36, 4)), triangles=grid_triangles(3, 12),
    )  # fmt: skip
    # With their corners in another order, no two are taken for a cell.
    apart = replace(mesh, triangles=np.roll(mesh.triangles, 1, axis=1))
    assert picture(mesh, size=64)[..., 3].max() > 100
    assert abs(picture(mesh, size=64) - picture(apart, size=64)).max() <= 1


def test_nearest_filtering_matches_but_for_pixels_exactly_between_texels():
    frame = DrawList(width=80, height=80, items=(random_sprites(np.random.default_rng(4), 40, nearest=True),))
    assert (abs(render(frame).astype(int) - oracle.draw(frame, View.of_canvas(80, 80))) > 1).sum() <= 8


def test_pixels_do_not_depend_on_the_threads(monkeypatch):
    for module in ("sprites", "meshes"):
        monkeypatch.setattr(f"app.raster.{module}._WORTH_A_THREAD", 40)
    random = np.random.default_rng(5)
    items = (random_sprites(random, 300), random_sprites(random, 100, blend="add").as_meshes())
    frame, view = DrawList(width=100, height=100, items=items), View.of_canvas(100, 100, 4)
    assert all(np.array_equal(Rasteriser(1).render(frame, view), Rasteriser(n).render(frame, view)) for n in (2, 5))


def test_an_aligned_sprite_is_its_image():
    image = noise_image(np.random.default_rng(0), 16, 16)
    assert np.array_equal(picture(box(16, 16, image=image)), image.premultiplied)


def test_an_edge_covers_its_share_of_a_pixel():
    assert picture(box(4, 16, x=0.25))[8, 5:12, 3].tolist() == [0, 191, 255, 255, 255, 64, 0]


def test_a_speck_keeps_its_light_wherever_it_is():
    assert all(abs(picture(box(0.5, 0.5, x, x / 2))[..., 3].sum() - 64) <= 2 for x in np.linspace(0, 1, 9))


def test_a_shrunken_image_is_averaged_only_along_the_shrunken_axis():
    pixels = np.full((16, 64, 4), 255, np.uint8)
    pixels[:, ::4, 0] = pixels[::2, :, 1] = 0
    drawn = picture(box(4, 16, image=Image(pixels)))[:, 6:10]
    assert abs(drawn[..., 0] - 191).max() <= 1
    assert drawn[:4, 0, 1].tolist() == [0, 255, 0, 255]


@pytest.mark.parametrize("size", [1.5, 3, 7, 40])
def test_a_frame_never_shows_its_neighbours(size):
    pixels = np.full((45, 45, 4), (255, 0, 0, 255), np.uint8)
    pixels[15:30, 15:30] = 0, 255, 0, 255
    drawn = picture(replace(box(size, size, image=Image(pixels)), uv=np.array([[1, 1, 2, 2]]) / 3), size=48)
    assert drawn[..., 0].max() == 0 < drawn[..., 1].max()


@pytest.mark.parametrize(
    ("blend", "expected"), [("normal", 0.5), ("add", 0.7), ("multiply", 0.32), ("screen", 0.58)]
)  # fmt: skip
def test_blend_modes_over_a_solid_colour(blend, expected):
    drawn = picture(box(16, 16, color=(0.6, 0.6, 0.6, 0.5), blend=blend), background=(0.4, 0.4, 0.4, 1))
    assert drawn[8, 8] == pytest.approx([expected * 255] * 3 + [255], abs=0.51)


@pytest.mark.parametrize("blend", ["multiply", "screen"])
def test_a_grey_blend_over_nothing_can_be_laid_over_any_backdrop(blend):
    sprite, backdrop = box(16, 16, color=(0.6, 0.6, 0.6, 0.7), blend=blend), (0.9, 0.4, 0.1, 1)
    alone = picture(sprite)[8, 8]
    assert alone + np.array(backdrop) * (255 - alone[3]) == pytest.approx(
        picture(sprite, background=backdrop)[8, 8], abs=1
    )


def test_added_light_has_no_alpha_until_it_is_made_straight():
    light = box(16, 16, color=(1, 0.5, 0, 0.4), blend="add")
    assert picture(light)[8, 8].tolist() == [102, 51, 0, 0]
    assert picture(light, straight=True)[8, 8] == pytest.approx([255, 127.5, 0, 102], abs=0.5)


def test_faint_white_stays_white_in_straight_output():
    drawn = picture(box(9.3, 9.3, color=(1, 1, 1, 0.5)), straight=True)
    assert drawn[8, 8, 3] == 128
    assert drawn[drawn[..., 3] > 0, :3].min() == 255


def test_channels_saturate_after_each_node():
    light = box(16, 16, blend="add")
    assert picture(light, light, light, box(16, 16, color=(0, 0, 0, 0.6)))[8, 8, 0] == 102


def test_the_stage_queue_draws_what_the_direct_path_draws():
    sprites = random_sprites(np.random.default_rng(6), 40)
    solid = replace(sprites, images=(WHITE,) * 5)
    assert (
        abs(picture(solid, size=90) - picture(replace(solid, material=Material(tiling=Tiling())), size=90)).max() <= 1
    )


def test_a_flat_mesh_is_a_sprite():
    matrix = np.array([[50, 17, 3.3], [-17, 50, -1.2]])
    sprite = one_sprite("s", noise_image(np.random.default_rng(7), 8, 8), matrix, (1, 0.5, 1, 0.8), Material())
    assert abs(picture(sprite, size=80) - picture(sprite.as_meshes(), size=80)).max() <= 1


@pytest.mark.parametrize("jitter", [0.0, 1.4])
def test_triangles_leave_no_cracks_and_no_doubled_seams(jitter):
    """With no jitter, every vertex and many edges lie exactly on pixel centres."""
    points = np.stack(np.meshgrid(np.arange(-60, 61, 6) + 0.5, np.arange(60, -61, -6) + 0.5), axis=-1)
    points += np.random.default_rng(8).uniform(-jitter, jitter, points.shape)
    color, uvs = np.tile([1, 1, 1, 0.4], (1, 441, 1)), grid_uvs(np.linspace(0, 1, 21)[None], 21)
    grid = {"uvs": uvs, "triangles": grid_triangles(21, 21), "grid": (21, 21)}
    drawn = picture(replace(box(1, 1).as_meshes(), vertices=points.reshape(1, -1, 2), color=color, **grid), size=100)
    assert np.unique(drawn).tolist() == [102]


def test_textures_are_dropped_when_the_cache_is_full(monkeypatch):
    monkeypatch.setattr(textures, "CACHE_BYTES", 0)
    frame = DrawList(width=60, height=60, items=(random_sprites(np.random.default_rng(9), 30),))
    assert abs(render(frame).astype(int) - oracle.draw(frame, View.of_canvas(60, 60))).max() <= 1
    assert sum(map(len, textures._CACHE._levels.values())) == 1
