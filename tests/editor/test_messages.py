"""Errors, warnings and reports in Chinese."""

import re
from pathlib import Path

import pytest

from app.editor.commands.file import open_file
from app.editor.i18n import translations, use_language
from app.editor.messages import tr_message
from app.record.report import Report, Verification
from tests.editor.texts import message_templates


@pytest.fixture
def chinese():
    use_language("zh")
    yield
    use_language("en")


@pytest.mark.slow
def test_every_error_and_warning_has_a_translation(chinese):
    """Add what is missing to a file in assets/translations/zh/messages/, without any leading `{}: `."""
    sentences = {text for text in message_templates() if len(re.findall(r"[a-z]{2,}", text)) > 3}
    samples = {line.replace("{}", "7"): line for text in sentences for line in text.splitlines()}
    assert len(samples) > 100
    assert sorted(line for sample, line in samples.items() if tr_message(sample) == sample) == []


def test_every_translation_uses_each_of_its_fields():
    for english, translated in translations("zh/messages").items():
        indices = re.findall(r"\{(\d?)\}", translated)
        used = sorted(int(index or place) for place, index in enumerate(indices))
        assert used == list(range(len(re.findall(r"\{n?\}", english)))), english


@pytest.mark.parametrize(
    ("english", "translated"),
    [
        ("cannot use the image my file.png: the file is missing", "无法使用图像 my file.png：文件不存在"),
        ("a.b: expected a number, not 'the file is empty'", "a.b: 应为数字，而不是 'the file is empty'"),
        ("C:/fx: cannot be written: Permission denied", "C:/fx: 无法写入：没有权限"),
        ("verifying failed: 3 of 5 frames could be read back", "校验失败：5 帧中只能读回 3 帧"),
        ("no template matches {this}", "no template matches {this}"),
    ],
)
def test_messages_inside_messages_are_translated_and_the_users_words_are_not(chinese, english, translated):
    assert tr_message(english) == translated


def test_a_report_keeps_no_english(chinese):
    report = Report(Path("1"), "1", files={Path("2"): 3000}, pages=[(8, 8)], bones=2, keys=5, cut={"": [1, 2]})
    report.verification = Verification(frames=2, seam=0, over_white=3)
    assert set(re.findall(r"[A-Za-z]+", tr_message(str(report)))) == {"MB", "Alpha"}


def test_the_editor_shows_errors_in_its_language(open_editor, tmp_path):
    ed = open_editor(language="zh")
    ed.enter("timeline:duration", "-5")
    assert "必须在" in ed.ui.entry.error
    ed.key("Escape")
    (tmp_path / "a.ember.yaml").write_text("schema_version: 3\ncanvas: {widht: 5}\n")
    open_file(ed.editor, "a.ember.yaml")
    assert "未知的键；是否想写" in ed.ui.popups[-1].text
