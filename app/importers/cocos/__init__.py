"""Cocos2d-x, Cocos Creator and Particle Designer `.plist`, and Starling `.pex`."""

import plistlib
from collections.abc import Iterable, Iterator
from typing import Any

from app.errors import EmberstageError
from app.importers.cocos import emitter, look
from app.importers.cocos.settings import Settings
from app.importers.draft import Draft
from app.importers.xml_text import Element, parse_xml

_PEX_SUFFIXES = {"value": "", "name": "FileName", "data": "ImageData"}


def read_binary(draft: Draft, data: bytes) -> None:
    try:
        document = plistlib.loads(data)
    except (ValueError, RecursionError, MemoryError, OverflowError) as error:
        raise EmberstageError(f"this binary plist is damaged: {error}") from None
    if not isinstance(document, dict):
        raise EmberstageError("not a particle effect: this plist holds no dictionary")
    # A binary plist can hold itself, and only the top level has settings.
    read_pairs(draft, ((key, "(more)" if isinstance(value, dict | list) else value) for key, value in document.items()))


def read_xml(draft: Draft, source: bytes | str) -> None:
    root = parse_xml(source, draft.warn)
    tag = _name(root)
    if tag.lower() == "particleemitterconfig" or root.find("{*}maxParticles") is not None:
        read_pairs(draft, _pex_pairs(root), pex=True)
    elif (entries := root.find("dict")) is not None and tag == "plist":
        pairs = zip(entries[::2], entries[1::2], strict=False)
        read_pairs(draft, ((key.text or "", _plist_value(value)) for key, value in pairs))
    else:
        kind = "an SVG image" if tag == "svg" else f"XML of another kind (<{tag[:40]}>)"
        raise EmberstageError(f"not a project or a particle effect: it seems to be {kind}")


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _plist_value(element: Element) -> Any:
    return "(more)" if len(element) else {"true": 1, "false": 0}.get(_name(element), element.text)


def _pex_pairs(root: Element) -> Iterator[tuple[str, Any]]:
    """Under the plist's names, which are an element's name and its attribute's together."""
    for child in root:
        for key, value in child.items():
            yield _name(child) + _PEX_SUFFIXES.get(key.lower(), key.title()), value
        if not child.attrib:
            yield _name(child), _plist_value(child)


def read_pairs(draft: Draft, pairs: Iterable[tuple[str, Any]], pex: bool = False) -> None:
    settings = Settings(pairs, pex)
    if "maxParticles" not in settings.fields:
        kind = "a sprite sheet's description" if "frames" in settings.fields else "a list of other settings"
        raise EmberstageError(f"not a particle effect: it has no maxParticles, and seems to be {kind}")
    draft.watch(settings.fields)
    system = draft.system(settings.text("configName") or draft.name)
    emitter.read(system, settings)
    look.read(draft, system, settings)
