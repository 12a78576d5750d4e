"""XML is decoded as it declares."""

import pytest

import emberstage
from tests.importers.samples import image_bytes, opened, pex, plist


def naming(form, image, declaration):
    text = pex().replace("dot.png", image) if form == "pex" else plist(textureFileName=image).decode()
    return declaration + text.partition("?>")[2]


def declaring(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>'


@pytest.mark.parametrize("form", ["pex", "plist"])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("Shift_JIS", "火の粉ソ"),
        ("GBK", "金幣閃光"),
        ("Big5", "金幣"),
        ("EUC-KR", "불꽃"),
        ("windows-1251", "искра"),
        ("ISO-8859-1", "fumée"),
        ("UTF-8", "火の粉"),
        ("UTF-16", "火の粉"),
    ],
    ids=lambda value: value if value.isascii() else "",
)
def test_a_declared_encoding_is_used_and_named_unless_it_is_unicode(folder, form, encoding, name):
    (folder / f"{name}.png").write_bytes(image_bytes())
    effect = opened(folder, "a.xml", naming(form, f"art\\{name}.png", declaring(encoding)).encode(encoding))
    assert effect.project.nodes[0].appearance.images == (f"{name}.png",)
    assert [encoding in warning for warning in effect.warnings] == [True] * (not encoding.startswith("UTF"))


@pytest.mark.parametrize(("encoding", "name"), [("gbk", "金币闪光"), ("cp1252", "fumée légère")], ids=["gbk", "cp1252"])
@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0"?>'])
def test_with_no_declared_encoding_it_is_read_like_any_other_text(folder, encoding, name, declaration):
    (folder / f"{name}.png").write_bytes(image_bytes())
    effect = opened(folder, "a.pex", naming("pex", f"{name}.png", declaration).encode(encoding))
    assert effect.project.nodes[0].appearance.images == (f"{name}.png",)


def test_bytes_that_belie_a_declaration_of_utf_8_are_pointed_out_and_the_rest_is_read(folder):
    effect = opened(folder, "a.plist", naming("plist", "金币.png", declaring("UTF-8")).encode("gbk"))
    assert effect.project.nodes[0].emission.max_particles == 20
    assert len(effect.warnings) == 1 and "is not UTF-8 text" in effect.warnings[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (naming("pex", "dot.png", declaring("no-such-code")), "no-such-code"),
        (naming("pex", "dot.png", declaring("GBK"))[:-40], "damaged: line"),
        (declaring("GBK") + '<!DOCTYPE a [<!ENTITY b "c">]><plist>&b;</plist>', "entities"),
    ],
    ids=range(3),
)
def test_what_cannot_be_parsed_names_the_cause(folder, content, words):
    with pytest.raises(emberstage.EmberstageError, match=words):
        opened(folder, "a.pex", content)
