import random

import numpy as np
import pytest

from app.errors import EmberstageError
from app.resources.resources import Resources
from app.resources.vectors import cut, from_flow_map, read_fga, to_flow_map
from tests.shared import CORPUS, needs_corpus

# Each vector is its own place in the grid.
FGA = "4,3,2,\n-1,-1,-1,\n1,1,1,\n" + "".join(f"{i},{j},{k},\n" for k in range(2) for j in range(3) for i in range(4))


def test_x_changes_fastest_and_planes_are_cut_across_the_third_axis():
    field = read_fga(FGA.encode())
    assert field[1, 2, 3].tolist() == [3, 2, 1]
    for plane, (columns, rows) in {"xy": (4, 3), "xz": (4, 2), "yz": (3, 2)}.items():
        assert np.array_equal(cut(field, plane, 0.5), np.stack(np.meshgrid(range(columns), range(rows)), axis=-1))
    assert cut(field[..., ::-1], "xy", 0.25)[0, 0].tolist() == [0.25, 0]


@pytest.mark.parametrize(
    "data",
    [
        FGA.replace("\n", "").encode(), FGA.replace("\n", "\r\n").encode("utf-8-sig"), FGA.encode("utf-16"),
        FGA.replace(",", ".0, ").encode(), FGA.replace("3,2,1,", "3e,2.e-,1e+0").encode(), (FGA + "7,7").encode(),
    ],
    ids=range(6),
)  # fmt: skip
def test_the_ways_that_writers_differ(data):
    assert np.array_equal(read_fga(data), read_fga(FGA.encode()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"), ("4,3,2", "too short"), (FGA[:-12], "too short"), ("99999,99999,99999" + FGA[5:], "too short"),
        ("# Access\nmodel\n  schema 1.1\n", "OpenFGA"), ("0" + FGA[1:], "counts"), ("2.5" + FGA[1:], "counts"),
        (FGA.replace("3,2,1", "nan,2,1"), "finite"), (FGA.replace("3,2,1", "three,2,1"), "'three' is not a number"),
    ],
    ids=range(9),
)  # fmt: skip
def test_a_short_or_foreign_file_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "a.fga").write_text(text)
    resources = Resources(tmp_path)
    assert not resources.vectors("a.fga").any()
    assert cause in resources.problem("a.fga")


def test_damaged_files_give_a_finite_field_or_a_clean_error():
    chance, outcomes = random.Random(1), set()
    scraps = [
        b"",
        b",",
        b"-",
        b"e",
        b"1e308",
        b"1e999",
        b"9" * 400,
        b"\xff\xfe",
        b"\0",
        b".",
        b"inf",
        b"#",
        b"1_0",
        b"5",
    ]
    for _ in range(3000):
        data = bytearray(FGA.encode())
        for _ in range(chance.randint(1, 4)):
            place = chance.randrange(chance.choice([6, len(data)]))
            data[place : place + chance.choice([0, 1, 9])] = chance.choice([*scraps, chance.randbytes(3)])
        try:
            assert np.isfinite(cut(read_fga(bytes(data)), chance.choice(["xy", "xz", "yz"]), chance.random())).all()
            outcomes.add("read")
        except EmberstageError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_a_flow_map_is_read_upright_and_written_back():
    pixels = np.array([[[1, 128, 0, 255]], [[128, 255, 0, 255]]], np.uint8)
    assert from_flow_map(pixels).tolist() == [[[0, -1]], [[1, 0]]]
    assert np.array_equal(to_flow_map(from_flow_map(pixels)), pixels)


@needs_corpus
def test_other_peoples_files():
    resources = Resources(CORPUS)
    files = [
        str(file.relative_to(CORPUS)) for pattern in ("fga/*.fga", "flowmaps/*.png") for file in CORPUS.glob(pattern)
    ]
    assert files
    assert all(resources.vectors(file).any() and resources.vectors(file) is resources.vectors(file) for file in files)
    assert resources.problems == []
