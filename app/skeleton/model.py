"""A rig with its pictures, loaded from a project's assets."""

import posixpath
from dataclasses import dataclass
from functools import partial

from app.errors import EmberstageError
from app.resources.atlas import region_pixels
from app.resources.image import Image, Pixels
from app.resources.resources import Resources
from app.rig_files import atlas_beside
from app.skeleton.building.fields import inside
from app.skeleton.limits import FILE_BYTES, PICTURE_PIXELS, within
from app.skeleton.reading.document import read_document
from app.skeleton.rig import Rig


@dataclass(frozen=True, eq=False)
class Model:
    rig: Rig
    images: tuple[Image, ...]
    """One for each of the rig's regions, upright and untrimmed."""
    atlas: str
    """The reference to its atlas."""
    premultiplied: bool
    nearest: bool


def load_model(resources: Resources, file: str | None, atlas: str | None) -> Model | None:
    """None if it has no file, or `model_problem` has something to say."""
    found = _cached(resources, file, atlas) if file else None
    return found if isinstance(found, Model) else None


def model_problem(resources: Resources, file: str | None, atlas: str | None) -> str:
    found = _cached(resources, file, atlas) if file else None
    return found if isinstance(found, str) else ""


def _cached(resources: Resources, file: str, atlas: str | None) -> Model | str:
    return resources.made(f"rig with {atlas}", file, partial(_load, resources, file, atlas))


def _load(resources: Resources, file: str, atlas: str | None) -> Model:
    document = resources.parsed("skeleton", file, read_document, FILE_BYTES)
    if document is None:
        raise EmberstageError(resources.problem(file))
    atlas = atlas or posixpath.join(posixpath.dirname(file), atlas_beside(resources.path(file)))
    if (sheet := resources.sheet(atlas)) is None:
        raise EmberstageError(resources.problem(atlas))
    try:
        rig = Rig(document, sheet)
        regions = {name: sheet.regions[name] for name in rig.regions}
        within(sum(one.original[0] * one.original[1] for one in regions.values()), PICTURE_PIXELS, "pixels of pictures")
        used = sorted({region.page for region in regions.values()})
        pixels = {page: resources.page(atlas, sheet.pages[page].name, resources.data_map) for page in used}
        # An atlas of 3.8 cannot say whether its pages are premultiplied.
        guessed = rig.version == 38 and all(map(_looks_premultiplied, pixels.values()))
        images = []
        for name, region in regions.items():
            page = sheet.pages[region.page]
            with inside("region", name):
                cut = region_pixels(region, page, pixels[region.page])
            images.append(Image(cut, f"{atlas}#{name}", premultiplied=page.premultiplied or guessed))
    except EmberstageError as error:
        raise EmberstageError(f"cannot use the skeleton {file}: {error}") from None
    premultiplied = (guessed and bool(used)) or any(page.premultiplied for page in sheet.pages)
    return Model(rig, tuple(images), atlas, premultiplied, any(page.nearest for page in sheet.pages))


def _looks_premultiplied(pixels: Pixels) -> bool:
    """It has soft pixels with some colour, and none is brighter than its alpha."""
    brightest, alpha = pixels[..., :3].max(axis=-1), pixels[..., 3]
    return bool((brightest <= alpha).all() and brightest[alpha < 255].any())
