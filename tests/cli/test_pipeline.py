"""A nightly build: JSON results, folders, skipping, watching, budgets and shared atlases."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from app.cli.main import main
from tests.cli.test_commands import COMMAND
from tests.record.scenes import BLOCK, PUFFS
from tests.storage.samples import picture, written

SHEET = "exports: [{name: game, format: sheet}]\n"
WITH_IMAGE = BLOCK.replace("builtin:square", "dot.png") + SHEET


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    (tmp_path / "fx/ui").mkdir(parents=True)
    picture(tmp_path / "fx/ui/dot.png")
    written(tmp_path / "fx/ui/a.ember.yaml", WITH_IMAGE)
    written(tmp_path / "fx/b.ember.yaml", PUFFS + SHEET)
    written(tmp_path / "fx/clip.ember.yaml", PUFFS)
    monkeypatch.setattr("app.record.requests.cores", lambda: 1)


def run(capsys, *arguments, status=0):
    assert main([*arguments, "--json"]) == status
    result = json.loads(capsys.readouterr().out)
    assert (result["version"], result["ok"]) == (1, not status)
    return result


def statuses(capsys, *more, status=0):
    exports = run(capsys, "export", "fx", "-o", "out", *more, status=status)["exports"]
    return {export["effects"][0]: export["status"] for export in exports}


def test_the_shape_of_a_result(capsys):
    result = run(capsys, "record", "fx/b.ember.yaml", "missing.ember.yaml", "--format", "spine", "-o", "out", status=1)
    (export,), (error,) = result["exports"], result["errors"]
    report = export.pop("report")
    out = str(Path("out/b"))
    assert export == {
        "effects": ["b"],
        "preset": None,
        "format": "spine",
        "out": out,
        "status": "written",
        "errors": [],
    }
    assert "missing.ember.yaml" in error
    assert list(report) == [
        "name", "files", "frames", "size", "scale", "pages", "animations", "keys", "total", "nodes", "verification",
        "notes", "warnings",
    ]  # fmt: skip
    assert {file["name"]: file["bytes"] for file in report["files"]} == {
        file.name: file.stat().st_size for file in Path(out).iterdir()
    }
    assert list(report["nodes"][0]) == ["id", "bytes", "texture", "bones", "vertices", "draw_calls", "overdraw"]
    assert report["animations"] == [{"name": "b", "frames": 12, "fps": 30, "loop": False, "cut": []}]


def test_check_gives_the_line_and_the_field(capsys):
    written(Path("bad.ember.yaml"), "canvas:\n  width: wide\n")
    good, bad = run(capsys, "check", "fx/b.ember.yaml", "bad.ember.yaml", status=1)["files"]
    assert good == {"file": "fx/b.ember.yaml", "ok": True, "problems": [], "warnings": []}
    assert [(problem["line"], problem["field"]) for problem in bad["problems"]] == [(2, "canvas.width")]


def test_a_fault_before_any_export_is_json_too(capsys):
    Path("empty").mkdir()
    assert "holds no project" in run(capsys, "export", "empty", status=1)["errors"][0]


def test_only_what_has_changed_is_made_again(capsys):
    assert statuses(capsys) == {"a": "written", "b": "written"}
    page = Path("out/ui/a/game/a.png")
    first = page.stat().st_mtime_ns, page.read_bytes()
    written(Path("fx/b.ember.yaml"), "# A comment changes nothing.\n" + PUFFS + SHEET)
    assert statuses(capsys) == {"a": "unchanged", "b": "unchanged"} and page.stat().st_mtime_ns == first[0]
    picture(Path("fx/ui/dot.png"), (0, 0, 255, 255))
    assert statuses(capsys) == {"a": "written", "b": "unchanged"} and page.read_bytes() != first[1]
    written(Path("fx/b.ember.yaml"), PUFFS + SHEET.replace("sheet", "sheet, scale: 2"))
    page.unlink()
    assert statuses(capsys) == {"a": "written", "b": "written"}
    assert set(statuses(capsys, "--set", "seed=4").values()) == {"written"}
    assert set(statuses(capsys, "--set", "seed=4", "--force").values()) == {"written"}


def test_a_new_version_makes_everything_again(capsys, monkeypatch):
    statuses(capsys)
    monkeypatch.setattr("app.record.stamps._program", lambda: "newer")
    assert set(statuses(capsys).values()) == {"written"}


def test_a_skipped_export_has_the_report_that_it_had(capsys):
    first, second = (run(capsys, "export", "fx/b.ember.yaml")["exports"][0] for _ in range(2))
    assert first | {"status": "unchanged"} == second


@pytest.mark.parametrize("spoilt", ["game/b.png", "game/b.atlas"])
def test_a_file_that_someone_has_changed_or_added_is_not_replaced_unasked(capsys, spoilt):
    statuses(capsys)
    Path("out/b", spoilt).write_bytes(b"[1]")
    assert statuses(capsys, status=1) == {"a": "unchanged", "b": "failed"}
    assert Path("out/b", spoilt).read_bytes() == b"[1]"


@pytest.mark.parametrize(
    "limit",
    ["--max-bytes=900", "--max-texture=0.0001", "--max-bones=3", "--max-vertices=8", "--max-overdraw=0.1"],
)
def test_a_broken_budget_names_the_node_and_writes_nothing(capsys, limit):
    (export,) = run(capsys, "record", "fx/b.ember.yaml", "--format", "spine", "-o", "out", limit, status=1)["exports"]
    assert "puffs needs" in export["errors"][0] and not Path("out").exists()


@pytest.mark.parametrize("form", ["sheet", "gif"])
def test_frames_are_charged_to_the_nodes_that_draw_them(capsys, form):
    written(Path("two.ember.yaml"), BLOCK + "- {type: image, id: big, image: 'builtin:glow', size: [40, 40]}")
    (export,) = run(capsys, "record", "two.ember.yaml", "--format", form, "--max-bytes=50", status=1)["exports"]
    assert export["errors"][0].index("big needs") < export["errors"][0].index("block needs")


def test_presets_that_name_one_atlas_are_written_together(capsys):
    shared = "exports: [{name: game, format: spine, atlas: ui, variants: [{name: two, set: [seed=2]}]}]"
    for file, text in (("fx/b.ember.yaml", PUFFS), ("fx/ui/a.ember.yaml", BLOCK)):
        written(Path(file), text + shared)
    (export,) = run(capsys, "export", "fx", "-o", "out")["exports"]
    assert export["effects"] == ["b", "b_two", "a", "a_two"]
    assert sorted(file.name for file in Path("out/ui").iterdir()) == [
        "a.json",
        "a_two.json",
        "b.json",
        "b_two.json",
        "ui.atlas",
        "ui.png",
    ]
    assert statuses(capsys) == {"b": "unchanged"}
    written(Path("fx/b.ember.yaml"), PUFFS + shared.replace("spine,", "spine, padding: 4,"))
    assert "need the same padding" in run(capsys, "export", "fx", "-o", "out", status=1)["exports"][0]["errors"][0]
    written(Path("fx/b.ember.yaml"), "nodes: 3")
    assert statuses(capsys, status=1) == {} and Path("out/ui/b.json").exists()


@pytest.mark.parametrize("forced", [False, True])
def test_an_atlas_never_leaves_behind_a_skeleton_that_it_no_longer_serves(capsys, forced):
    shared = "exports: [{name: game, format: spine, atlas: ui}]"
    for file, text in (("fx/b.ember.yaml", PUFFS), ("fx/ui/a.ember.yaml", BLOCK)):
        written(Path(file), text + shared)
    run(capsys, "export", "fx", "-o", "out")
    whole = {file.name: file.read_bytes() for file in Path("out/ui").iterdir()}
    (refused,) = run(capsys, "export", "fx/b.ember.yaml", "-o", "out", status=1)["exports"]
    assert "also serves" in refused["errors"][0] and "a.ember.yaml" in refused["errors"][0]
    assert {file.name: file.read_bytes() for file in Path("out/ui").iterdir()} == whole
    if not forced:
        Path("fx/ui/a.ember.yaml").unlink()
    run(capsys, "export", "fx/b.ember.yaml", "-o", "out", *["--force"] * forced)
    assert sorted(file.name for file in Path("out/ui").iterdir()) == ["b.json", "ui.atlas", "ui.png"]
    written(Path("fx/ui/a.ember.yaml"), BLOCK + shared)
    run(capsys, "export", "fx", "-o", "out")
    assert {file.name: file.read_bytes() for file in Path("out/ui").iterdir()} == whole


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
def test_watching_exports_what_is_saved():
    command = [*COMMAND, "export", "fx/ui", "-o", "out", "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert json.loads(process.stdout.readline())["ok"]
            first = Path("out/a/game/a.png").read_bytes()
            written(Path("fx/ui/a.ember.yaml"), "nodes: 3")
            assert json.loads(process.stdout.readline())["errors"]
            written(Path("fx/ui/a.ember.yaml"), WITH_IMAGE)
            assert json.loads(process.stdout.readline())["exports"][0]["status"] == "unchanged"
            picture(Path("fx/ui/dot.png"), (0, 0, 255, 255))
            assert json.loads(process.stdout.readline())["exports"][0]["status"] == "written"
            assert Path("out/a/game/a.png").read_bytes() != first
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 130


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes():
    forms = ["png", "sheet", "gif", "apng", "webp", "webm", "mov", "mp4", "spine", "spine, binary: true"]
    presets = ", ".join(f"{{name: p{number}, scale: 0.25, format: {form}}}" for number, form in enumerate(forms))
    found = []
    for seed in "12":
        command = [*COMMAND, "export", "template:coins", "--set", f"exports=[{presets}]", "-o", seed]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed})
        found.append({file.relative_to(seed): file.read_bytes() for file in Path(seed).rglob("*") if file.is_file()})
    assert len(found[0]) > 40 and [name for name in found[0] if found[0][name] != found[1][name]] == []
