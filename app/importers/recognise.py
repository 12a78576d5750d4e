"""Tells other tools' files apart by their content."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from app.errors import EmberstageError
from app.importers import bedrock, cocos, libgdx, pixi
from app.importers.draft import Draft, Surroundings
from app.importers.fields import Fields
from app.importers.xml_text import declares_encoding

_SIGNATURES = {
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"RIFF": "a WebP image or a sound",
    b"PK\x03\x04": "a zip archive that holds no project",
    b"%PDF": "a PDF document",
    b"EFKE": "an Effekseer effect, which cannot be imported",
    b"SKFE": "an Effekseer effect, which cannot be imported",
}
_JSON_KINDS = {
    "frames": "a sprite sheet's description",
    "skeleton": "a Spine skeleton",
    "layers": "a Lottie animation or a tile map",
    "format_version": "a Minecraft file that holds no particle effect",
    "nodes": "an Emberstage project that has lost its schema_version",
}


def read_effect(path: Path, data: bytes, as_text: Callable[[], str], name: str, around: Surroundings) -> Draft:
    """Raises EmberstageError, which for a file of another kind says what it seems to be."""
    draft = Draft(name, around)
    _read(draft, path, data, as_text)
    draft.warn_of_unread_keys()
    return draft


def _read(draft: Draft, path: Path, data: bytes, as_text: Callable[[], str]) -> None:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise _foreign(kind)
    if data.startswith(b"bplist"):
        cocos.read_binary(draft, data)
        return
    if declares_encoding(data):
        cocos.read_xml(draft, data)
        return
    text = as_text().lstrip()
    # First, as such a file opens with a free name, which may look like anything.
    if re.search(r"^[ \t]*- Delay -", text, re.MULTILINE | re.IGNORECASE):
        libgdx.read(draft, text)
    elif text.startswith("<"):
        cocos.read_xml(draft, text)
    elif text.startswith(("{", "[", "/")):
        _read_json(draft, draft.around.read_json(path))
    else:
        raise _foreign("a vector field" if re.fullmatch(r"[-+\d.,eE\s]+", text[:1000]) else "text of another kind")


def _read_json(draft: Draft, document: Any) -> None:
    fields = Fields(document.items() if isinstance(document, dict) else ())
    if "particle_effect" in fields:
        bedrock.read(draft, fields)
    elif "lifetime" in fields or "behaviors" in fields:
        pixi.read(draft, fields)
    elif "maxParticles" in fields:
        cocos.read_pairs(draft, fields.items())
    else:
        raise _foreign(next((kind for key, kind in _JSON_KINDS.items() if key in fields), "JSON of another kind"))


def _foreign(kind: str) -> EmberstageError:
    return EmberstageError(f"not a project or a particle effect: it seems to be {kind}")
