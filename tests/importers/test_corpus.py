"""Real effects by other people."""

import numpy as np
import pytest

import emberstage
from tests.importers import references
from tests.shared import CORPUS, needs_corpus

pytestmark = needs_corpus
PATTERNS = {
    "bedrock": ["particles/*.json"],
    "cocos": ["*/*.plist", "*/*.pex"],
    "pixi": ["*/*.json"],
    "libgdx": ["**/*.p"],
}
DRAWS_NOTHING = {"blank.p"}
"""An empty emitter, with a maximum count of 0."""
KNOWN_TO_DIFFER = {"bedrock": set(), "pixi": {"editor/explosion2.json"}}
"""It is sampled at the very end of a wave's life, when PixiJS still counts that wave."""
UNUSED_KEYS = {"trail.json": ["angle is not used, and is left out"]}
"""Versions 4 and 5 of the library have no such key."""


@pytest.mark.slow
@pytest.mark.parametrize("tool", PATTERNS)
def test_every_effect_opens_draws_and_survives_saving(tool, tmp_path):
    files = [file for pattern in PATTERNS[tool] for file in sorted((CORPUS / tool).glob(pattern))]
    assert len(files) > 20
    for index, file in enumerate(files):
        effect, saved = emberstage.load(file), tmp_path / str(index) / "a.ember.yaml"
        times = (effect.project.timeline.duration * share for share in (0.1, 0.3, 0.6, 0.01))
        time = next((time for time in times if effect.image(time).any()), None)
        assert (time is None) == (file.name in DRAWS_NOTHING), file
        unused = [warning for warning in effect.warnings if "not used" in warning]
        assert unused == UNUSED_KEYS.get(file.name, []), file
        effect.save(saved)
        assert np.array_equal(emberstage.load(saved).image(time or 0), effect.image(time or 0)), file


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["bedrock", "pixi"])
def test_imports_agree_with_their_own_engines(tool):
    cases, compare = getattr(references, f"{tool}_cases")(), getattr(references, f"{tool}_differences")
    differing = {name: found for name, case in cases.items() if (found := compare(name, case))}
    assert differing.keys() == KNOWN_TO_DIFFER[tool], differing
