"""Exporting, recovering and relinking from the window."""

import json
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image

from app.editor import main
from app.editor.commands.file import open_file
from app.editor.i18n import tr_word
from app.editor.recovery import autosaving
from app.editor.settings import Settings, config_folder, load_settings, save_settings
from app.effect.loading import open_project
from app.record.formats import sequence
from app.record.readback import written_frames
from app.storage.autosave import recoveries
from project_schema.codec.describe import fields_of
from project_schema.exports import Export
from project_schema.layers import ImageLayer
from project_schema.project import Animation
from tests.record.scenes import BLOCK
from tests.storage.samples import contents, picture, using, written


@pytest.fixture
def block(ed, tmp_path):
    open_file(ed.editor, written(tmp_path / "fx.ember.yaml", BLOCK))
    ed.document.playback.playing = False
    return ed


def exported(ed):
    ed.until(lambda: not ed.editor.tasks)
    ed.redraw()


def test_a_sheet_is_estimated_written_and_played_beside_the_stage(block, tmp_path):
    block.key("Ctrl+R")
    dialog = block.ui.popups[-1]
    block.menu("format", tr_word("sheet"))
    block.until(lambda: "on disk" in dialog.sizing.text)
    assert dialog.sizing.text.startswith("5 frames of 64 × 48")
    block.click("button:Export")
    exported(block)
    assert sorted(contents(tmp_path / "recordings" / "fx-sheet")) == ["fx.json", "fx.png"]
    block.document.seek(0.3)
    number, shown = block.editor.beside.shown()
    assert number == 3 and np.flatnonzero(pygame.surfarray.array_alpha(shown)[:, 24]).tolist() == list(range(40, 48))
    assert not block.editor.beside.bounds.colliderect(block.shell.stage.bounds)
    block.click("result:close")
    assert block.editor.beside is None


def test_the_dialog_has_a_row_for_every_option(block):
    block.key("Ctrl+R")
    dialog, seen = block.ui.popups[-1], {"name"}
    for form in ("sheet", "spine", "webp", "mp4", "flow"):
        dialog.draft.struct = Export(format=form, layout="grid", crop="region")
        for offset in range(0, 1601, 400):
            dialog._scroll.move_to(offset)
            block.redraw()
            seen |= {region.key.partition(":")[0] for region in dialog.regions}
    block.click("button:Cancel")
    assert set(fields_of(Export)) <= seen


def test_an_earlier_export_is_replaced_only_after_asking(block, tmp_path):
    old = written(tmp_path / "recordings" / "fx" / "fx_0009.png", "old")
    block.key("Ctrl+R", "Return")
    exported(block)
    assert old.exists()
    block.click("button:Replace")
    exported(block)
    assert sorted(contents(old.parent)) == [f"fx_000{frame}.png" for frame in range(5)]


def test_cancel_leaves_nothing(block, tmp_path, monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(sequence, "write_png", lambda *_: go.wait(60))
    block.key("Ctrl+R", "Return")
    block.editor.tasks[0].cancel()
    go.set()
    exported(block)
    assert not (tmp_path / "recordings").exists() and block.editor.notice[0] == "Export cancelled."


def test_presets_are_saved_in_the_project_and_exported_by_one_button(block, tmp_path):
    block.key("Ctrl+R")
    for name, form in (("web", "webp"), ("chat", "gif")):
        block.enter("export:name", name)
        block.menu("format", tr_word(form))
        block.click("export:save")
    assert block.project.exports == (Export(name="web", format="webp"), Export(name="chat", format="gif"))
    block.click("button:Export all presets")
    exported(block)
    assert [Image.open(tmp_path / "recordings" / "fx" / name).n_frames for name in ("web.webp", "chat.gif")] == [5, 5]


def test_work_comes_back_after_a_crash_and_goes_once_saved(block, open_editor, tmp_path):
    with pytest.raises(ZeroDivisionError), autosaving(block.editor):
        block.document.set("seed", 7)
        raise ZeroDivisionError
    again = open_editor()
    with autosaving(again.editor) as keeper:
        again.redraw()
        again.click("button:Recover")
        assert again.project.seed == 7 and again.document.dirty and recoveries() == []
        assert any(keeper.saver.session.glob("*.zip"))
        again.key("Ctrl+S")
        again.wait(1)
        assert not any(keeper.saver.session.glob("*.zip"))
    assert open_project(tmp_path / "fx.ember.yaml").project.seed == 7 and recoveries() == []


def test_an_edit_is_autosaved_by_itself_and_quitting_drops_it(block):
    with autosaving(block.editor) as keeper:
        block.document.set("seed", 7)
        block.wait(1)
        block.until(lambda: any(keeper.saver.session.glob("*.zip")))
        block.key("Ctrl+Q")
        block.click("button:Don't save")
    assert recoveries() == []


def test_an_unexpected_error_keeps_the_project_and_names_its_log(block, monkeypatch):
    block.document.set("seed", 7)
    real, errors = block.shell.turn, [KeyError("boom")]

    def turn(*arguments):
        if errors:
            raise errors.pop()
        block.editor.running = False
        return real(*arguments)

    monkeypatch.setattr(block.shell, "turn", turn)
    main._loop(
        block.shell,
        SimpleNamespace(get_surface=lambda: block.surface, size=block.surface.size, flip=lambda: None, title=""),
    )
    log = Path(block.ui.popups[-1].text.partition("details are in ")[2])
    assert block.project.seed == 7 and "KeyError: 'boom'" in log.read_text(encoding="utf-8")


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[1]", b'{"window": "x"}', b"[" * 100_000], ids=range(5))
def test_damaged_settings_give_the_defaults(open_editor, damage):
    save_settings(Settings(language="zh"))
    (file,) = config_folder().iterdir()
    file.write_bytes(damage)
    assert load_settings() == Settings()


def test_one_folder_relinks_everything_in_one_undo_step(ed, tmp_path):
    open_file(ed.editor, written(tmp_path / "fx.ember.yaml", using("old/a.png", "b.png")))
    for name in ("a.png", "deep/b.png"):
        picture(tmp_path / "art" / name)
    ed.redraw()
    assert ed.ui.popups[-1].text == "b.png is missing.\nold/a.png is missing."
    ed.click("button:Relink missing assets…")
    ed.type(str(tmp_path / "art"))
    ed.key("Return")
    assert ed.get("a.appearance.images") == ("art/a.png", "art/deep/b.png") and ed.steps == 1


def test_cancelling_once_the_files_are_written_keeps_them_and_shows_no_partial_preview(block, tmp_path, monkeypatch):
    def interrupted(*arguments):
        for frame in written_frames(*arguments):
            yield frame
            block.editor.tasks[0].cancel()

    monkeypatch.setattr("app.editor.export.result.written_frames", interrupted)
    block.key("Ctrl+R", "Return")
    exported(block)
    assert len(contents(tmp_path / "recordings" / "fx")) == 5 and not block.editor.beside.previews


def export_as(ed, form):
    ed.key("Ctrl+R")
    ed.menu("format", tr_word(form))
    ed.click("button:Export")
    exported(ed)


@pytest.mark.slow
def test_each_format_is_offered_its_own_place(block, tmp_path):
    for form in ("sheet", "spine", "png"):
        export_as(block, form)
        assert not block.ui.popups
    assert {"fx-sheet/fx.json", "fx-spine/fx.json", "fx/fx_0000.png"} <= set(contents(tmp_path / "recordings"))


def test_a_preset_that_changes_format_leaves_its_earlier_files(block, tmp_path):
    for form in ("sheet", "spine"):
        block.document.set("exports", [Export(name="game", format=form)])
        block.key("Ctrl+Shift+R")
        exported(block)
    assert not block.ui.popups
    assert {"game-sheet/fx.json", "game-spine/fx.json"} <= set(contents(tmp_path / "recordings" / "fx"))


def test_one_question_names_every_file_that_would_go_and_enter_keeps_them(block, tmp_path):
    block.document.set("exports", [Export(name="sheet", format="sheet"), Export(name="web", format="webp")])
    old = [written(tmp_path / "recordings" / "fx" / name, "old") for name in ("sheet/fx.png", "web.webp")]
    for answer, kept in ((lambda: block.key("Return"), True), (lambda: block.click("button:Replace"), False)):
        block.key("Ctrl+Shift+R")
        exported(block)
        assert all(file.name in block.ui.popups[-1].text for file in old)
        answer()
        exported(block)
        assert [file.read_bytes() == b"old" for file in old] == [kept, kept] and not block.ui.popups


def test_an_export_does_not_replace_the_file_that_was_imported(ed, tmp_path):
    emitter = {"lifetime": {"min": 1, "max": 1}, "frequency": 0.1, "pos": {"x": 0, "y": 0}, "behaviors": []}
    source = written(tmp_path / "ring.json", json.dumps(emitter))
    before = source.read_bytes()
    open_file(ed.editor, source)
    ed.key("Escape")
    ed.key("Ctrl+R")
    ed.menu("format", tr_word("sheet"))
    ed.enter("export:out", str(tmp_path))
    ed.click("button:Export")
    exported(ed)
    assert ed.ui.popups[-1].title == "Could not export" and source.read_bytes() == before


def test_the_result_shows_added_light_and_the_animation_on_the_stage(ed):
    light = ImageLayer(id="light", image="builtin:square", size=(32, 32), color="#80ff00", blend="add")
    ed.load(light, animations=(Animation(name="in", duration=0.1),))
    ed.document.set_many({"timeline.duration": 0.1, "canvas.width": 32, "canvas.height": 32})
    ed.document.show_animation("in")
    ed.key("Ctrl+R")
    ed.menu("format", "Spine")
    ed.click("button:Export")
    ed.until(lambda: ed.editor.beside)
    ed.redraw()
    panel = ed.editor.beside
    assert panel.part == "in" and ed.surface.get_at(ed.at("result:report") - (0, 200)).g == 255


def test_an_export_of_several_animations_follows_the_stage_from_one_to_another(block):
    block.menu("animation.add", "One that follows fx")
    block.enter("timeline:duration", "0.2")
    block.key("Ctrl+R")
    block.menu("format", tr_word("sheet"))
    block.click("button:Export")
    exported(block)
    block.menu("result:part", "fx")
    assert block.editor.beside.part == "fx" and block.document.animation is None
    block.click("animation:out")
    assert block.editor.beside.part == "out"
