"""The line or Bézier curve between two keys that strays least from the samples between them.

Lawson's method repeats least squares, and rows that stray count for more each time, which leads towards the least
largest error. Each round is one Gauss-Newton step, so that a curve's handles move in time as well as in value.
"""

import math

import numpy as np

from app.arrays import Floats
from app.kernels.jit import inline, no_alloc

PIECES = 10
"""A runtime plays a curve as this many straight pieces."""
# A segment has these for each channel: the values of its keys and handles, and its handles' times. They are solved from
# the last to the first, so each makes up for the rounding of those after it.
END, START, FIRST, SECOND, FIRST_TIME, SECOND_TIME = range(6)
# The entries of `rules`.
TOGETHER, WIDEST, SHARED, LOW, HIGH, PER_UNIT, PER_HANDLE_UNIT, TICKS = range(8)
_ROUNDS = 16
_SHORTEST_CURVE = 0.004
_S = np.linspace(0, 1, PIECES + 1)
BASIS = np.column_stack([_S**3, (1 - _S) ** 3, 3 * (1 - _S) ** 2 * _S, 3 * (1 - _S) * _S**2])
"""Each corner's shares of END, START, FIRST and SECOND."""
# The entries of a channel's `work`: six rows of equations, then the corners' times and values, then one row's terms.
_TIMES, _VALUES, _TERMS = 6, 7, 8
_OFF, _WEIGHT, _PIECE = 6, 7, 8
WORK = (4, 9, PIECES + 1)


@inline
def corner(segment: Floats, k: int, begins: float, ends: float, piece: int) -> tuple[float, float]:
    """The time and the value at which one of a curve's pieces begins."""
    end, start, first, second = BASIS[piece, 0], BASIS[piece, 1], BASIS[piece, 2], BASIS[piece, 3]
    return (
        end * ends + start * begins + first * segment[k, FIRST_TIME] + second * segment[k, SECOND_TIME],
        end * segment[k, END] + start * segment[k, START] + first * segment[k, FIRST] + second * segment[k, SECOND],
    )


@no_alloc
def _measure(
    times: Floats, values: Floats, slack: Floats, first: int, last: int, low: int, count: int, pieces: int,
    unknowns: int, is_free: bool, together: int, reweighs: bool, segment: Floats, work: Floats, importance: Floats,
) -> tuple[float, float, float]:  # fmt: skip
    """Sets up the equations of a step. Gives the largest square of an error, the weighted sum of all, and the weight.

    There is a row for each sample and each corner. Between two rows both the samples and the segment are straight.
    """
    begins, ends, samples = times[first], times[last], last - first + 1
    for c in range(count):
        for a in range(unknowns):
            for b in range(7):
                work[c, a, b] = 0.0
        work[c, _TIMES, 0], work[c, _VALUES, 0] = begins, segment[low + c, START]
        work[c, _TIMES, pieces], work[c, _VALUES, pieces] = ends, segment[low + c, END]
        for piece in range(1, pieces):
            work[c, _TIMES, piece], work[c, _VALUES, piece] = corner(segment, low + c, begins, ends, piece)
    largest = total = weight = 0.0
    i = first + 1
    for row in range(0 if is_free else 1, samples + count * (pieces - 1)):
        owner, time = -1, times[min(first + row, last)]
        if row >= samples:
            owner = (row - samples) // (PIECES - 1)
            time = work[owner, _TIMES, (row - samples) % (PIECES - 1) + 1]
        if row <= 1 or (row >= samples and (row - samples) % (PIECES - 1) == 0):
            i = first + 1
            for c in range(count):
                work[c, _TERMS, _PIECE] = 0
        while times[i] < time and i < last:
            i += 1
        per_second = 1 / (times[i] - times[i - 1])
        share, most, square = (time - times[i - 1]) * per_second, 0.0, 0.0
        for c in range(count):
            k, piece = low + c, int(work[c, _TERMS, _PIECE])
            while piece < pieces - 1 and work[c, _TIMES, piece + 1] < time:
                piece += 1
            rate = 1 / (work[c, _TIMES, piece + 1] - work[c, _TIMES, piece])
            along, rise = (time - work[c, _TIMES, piece]) * rate, work[c, _VALUES, piece + 1] - work[c, _VALUES, piece]
            change = values[i, k] - values[i - 1, k]
            off = work[c, _VALUES, piece] + rise * along - values[i - 1, k] - change * share
            strictness = 1 / (slack[i - 1, k] + (slack[i, k] - slack[i - 1, k]) * share)
            for a in range(4):
                here, there = BASIS[piece, a], BASIS[piece + PIECES // pieces, a]
                work[c, _TERMS, a] = here + (there - here) * along
            slope = change * per_second if c == owner else rise * rate
            work[c, _TERMS, START] *= is_free
            work[c, _TERMS, FIRST_TIME] = -slope * work[c, _TERMS, FIRST]
            work[c, _TERMS, SECOND_TIME] = -slope * work[c, _TERMS, SECOND]
            work[c, _TERMS, _OFF], work[c, _TERMS, _WEIGHT], work[c, _TERMS, _PIECE] = off, strictness**2, piece
            square = (off * strictness) ** 2 + (square if together > 1 else 0.0)
            most = square if not square <= most else most
        largest = most if not most <= largest else largest
        importance[row] = importance[row] * (math.sqrt(most) + 0.01) if reweighs else 1.0
        weight += importance[row]
        for c in range(count):
            off, strictness = work[c, _TERMS, _OFF], importance[row] * work[c, _TERMS, _WEIGHT]
            total += strictness * off * off
            for a in range(unknowns):
                term = strictness * work[c, _TERMS, a]
                work[c, a, 6] -= term * off
                for b in range(a, unknowns):
                    work[c, a, b] += term * work[c, _TERMS, b]
    return largest, total, weight


@inline
def _eliminate(work: Floats, c: int, unknowns: int) -> float:
    """Gives what the step will take off the sum of squares."""
    gain = 0.0
    for a in range(unknowns):
        work[c, a, a] = work[c, a, a] * (1 + 1e-7) + 1e-30
    for a in range(unknowns):
        gain += work[c, a, 6] ** 2 / work[c, a, a]
        for b in range(a + 1, unknowns):
            ratio = work[c, a, b] / work[c, a, a]
            work[c, b, 6] -= ratio * work[c, a, 6]
            for other in range(b, unknowns):
                work[c, b, other] -= ratio * work[c, a, other]
    return gain


@inline
def _tick(time: float, begins: float, ends: float, rules: Floats) -> float:
    """A time for a handle, between its keys and with few digits."""
    per_second = 10.0 ** math.ceil(math.log10(rules[TICKS] / (ends - begins)))
    margin = 0.01 * (ends - begins)
    earliest, latest = np.ceil((begins + margin) * per_second), np.floor((ends - margin) * per_second)
    return float(min(max(np.rint(time * per_second), earliest), latest) / per_second)


@no_alloc
def _step(
    begins: float, ends: float, low: int, count: int, unknowns: int, is_free: bool, reach: float, rules: Floats,
    segment: Floats, work: Floats,
) -> None:  # fmt: skip
    """Takes the step, to numbers that a file can hold. No handle moves by more than `reach` in time."""
    lead = 0
    for c in range(count):
        moves, most = (
            (segment[low + c, END] - segment[low + c, START]),
            segment[low + lead, END] - segment[low + lead, START],
        )
        lead = c if abs(moves) > abs(most) else lead
    for turn in range(count):
        c = (lead + turn) % count
        k = low + c
        for a in range(unknowns - 1, -1, -1):
            move = work[c, a, 6]
            for b in range(a + 1, unknowns):
                move -= work[c, a, b] * work[c, _TERMS, b]
            move, old = move / work[c, a, a], segment[k, a]
            if a >= FIRST_TIME and rules[SHARED] and turn:
                segment[k, a] = segment[low + lead, a]
            elif a >= FIRST_TIME:
                segment[k, a] = _tick(old + min(max(move, -reach), reach), begins, ends, rules)
            elif a >= FIRST:
                segment[k, a] = np.rint((old + move) * rules[PER_HANDLE_UNIT]) / rules[PER_HANDLE_UNIT]
            elif a == END or is_free:
                segment[k, a] = min(
                    max(np.rint((old + move) * rules[PER_UNIT]) / rules[PER_UNIT], rules[LOW]), rules[HIGH]
                )
            work[c, _TERMS, a] = segment[k, a] - old
    for a in range(FIRST, SECOND + 1 if rules[SHARED] and unknowns > 2 else 0):
        share = length = 0.0
        for k in range(low, low + count):
            share += (segment[k, a] - segment[k, START]) * (segment[k, END] - segment[k, START])
            length += (segment[k, END] - segment[k, START]) ** 2
        share = np.rint(share / max(length, 1e-30) * 1e4) / 1e4
        for k in range(low, low + count):
            segment[k, a] = segment[k, START] + share * (segment[k, END] - segment[k, START])


@no_alloc
def fits(
    times: Floats, values: Floats, slack: Floats, first: int, last: int, is_curve: bool, is_free: bool, rules: Floats,
    segment: Floats, work: Floats, importance: Floats,
) -> bool:  # fmt: skip
    """Whether a segment can keep within the slack. `segment` then holds it.

    It comes with its START, which may change if it `is_free`, and with a guess at its handles' times.
    """
    begins, ends, channels, together = times[first], times[last], values.shape[1], int(rules[TOGETHER])
    if is_curve and ends - begins <= _SHORTEST_CURVE:
        return False
    count, pieces = channels if rules[SHARED] and is_curve else together, PIECES if is_curve else 1
    for k in range(channels):
        segment[k, END] = segment[k, FIRST] = segment[k, SECOND] = values[last, k]
        for a in range(FIRST_TIME, SECOND_TIME + 1):
            segment[k, a] = _tick(segment[k, a], begins, ends, rules) if is_curve else begins
    for low in range(0, channels, count):
        reach = 0.25 * (ends - begins)
        for turn in range(_ROUNDS + 1):
            unknowns = (6 if turn else 4) if is_curve else 1 + is_free
            largest, total, weight = _measure(
                times, values, slack, first, last, low, count, pieces, unknowns, is_free, together,
                turn > 2 * is_curve, segment, work, importance,
            )  # fmt: skip
            if turn and largest <= 1:
                break
            for c in range(count):
                total -= _eliminate(work, c, unknowns)
            # No segment's largest error is less than the least mean.
            if turn == _ROUNDS or not total * together / count <= weight * (30 if unknowns == 4 else 1.05):
                return False
            _step(begins, ends, low, count, unknowns, is_free, reach, rules, segment, work)
            reach *= 0.85
    widest = 0.0
    for k in range(channels):
        widest = max(widest, abs(segment[k, END] - segment[k, START]))
    return bool(widest <= rules[WIDEST])


@no_alloc
def holds(
    times: Floats, values: Floats, slack: Floats, first: int, last: int, k: int, rules: Floats, segment: Floats,
    work: Floats, importance: Floats,
) -> bool:  # fmt: skip
    """Whether channel `k` of a segment keeps within the slack as it is."""
    together, pieces = int(rules[TOGETHER]), 1 if np.isnan(segment[k, FIRST]) else PIECES
    largest = _measure(
        times, values, slack, first, last, k - k % together, together, pieces, 0, True, together, False, segment, work,
        importance,
    )[0]  # fmt: skip
    return largest <= 1 and abs(segment[k, END] - segment[k, START]) <= rules[WIDEST]
