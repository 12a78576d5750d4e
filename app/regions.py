"""References to one picture of an atlas, such as `ui.atlas#button`."""

import re

ATLAS_ENDINGS = (".atlas", ".atlas.txt", ".json", ".plist")
# Only after these endings, since a file's own name may hold a #.
_REGION = re.compile(f"(.*?(?:{'|'.join(map(re.escape, ATLAS_ENDINGS))}))(#.*)", re.IGNORECASE | re.DOTALL)


def split_region(reference: str) -> tuple[str, str]:
    """The file, and the rest: the region's name after its #, or nothing."""
    found = _REGION.fullmatch(reference)
    # In `old.json#2/a.png` the # may as well be a folder's, but such a folder is far rarer than such a region.
    return (found[1], found[2]) if found else (reference, "")


def is_atlas(file: str) -> bool:
    return file.lower().endswith(ATLAS_ENDINGS)
