"""Which files make up a Spine rig."""

import re
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

SKELETON_ENDINGS = (".json", ".skel", ".skel.bytes")
_ATLAS = re.compile(r"\.atlas(\.txt)?$", re.IGNORECASE)


def rig_stem(file: Path) -> str:
    return re.sub(r"\.(json|skel)(\.bytes|\.txt)?$", "", file.name, flags=re.IGNORECASE)


def is_skeleton(file: Path) -> bool:
    """By its name, and for JSON by the section that Spine writes first."""
    if not file.name.lower().endswith(".json"):
        return file.name.lower().endswith(SKELETON_ENDINGS)
    with suppress(OSError, ValueError):
        if file.is_file():
            with file.open("rb") as opened:
                return bool(re.search(rb'"skeleton"\s*:\s*\{', opened.read(4096).replace(b"\0", b"")))
    return False


def atlas_beside(skeleton: Path) -> str:
    """The name of its atlas. Spine exports `hero-pro.json` with `hero.atlas`, and several rigs may share one."""
    stem, names = rig_stem(skeleton), []
    with suppress(OSError, ValueError):
        names = sorted(file.name for file in skeleton.parent.iterdir() if _ATLAS.search(file.name))

    def shared(name: str) -> int:
        """How many words both names begin with."""
        pairs = zip(*(re.split(r"[-_. ]", each.lower()) for each in (_ATLAS.sub("", name), stem)), strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

    akin = [name for name in names if len(names) == 1 or shared(name)]
    return min(akin, key=lambda name: (-shared(name), len(name)), default=f"{stem}.atlas")
