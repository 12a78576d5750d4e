"""Bedrock's four kinds of curve, as named curves."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from app.expr.names import variable_name
from app.importers.bedrock.formulas import Formulas, texts
from app.importers.fields import Fields, block, listed, number
from app.importers.terms import plus, text, times
from project_schema.splines import cubic_keys, through
from project_schema.values import Curve, Key

MOST_NODES = 256


def read_curves(formulas: Formulas, curves: Fields) -> None:
    for variable, fields in _inputs_first(dict(formulas.draft.at_most(64, list(curves.items()), "curves"))):
        name, curve = variable_name(variable).removeprefix("variable."), block(fields, variable)
        sort = str(curve.get("type", "linear")).lower()
        if sort not in ("linear", "bezier", "bezier_chain", "catmull_rom"):
            formulas.draft.warn(f"{formulas.system.id}: the curve type {sort[:40]} is unknown, so linear stands in")
        curve.skip("horizontal_range")
        reach = 1.0 if sort == "bezier_chain" else formulas.term(curve.get("horizontal_range"), variable, 1.0)
        reading = {"input": formulas.term(curve.get("input"), variable), "range": reach or 1.0}
        if isinstance(curve.get("nodes"), Fields):
            chain = _chain(formulas, curve.block("nodes"), variable)
            # Its nodes may lie anywhere, and a curve's keys lie from 0 to 1.
            first, span = min(chain[0].at, 0), max(chain[-1].at, 1) - min(chain[0].at, 0)
            fitted = tuple(msgspec.structs.replace(key, at=(key.at - first) / span) for key in chain)
            formulas.system.curve(name, _plain(fitted), input=plus(reading["input"], -first), range=span)
            continue
        written = formulas.draft.at_most(MOST_NODES, listed(curve.get("nodes")), "curve nodes")
        nodes = [formulas.term(node, variable) for node in written] or [0.0]
        fixed = formulas.system.curve(
            name, _plain(_spline(sort, [0.0 if isinstance(n, str) else n for n in nodes])), **reading
        )
        # A curve is a weighted sum of its nodes, so one that is Molang gets a curve of its weight.
        weighted = [
            times(
                node,
                formulas.system.curve(
                    f"{name}_{i}", _plain(_spline(sort, [float(j == i) for j in range(len(nodes))])), **reading
                ),
            )
            for i, node in enumerate(nodes)
            if isinstance(node, str)
        ]
        if weighted:
            formulas.stand_ins[name] = text(plus(fixed, *weighted))


def _inputs_first(curves: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each curve after those that it reads, since a formula may have to stand in for them."""
    reads = {
        name: {variable_name(word) for word in re.findall(r"[\w.]+", " ".join(texts(fields)))}
        for name, fields in curves.items()
    }
    while curves:
        waiting = set(map(variable_name, curves))
        name = next((name for name in curves if not reads[name] & waiting), next(iter(curves)))
        yield name, curves.pop(name)


def _plain(curve: Curve) -> Any:
    return msgspec.to_builtins(curve)


def _spline(sort: str, nodes: list[float]) -> Curve:
    if sort == "bezier" and len(nodes) >= 4:
        return (*cubic_keys(0.0, 1.0, (nodes[0], nodes[1], nodes[2], nodes[3])), Key(at=1.0, value=nodes[3]))
    if sort == "catmull_rom" and len(nodes) >= 4:
        spans = len(nodes) - 3
        slopes = [(nodes[i + 2] - nodes[i]) / 2 * spans for i in range(spans + 1)]
        return through([i / spans for i in range(spans + 1)], nodes[1:-1], slopes)
    return tuple(Key(at=i / max(len(nodes) - 1, 1), value=node) for i, node in enumerate(nodes))


def _chain(formulas: Formulas, nodes: Fields, name: str) -> Curve:
    def side(node: Any, which: str, what: str) -> float:
        fields = block(node, name)
        return formulas.guess(formulas.term(fields.get(f"{which}_{what}", fields.get(what)), name))

    ordered = sorted(((number(at, name), node) for at, node in nodes.items()), key=lambda pair: pair[0])
    ordered = formulas.draft.at_most(MOST_NODES, ordered, "curve nodes")
    # No span lies before the first node or after the last.
    for _, node in ordered[:1] + ordered[-1:]:
        block(node, name).skip("slope", "left_slope", "right_slope")
    found: list[Key] = []
    for index, (at, node) in enumerate(ordered):
        left, right = side(node, "left", "value"), side(node, "right", "value")
        if index and left != right:
            found.append(Key(at=at, value=left))
        if index + 1 == len(ordered):
            return (*found, Key(at=at, value=right))
        end, following = ordered[index + 1]
        last = side(following, "left", "value")
        found += cubic_keys(
            at,
            end,
            (right, right + side(node, "right", "slope") / 3, last - side(following, "left", "slope") / 3, last),
        )
    return (Key(at=0.0, value=0.0),)
