"""The commands, as a user or a build script runs them."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import emberstage
from app.cli import convert
from app.cli.main import main
from app.effect.loading import template_names
from tests.record.scenes import BLOCK, PUFFS
from tests.storage.samples import FIXTURES, contents, picture, using, written

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, str(ROOT / "emberstage.py")]
PRESETS = """exports:
- {name: ../web, format: sheet, variants: [{name: red, set: ["block.appearance.color=#f00", canvas.width=32]}]}
- {name: preview, format: gif}
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    written(tmp_path / "火 100%.ember.yaml", PUFFS)
    written(tmp_path / "a.ember.yaml", BLOCK + PRESETS)


@pytest.mark.slow
def test_another_process_records_the_same_frame(tmp_path):
    arguments = ["record", "火 100%.ember.yaml", "--frames", "9:10", "--set", "puffs.appearance.color=#0F0"]
    result = subprocess.run(COMMAND + arguments, capture_output=True, check=True)
    expected = emberstage.load("火 100%.ember.yaml", {"puffs.appearance.color": "#00ff00"}).image(0.3)
    assert np.array_equal(Image.open("recordings/火 100%/火 100%_0009.png"), expected) and expected.any()
    assert b"1 frame of 61" in result.stdout and not result.stderr


def test_a_template_records_and_an_extension_picks_the_format():
    assert main(["record", "template:coins", "-o", "c.webp", "--scale", "0.1", "--frames", ":3"]) == 0
    assert Image.open("c.webp").n_frames == 3


@pytest.mark.parametrize(
    "flags", ["--fps 0", "--frames 5:2", "--format bmp", "--set seed", "--background red", "--what"]
)
def test_bad_usage_exits_2(flags):
    with pytest.raises(SystemExit, match="2"):
        main(["record", "a.ember.yaml", *flags.split()])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("record gone.ember.yaml", "gone.ember.yaml: no such file"),
        ("record .", "is a folder"),
        ("record template:coin", "did you mean 'coins'"),
        ("record a.ember.yaml --set block.appearance.images.0=gone.png", "gone.png"),
        ("record a.ember.yaml --set blok.seed=1", "did you mean 'block'"),
        ("record a.ember.yaml -o a.ember.yaml", "is a file"),
        ("record a.ember.yaml -o a.ember.yaml --format gif --force", "made from this file"),
        ("record a.ember.yaml --clips", "only a loop"),
        ("record a.ember.yaml a.ember.yaml", "two exports"),
        ("export a.ember.yaml --preset previw", "did you mean 'preview'"),
        ("convert a.ember.yaml -o a.txt", "must end in"),
        ("recrod", "did you mean 'record'"),
    ],
)
def test_bad_input_exits_1_and_changes_nothing(tmp_path, capsys, command, message):
    before = sorted(tmp_path.rglob("*")), contents(tmp_path)
    assert main(command.split()) == 1 and message in capsys.readouterr().err
    assert (sorted(tmp_path.rglob("*")), contents(tmp_path)) == before


def test_one_command_exports_every_preset_and_variant(tmp_path, capsys):
    assert main(["export", "a.ember.yaml", "gone.ember.yaml", "-o", "out"]) == 1
    assert capsys.readouterr().out.count("Wrote") == 3
    files = {Path(name).as_posix() for name in contents(tmp_path / "out" / "a")}
    assert files == {"_web/a.json", "_web/a.png", "_web_red/a_red.json", "_web_red/a_red.png", "preview.gif"}
    assert Image.open("out/a/_web_red/a_red.png").getpixel((3, 3)) == (255, 0, 0, 255)


def test_check_lists_the_problems_of_every_file(tmp_path, capsys):
    written(tmp_path / "b.ember.yaml", "seed: x\ncanvas: {widht: 1}")
    written(tmp_path / "c.ember.yaml", using("gone.png", "broken.png", picture(tmp_path / "good.png").name))
    written(tmp_path / "broken.png", "junk")
    written(tmp_path / "d.ember.yaml", "nodes: [{type: clip, id: a, file: d.ember.yaml}]")
    assert main(["check", *(f"{name}.ember.yaml" for name in "abcd")]) == 1
    out, err = capsys.readouterr()
    places = ["b.ember.yaml:1: seed", "b.ember.yaml:2: canvas.widht", "c.ember.yaml:3: a.appearance.images.0"]
    places += ["c.ember.yaml:3: a.appearance.images.1", "d.ember.yaml:1: a.file"]
    assert out == "a.ember.yaml: ok\n" and [": ".join(line.split(": ")[1:3]) for line in err.splitlines()] == places


def test_a_wrong_field_hides_no_missing_asset(tmp_path, capsys):
    written(tmp_path / "b.ember.yaml", "seed: x\nnodes:\n- 5\n- {type: image, id: a, sise: 1, image: gone.png}")
    assert main(["check", "b.ember.yaml"]) == 1
    places = [": ".join(line.split(": ")[1:3]) for line in capsys.readouterr().err.splitlines()]
    assert places == [f"b.ember.yaml:{place}" for place in ("1: seed", "3: nodes.0", "4: a.sise", "4: a.image")]


def test_what_has_no_effect_is_warned_of(capsys):
    assert main(["record", "a.ember.yaml", "-o", "a.mp4", "--format", "apng", "--max-pages", "1"]) == 0
    assert capsys.readouterr().err.splitlines() == [
        "warning: max_pages has no effect when format is apng",
        "warning: a.mp4 is written as apng, whatever its name ends in",
    ]


def test_templates_are_listed(capsys):
    assert main(["templates"]) == 0
    rows = capsys.readouterr().out.splitlines()[1:]
    assert [row.split()[0] for row in rows] == template_names() and all(" × " in row for row in rows)


def test_convert_migrates_packs_and_unpacks():
    steps = [str(FIXTURES / "v2-reward.ember.json"), "b.ember.zip", "out/b.ember.json", "b.ember.yaml"]
    assert [main(["convert", steps[n], "-o", steps[n + 1]]) for n in range(3)] == [0, 0, 0]
    assert emberstage.load("b.ember.yaml").project == emberstage.load(steps[0]).project


def test_convert_keeps_a_file_that_it_replaces():
    assert main(["convert", "template:coins", "-o", "a.ember.yaml"]) == 0
    assert Path("a.ember.yaml.bak").read_text() == BLOCK + PRESETS


@pytest.mark.parametrize("arguments", [["--help"], ["record", "--help"], ["check", "template:coins"]])
def test_light_commands_import_neither_numba_nor_pygame(arguments):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments], capture_output=True, check=True
    )
    assert b"msgspec" in result.stderr and b"numba" not in result.stderr and b"pygame" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_editor_names_a_command_that_needs_none(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    assert main([]) == 1 and "emberstage record template:coins" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="the log's folder is set through XDG")
def test_an_unexpected_error_goes_to_a_log(monkeypatch, capsys):
    monkeypatch.setattr(convert, "run", lambda _: 1 / 0)
    assert main(["convert", "a.ember.yaml", "-o", "b.ember.yaml"]) == 1
    message = capsys.readouterr().err
    assert (
        "Traceback" not in message and "Traceback" in Path(message.partition("details are in ")[2].strip()).read_text()
    )


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_terminated_recording_leaves_nothing(tmp_path):
    arguments = ["record", "a.ember.yaml", "-o", "out", "--frames", "0:500000"]
    with subprocess.Popen(COMMAND + arguments, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not any(tmp_path.glob("out/*/*/*.png")):
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        assert b"cancelled" in process.stderr.read()
    assert process.returncode == 130 and not (tmp_path / "out").exists()


@pytest.mark.skipif(os.name != "posix" or os.cpu_count() < 2, reason="needs process groups and workers")
def test_workers_end_when_the_command_is_killed(tmp_path):
    arguments = ["record", "a.ember.yaml", "火 100%.ember.yaml", "-o", "out", "--frames", "0:500000"]
    with subprocess.Popen(COMMAND + arguments, stderr=subprocess.PIPE, start_new_session=True) as process:
        while process.poll() is None and not any(tmp_path.glob("out/*/*/new")):
            time.sleep(0.05)
        process.kill()
        try:
            # The workers share the pipe, so it closes only when they have gone.
            process.communicate(timeout=60)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == -signal.SIGKILL


NO_ROOM = """
import gc, os, resource, sys
from app.cli.main import main
main(["record", "火 100%.ember.yaml", "-o", "warm", "--format", "sheet"])
resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
gc.disable()
opened = len(os.listdir("/dev/fd"))
for form in sys.argv[1:]:
    assert main(["record", "火 100%.ember.yaml", "-o", f"out/a.{form}", "--format", form]) == 1
    assert len(os.listdir("/dev/fd")) == opened, form
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file sizes")
def test_a_disk_without_room_is_named_and_nothing_is_left(tmp_path):
    forms = ["png", "sheet", "gif", "apng", "webp", "webm", "mov", "mp4", "spine"]
    result = subprocess.run([sys.executable, "-c", NO_ROOM, *forms], capture_output=True, text=True, check=True)
    assert result.stderr.splitlines() == [f"error: out/a.{form}: cannot be written: File too large" for form in forms]
    assert not (tmp_path / "out").exists()


def test_a_users_own_app_module_is_named(tmp_path):
    written(tmp_path / "app.py", "raise SystemExit('it ran')")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    result = subprocess.run([sys.executable, "-c", "import emberstage"], capture_output=True, env=environment)
    assert b"your own module 'app'" in result.stderr


def test_the_python_api(tmp_path):
    effect = emberstage.load(tmp_path / "a.ember.yaml", overrides={"block.particle.speed": np.float32(10)})
    assert effect.particles(0.5)["block"].x == pytest.approx([5]) and effect.warnings == [] == effect.events()
    effect.save("b.ember.json")
    assert emberstage.load("b.ember.json").project == effect.project
    assert emberstage.evaluate("v.a * 2", {"variable.a": 4}) == 8
    with pytest.raises(emberstage.EmberstageError, match="did you mean 'scale'"):
        effect.record("out", scal=2)


def test_a_repeated_id_hides_no_reference_to_nothing(tmp_path, capsys):
    written(tmp_path / "b.ember.yaml", "nodes: [{type: group, id: a}, {type: field, id: a, affects: [gone]}]")
    assert main(["check", "b.ember.yaml"]) == 1
    assert [line.split(": ")[2] for line in capsys.readouterr().err.splitlines()] == ["a.id", "a.affects.0"]
