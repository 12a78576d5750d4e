"""A skeleton file of either kind, as its JSON document."""

import re

import msgspec

from app.encoding import TextError, decode_text
from app.skeleton import limits
from app.skeleton.limits import RigError
from app.skeleton.reading.binary import read_binary
from app.skeleton.reading.cursor import Cursor, Json
from app.skeleton.reading.words import VERSIONS

_VERSION = re.compile(r"\d+\.\d+")


def read_document(data: bytes) -> Json:
    limits.within(len(data), limits.FILE_BYTES, "bytes")
    if stated := _binary_version(data):
        return read_binary(data, version_number(stated))
    try:
        document = msgspec.json.decode(decode_text(data)[0])
    except (TextError, msgspec.DecodeError, RecursionError) as error:
        if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            raise RigError(f"it is not valid JSON: {error}") from None
        raise RigError("it is not a Spine skeleton, in JSON or binary") from None
    if not isinstance(document, dict) or not isinstance(document.get("skeleton"), dict):
        raise RigError('it is not a Spine skeleton: it has no "skeleton" section')
    version_of(document)
    return document


def version_of(document: Json) -> int:
    """42 for 4.2."""
    return version_number(str(document["skeleton"].get("spine", "")))


def version_number(stated: str) -> int:
    line = _VERSION.match(stated)
    if not line or line[0] not in VERSIONS:
        origin = f"is from Spine {stated[:20]}" if stated else "does not say which version of Spine it is from"
        raise RigError(f"it {origin}; export it from one of {', '.join(VERSIONS)}")
    return VERSIONS[line[0]]


def _binary_version(data: bytes) -> str | None:
    """The version follows a hash, which is eight bytes from 4.0 on and a text before."""
    for hash_bytes in (8, max(data[0], 1) if data else 0):
        read = Cursor(data[hash_bytes : hash_bytes + 32])
        try:
            stated = read.text() or ""
        except RigError:
            continue
        if re.fullmatch(r"\d\.\d+(\.[\w.-]+|-[\w.-]+)?", stated):
            return stated
    return None
