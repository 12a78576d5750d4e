"""Every format version opens as it always did."""

import copy

import numpy as np
import pytest
import yaml
from PIL import Image

import emberstage
from app.draw.view import View
from app.effect.loading import open_project
from migrations.chain import CURRENT, STEPS, migrate
from project_schema.__main__ import generated
from project_schema.project import SCHEMA_VERSION
from tests.storage.samples import FIXTURES, refusal, written


def fixture(version):
    (path,) = (path for path in FIXTURES.glob(f"v{version}-*.ember.*") if ".expected." not in path.name)
    return path


def reference_frame(version):
    effect = emberstage.load(fixture(version))
    return effect.render(1.0, View.of_region(-320, 320, 640, 640, 0.25))


def test_the_chain_ends_at_the_schema():
    assert list(STEPS) == list(range(1, SCHEMA_VERSION)) and CURRENT == SCHEMA_VERSION


@pytest.mark.parametrize("version", STEPS)
def test_each_step_has_a_fixture_that_becomes_its_expected_file(version):
    old = fixture(version)
    data = yaml.safe_load(old.read_text("utf-8"))
    before = copy.deepcopy(data)
    assert data["schema_version"] == version and migrate(data)["schema_version"] == CURRENT and data == before
    expected = old.with_name(old.name.partition(".")[0] + ".expected.ember.yaml")
    assert open_project(old).project == open_project(expected).project


@pytest.mark.parametrize("version", range(1, CURRENT + 1))
def test_each_version_draws_its_reference_frame(version):
    expected = np.asarray(Image.open(FIXTURES / f"v{version}.png")).astype(int)
    assert expected.max() > 100
    assert np.abs(reference_frame(version) - expected).max() <= 1


def test_the_schema_matches_its_snapshot():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert not stale, (
        "The format changed. A changed default changes old files, so it needs a migration. "
        "Then run: python -m project_schema"
    )


def test_version_1_forces_of_zero_are_off(tmp_path):
    old = written(tmp_path / "a.ember.json", '{"schema_version": 1, "emitter": {"gravity": 0, "wind": [0, 0]}}')
    (system,) = open_project(old).project.nodes
    assert system.modifiers.gravity is None and system.modifiers.wind is None


def test_version_2_blocks_that_are_off_keep_their_values(tmp_path):
    text = fixture(2).read_text().replace('"enabled": true', '"enabled": false')
    coins, attractor, dust, field = open_project(written(tmp_path / "a.ember.json", text)).project.nodes
    assert (attractor.enabled, attractor.radius, field.enabled, field.strength) == (False, 12, False, 6)
    assert (coins.modifiers.gravity.enabled, dust.modifiers.noise.enabled, dust.modifiers.noise.range) == (0, 0, 60)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"gravity"', '"gravty"', ":10: emitter.gravty: unknown key; did you mean 'gravity'?"),
        ('"rate": 40', '"rate": -1', ":6: emitter.rate: must be from 0"),
        ("[16, 28]", '[16, "big"]', ":7: emitter.particle.size.1: expected a number"),
        ("[30, -40]", "[30]", ":11: emitter.wind: expected a list of 2"),
    ],
)
def test_an_old_files_problem_is_told_in_its_own_terms(tmp_path, old, new, message):
    assert message in refusal(written(tmp_path / "a.ember.json", fixture(1).read_text().replace(old, new)))


if __name__ == "__main__":
    for number in range(1, CURRENT + 1):
        if not (FIXTURES / f"v{number}.png").exists():
            Image.fromarray(reference_frame(number)).save(FIXTURES / f"v{number}.png")
