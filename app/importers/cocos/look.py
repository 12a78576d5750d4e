"""How a Cocos or Starling particle looks: its image, size, colour and blend."""

from itertools import islice
from pathlib import Path

from app.importers.cocos.settings import Settings
from app.importers.draft import MOST_FILES, Draft, Picture, System, keys
from app.importers.terms import LIFE, Term, call, drawn, lerp, ranged
from project_schema.values import hex_color

_CHANNELS = ("red", "green", "blue", "alpha")
_BLENDS = {
    (770, 1): "add", (1, 1): "add", (770, 771): "normal", (1, 771): "normal",
    (774, 771): "multiply", (774, 0): "multiply", (0, 768): "multiply", (1, 769): "screen", (775, 1): "screen",
}  # fmt: skip
_CREATOR_3_FACTORS = {2: 770, 3: 772, 4: 771, 5: 773, 6: 768, 7: 774, 8: 769, 9: 775, 10: 776}
"""Its own numbers for OpenGL's factors. The two lists agree on 0 and 1, and share no other."""
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".tga")


def read(draft: Draft, system: System, get: Settings) -> None:
    picture = _picture(draft, get)
    system.appearance["images"] = [picture.ref]
    shape = picture.width / picture.height
    # The size is the width in Starling, the longer side in Creator, and the side of a square elsewhere.
    if get.creator and shape < 1:
        system.appearance |= {"width_over_life": keys([(0, shape)]), "height_over_life": keys([(0, shape)])}
    elif shape != 1 and not get.starling and not get.creator:
        system.appearance["height_over_life"] = keys([(0, shape)])
    _size(system, get)
    _color(system, get, ignores_alpha=_blend(draft, system, get))


def _size(system: System, get: Settings) -> None:
    start, end = get.ends("startParticleSize"), get.ends("finishParticleSize")
    keeps = get("finishParticleSize") == -1 and not get.starling
    if start[0] >= 0 and (keeps or end[1] <= 0):
        system.particle["size"] = ranged(*start)
        system.appearance["size_over_life"] = keys([(0, 1.0), (1, float(keeps))])
    elif start[0] == start[1] and end[0] == end[1] and (most := max(start[0], end[0])) > 0:
        system.particle["size"] = most
        system.appearance["size_over_life"] = keys([(0, max(start[0], 0) / most), (1, max(end[0], 0) / most)])
    else:
        first, last = (drawn(*ends) if ends[0] >= 0 else call("max", 0, drawn(*ends)) for ends in (start, end))
        system.particle["size"] = first if keeps else lerp(first, last, LIFE)


def _color(system: System, get: Settings, ignores_alpha: bool) -> None:
    start, end = (
        [get.ends(f"{moment}Color{channel}", f"{moment}ColorVariance{channel}") for channel in _CHANNELS]
        for moment in ("start", "finish")
    )
    steady = [[1.0] * 4, [1.0] * 4]
    for i, channel in enumerate(_CHANNELS[: 3 if ignores_alpha else 4]):
        # Cocos holds both ends within 0 and 1. Starling holds only what it draws.
        first, last = ((drawn if get.starling else _within_one)(*ends) for ends in (start[i], end[i]))
        if isinstance(first, str) or isinstance(last, str) or not 0 <= min(first, last) <= max(first, last) <= 1:
            fields = system.appearance if channel == "alpha" else system.modifiers.setdefault("tint", {})
            fields["opacity" if channel == "alpha" else channel] = lerp(first, last, LIFE)
        else:
            steady[0][i], steady[1][i] = first, last
    system.appearance["color_over_life"] = keys((at, hex_color(*color)) for at, color in enumerate(steady))


def _within_one(low: float, high: float) -> Term:
    if high <= 0 or low >= 1:
        return float(low >= 1)
    return drawn(low, high) if low >= 0 and high <= 1 else call("clamp", drawn(low, high), 0, 1)


def _blend(draft: Draft, system: System, get: Settings) -> bool:
    """Sets the blend, and says whether it takes no notice of the particle's alpha."""

    def factor(name: str, usual: int) -> int:
        # Creator takes 0 for a missing factor.
        written = int(get(name, usual)) or usual * get.creator
        return _CREATOR_3_FACTORS.get(written, written)

    pair = factor("blendFuncSource", 770), factor("blendFuncDestination", 771)
    system.appearance["blend"] = _BLENDS.get(pair) or ("add" if pair[1] in (1, 772) else "normal")
    if pair not in _BLENDS:
        draft.warn(f"the blend factors {pair[0]}/{pair[1]} have no match, so {system.appearance['blend']} stands in")
    return pair == (1, 1)


def _picture(draft: Draft, get: Settings) -> Picture:
    """In the engines' order: Creator's asset, the named file, the embedded image."""
    name, data = get.text("textureFileName"), get.fields.get("textureImageData")
    uuid = next(filter(None, [get.text("spriteFrameUuid"), get.text("textureUuid")]), "")
    if picture := draft.picture(_asset(draft, uuid)):
        return picture
    picture = draft.picture(draft.beside(name))
    if picture is None and data and str(data).strip():
        picture = draft.embedded(name or draft.name, data)
    if picture and uuid:
        draft.warn(f"no image has the spriteFrameUuid {uuid[:60]}, so {name or 'the embedded one'} stands in")
    return picture or draft.missing(name or (uuid and f"with the spriteFrameUuid {uuid[:60]}"))


def _asset(draft: Draft, uuid: str) -> Path | None:
    """Creator keeps an image's ids in a `.meta` file beside it, somewhere in the project's `assets` folder."""
    if not uuid:
        return None
    folder, wanted = draft.around.folder, uuid.partition("@")[0].encode(errors="replace")
    root = next((each for each in (folder, *folder.parents) if each.name == "assets"), None)
    metas = islice(root.rglob("*.meta"), 10 * MOST_FILES) if root else draft.files(folder, "*.meta")
    for meta in metas:
        image = meta.with_suffix("")
        try:
            if image.suffix.lower() in _IMAGE_SUFFIXES and meta.is_file() and wanted in meta.read_bytes():
                return image
        except OSError:
            continue
    return None
