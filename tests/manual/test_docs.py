"""The manual's examples work, and its links lead somewhere."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

import emberstage
from app.cli.main import main

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:yaml|sh|python)")], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    """A page's projects are saved as stars.ember.yaml, for its commands to use."""
    monkeypatch.chdir(tmp_path)
    for text in blocks(page, "yaml"):
        whole = "nodes:\n" + text if text.startswith(("- ", "  - ")) else text
        whole += "" if "nodes:" in whole else "nodes: [{type: particles, id: coins}]\n"
        Path("stars.ember.yaml").write_text(whole, encoding="utf-8")
        assert emberstage.load("stars.ember.yaml").image(0.6).any()
    for text in blocks(page, "sh"):
        for command in re.findall(r"\bemberstage ([a-z].*?)(?:  +#.*)?$", text.replace("\\\n", ""), re.MULTILINE):
            assert main(shlex.split(command)) == 0, command
    for text in blocks(page, "python"):
        exec(text, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles], heading


def test_every_dependency_has_its_licence_listed():
    page = (ROOT / "docs/licences.md").read_text(encoding="utf-8")
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    assert [name for line in needed if f"| {(name := re.match(r'[A-Za-z0-9_-]+', line)[0])} |" not in page] == []
