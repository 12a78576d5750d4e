"""Damaged files give a project or a clean error, and nothing else. EMBERSTAGE_FUZZ multiplies the rounds."""

import json
import os
import random
import re
from contextlib import suppress

import pytest
import yaml

from app.effect.loading import open_project
from app.errors import EmberstageError
from app.resources.vectors import read_fga
from app.storage.save import save_project
from tests.storage.samples import FIXTURES, SPARKS, picture, using, written

ROUNDS = 250 * int(os.environ.get("EMBERSTAGE_FUZZ", 1))
WORDS = [
    "null",
    "[]",
    "{}",
    '""',
    "-1",
    "0",
    "1e400",
    "true",
    "[[1]]",
    '{"min": 1}',
    "9" * 5000,
    "*a",
    "&a x",
    '"\\ud800"',
]
WORDS += ['"\\u0000"', '"a.b"', '"sparks"', '"tracks.0"', "[1, 2]", "[null]", '{"type": []}', "? [a]", '"²"', "1e-9999"]
TEXTS = {
    "a.ember.yaml": SPARKS,
    "a.ember.json": json.dumps(yaml.safe_load(SPARKS)),
    **{path.name: path.read_text() for path in sorted(FIXTURES.glob("v[12]-*.json"))},
}


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        data = data[:at] + chance.randbytes(chance.randint(0, 2)) + data[at + chance.choice((0, 1, 1, 2, 40)) :]
    return data


def reworded(text, chance):
    """Still well formed, mostly, so that the checks behind the parser are reached."""
    values = list(re.finditer(r'(?<=: )(\[[^][]*\]|\{[^{}]*\}|"[^"]*"|[-\w.]+)|-?\b\d[\d.]*', text))
    match = chance.choice(values)
    return text[: match.start()] + chance.choice(WORDS) + text[match.end() :]


@pytest.mark.parametrize("name", TEXTS)
def test_projects(tmp_path, name):
    chance, opened = random.Random(name), 0
    for turn in range(ROUNDS):
        data = reworded(TEXTS[name], chance).encode() if turn % 3 else damaged(TEXTS[name].encode(), chance)
        try:
            project = open_project(written(tmp_path / name, data)).project
        except EmberstageError as error:
            assert name in str(error)
            continue
        opened += 1
        save_project(project, tmp_path / "again.ember.yaml")
        assert open_project(tmp_path / "again.ember.yaml").project == project
    assert 0 < opened < ROUNDS


def test_packs(tmp_path):
    picture(tmp_path / "a.png")
    save_project(open_project(written(tmp_path / "a.ember.yaml", using("a.png"))).project, tmp_path / "a.ember.zip")
    whole, chance, refused = (tmp_path / "a.ember.zip").read_bytes(), random.Random(1), 0
    for turn in range(ROUNDS):
        at = chance.randrange(len(whole))
        data = whole[:at] + chance.randbytes(1) + whole[at + 1 :] if turn % 3 else damaged(whole, chance)
        try:
            open_project(written(tmp_path / "b.ember.zip", data))
        except EmberstageError:
            refused += 1
    assert 0 < refused < ROUNDS


def test_vector_fields():
    text = "2, 2, 1,\n-1, -1, -1,\n1, 1, 1,\n" + "0.5, -1, 2e-1,\n" * 4
    chance, read = random.Random(2), 0
    for turn in range(ROUNDS):
        with suppress(EmberstageError):
            field = read_fga(reworded(text, chance).encode() if turn % 2 else damaged(text.encode(), chance))
            assert field.shape[-1] == 3 and (abs(field) < float("inf")).all()
            read += 1
    assert 0 < read < ROUNDS
