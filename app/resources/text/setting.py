"""Sets text in lines: each is split into runs by font, script and direction, which are ordered and shaped."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from bidi import get_display

from app.errors import EmberstageError
from app.resources.text.fonts import MAX_LETTERS, Font, Glyph, Run, candidates, font_for, is_unseen

_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


class SetGlyph(NamedTuple):
    """`glyph` is placed from the first line's baseline."""

    glyph: Glyph
    line: int
    word: int
    """Within its line."""


def check_length(text: str) -> None:
    if len(text) > MAX_LETTERS:
        raise EmberstageError(f"it is longer than {MAX_LETTERS:,} letters")


def _levels(line: str) -> list[int]:
    """Each character's level by the Unicode Bidirectional Algorithm. Odd ones run right to left."""
    report = get_display(line, debug=True).rpartition("\n    levels: [")[2]
    of_bytes = re.findall(r"Level\(\s*(\d+)", report)
    return [int(of_bytes[at]) for at in accumulate((len(letter.encode()) for letter in line[:-1]), initial=0)]


@lru_cache(maxsize=4096)
def _script(character: str) -> str | None:
    """None for what all scripts share."""
    import uharfbuzz as hb

    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    return buffer.script or None


def _clusters(line: str) -> Iterator[tuple[int, int]]:
    """The start and end of each letter, with its marks."""
    starts = [n for n, c in enumerate(line) if not n or not (unicodedata.category(c)[0] == "M" or is_unseen(c))]
    return zip(starts, [*starts[1:], len(line)], strict=True)


def _in_visual_order(runs: list[tuple[int, Font, Run]]) -> list[tuple[int, Font, Run]]:
    for level in range(max(run[0] for run in runs), 0, -1):
        groups = [(deep, list(group)) for deep, group in groupby(runs, lambda run: run[0] >= level)]  # noqa: B023
        runs = [run for deep, group in groups for run in (group[::-1] if deep else group)]
    return runs


def set_text(text: str, fonts: Sequence[Font | None], size: float, align: str, crisp: bool) -> list[SetGlyph]:
    check_length(text)
    first, glyphs = next(candidates(text, fonts)), []

    @cache
    def font_of(cluster: str) -> Font:
        # A bitmap font has no box to show for a letter that no font has.
        return font_for(cluster, text, fonts) or font_for(cluster[0], text, fonts) or next(candidates(text, [None]))

    for number, line in enumerate(text.encode(errors="replace").decode().replace("\t", " ").splitlines()):
        if not line:
            continue
        levels, script, kinds = _levels(line), None, []
        for start, end in _clusters(line):
            script = _script(line[start]) or script
            kinds.append(((levels[start], font_of(line[start:end]), script), start, end))
        runs = []
        for (level, font, _), group in groupby(kinds, lambda kind: kind[0]):
            clusters = list(group)
            runs.append((level, font, Run(line, clusters[0][1], clusters[-1][2], level % 2 == 1)))
        shaped = [font.shape(run, size, crisp) for _, font, run in _in_visual_order(runs)]
        words = list(accumulate(letter.isspace() for letter in line))
        pen, down = -_ALIGNMENTS[align] * sum(width for _, width in shaped), number * first.line_height(size)
        for placed, width in shaped:
            glyphs += [SetGlyph(g._replace(x=g.x + pen, y=g.y + down), number, words[g.cluster]) for g in placed]
            pen += width
    return glyphs
