"""Where each format's files go. Importing this is cheap."""

import math
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import cast

from app.storage.names import safe_name
from app.storage.system import folded
from project_schema.exports import VELOCITY_FORMATS, Export, Format

FILE_FORMATS = ("gif", "apng", "webp", "webm", "mov", "mp4")
"""OUT is a file for these, and a folder for the rest."""
DEFAULT_FOLDER = Path("recordings")
_PART = "(_(intro|loop|outro))"


def format_for(out: Path | None) -> Format:
    """The format that an output's extension names; else a PNG sequence."""
    ending = out.suffix.lower()[1:] if out else ""
    return cast(Format, ending) if ending in FILE_FORMATS else "png"


def export_name(text: str, options: Export) -> str:
    """A name for files and animations that a game's code can type, and that a URL can hold.

    macOS stores é as two characters. `#` ends a URL, and `%` starts an escape in the page names that a game reads.
    """
    unsafe = "[#%]" if options.format in ("sheet", "spine") else "#"
    return safe_name(re.sub(unsafe, "_", unicodedata.normalize("NFC", text)))


def output_in(folder: Path, name: str, options: Export) -> Path:
    """The file or folder of an export called `name`."""
    return folder / (export_name(name, options) + (f".{options.format}" if options.format in FILE_FORMATS else ""))


def span_file(out: Path, part: str) -> str:
    return f"{out.stem}_{part}{out.suffix}" if part else out.name


def own_names(out: Path, name: str, options: Export) -> Callable[[str], str | None]:
    """Gives this export's spelling of a file's name, whatever its case and Unicode form, or None for another's file."""
    is_range = options.format == "png" and bool(options.first_frame or options.end_frame)
    if options.format in FILE_FORMATS:
        start, middle, end = out.stem, _PART * options.clips, out.suffix
    elif options.format == "png":
        start, middle, end = name, ("" if is_range else f"{_PART}?") + "_(?P<frame>[0-9]{4,})", ".png"
    elif options.format in VELOCITY_FORMATS:
        kind = options.format
        start, middle, end = name, rf"{_PART}?(_[0-9]{{4,}})?\.{kind}(\.png|\.json)?", ""
    else:
        start, middle, end = name, r"(\.page[0-9]+)?\.(png|(motion|normal)\.png|json|info\.json|skel|atlas|tres)", ""
    pattern = re.compile(f"{re.escape(folded(start))}(?P<middle>{middle}){re.escape(folded(end))}")

    def own_name(file: str) -> str | None:
        match = pattern.fullmatch(folded(file))
        # A range joins the other ranges in its folder, and never touches their frames.
        if not match or (is_range and not options.first_frame <= int(match["frame"]) < (options.end_frame or math.inf)):
            return None
        return start + match["middle"] + end

    return own_name


def shared_names(atlas: str, effects: list[str], options: Export) -> Callable[[str], str | None]:
    """`own_names` for an atlas that some effects share."""
    of_atlas, endings = own_names(Path(), atlas, options), ("json", "skel") * (options.format == "spine")
    skeletons = {folded(file): file for file in (f"{name}.{ending}" for name in effects for ending in endings)}
    return lambda file: of_atlas(file) or skeletons.get(folded(file))
