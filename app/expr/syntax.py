"""Molang text to a tree."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from app.expr.errors import ExpressionError
from app.expr.functions import CONSTANTS, DRAWS, FUNCTIONS
from app.expr.names import PREFIXES, completions, full_name

MAX_LENGTH = 20_000
MAX_NESTING = 64

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)[fF]?
      | (?P<name>[^\W\d]\w*(?:\.\w+)*)
      | (?P<string>'[^']*')
      | (?P<sign>&&|\|\||\?\?|->|[<>=!]=|[-+*/<>=!?:;,(){}\[\]])
      | (?P<other>\S)
    )""",
    re.VERBOSE,
)
_RANKS = {"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 4, "<=": 4, ">": 4, ">=": 4, "+": 5, "-": 5, "*": 6, "/": 6}
_HINTS = {
    "%": "use math.mod(a, b)",
    "^": "use math.pow(a, b)",
    '"': "strings take 'single quotes'",
    "'": "it is not closed",
}
_READABLE = (*PREFIXES.values(), "array", "geometry", "material", "texture")


@dataclass(frozen=True)
class Tree:
    """`sort` says what `value` and `parts` hold.

    number (value), name (full name), not and negate (part), chain (operators; operands), if (test, then, else),
    default (first, fallback), assign (full name; part), call (name; arguments), block (statements),
    loop (count, body), return (part), break, continue, and foreign (what it is), which only a game can answer.
    """

    sort: str
    value: float | str | tuple[str, ...] = ""
    parts: tuple["Tree", ...] = ()

    def walk(self) -> Iterator["Tree"]:
        yield self
        for part in self.parts:
            yield from part.walk()


ZERO = Tree("number", 0.0)


class _Token(NamedTuple):
    sort: str
    text: str
    column: int


def parse(text: str) -> Tree:
    """Text with a `;` is a block of statements; any other is one expression."""
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"it is longer than {MAX_LENGTH:,} characters", MAX_LENGTH + 1)
    parser = _Parser(text)
    statements = parser.statements("")
    if any(token.text == ";" for token in parser.tokens):
        return Tree("block", parts=statements)
    return statements[0] if statements else ZERO


def _tokens(text: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text.rstrip()):
        sort = match.lastgroup or ""
        word, column = match[sort], match.start(sort) + 1
        if sort == "other":
            raise ExpressionError(f"{word} is not Molang" + (f": {_HINTS[word]}" if word in _HINTS else ""), column)
        yield _Token(sort, full_name(word) if sort == "name" else word, column)
    yield _Token("end", "", len(text.rstrip()) + 1)


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = list(_tokens(text))
        self.place = self.depth = self.loops = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.place]

    def take(self, text: str) -> bool:
        found = self.next.text == text
        self.place += found
        return found

    def expected(self, what: str) -> ExpressionError:
        return ExpressionError(f"expected {what}, but found {self.next.text[:40] or 'the end'}", self.next.column)

    def need(self, text: str) -> None:
        if not self.take(text):
            raise self.expected(text)

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ExpressionError(f"its nesting is deeper than {MAX_NESTING}", self.next.column)

    def statements(self, closer: str) -> tuple[Tree, ...]:
        found = []
        while self.next.text != closer:
            if self.take(";"):
                continue
            found.append(self.expression())
            if self.next.text not in (";", closer):
                raise self.expected(f"an operator, ; or {closer or 'the end'}")
        return tuple(found)

    def expression(self) -> Tree:
        self.deeper()
        start = self.next
        if self.take("return"):
            tree = Tree("return", parts=(self.expression(),))
        else:
            tree = self.conditional()
            if self.take("??"):
                tree = Tree("default", parts=(tree, self.expression()))
            elif self.take("="):
                if tree.sort != "name" or not str(tree.value).startswith(("variable.", "temp.")):
                    raise ExpressionError("only a v. or t. variable can be assigned; to compare, use ==", start.column)
                tree = Tree("assign", tree.value, (self.expression(),))
        self.depth -= 1
        return tree

    def conditional(self) -> Tree:
        test = self.chain(1)
        if not self.take("?"):
            return test
        then, otherwise = self.expression(), ZERO
        if self.take(":"):
            self.deeper()
            otherwise = self.expression() if self.is_statement() else self.conditional()
            self.depth -= 1
        return Tree("if", parts=(test, then, otherwise))

    def is_statement(self) -> bool:
        return self.next.text == "return" or (self.next.sort == "name" and self.tokens[self.place + 1].text == "=")

    def chain(self, least: int) -> Tree:
        """Operators of one rank make one flat node, so that a long sum is not a deep tree."""
        tree = self.unary()
        while (rank := _RANKS.get(self.next.text, 0)) >= least:
            signs, operands = [], [tree]
            self.deeper()
            while _RANKS.get(self.next.text) == rank:
                signs.append(self.next.text)
                self.place += 1
                operands.append(self.chain(rank + 1))
            self.depth -= 1
            tree = Tree("chain", tuple(signs), tuple(operands))
        return tree

    def unary(self) -> Tree:
        sign = self.next.text
        if sign in ("!", "-", "+"):
            self.place += 1
            self.deeper()
            operand = self.unary()
            self.depth -= 1
            return operand if sign == "+" else Tree("not" if sign == "!" else "negate", parts=(operand,))
        tree = self.atom()
        while self.next.text in ("->", "["):
            if self.take("->"):
                self.atom()
                tree = Tree("foreign", "-> (another entity)")
            else:
                self.enclosed("[", "]")
                tree = Tree("foreign", "[ ] (a resource array)")
        return tree

    def enclosed(self, opener: str, closer: str) -> tuple[Tree, ...]:
        self.need(opener)
        found = [] if self.next.text == closer else [self.expression()]
        while self.take(","):
            found.append(self.expression())
        self.need(closer)
        return tuple(found)

    def atom(self) -> Tree:
        token = self.next
        if token.sort == "end" or (token.sort == "sign" and token.text not in "({"):
            raise self.expected("a value")
        self.place += 1
        if token.sort == "number":
            return Tree("number", float(token.text))
        if token.sort == "string":
            # Strings can only be compared, so a number far from any ordinary one can stand for each.
            return Tree("number", 2.0**40 + zlib.crc32(token.text.encode(errors="replace")))
        if token.sort == "name":
            return self.named(token)
        tree = self.expression() if token.text == "(" else Tree("block", parts=self.statements("}"))
        self.need(")" if token.text == "(" else "}")
        return tree

    def named(self, token: _Token) -> Tree:
        name = token.text
        if name in CONSTANTS:
            return Tree("number", CONSTANTS[name])
        if name in ("break", "continue"):
            if not self.loops:
                raise ExpressionError(f"{name} is outside any loop", token.column)
            return Tree(name)
        if name in ("loop", "for_each"):
            self.loops += 1
            parts = self.arguments(token, 2 if name == "loop" else 3)
            self.loops -= 1
            return Tree("loop", parts=parts) if name == "loop" else Tree("foreign", "for_each")
        if name in FUNCTIONS or name in DRAWS:
            return Tree("call", name, self.arguments(token, DRAWS.get(name) or FUNCTIONS[name][0]))
        if name == "this":
            return Tree("foreign", "this")
        if "." not in name or name.partition(".")[0] not in _READABLE:
            near = get_close_matches(name[:60], [*completions(), *([] if "." in name else [f"v.{name}"])], n=1)
            hint = f"; did you mean {near[0]}?" if near else ""
            raise ExpressionError(f"there is nothing called {name[:60]}{hint}", token.column)
        if name.startswith("query.") and self.next.text == "(":
            self.enclosed("(", ")")  # The game would answer; here the query is a variable that can be set.
        return Tree("name", name)

    def arguments(self, token: _Token, count: int | None) -> tuple[Tree, ...]:
        found = self.enclosed("(", ")")
        if len(found) != count if count else len(found) < 2:
            raise ExpressionError(f"{token.text} takes {count or 'two or more'} values, not {len(found)}", token.column)
        return found
