"""The Molang of one Bedrock effect: reading it as terms, and finding what native fields can hold."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from app.expr.errors import ExpressionError
from app.expr.machine import Scope
from app.expr.names import EMITTER_VARIABLES, PARTICLE_VARIABLES
from app.expr.program import compile_expression, evaluate
from app.importers.draft import Draft, System, keys
from app.importers.fields import Fields, number
from app.importers.terms import Term, ranged

_AGE = {"variable.particle_age", "variable.particle_lifetime"}
_GUESSES = (
    (r"(^|\.)is_|texture_?coord|(direction|velocity|acceleration|pos)[._]?[xz]$", 0.0),
    (r"(count|amount|num_particles)$", 20.0),
    (r"(^|[._])size(_start|_end)?$|quadsize", 0.2),
)
"""What the game would supply, by its name. Anything else is 1, which shows something as a colour, time or speed."""


def texts(value: Any) -> Iterator[str]:
    """Every string within nested lists and blocks."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Fields):
        yield from texts(list(value.peek()))
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts(inner)


class Formulas:
    def __init__(self, draft: Draft, system: System, effect: Fields) -> None:
        self.draft, self.system = draft, system
        self.stand_ins: dict[str, str] = {}
        """Formulas that take the place of variables, by their bare names."""
        distinct = {text.lower() for text in texts(effect)}
        self._uses = Counter(name for text in distinct for name in set(re.findall(r"particle_random_\d", text)))
        self._results = 0

    def script(self, value: Any, name: str) -> str:
        """Molang that is known to parse, with short prefixes; empty if it does not."""
        value = _unwrapped(value)
        if isinstance(value, list):
            value = "".join(f"{str(line).strip().rstrip(';')}; " for line in value if line)
        text = re.sub(r"\bvariable\.", "v.", " ".join(str(value or "").split()), flags=re.IGNORECASE)
        for variable, formula in self.stand_ins.items():
            text = re.sub(
                rf"\bv\.{re.escape(variable)}\b(?!\.)", f"({formula})".replace("\\", ""), text, flags=re.IGNORECASE
            )
        try:
            compile_expression(text)
        except ExpressionError as error:
            self.draft.warn(f"{self.system.id}: {name} is not valid Molang ({error}), so it is left out")
            return ""
        return text

    def term(self, value: Any, name: str, default: float = 0.0) -> Term:
        value = _unwrapped(value)
        if not isinstance(value, str):
            return number(value, name, default)
        text = self.script(value, name)
        if not text:
            return default
        program = compile_expression(text)
        if not (program.reads or program.writes or program.draws):
            return number(evaluate(text), name)
        if ";" not in text:
            return text
        # Statements become a block that leaves its first result behind, so that the whole can be used in a sum.
        self._results += 1
        result = f"t.result_{self._results}"
        block = re.sub(r"\breturn\b([^;}]*)", rf"{result} = {result} ?? (\1)", text, flags=re.IGNORECASE)
        return f"({{{block}}} + ({result} ?? 0))"

    def vector(self, value: Any, name: str, size: int, default: float = 0.0) -> list[Term]:
        parts = value if isinstance(value, list) else [value] * size
        return [self.term(part, name, default) for part in [*parts, *[None] * size][:size]]

    def guess(self, term: Term) -> float:
        """A term where only a number will do: its value once the emitter's scripts have run, with middling draws."""
        if not isinstance(term, str):
            return term
        setup = compile_expression(" ".join(self.system.scripts.get(name, "") for name in ("create", "emitter_step")))
        scope = Scope({name: _guess(name) for name in (setup.needs | compile_expression(term).needs) - setup.writes})
        setup.run(scope, lambda site: 0.5)
        return float(self._run(term, scope.values, 0.5))

    def _run(self, term: str, values: dict[str, Any], share: Any) -> Any:
        return compile_expression(f"return {term};").run(Scope(values), lambda site: share)

    def native(self, term: Term, each_step: bool = False, least: float = -np.inf) -> Any:
        """A range, if the term is even in one draw that nothing else shares; else the term.

        A draw in a number that is read at `each_step` is new each time, so that is no range. Nor is one that
        reaches under `least`, which the field would cut off.
        """
        if not isinstance(term, str) or ";" in term:
            return term
        reads, calls = compile_expression(term).reads, len(re.findall(r"math\.(random|die_roll)", term.lower()))
        private = all(self._uses[name.removeprefix("variable.")] == 1 for name in reads)
        if len(reads) + calls != 1 or not private or (calls and (each_step or "die_roll" in term.lower())):
            return term
        shares = np.linspace(0, 1, 33)
        values = self._run(term, dict.fromkeys(reads, shares), shares) * np.ones(33)
        straight = np.allclose(
            values, values[0] + (values[-1] - values[0]) * shares, rtol=0, atol=1e-9 * np.abs(values).max()
        )
        return ranged(float(values[0]), float(values[-1])) if straight and values.min() >= least else term

    def over_life(self, term: Term) -> tuple[float, Any] | None:
        """A peak and a life curve, if the term is a few straight pieces in the share of life that has passed."""
        if not isinstance(term, str) or ";" in term:
            return None
        program, life = compile_expression(term), np.linspace(0, 1, 241)
        if program.draws or not program.reads <= _AGE:
            return None
        fixed = self.system.particle.get("lifetime")
        runs = [
            self._run(term, {"variable.particle_age": life * lifetime, "variable.particle_lifetime": lifetime}, 0.0)
            * np.ones(241)
            for lifetime in ([fixed] if isinstance(fixed, float) else [0.37, 1.0, 9.1])
        ]
        values, peak = runs[0], float(np.abs(runs[0]).max())
        corners = [0, *np.flatnonzero(np.abs(np.diff(values, 2)) > 1e-9 * peak) + 1, 240]
        if not peak or len(corners) > 8 or not np.allclose(runs, values):
            return None
        return peak, keys((float(life[i]), float(values[i] / peak)) for i in corners)

    def declare_the_games_values(self) -> None:
        """Whatever is read and never set becomes a variable that can be edited."""
        node, needs, known = self.system.node, set[str](), {*EMITTER_VARIABLES, *PARTICLE_VARIABLES}
        known |= {f"variable.{curve['name']}" for curve in self.system.scripts.get("curves", ())}
        for text in texts({name: value for name, value in node.items() if name not in ("name", "id")}):
            try:
                program = compile_expression(text)
            except ExpressionError:
                continue  # A file name, a colour or a choice.
            needs |= program.needs
            known |= program.writes
        wanted = sorted(name for name in needs - known if name.startswith(("variable.", "query.", "context.")))
        wanted = [name for name in wanted if not any(other.startswith(name + ".") for other in needs | known)]
        if wanted:
            self.system.scripts["variables"] = [
                {"name": name.removeprefix("variable."), "value": _guess(name)} for name in wanted
            ]
            self.draft.warn(
                f"{self.system.id}: the game would supply {', '.join(wanted)}; edit the stand-ins under Scripts"
            )


def _unwrapped(value: Any) -> Any:
    """Molang may come in a block, beside the version of the language that it is written in."""
    if isinstance(value, Fields) and "expression" in value:
        value.skip("version")
        return value.get("expression")
    return value


def _guess(name: str) -> float:
    return next((value for pattern, value in _GUESSES if re.search(pattern, name)), 1.0)
