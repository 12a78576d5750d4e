"""The command line's grammar. Export options follow from the `Export` struct."""

import argparse
import glob
import re
import sys
from collections.abc import Callable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from app.record.outputs import format_for
from project_schema.codec.decode import decode_field
from project_schema.codec.describe import Field, fields_of
from project_schema.codec.problems import SchemaError
from project_schema.exports import Export

COMMANDS = ("record", "export", "check", "convert", "templates", "edit")
_FILE = "a project of any version, another tool's effect, or template:NAME"
_SPELT_OTHERWISE = ("name", "variants", "first_frame", "end_frame", "region_origin", "region_size", "only")
_FIELDS = fields_of(Export)
_DEVICES = ("cpu", "gpu", "auto")


def parse(arguments: list[str]) -> argparse.Namespace:
    """Without a command's name, the arguments are the editor's."""
    if not arguments or arguments[0] not in (*COMMANDS, "-h", "--help", "--version"):
        arguments = ["edit", *arguments]
    parsed = _parser().parse_args(arguments)
    if sys.platform == "win32" and "files" in parsed:
        parsed.files = [file for given in parsed.files for file in _matching(given)]
    return parsed


def _matching(given: str) -> list[str]:
    """Windows' shells leave `*` and `?` to the program. Brackets are part of a name there."""
    return sorted(glob.glob(given.replace("[", "[[]"))) or [given]  # noqa: PTH207


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="emberstage",
        description="Edit and export 2D game-UI effects. With a FILE alone, or nothing, it opens the editor.",
        epilog="Try: emberstage record template:coins",
    )
    parser.add_argument("--version", action="version", version=f"Emberstage {_version()}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, about: str, count: str | None) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about.capitalize() + ".")
        sub.add_argument("files" if count == "+" else "file", metavar="FILE", nargs=count, help=_FILE)
        if name in ("record", "export", "convert"):
            about_set = "change a field first, as in canvas.width=512 or sparks.emission.rate=80"
            sub.add_argument(
                "--set", action="append", default=[], type=_assignment, metavar="PATH=VALUE", help=about_set
            )
        if name in ("record", "export"):
            sub.add_argument("--force", action="store_true", help="replace an earlier export")
            about_device = "what draws it; auto takes a graphics card if there is one (default: cpu, the reference)"
            sub.add_argument("--device", choices=_DEVICES, default="cpu", help=about_device)
        if name in ("record", "export", "check"):
            sub.add_argument("--json", action="store_true", help="print the result as one line of JSON")
        return sub

    edit = command("edit", "open the editor", "?")
    edit.add_argument("--device", choices=_DEVICES, help="what draws the stage, in place of the preference")
    record = command("record", "write frames, a sheet, a video or a Spine skeleton", "+")
    about_out = "a folder for png, sheet and spine, or for several FILEs; else a file (default: under recordings/)"
    record.add_argument("-o", "--out", type=Path, help=about_out)
    _add_export_options(record)
    export = command("export", "write the export presets of projects, or of folders of them, that have changed", "+")
    export.add_argument("-o", "--out", type=Path, help="the folder that takes them (default: recordings/NAME)")
    export.add_argument("--preset", action="append", default=[], metavar="NAME", help="only this one; repeatable")
    export.add_argument("--watch", action="store_true", help="export again whenever a project or an asset changes")
    command("check", "list every problem, with file, line and field", "+")
    convert = command("convert", "migrate, import, pack or unpack", None)
    about_psd = "import a PSD, or update the group that came from a file of that name"
    convert.add_argument("--psd", action="append", default=[], type=Path, metavar="FILE", help=about_psd)
    convert.add_argument("-o", "--out", type=Path, required=True, help="ends in .ember.yaml, .ember.json or .ember.zip")
    _add_revisions(convert)
    commands.add_parser("templates", help="list the built-in templates")
    return parser


def _version() -> str:
    try:
        return version("emberstage")
    except PackageNotFoundError:
        return "(not installed)"


def _add_export_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--frames", type=_frames, default={}, metavar="A:B", help="Frames from A up to, but not, B.")
    about_region = "Crop to this rectangle, in pixels from the canvas's top left."
    parser.add_argument("--region", type=_region, default={}, metavar="X,Y,W,H", help=about_region)
    parser.add_argument("--only", action="append", metavar="ID[,ID]", help=_FIELDS["only"].help)
    for name, field in _FIELDS.items():
        if name in _SPELT_OTHERWISE:
            continue
        settings: dict[str, Any] = {"default": argparse.SUPPRESS, "help": field.help.replace("%", "%%")}
        if field.kind == "bool":
            settings["action"] = argparse.BooleanOptionalAction if field.default else "store_true"
        else:
            metavar = "|".join(field.choices) or {"color": "COLOR", "text": "NAME", "node": "ID"}.get(field.kind, "N")
            settings |= {"type": _reader(field), "metavar": metavar}
            settings["help"] += "" if field.default is None else f" (default: {field.default})"
        parser.add_argument("--" + name.replace("_", "-"), **settings)


def _add_revisions(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--retime", type=_factor, metavar="SPEED", help="the same motion; 1.2 or 120%% is a fifth faster"
    )
    parser.add_argument("--resize", type=_factor, metavar="FACTOR", help="the same look; 2 is twice as large")
    about = "turn every hue by an angle, or so that the main hue becomes that of a colour"
    parser.add_argument("--recolor", "--recolour", type=_hue, metavar="DEGREES|COLOR", help=about)
    about_only = "revise only these nodes and their children"
    parser.add_argument("--only", action="append", default=[], metavar="ID[,ID]", help=about_only)


def _factor(text: str) -> float:
    number = _reader(Field(kind="float", low=0))(text.strip().removesuffix("%"))
    return float(number / 100 if text.strip().endswith("%") else number)


def _hue(text: str) -> Any:
    is_angle = re.fullmatch(r"[-+]?[0-9]{1,3}([.,][0-9]*)?°?", text.strip())
    return _reader(Field(kind="float" if is_angle else "color"))(text.strip().removesuffix("°"))


def _reader(field: Field) -> Callable[[object], Any]:
    def read(text: object) -> Any:
        try:
            return decode_field(field, text, "")
        except SchemaError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def _assignment(text: str) -> str:
    if not re.match("[^=]+=", text):
        raise argparse.ArgumentTypeError(f"expected PATH=VALUE, as in canvas.width=512, not {text!r}")
    return text


def _frames(text: str) -> dict[str, int]:
    match = re.fullmatch("([0-9]{0,9}):([0-9]{0,9})", text.strip())
    if not match or (match[2] and int(match[2]) <= int(match[1] or 0)):
        raise argparse.ArgumentTypeError(f"expected A:B with B above A, as in 0:30, not {text!r}")
    ends = {"first_frame": match[1], "end_frame": match[2]}
    return {name: _reader(_FIELDS[name])(number) for name, number in ends.items() if number}


def _region(text: str) -> dict[str, object]:
    numbers = text.split(",")
    if len(numbers) != 4:
        raise argparse.ArgumentTypeError(f"expected X,Y,W,H, as in 0,0,256,128, not {text!r}")
    halves = {"region_origin": numbers[:2], "region_size": numbers[2:]}
    return {"crop": "region"} | {name: _reader(_FIELDS[name])(pair) for name, pair in halves.items()}


def export_options(arguments: argparse.Namespace) -> Export:
    given = {name: value for name, value in vars(arguments).items() if name in _FIELDS}
    if arguments.only:
        given["only"] = tuple(node.strip() for listed in arguments.only for node in listed.split(","))
    return Export(**{"format": format_for(arguments.out)} | given | arguments.frames | arguments.region)
