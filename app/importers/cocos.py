"""Cocos2d and Particle Designer `.plist`, and Starling `.pex`."""

import base64
import binascii
import plistlib
import re
import zlib
from typing import Any
from xml.etree import ElementTree

from app.errors import EmberstageError
from app.importers.draft import Draft, Picture, System, block, flag, keys, number
from app.importers.terms import LIFE, Term, call, drawn, lerp, over, plus, ranged, times
from app.resources.decoding import decode_image
from project_schema.values import hex_color

MAX_IMAGE_BYTES = 64 << 20
_CHANNELS = ("red", "green", "blue", "alpha")
_BLENDS = {
    (770, 1): "add", (1, 1): "add", (770, 771): "normal", (1, 771): "normal",
    (774, 771): "multiply", (774, 0): "multiply", (0, 768): "multiply", (1, 769): "screen", (775, 1): "screen",
}  # fmt: skip


def read_binary(draft: Draft, data: bytes) -> None:
    try:
        fields = plistlib.loads(data)
    except (ValueError, RecursionError, MemoryError, OverflowError) as error:
        raise EmberstageError(f"this binary plist is damaged: {error}") from None
    read_fields(draft, block(fields, "the plist"))


def read_xml(draft: Draft, text: str) -> None:
    if "<!ENTITY" in text:
        raise EmberstageError("it declares XML entities, whose expansion is not allowed")
    try:
        # The text is already decoded, whatever its declaration says.
        text = re.sub(r"<\?xml[^>]*>", "", text, count=1)
        # The editors write file names as they are, and the engines read them so.
        root = ElementTree.fromstring(re.sub(r"&(?!#?\w+;)", "&amp;", text))
    except ElementTree.ParseError as error:
        raise EmberstageError(f"this XML is damaged: {error}") from None
    if root.tag.lower() == "particleemitterconfig":
        short = {"value": "", "name": "filename", "data": "imagedata"}
        fields = {child.tag + short.get(key.lower(), key): value for child in root for key, value in child.items()}
        read_fields(draft, fields, pex=True)
    elif (entries := root.find("dict")) is not None and root.tag == "plist":
        pairs = zip(entries[::2], entries[1::2], strict=False)
        read_fields(draft, {key.text or "": {"true": 1, "false": 0}.get(value.tag, value.text) for key, value in pairs})
    else:
        kind = "an SVG image" if root.tag.endswith("svg") else f"XML of another kind (<{root.tag[:40]}>)"
        raise EmberstageError(f"not a project or a particle effect: it seems to be {kind}")


class _Emitter:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = {str(name).strip().lower(): value for name, value in fields.items()}

    def __call__(self, name: str) -> float:
        value = self.fields.get(name.lower())
        # One editor leaves its own placeholders, such as __maxRadius__, in the mode that is not used.
        return 0.0 if re.fullmatch(r"\s*(__\w+__)?\s*", str(value)) else number(value, name)

    def ends(self, name: str, variance: str = "", factor: float = 1.0) -> tuple[float, float]:
        base, reach = self(name) * factor, abs(self(variance or f"{name}Variance"))
        return base - reach, base + reach


def read_fields(draft: Draft, fields: dict[str, Any], pex: bool = False) -> None:
    get = _Emitter(fields)
    if "maxparticles" not in get.fields:
        kind = "a sprite sheet's description" if "frames" in get.fields else "a list of other settings"
        raise EmberstageError(f"not a particle effect: it has no maxParticles, and seems to be {kind}")
    system = draft.system(str(get.fields.get("configname") or draft.name))
    # A pex does not say which way y points. Particle Designer, with y up, writes this key; Starling does not.
    starling = pex and get("yCoordFlipped") != 1
    flip = -1.0 if not pex and get("yCoordFlipped") == -1 else 1.0
    if starling:
        system.node["transform"] = {"scale": [1, -1]}
    _births(system, get, starling)
    if get("emitterType") == 1:
        _radius_mode(system, get, flip, starling)
    else:
        _gravity_mode(system, get, flip, -1.0 if starling else 1.0)
    picture = _picture(draft, get)
    system.appearance["images"] = [picture.ref]
    if not starling and picture.width != picture.height:
        system.appearance["height_over_life"] = keys([(0, picture.width / picture.height)])
    _size(system, get, starling)
    _rotation(system, get)
    _color(system, get, ignores_alpha=_blend(draft, system, get))


def _births(system: System, get: _Emitter, starling: bool) -> None:
    cap, life = get("maxParticles"), get("particleLifespan")
    low, high = get.ends("particleLifespan")
    # With no lifespan the rate is endless: every free place fills again at each step.
    rate = max(cap - starling, 1) / life if life > 0 else cap * 60
    system.emission |= {
        "rate": rate,
        "max_particles": cap,
        "duration": get("duration") if get("duration") >= 0 else None,
    }
    system.particle["lifetime"] = ranged(low, high) if low >= 0 else call("max", 0.01 * starling, drawn(low, high))


def _gravity_mode(system: System, get: _Emitter, flip: float, up: float) -> None:
    if get("sourcePositionVariancex") or get("sourcePositionVariancey"):
        system.node["shape"] = {
            "type": "rect",
            "size": [2 * abs(get(f"sourcePositionVariance{axis}")) for axis in "xy"],
        }
    system.particle["speed"] = ranged(*get.ends("speed", factor=flip))
    if flag(get.fields.get("rotationisdir")):
        system.particle["direction"] = system.remember("launch", drawn(*get.ends("angle")))
    elif abs(get("angleVariance")) <= 180:
        system.particle |= {"direction": get("angle"), "spread": 2 * abs(get("angleVariance"))}
    else:
        system.particle["direction"] = ranged(*get.ends("angle"))
    x, y = get("gravityx") * flip, get("gravityy") * flip * up
    if x or y:
        system.modifiers["gravity"] = {"strength": (x * x + y * y) ** 0.5, "direction": call("atan2", y, x)}
    radial = ranged(*get.ends("radialAcceleration", "radialAccelVariance", flip))
    tangential = ranged(*get.ends("tangentialAcceleration", "tangentialAccelVariance", flip * up))
    if radial or tangential:
        system.modifiers["acceleration"] = {"radial": radial, "tangential": tangential}


def _radius_mode(system: System, get: _Emitter, flip: float, starling: bool) -> None:
    for name in ("maxradius", "minradius", "rotatepersecond") if get.fields.get("configname") else ():
        get.fields[name] = int(get(name))
    start = system.remember("start_radius", drawn(*get.ends("maxRadius")))
    keeps = get("minRadius") == -1 and not starling
    end = start if keeps else system.remember("end_radius", drawn(*get.ends("minRadius")))
    turning = system.remember("turning", drawn(*get.ends("rotatePerSecond")))
    angle = plus(system.remember("start_angle", drawn(*get.ends("angle"))), times(turning, "v.particle_age"))
    radius = lerp(start, end, LIFE)
    system.modifiers["drive"] = {
        "x": times(call("cos", angle), radius, -1),
        "y": times(call("sin", angle), radius, -flip),
    }


def _size(system: System, get: _Emitter, starling: bool) -> None:
    start, end = get.ends("startParticleSize"), get.ends("finishParticleSize")
    keeps = get("finishParticleSize") == -1 and not starling
    if start[0] >= 0 and (keeps or end[1] <= 0):
        system.particle["size"] = ranged(*start)
        system.appearance["size_over_life"] = keys([(0, 1.0), (1, float(keeps))])
    elif start[0] == start[1] and end[0] == end[1] and (most := max(start[0], end[0])) > 0:
        system.particle["size"] = most
        system.appearance["size_over_life"] = keys([(0, max(start[0], 0) / most), (1, max(end[0], 0) / most)])
    else:
        first, last = (drawn(*ends) if ends[0] >= 0 else call("max", 0, drawn(*ends)) for ends in (start, end))
        system.particle["size"] = first if keeps else lerp(first, last, LIFE)


def _rotation(system: System, get: _Emitter) -> None:
    start: Term = drawn(*get.ends("rotationStart", factor=-1))
    end = drawn(*get.ends("rotationEnd", factor=-1))
    if start != end or isinstance(start, str):
        start = system.remember("start_rotation", start)
        system.particle["spin"] = over(plus(end, times(start, -1)), "v.particle_lifetime")
    along = flag(get.fields.get("rotationisdir")) and get("emitterType") != 1
    system.particle["rotation"] = system.particle["direction"] if along else start


def _color(system: System, get: _Emitter, ignores_alpha: bool) -> None:
    start, end = (
        [get.ends(f"{moment}Color{channel}", f"{moment}ColorVariance{channel}") for channel in _CHANNELS]
        for moment in ("start", "finish")
    )
    steady = [[1.0] * 4, [1.0] * 4]
    for i, channel in enumerate(_CHANNELS[: 3 if ignores_alpha else 4]):
        first, last = (_within_one(*ends) for ends in (start[i], end[i]))
        if isinstance(first, str) or isinstance(last, str):
            fields = system.appearance if channel == "alpha" else system.modifiers.setdefault("tint", {})
            fields["opacity" if channel == "alpha" else channel] = lerp(first, last, LIFE)
        else:
            steady[0][i], steady[1][i] = first, last
    system.appearance["color_over_life"] = keys((at, hex_color(*color)) for at, color in enumerate(steady))


def _within_one(low: float, high: float) -> Term:
    if high <= 0 or low >= 1:
        return float(low >= 1)
    return drawn(low, high) if low >= 0 and high <= 1 else call("clamp", drawn(low, high), 0, 1)


def _blend(draft: Draft, system: System, get: _Emitter) -> bool:
    """Sets the blend, and says whether it takes no notice of the particle's alpha."""
    pair = round(get("blendFuncSource")), round(get("blendFuncDestination"))
    system.appearance["blend"] = _BLENDS.get(pair) or ("add" if pair[1] in (1, 772) else "normal")
    if pair not in _BLENDS:
        draft.warn(f"the blend factors {pair[0]}/{pair[1]} have no match, so {system.appearance['blend']} stands in")
    return pair == (1, 1)


def _picture(draft: Draft, get: _Emitter) -> Picture:
    name, data = str(get.fields.get("texturefilename") or "").strip(), get.fields.get("textureimagedata")
    if picture := draft.picture(draft.beside(name)):
        return picture
    if data and str(data).strip():
        try:
            packed = data if isinstance(data, bytes) else base64.b64decode(re.sub(r"[\s=]", "", str(data)) + "==")
            if packed[:1] in (b"\x1f", b"\x78"):
                packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, MAX_IMAGE_BYTES)
            return draft.made(name or draft.name, decode_image(packed))
        except (binascii.Error, ValueError, zlib.error, EmberstageError) as error:
            draft.warn(f"its embedded image cannot be read: {error}")
    return draft.missing(name)
