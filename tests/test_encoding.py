"""Bytes to text."""

import json
import random

import pytest

from app.encoding import TextError, decode_text
from tests.storage.samples import SPARKS

LAYOUTS = [SPARKS.replace("Sparks", "NAME"), json.dumps({"name": "NAME", "notes": SPARKS})]
CHINESE = ["金幣閃光", "金币特效", "火", "火花", "爆炸", "宝箱开启", "大獎"]
WESTERN = ["Étoile dorée", "Größe", "niño", "©2026", "“5 €”", "Ação"]


@pytest.mark.parametrize(("encoding", "names", "said"), [("gbk", CHINESE, "GBK"), ("cp1252", WESTERN, "Windows-1252")])
@pytest.mark.parametrize("layout", LAYOUTS, ids=["lines", "one line"])
def test_one_word_in_a_legacy_encoding_is_read_rightly_with_a_warning(encoding, names, said, layout):
    for text in (layout.replace("NAME", name) for name in names):
        decoded, warning = decode_text(text.encode(encoding))
        assert decoded == text and said in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_every_form_of_unicode_is_read_without_a_warning(encoding):
    for text in (
        layout.replace("NAME", name) for name in [*CHINESE, *WESTERN, "огонь", "🔥", "a"] for layout in LAYOUTS
    ):
        assert decode_text(text.encode(encoding)) == (text, "")


def test_whatever_we_save_is_read_as_utf_8():
    chance = random.Random(1)
    letters = [*range(0x7F, 0x500), *range(0x4E00, 0x5000), *range(0x1F300, 0x1F400), *range(32, 127)]
    for _ in range(500):
        text = chance.choice(LAYOUTS).replace("NAME", "".join(map(chr, chance.sample(letters, chance.randint(1, 4)))))
        assert decode_text(text.encode()) == (text, "")


@pytest.mark.parametrize("padding", [b"\x1a", b"\0", b"\0" * 512])
@pytest.mark.parametrize("text", ["name: a\n", "name: 金\n"])
def test_padding_at_the_end_is_dropped(text, padding):
    assert decode_text(text.encode() + padding) == (text, "")


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(TextError, match="save it as UTF-8"):
        decode_text(b"name: \x81\x20\x8d\xff\n")
