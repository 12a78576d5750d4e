"""Sixteen pixels at once, for kernels: portable LLVM vectors, which become whatever the processor has.

The lanes are a block of 4 × 4 pixels, column by column. Arithmetic and comparisons work on them, and a plain number
beside them is spread over all sixteen. Memory is reached by address, unchecked.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer, infer_global, signature
from numba.extending import lower_builtin, models, register_model

types: Any = numba.types
Lanes: TypeAlias = Any
SIDE = 4
COUNT = SIDE * SIDE
BYTES = COUNT * 4
_SHORT, _INT, _LONG, _FLOAT = ir.IntType(16), ir.IntType(32), ir.IntType(64), ir.FloatType()


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(name=f"lanes({element})")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(manager, lanes, ir.VectorType(manager[lanes.element].get_value_type(), COUNT))


FLOATS, INTS, FLAGS = (_LanesType(element) for element in (types.float32, types.int32, types.boolean))


def _constant(element: Any, values: Any) -> Any:
    return ir.Constant(ir.VectorType(element, len(values)), list(values))


def _picked(b: Any, vector: Any, places: Any, other: Any = None) -> Any:
    return b.shuffle_vector(vector, vector if other is None else other, _constant(_INT, places))


def _spread(b: Any, value: Any) -> Any:
    first = b.insert_element(ir.Constant(ir.VectorType(value.type, COUNT), None), value, _INT(0))
    return _picked(b, first, [0] * COUNT)


def _call(b: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return b.call(cgutils.get_or_insert_function(b.module, kind, f"llvm.{name}"), values)


def _define(key: Any, build: Callable[..., Any], result: Any, addresses: int, forms: list[tuple[Any, ...]]) -> None:
    """Teach numba a function. Its first arguments may be addresses; the rest become lanes of one kind."""

    def kind_of(arguments: Any) -> Any:
        return next((kind for kind in (FLOATS, INTS, FLAGS) if kind in arguments), None)

    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, _: Any) -> Any:
            foreign = key is not build and kind_of(arguments) is None
            return None if foreign else signature(result or kind_of(arguments) or FLOATS, *arguments)

    def lower(context: Any, b: Any, call: Any, values: Any) -> Any:
        element, ready = (kind_of(call.args) or FLOATS).element, []
        for index, (value, kind) in enumerate(zip(values, call.args, strict=True)):
            if not isinstance(kind, _LanesType):
                value = context.cast(b, value, kind, types.int64 if index < addresses else element)
                value = value if index < addresses else _spread(b, value)
            ready.append(value)
        made = build(b, *ready)
        return context.get_dummy_value() if result is types.none else made

    Template.key = key
    infer(Template)
    infer_global(key, types.Function(Template))
    for form in forms:
        lower_builtin(key, *form)(lower)


def _operation(result: Any = None, addresses: int = 0) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The decorated function writes the code; kernels call it without its first argument."""

    def define(build: Callable[..., Any]) -> Callable[..., Any]:
        _define(build, build, result, addresses, [(types.VarArg(types.Any),)])
        return build

    return define


def _operator(name: str, on_floats: str, on_ints: str, *, compares: bool = False) -> None:
    def build(b: Any, x: Any, y: Any) -> Any:
        if compares:
            return b.fcmp_ordered(on_floats, x, y)
        return getattr(b, on_floats if x.type.element == _FLOAT else on_ints)(x, y)

    for key in (getattr(operator, name), *([] if compares else [getattr(operator, f"i{name.rstrip('_')}")])):
        _define(key, build, FLAGS if compares else None, 0, [(_LanesType, types.Any), (types.Number, _LanesType)])


for _names in (
    ("add", "fadd", "add"), ("sub", "fsub", "sub"), ("mul", "fmul", "mul"), ("truediv", "fdiv", ""),
    ("and_", "", "and_"), ("or_", "", "or_"), ("xor", "", "xor"), ("lshift", "", "shl"), ("rshift", "", "lshr"),
):  # fmt: skip
    _operator(*_names)
_operator("lt", "<", "", compares=True)
_operator("ge", ">=", "", compares=True)


def _math(name: str) -> Callable[..., Lanes]:
    return _operation()(lambda b, *values: _call(b, f"{name}.v{COUNT}f32", values[0].type, *values))


def _of_rows(order: str) -> Callable[..., float]:
    """The extreme of lanes that are alike in every column."""

    def build(b: Any, x: Any) -> Any:
        for half in (2, 1):
            one, other = (_picked(b, x, range(start, start + half)) for start in (0, half))
            x = b.select(b.fcmp_ordered(order, one, other), one, other)
        return b.extract_element(x, _INT(0))

    return _operation(types.float32)(build)


fma, magnitude, floor, sqrt = (_math(name) for name in ("fmuladd", "fabs", "floor", "sqrt"))
smallest, largest = _of_rows("<"), _of_rows(">")
some = _operation(types.boolean)(lambda b, x: b.icmp_unsigned("!=", b.bitcast(x, _SHORT), _SHORT(0)))
spread = _operation()(lambda b, x: x)
where = _operation()(lambda b, flags, yes, no: b.select(flags, yes, no))
# These two give their second argument for a NaN, so a clamped coordinate is always safe to index with.
least = _operation()(lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))
most = _operation()(lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y))
whole = _operation(INTS)(lambda b, x: b.fptosi(x, ir.VectorType(_INT, COUNT)))
real = _operation(FLOATS)(lambda b, x: b.sitofp(x, ir.VectorType(_FLOAT, COUNT)))
# These take two sets of lanes as one run of 32, and split it or interleave it.
evens = _operation()(lambda b, x, y: _picked(b, x, range(0, 2 * COUNT, 2), y))
odds = _operation()(lambda b, x, y: _picked(b, x, range(1, 2 * COUNT, 2), y))
woven_low = _operation()(lambda b, x, y: _picked(b, x, [k // 2 + k % 2 * COUNT for k in range(COUNT)], y))
woven_high = _operation()(lambda b, x, y: _picked(b, x, [k // 2 + k % 2 * COUNT for k in range(COUNT, 2 * COUNT)], y))
# The centre of each lane's pixel, from the block's corner.
columns = _operation()(lambda b: _constant(_FLOAT, [lane // SIDE + 0.5 for lane in range(COUNT)]))
rows = _operation()(lambda b: _constant(_FLOAT, [lane % SIDE + 0.5 for lane in range(COUNT)]))


@_operation(FLOATS, addresses=1)
def load(b: Any, address: Any) -> Any:
    kind = ir.VectorType(_FLOAT, COUNT)
    return b.load(b.inttoptr(address, kind.as_pointer()), align=4, typ=kind)


@_operation(INTS, addresses=1)
def load_words(b: Any, address: Any) -> Any:
    kind = ir.VectorType(_INT, COUNT)
    return b.load(b.inttoptr(address, kind.as_pointer()), align=4, typ=kind)


@_operation(FLOATS, addresses=1)
def load_bytes(b: Any, address: Any) -> Any:
    kind = ir.VectorType(ir.IntType(8), COUNT)
    return b.uitofp(b.load(b.inttoptr(address, kind.as_pointer()), align=1, typ=kind), ir.VectorType(_FLOAT, COUNT))


@_operation(types.none, addresses=1)
def store(b: Any, address: Any, value: Any) -> None:
    b.store(value, b.inttoptr(address, value.type.as_pointer()), align=4)


@_operation(types.none, addresses=2)
def store_rows(b: Any, address: Any, pitch: Any, value: Any) -> None:
    """Write the block into an ordinary picture, whose rows are `pitch` bytes apart."""
    for row in range(SIDE):
        part = _picked(b, value, range(row, COUNT, SIDE))
        b.store(part, b.inttoptr(b.add(address, b.mul(pitch, _LONG(row))), part.type.as_pointer()), align=4)


@_operation(INTS, addresses=2)
def load_rows(b: Any, address: Any, pitch: Any) -> Any:
    """The 32-bit words of a block of an ordinary picture."""
    kind = ir.VectorType(_INT, SIDE)
    starts = (b.inttoptr(b.add(address, b.mul(pitch, _LONG(row))), kind.as_pointer()) for row in range(SIDE))
    first, second, third, fourth = (b.load(start, align=4, typ=kind) for start in starts)
    upper, lower = _picked(b, first, range(2 * SIDE), second), _picked(b, third, range(2 * SIDE), fourth)
    return _picked(b, upper, [lane % SIDE * SIDE + lane // SIDE for lane in range(COUNT)], lower)


@_operation(types.float32)
def total(b: Any, x: Any) -> Any:
    """The sum of the lanes, in a fixed order."""
    for half in (8, 4, 2, 1):
        x = b.fadd(*(_picked(b, x, range(start, start + half)) for start in (0, half)))
    return b.extract_element(x, _INT(0))


def _in_order(b: Any, kind: Any, pointer: Any) -> Any:
    """A volatile load, which llvmlite cannot spell. LLVM neither moves it, nor turns it into an extraction."""
    value = ir.Instruction(b.block, kind, "load volatile", [pointer])
    value.descr = lambda out: out.append(f"load volatile {kind}, ptr {pointer.get_reference()}, align 4\n")
    b._insert(value)
    return value


def _fetcher(b: Any, address: Any, index: Any, stride: int, kind: Any) -> Callable[[int], Any]:
    """Reads what a lane's index points to. The indices go through memory, which beats extracting them."""
    slot = cgutils.alloca_once(b, index.type)
    b.store(index, slot)

    def fetch(lane: int) -> Any:
        own = b.zext(_in_order(b, _INT, b.gep(b.bitcast(slot, _INT.as_pointer()), [_INT(lane)])), _LONG)
        return _in_order(b, kind, b.inttoptr(b.add(address, b.mul(own, _LONG(stride))), kind.as_pointer()))

    return fetch


@_operation(INTS, addresses=1)
def gather(b: Any, address: Any, index: Any) -> Any:
    """The 32-bit words at each index."""
    fetch, vector = _fetcher(b, address, index, 4, _INT), ir.Constant(index.type, None)
    for lane in range(COUNT):
        vector = b.insert_element(vector, fetch(lane), _INT(lane))
    return vector


@_operation(types.UniTuple(INTS, 4), addresses=1)
def gather_fours(b: Any, address: Any, index: Any) -> Any:
    """The four 32-bit words from each index, in a table of pairs of words."""
    fetch, fours = _fetcher(b, address, index, 8, ir.VectorType(_INT, 4)), []
    for first in range(4):
        # Four pixels to a vector, four lanes apart, so that no shuffle crosses 128 bits.
        low, high = (_picked(b, fetch(lane), range(8), fetch(lane + 4)) for lane in (first, first + 8))
        fours.append(_picked(b, low, range(COUNT), high))

    def mixed(one: Any, other: Any, four: tuple[int, ...]) -> Any:
        return _picked(b, one, [start + place for start in range(0, COUNT, 4) for place in four], other)

    p, q, r, s = fours
    woven, paired = ((0, 16, 1, 17), (2, 18, 3, 19)), ((0, 1, 16, 17), (2, 3, 18, 19))
    return cgutils.pack_array(b, [mixed(mixed(p, q, w), mixed(r, s, w), v) for w in woven for v in paired])


@_operation(types.none, addresses=1)
def prefetch(b: Any, address: Any) -> None:
    _call(b, "prefetch.p0", ir.VoidType(), b.inttoptr(address, ir.PointerType()), _INT(0), _INT(3), _INT(1))
