"""Runs a tree for all particles at once. A mask says which of them a branch or a pass of a loop applies to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from app.expr.functions import DRAWS, FUNCTIONS, OPERATORS, Value, between
from app.expr.names import PARTICLE_VARIABLES
from app.expr.syntax import Tree

MAX_PASSES = 1024
MAX_LOOP_WORK = 50_000
"""Operations inside loops and die rolls, in one evaluation."""

Mask = Any
"""A bool, or an array with one for each particle."""


@dataclass
class Scope:
    """What an expression sees. NaN in a variable marks the particles for which it is unset."""

    values: dict[str, Value] = field(default_factory=dict)
    lookup: Callable[[str], Value | None] = lambda name: None
    """Asked for any name that `values` lacks."""
    warn: Callable[[str], None] = lambda message: None


def finite(value: Value) -> Value:
    """Errors give 0."""
    good = np.isfinite(value)
    return value if good.all() else np.where(good, value, 0.0)


def _any(mask: Mask) -> bool:
    return bool(mask.any() if isinstance(mask, np.ndarray) else mask)


def _choose(mask: Mask, chosen: Value, other: Value) -> Value:
    return np.where(mask, chosen, other) if isinstance(mask, np.ndarray) else chosen if mask else other


class Machine:
    """One evaluation."""

    def __init__(self, scope: Scope, random: Callable[[str], Value], sites: dict[int, int]) -> None:
        self.scope = scope
        self.random = random
        self.sites = sites
        """A number for each call that draws, by the identity of its tree."""
        self.temps: dict[str, Value] = {}
        self.result: Value = 0.0
        self.returned: Mask = np.False_
        self.broken: Mask = np.False_
        self.skipping: Mask = np.False_
        """Where a return, a break or a continue has ended the present block."""
        self.passes: list[int] = []
        self.work = 0

    def run(self, tree: Tree) -> Value:
        value = self.evaluate(tree, np.True_)
        return finite(_choose(self.returned, self.result, value))

    def evaluate(self, tree: Tree, mask: Mask) -> Value:
        self.work += bool(self.passes)
        return _SORTS[tree.sort](self, tree, mask)

    def _stored(self, name: str) -> Value:
        value = (self.temps if name.startswith("temp.") else self.scope.values).get(name)
        if value is None:
            value = self.scope.lookup(name)
        return np.nan if value is None else value

    def _name(self, tree: Tree, mask: Mask) -> Value:
        name = str(tree.value)
        value = self._stored(name)
        unset = np.isnan(value)
        if not _any(unset):
            return value
        if _any(unset & mask):
            cause = "belongs to a particle, and there is none here" if name in PARTICLE_VARIABLES else "is not set"
            self.scope.warn(f"{name} {cause}, so it reads 0")
        return _choose(unset, 0.0, value)

    def _default(self, tree: Tree, mask: Mask) -> Value:
        first, fallback = tree.parts
        if first.sort == "foreign":
            return self.evaluate(fallback, mask)
        value = self._stored(str(first.value)) if first.sort == "name" else self.evaluate(first, mask)
        unset = np.isnan(value)
        return _choose(unset, self._branch(fallback, mask & unset), value)

    def _assign(self, tree: Tree, mask: Mask) -> Value:
        name, source = str(tree.value), tree.parts[0]
        members = self._members(str(source.value)) if source.sort == "name" else {}
        if not members:
            members = {"": finite(self.evaluate(source, mask))}
        store = self.temps if name.startswith("temp.") else self.scope.values
        for suffix, value in members.items():
            whole = not isinstance(mask, np.ndarray)
            store[name + suffix] = value if whole else np.where(mask, value, self._stored(name + suffix))
        return members.get("", 0.0)

    def _members(self, struct: str) -> dict[str, Value]:
        store = self.temps if struct.startswith("temp.") else self.scope.values
        members = {name[len(struct) :]: value for name, value in store.items() if name.startswith(struct + ".")}
        self.work += len(members)
        return members if self._may_work() else {}

    def _branch(self, tree: Tree, mask: Mask) -> Value:
        return self.evaluate(tree, mask) if _any(mask) else 0.0

    def _if(self, tree: Tree, mask: Mask) -> Value:
        test = np.not_equal(self.evaluate(tree.parts[0], mask), 0)
        return _choose(test, self._branch(tree.parts[1], mask & test), self._branch(tree.parts[2], mask & ~test))

    def _chain(self, tree: Tree, mask: Mask) -> Value:
        value = self.evaluate(tree.parts[0], mask)
        assert isinstance(tree.value, tuple)
        for sign, operand in zip(tree.value, tree.parts[1:], strict=True):
            if sign == "&&":
                true = np.not_equal(value, 0)
                value = (true & np.not_equal(self._branch(operand, mask & true), 0)) * 1.0
            elif sign == "||":
                true = np.not_equal(value, 0)
                value = (true | np.not_equal(self._branch(operand, mask & ~true), 0)) * 1.0
            else:
                value = OPERATORS[sign](value, self.evaluate(operand, mask))
        return value

    def _call(self, tree: Tree, mask: Mask) -> Value:
        name, values = str(tree.value), [self.evaluate(part, mask) for part in tree.parts]
        if name not in DRAWS:
            return FUNCTIONS[name][1](*values)
        site, whole = f"{self.sites[id(tree)]}{self.passes}", name.endswith("integer")
        if len(values) == 2:
            return between(values[0], values[1], self.random(site), whole)
        rolls, total = finite(values[0]), 0.0
        for roll in range(min(int(np.max(rolls, initial=0)), MAX_PASSES)):
            self.work += 4
            if not self._may_work():
                break
            total = total + (rolls >= roll + 1) * between(values[1], values[2], self.random(f"{site}{roll}"), whole)
        return total

    def _block(self, tree: Tree, mask: Mask) -> Value:
        for statement in tree.parts:
            self._branch(statement, mask & ~self.skipping)
        return 0.0

    def _may_work(self) -> bool:
        if self.work > MAX_LOOP_WORK:
            self.scope.warn(f"its loops were cut short at {MAX_LOOP_WORK:,} operations")
        return self.work <= MAX_LOOP_WORK

    def _loop(self, tree: Tree, mask: Mask) -> Value:
        count = self.evaluate(tree.parts[0], mask)
        outer_broken, outer_skipping = self.broken, self.skipping
        self.broken = np.False_
        for done in range(MAX_PASSES):
            running = mask & np.greater_equal(count, done + 1) & ~self.broken & ~self.returned
            if not _any(running) or not self._may_work():
                break
            self.passes.append(done)
            self.skipping = self.returned
            self.evaluate(tree.parts[1], running)
            self.passes.pop()
        self.broken, self.skipping = outer_broken, outer_skipping | self.returned
        return 0.0

    def _leave(self, tree: Tree, mask: Mask) -> Value:
        if tree.sort == "return":
            self.result = _choose(mask, self.evaluate(tree.parts[0], mask), self.result)
            self.returned = self.returned | mask
        elif tree.sort == "break":
            self.broken = self.broken | mask
        self.skipping = self.skipping | mask
        return 0.0

    def _foreign(self, tree: Tree, mask: Mask) -> Value:
        self.scope.warn(f"{tree.value} needs a running game, so it reads 0")
        return 0.0


_SORTS: dict[str, Callable[[Machine, Tree, Mask], Value]] = {
    "number": lambda machine, tree, mask: tree.value,
    "not": lambda machine, tree, mask: np.equal(machine.evaluate(tree.parts[0], mask), 0) * 1.0,
    "negate": lambda machine, tree, mask: -machine.evaluate(tree.parts[0], mask),
    "name": Machine._name,
    "default": Machine._default,
    "assign": Machine._assign,
    "if": Machine._if,
    "chain": Machine._chain,
    "call": Machine._call,
    "block": Machine._block,
    "loop": Machine._loop,
    "return": Machine._leave,
    "break": Machine._leave,
    "continue": Machine._leave,
    "foreign": Machine._foreign,
}
