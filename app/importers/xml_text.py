"""XML as particle editors write it, with no entities and no network."""

import re
from collections.abc import Callable
from typing import TypeAlias

from lxml import etree  # type: ignore[import-untyped]

from app.errors import EmberstageError

Element: TypeAlias = etree._Element
_DECLARATION = re.compile(rb"""\s*+(?:<!--[^>]*+>\s*+)*+(<\?xml\s[^>]*?encoding\s*=\s*["']([^"']{1,40})["'])""")
_BAD_BYTES = ("ERR_INVALID_ENCODING", "ERR_INVALID_CHAR")
_BELIED = "line {line} is not {encoding} text, as the file declares; check its names and texts"


def declares_encoding(data: bytes) -> bool:
    """False after a byte-order mark, which outranks a declaration."""
    declared = _DECLARATION.match(data)
    # UTF-16 that can be read as ASCII is not UTF-16; .NET writes this label on UTF-8 files.
    return declared is not None and not re.match(rb"(?i)utf-?(16|32)", declared[2])


def parse_xml(source: bytes | str, warn: Callable[[str], None]) -> Element:
    """Bytes are decoded as they declare. Text is already decoded, whatever it declares."""
    if isinstance(source, str):
        source = re.sub(r"<\?xml[^>]*>", "", source, count=1).encode()
    encoding = "UTF-8"
    if declared := _DECLARATION.match(source):
        source, encoding = source[declared.start(1) :], declared[2].decode("ascii", "replace")
    if b"<!ENTITY" in source:
        raise EmberstageError("it declares XML entities, whose expansion is not allowed")
    # lxml's Windows wheels cannot go on past bad UTF-8, as the others do.
    if re.fullmatch("(?i)utf-?8", encoding) and (mended := source.decode(errors="replace").encode()) != source:
        line = mended.partition("\N{REPLACEMENT CHARACTER}".encode())[0].count(b"\n") + 1
        warn(_BELIED.format(line=line, encoding=encoding))
        source = mended
    # An embedded image may be longer than the parser's usual limit on a text.
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, recover=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        # The editors write file names as they are, and the engines read them so.
        root = etree.fromstring(re.sub(rb"&(?!#?\w+;)", b"&amp;", source.rstrip(b"\x1a\0")), parser)
    except etree.XMLSyntaxError:
        root = None
    errors = list(parser.error_log.filter_from_errors())
    fatal = next((error for error in errors if error.type_name not in _BAD_BYTES), None)
    if fatal or root is None:
        # Bytes that stop the decoder make the rest look cut short, so the first error is the cause.
        cause = f"line {errors[0].line}: {errors[0].message.strip()}" if errors else "it is empty"
        raise EmberstageError(f"this XML is damaged: {cause}")
    if errors:
        warn(_BELIED.format(line=errors[0].line, encoding=encoding))
    if not encoding.upper().startswith(("UTF", "US-ASCII", "ASCII")):
        warn(f"it is not Unicode, and was read as {encoding}, which it declares; check its names and texts")
    return root
