"""Where each format's files go. Importing this is cheap."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import cast

from app.storage.names import safe_name
from project_schema.exports import MAX_FRAMES, Export, Format

FILE_FORMATS = ("gif", "apng", "webp", "webm", "mov", "mp4")
"""OUT is a file for these, and a folder for the rest."""
DEFAULT_FOLDER = Path("recordings")
_PART = "(_(intro|loop|outro))"


def format_for(out: Path | None) -> Format:
    """The format that an output's extension names; else a PNG sequence."""
    ending = out.suffix.lower()[1:] if out else ""
    return cast(Format, ending) if ending in FILE_FORMATS else "png"


def output_in(folder: Path, name: str, options: Export) -> Path:
    """The file or folder of an export called `name`."""
    return folder / (safe_name(name) + (f".{options.format}" if options.format in FILE_FORMATS else ""))


def clip_file(out: Path, part: str) -> str:
    return f"{out.stem}_{part}{out.suffix}" if part else out.name


def ownership(out: Path, name: str, options: Export, force: bool) -> Callable[[str], object]:
    """Tells by its name whether a file is an earlier run of this export."""
    if options.format in FILE_FORMATS:
        return re.compile(re.escape(out.stem) + _PART * options.clips + re.escape(out.suffix)).fullmatch
    if options.format != "png":
        return re.compile(rf"{re.escape(name)}(\.page\d+)?\.(png|motion\.png|json|info\.json|atlas|tres)").fullmatch
    frame = re.compile(rf"{re.escape(name)}{_PART}?_(?P<number>[0-9]{{4,}})\.png").fullmatch
    if force or not (options.first_frame or options.end_frame):
        return frame
    # A range joins the other ranges in its folder. Forced, it replaces them all, so that none is stale.
    frames = range(options.first_frame, options.end_frame or MAX_FRAMES)
    return lambda file: (match := frame(file)) and int(match["number"]) in frames
