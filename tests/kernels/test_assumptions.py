"""What the kernels assume of numba's internals. If one fails after an upgrade, `app/kernels/` must follow."""

import ctypes

import numba
import numpy as np
import pytest

from app.kernels.jit import by_address, kernel, no_alloc
from app.kernels.memory import Memory, array_at, layout, record_at, take_turn
from app.kernels.routines import enter, from_column, listed, routine

RECORD = layout("count", "weight")


@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_an_array_is_five_words_then_its_shape_then_its_strides(dimensions):
    model = numba.core.datamodel.default_manager[numba.types.Array(numba.float64, dimensions, "C")]
    assert model._fields == ("meminfo", "parent", "nitems", "itemsize", "data", "shape", "strides")
    context = numba.core.registry.cpu_target.target_context
    assert context.get_abi_sizeof(model.get_data_type()) == 8 * (5 + 2 * dimensions)


@routine
def _report(first, second, n, whole, grid, fraction, line):
    first[0, 0], first[0, 1], first[1, 0], first[1, 1] = n, whole, fraction, second[0, 1]
    first[2, 0], first[2, 1] = grid[1, 0, 2] + grid.shape[1] * 100, line[-1] + len(line) * 100


@no_alloc
def _call(calls, first, second, column):
    enter(calls[0, 0], (from_column(first, column), second, 7), calls[0, 1])


def test_a_routine_called_by_address_gets_every_kind_of_argument():
    call = _report.bound((-3, np.arange(24.0).reshape(2, 4, 3), 0.25, np.array([5.0, 6.0])))
    first = np.zeros((3, 4))
    _call(listed([call]), first, np.array([[8.0, 9.0]]), 2)
    assert first.tolist() == [[0, 0, 7, -3], [0, 0, 0.25, 9], [0, 0, 414, 206]]


def _store(place, value):
    place[0] = 2 * value


def test_a_kernel_compiled_for_its_address_takes_the_c_calling_convention():
    compiled = by_address(_store, (numba.types.CPointer(numba.float64), numba.float64), _store)
    result = ctypes.c_double()
    ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_double)(compiled.address)(ctypes.addressof(result), 1.5)
    assert result.value == 3


@kernel
def _read(record, numbers, counter):
    found = record_at(record, RECORD)
    return found.count, found.weight, array_at(numbers, np.float32)[2], take_turn(counter), take_turn(counter)


def test_records_arrays_and_counters_are_reached_by_address():
    memory = Memory()
    places = memory.record(RECORD, weight=0.5, count=-4), memory.hold(np.arange(4), np.float32)
    assert _read(*places, memory.hold(np.array([10]))) == (-4, 0.5, 2, 10, 11)
