"""A file's bytes as text, however it was saved."""

import re

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LEGACY = {"gb18030": "GBK", "cp1252": "Windows-1252"}
_UNTELLING = re.compile(rb"(?<=[\1-\177])(?:[\1-\177]{4})++|(?<=[^\0]{2})\0++\Z")
"""Runs of ASCII, which would outweigh the few bytes that tell encodings apart, and padding at the end.

A run goes four bytes at a time, so that UTF-16 and UTF-32 stay aligned.
"""


class TextError(ValueError):
    """Text that cannot be read at all."""

    def __init__(self, line: int, message: str) -> None:
        self.line = line
        super().__init__(message)


def encoding_of(data: bytes, candidates: tuple[str, ...]) -> str:
    # It is slow to import, and the editor starts without reading any text.
    import chardet

    found = chardet.detect(_UNTELLING.sub(b"", data), include_encodings=candidates, compat_names=False)
    return found["encoding"] or "utf-8"


def decode_text(data: bytes, errors: str = "strict") -> tuple[str, str]:
    """The text with plain line ends, and a warning if it is not Unicode."""
    encoding = encoding_of(data, (*_UNICODE, *_LEGACY))
    try:
        text = data.decode(encoding, errors)
    except UnicodeDecodeError:
        raise TextError(1, "is not text in a known encoding; save it as UTF-8") from None
    legacy = _LEGACY.get(encoding)
    warning = f"is not UTF-8, and was read as {legacy}; check its names and texts" if legacy else ""
    # DOS tools end a file with Ctrl+Z.
    return re.sub("\r+\n?" if "\n" in text else "\r", "\n", text.lstrip("\ufeff").rstrip("\x1a\0")), warning


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1
