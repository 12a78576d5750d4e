import json
import random

import numpy as np
import pytest

from app.expr.errors import ExpressionError
from app.expr.machine import Scope
from app.expr.names import completions
from app.expr.program import compile_expression, evaluate
from app.expr.syntax import MAX_LENGTH
from tests.shared import CORPUS, needs_corpus


def warnings_of(text):
    said = []
    compile_expression(text).run(Scope(warn=said.append), lambda site: 0.5)
    return said


@needs_corpus
@pytest.mark.parametrize("lanes", [None, 3])
def test_the_reference_cases(lanes):
    cases = json.loads((CORPUS / "molang-cases.json").read_text())
    assert len(cases) == 300
    for case in cases:
        variables = case["vars"]
        if lanes:
            variables = {name: [value] * lanes for name, value in {**variables, "v.lane": 0}.items()}
        assert evaluate(case["expr"], variables) == pytest.approx(case["value"], rel=1e-4, abs=1e-4), case["expr"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * -4 / 2", -4),
        ("1 || 0 && 0", 1),
        ("0 ? 1 : 0 ? 2 : 3", 3),
        ("1 / 0 + math.sqrt(4)", 2),
        ("math.sqrt(-1)", 0),
        ("math.exp(9999)", 0),
        (".5f + 1e1", 10.5),
        ("v.a.x = 1; v.a.y.z = 2; v.b = v.a; v.a.x = 7; return v.b.x + v.b.y.z;", 3),
        ("v.s = 'a'; return (v.s == 'a') + (v.s == 'A');", 1),
        ("0 ? v.a = 1 : v.a = 2; return v.a;", 2),
        ("t.n = 0; loop(5000, {t.n = t.n + 1;}); return t.n;", 1024),
        ("c.other->v.a ?? 6", 6),
        ("q.approx_eq(1, 1.0000001) + q.is_item('x')", 1),
        ("v.大小 = 2; return v.大小;", 2),
        ("", 0),
        ("+".join(["1"] * 5000), 5000),
    ],
)
def test_values(text, value):
    assert evaluate(text) == value


@pytest.mark.parametrize(
    "text",
    [
        "v.n > 2 ? { v.m = 5; }; return v.m ?? -1;",
        "t.s = 0; loop(v.n, { t.s = t.s + 1; t.s == 2 ? continue; t.s > 3 ? break; t.s = t.s + 0.5; }); return t.s;",
        "loop(4, { loop(v.n, { v.n == 3 ? return 30; v.n == 4 ? break; v.k = (v.k ?? 0) + 1; }); }); return v.k;",
        "v.n && (v.z = 4); v.n > 3 || (v.z = 1); return v.z;",
    ],
)
def test_each_particle_takes_its_own_branches(text):
    one_by_one = [evaluate(text, {"v.n": n}) for n in range(7)]
    assert len(set(one_by_one)) > 1
    assert evaluate(text, {"v.n": range(7)}).tolist() == one_by_one


def test_draws_are_even_and_each_call_is_its_own():
    lanes = {"v.lane": np.zeros(6000)}
    faces = evaluate("math.random_integer(6, 1)", lanes)
    assert np.bincount(faces.astype(int))[1:] == pytest.approx([1000] * 6, rel=0.12)
    assert evaluate("math.random(0, 1) - math.random(0, 1)", lanes).std() == pytest.approx(6**-0.5, rel=0.05)
    assert evaluate("math.die_roll(12, 0, 1)", lanes).std() == pytest.approx(1, rel=0.05)
    looped = evaluate("t.s = 0; loop(12, {t.s = t.s + math.random(0, 1);}); return t.s;", lanes)
    assert looped.std() == pytest.approx(1, rel=0.05)


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("1 + * 2", 5, "expected a value"),
        ("(1 + 2", 7, "expected )"),
        ("5 % 2", 3, "math.mod"),
        ("math.sine(1)", 1, "did you mean math.sin"),
        ("2 * particle_age", 5, "v.particle_age"),
        ("math.lerp(1, 2)", 1, "takes 3 values"),
        ("q.a = 1;", 1, "can be assigned"),
        ("1; break;", 4, "outside any loop"),
        ("(" * 500 + "1" + ")" * 500, 65, "nesting"),
        ("-" * 5000 + "1", 65, "nesting"),
        ("1" * (MAX_LENGTH + 1), MAX_LENGTH + 1, "longer"),
    ],
    ids=range(11),
)
def test_a_syntax_error_gives_its_column(text, column, words):
    with pytest.raises(ExpressionError) as caught:
        evaluate(text)
    assert (caught.value.column, words in caught.value.message) == (column, True)


def test_warnings_name_the_variable():
    assert warnings_of("v.nope + 1") == ["variable.nope is not set, so it reads 0"]
    assert "belongs to a particle" in warnings_of("v.particle_age")[0]
    assert warnings_of("(v.nope ?? 1) + (0 ? v.nope : 1)") == []


def test_nested_loops_are_cut_short():
    assert "cut short" in warnings_of("loop(1024, {loop(1024, {loop(1024, {t.a = 1;});});});")[0]


def test_fuzzed_text_gives_a_number_or_a_clean_error():
    signs = ["+", "-", "*", "/", "?", ":", "??", "&&", "||", "==", "<", "=", ";", ",", "!", "->", "[", "]"]
    words = [*signs, *"(){}'.", "loop", "return", "break", "v.a", "t.b", "1", "0", "1e308", *completions()]
    rng, results = random.Random(7), 0

    def grown(depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(["v.a", "t.b", "1", "0", "-3", "1e308"] if rng.random() < 0.95 else words)
        a, b, c = (grown(depth - 1) for _ in range(3))
        call = f"{rng.choice(completions())}({', '.join([a, b, c][: rng.randint(1, 3)])})"
        return rng.choice([f"({a} {rng.choice(signs)} {b})", f"{a} ? {b} : {c}", f"loop(2, {{{a};}})", call])

    for _ in range(3000):
        try:
            assert np.isfinite(evaluate(grown(3), {"v.a": rng.choice([2, [0, -1, 5]])})).all()
            results += 1
        except ExpressionError:
            pass
    assert results > 500
