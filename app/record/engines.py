"""What each engine needs of an export, whatever else is chosen."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from app.errors import EmberstageError
from project_schema.exports import Export

_PREMULTIPLIED: dict[str, Any] = {"alpha": "premultiplied"}
_NEEDS: dict[str, dict[str, dict[str, Any]]] = {
    "phaser": {"sheet": {"alpha": "straight"}, "spine": {}},
    "unity": {"sheet": {"alpha": "straight", "layout": "grid", "padding": 0, "extrude": 0}, "spine": _PREMULTIPLIED},
    "cocos": {"spine": _PREMULTIPLIED | {"spine_version": "3.8"}},
    "cocos-4.2": {"spine": _PREMULTIPLIED | {"spine_version": "4.2"}},
    "spine-player": {"spine": _PREMULTIPLIED},
}
"""By the formats that each reads. The engines that are not listed take both formats with any options."""


def engine_needs(options: Export) -> dict[str, Any]:
    if options.engine not in _NEEDS or options.format not in ("sheet", "spine"):
        return {}
    if options.format not in _NEEDS[options.engine]:
        raise EmberstageError(
            f"engine: {options.engine} plays skeletons and not our sheets, so choose the format spine"
        )
    return _NEEDS[options.engine][options.format]


def for_engine(options: Export) -> Export:
    return replace(options, **engine_needs(options))


def engine_notes(options: Export) -> Iterator[str]:
    if needs := engine_needs(options):
        yield f"For {options.engine}: " + ", ".join(f"{name} is {value}" for name, value in needs.items())


def charset_warnings(options: Export, atlas_text: str) -> Iterator[str]:
    if options.engine == "libgdx" and (
        name := next((line for line in atlas_text.split("\n") if not line.isascii()), "")
    ):
        yield f"libGDX reads an atlas in the system's charset, so it may not find {name}: keep names to ASCII"
