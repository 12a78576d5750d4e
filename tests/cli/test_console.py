"""What the commands print reaches a pipe whole, on any system."""

import os
import subprocess
import sys

from app.cli import options
from app.cli.main import main

RUN = [sys.executable, "-c", "import sys; from app.cli.main import main; sys.exit(main())"]


def test_a_name_that_the_pipes_encoding_lacks_is_still_printed(tmp_path):
    (file := tmp_path / "金币.ember.yaml").write_text("schema_version: 4")
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    for more, printed in (({}, "金币"), ({"PYTHONIOENCODING": "cp1252"}, r"\u91d1\u5e01")):
        done = subprocess.run([*RUN, "check", str(file)], capture_output=True, env=plain | more, check=True)
        assert f"{printed}.ember.yaml: ok" in done.stdout.decode()


def test_a_reader_that_leaves_is_no_crash():
    child = subprocess.Popen([*RUN, "templates"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    child.stdout.close()
    assert child.stderr.read() == b""
    child.wait()


def test_a_name_cannot_steer_the_terminal(tmp_path, capsys):
    (file := tmp_path / "a.ember.json").write_text('{"schema_version": 4, "\\u001b[2J": 1}')
    assert main(["check", str(file)]) == 1
    assert "\x1b" not in capsys.readouterr().err


def test_wildcards_are_expanded_where_the_shell_leaves_them(tmp_path, monkeypatch):
    for name in ("b[1].ember.yaml", "a.ember.yaml", "c.txt"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        files = options.parse(["check", "*.ember.yaml", "b[1].*", "none*"]).files
    assert files == ["a.ember.yaml", "b[1].ember.yaml", "b[1].ember.yaml", "none*"]
