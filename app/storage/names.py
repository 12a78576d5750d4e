"""File names: a project's own, and those made from users' text."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import PurePath

from app.storage.system import DEVICE, FORBIDDEN

PSD_ENDINGS = (".psd", ".psb")
PROJECT_ENDINGS = (".yaml", ".yml", ".json", ".zip")
_MAX_BYTES = 160


def project_name(path: PurePath) -> str:
    """The file's name without `.ember.*`."""
    return re.sub(r"(\.ember|\.particle)?\.[^.]*$", "", path.name, flags=re.IGNORECASE) or "effect"


def is_pack(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip"


def is_psd(path: PurePath) -> bool:
    return path.suffix.lower() in PSD_ENDINGS


def has_project_ending(name: str) -> bool:
    return name.lower().endswith(tuple(f".ember{ending}" for ending in PROJECT_ENDINGS))


def is_project_text(name: str) -> bool:
    """Whether the name alone says so. Any other file is known by its content."""
    return name.lower().endswith((".yaml", ".yml", ".ember.json"))


def safe_name(text: str) -> str:
    """Text as one file name on any system. It can hold no folder, and breaks no atlas or `.tres`."""
    name = "".join(char if char.isprintable() and char not in FORBIDDEN else "_" for char in text)
    name = name.encode()[:_MAX_BYTES].decode(errors="ignore").strip(" .") or "effect"
    return f"_{name}" if DEVICE.match(name) else name


def numbered(name: str) -> Iterator[str]:
    """`a.ember.yaml`, then `a-2.ember.yaml` and so on."""
    yield name
    folder, slash, last = name.rpartition("/")
    stem, dot, ending = last.partition(".")
    for number in count(2):
        yield f"{folder}{slash}{stem}-{number}{dot}{ending}"
