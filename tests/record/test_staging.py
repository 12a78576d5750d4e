"""What an export may replace, and what is left when it stops or is killed."""

import errno
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

import emberstage
from app.errors import Cancelled, EmberstageError
from app.record.outputs import own_names
from app.record.recorder import record
from app.record.staging import Destination, OutputExists, staged
from app.storage import system
from project_schema.exports import Export
from tests.record.scenes import BLOCK, PUFFS, effect
from tests.storage.samples import contents, picture, using, written

KILLED = """
import os, sys
from pathlib import Path
from app.record.staging import Destination, staged
left, real = int(sys.argv[2]), Path.replace
def replace(*arguments):
    global left
    left -= 1
    return os._exit(9) if left < 0 else real(*arguments)
Path.replace = replace
with staged(Destination(Path(sys.argv[1]), lambda name: name if name[0] == "f" else None, True), Path(), []) as new:
    for name in ("f1", "f2", "f3"):
        (new / name).write_bytes(b"new")
"""
EARLIER = {"f0": b"old", "f1": b"old", "notes": b"mine"}


def kill_an_export(folder, moves):
    for name, content in EARLIER.items():
        written(folder / name, content)
    killed = subprocess.run([sys.executable, "-c", KILLED, folder, str(moves)], cwd=Path(__file__).parents[2])
    assert killed.returncode == 9 and contents(folder) != EARLIER


def export_another(folder, force=False):
    warnings = []
    with staged(Destination(folder, {"other": "other"}.get, force), folder, warnings) as new:
        (new / "other").write_bytes(b"")
    return warnings


def test_only_force_replaces_and_only_its_own_files(tmp_path):
    written(tmp_path / "fx_notes.png", "mine")
    effect(PUFFS).record(tmp_path)
    for frames, count in ((None, 12), ((0, 2), 2)):
        with pytest.raises(OutputExists, match="--force") as caught:
            effect(PUFFS).record(tmp_path, frames=frames)
        assert [file.name for file in caught.value.files] == [f"fx_{frame:04}.png" for frame in range(count)]
    effect(BLOCK).record(tmp_path, force=True)
    assert sorted(contents(tmp_path)) == [*(f"fx_{frame:04}.png" for frame in range(5)), "fx_notes.png"]


@pytest.mark.parametrize(("frames", "replaced"), [((4, 8), range(4, 8)), ((0, 3), range(3)), ((9, None), range(9, 12))])
def test_a_forced_range_replaces_only_that_range(tmp_path, frames, replaced):
    before = {f"fx_{part}{frame:04}.png": b"old" for frame in range(12) for part in ("", "intro_")}
    for name, content in before.items():
        written(tmp_path / name, content)
    effect(PUFFS).record(tmp_path, frames=frames, force=True)
    after = contents(tmp_path)
    assert after.keys() == before.keys()
    assert sorted(name for name in after if after[name] != b"old") == [f"fx_{frame:04}.png" for frame in replaced]


def test_the_refusal_names_all_that_another_format_would_replace(tmp_path):
    effect(BLOCK).record(tmp_path, "sheet", engine="godot")
    with pytest.raises(OutputExists, match=r"fx\.info\.json, fx\.png, fx\.tres exist"):
        effect(BLOCK).record(tmp_path, "spine")


def test_an_export_never_replaces_its_own_asset(tmp_path):
    picture(tmp_path / "fx.png")
    with pytest.raises(EmberstageError, match="made from this file"):
        effect(BLOCK, {"block.appearance.images": ["fx.png"]}, folder=tmp_path).record(tmp_path, "sheet", force=True)


def test_an_export_never_replaces_an_asset_of_a_clip(tmp_path):
    picture(tmp_path / "fx.png")
    written(tmp_path / "inner.ember.yaml", using("fx.png"))
    written(tmp_path / "fx.ember.yaml", "nodes: [{type: clip, id: clip, file: inner.ember.yaml}]")
    with pytest.raises(EmberstageError, match="made from this file"):
        emberstage.load(tmp_path / "fx.ember.yaml").record(tmp_path, "sheet", force=True)


@pytest.mark.parametrize("force", [False, True])
def test_a_source_whose_name_differs_in_case_is_safe_on_any_system(tmp_path, force):
    original = picture(tmp_path / "Coin.png").read_bytes()
    played = effect(BLOCK, {"block.appearance.images": ["Coin.png"]}, "coin", tmp_path)
    if (tmp_path / "coin.png").exists():
        with pytest.raises(EmberstageError, match=r"Coin\.png: the effect is made from this file"):
            played.record(tmp_path, "sheet", force=force)
    else:
        assert tmp_path / "coin.png" in played.record(tmp_path, "sheet", force=force).files
    assert (tmp_path / "Coin.png").read_bytes() == original


def test_another_spelling_of_a_name_is_in_the_way_where_the_system_takes_it_for_the_same_file(tmp_path):
    other = written(tmp_path / unicodedata.normalize("NFD", "CAFÉ.PNG"), "mine")
    destination = Destination(tmp_path, own_names(tmp_path, "café", Export(format="sheet")), True)
    if not (tmp_path / "café.png").exists():
        assert destination.earlier() == []
        # A hard link makes this system answer as macOS does.
        os.link(other, tmp_path / "café.png")
    assert other.name in destination.earlier()


@pytest.mark.parametrize("moves", range(6))
def test_the_next_export_cleans_up_after_a_killed_one_and_says_so(tmp_path, moves):
    kill_an_export(tmp_path, moves)
    (warning,) = export_another(tmp_path)
    assert "was killed" in warning and ("put back" in warning) == (moves > 0)
    assert contents(tmp_path) == EARLIER | {"other": b""} and len(list(tmp_path.iterdir())) == 4
    assert export_another(tmp_path, force=True) == []


def test_cleaning_up_keeps_a_file_that_was_changed_after_the_kill(tmp_path):
    kill_an_export(tmp_path, 5)
    written(tmp_path / "f2", "repainted")
    written(tmp_path / "other", "in the way")
    with pytest.raises(OutputExists, match="was killed"):
        export_another(tmp_path)
    assert contents(tmp_path) == EARLIER | {"f2": b"repainted", "other": b"in the way"}


def test_a_running_export_is_not_taken_for_a_killed_one(tmp_path):
    with staged(Destination(tmp_path, {"first": "first"}.get, False), tmp_path, []) as new:
        (new / "first").write_bytes(b"whole")
        assert export_another(tmp_path) == []
    assert contents(tmp_path) == {"first": b"whole", "other": b""}


@pytest.mark.skipif(not system.WINDOWS, reason="only Windows refuses to replace a file that is open")
def test_a_frame_that_another_program_holds_open_is_named_and_nothing_changes(tmp_path):
    effect(BLOCK).record(tmp_path)
    before = contents(tmp_path)
    with (tmp_path / "fx_0003.png").open("rb"), pytest.raises(EmberstageError, match=r"fx_0003\.png is open in"):
        effect(PUFFS).record(tmp_path, force=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("form", ["png", "sheet", "webm"])
def test_a_path_past_260_characters_is_written(tmp_path, form):
    out = tmp_path.joinpath(*["a-folder-with-a-long-name"] * 11)
    report = effect(BLOCK).record(out, form, verify=True)
    assert all(system.extended(file).stat().st_size == size for file, size in report.files.items()) and report.files


@pytest.mark.parametrize("form", ["png", "sheet", "gif", "webm", "spine"])
@pytest.mark.parametrize("stop", [Cancelled, KeyboardInterrupt, OSError(errno.ENOSPC, "No space left on device")])
def test_a_stopped_export_leaves_the_earlier_one(tmp_path, form, stop):
    def progress(done, _total):
        if done == 3:
            raise stop

    effect(BLOCK).record(tmp_path / "old", form)
    before = contents(tmp_path)
    for out in (tmp_path / "old", tmp_path / "new" / "deep"):
        with pytest.raises(EmberstageError if isinstance(stop, OSError) else stop):
            record(effect(PUFFS), out, Export(format=form), progress, force=True)
    assert contents(tmp_path) == before and os.listdir(tmp_path) == ["old"]  # noqa: PTH208


@pytest.mark.parametrize("fails_at", [2, 8])
def test_a_failure_while_moving_into_place_is_undone(tmp_path, monkeypatch, fails_at):
    effect(BLOCK).record(tmp_path)
    before, real, calls = contents(tmp_path), Path.replace, []

    def flaky(source, target):
        calls.append(source)
        if len(calls) == fails_at:
            raise PermissionError(errno.EACCES, "in use")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", flaky)
    with pytest.raises(EmberstageError, match="in use"):
        effect(PUFFS).record(tmp_path, force=True)
    assert contents(tmp_path) == before
