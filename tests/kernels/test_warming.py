import subprocess
import sys

import pytest

SCRIPT = """
import gc, importlib, pkgutil
from numba.core.dispatcher import Dispatcher
import app
from app.kernels.jit import Piece, has_run
from app.kernels.ops import Op
from app.kernels.routines import routine
from app.record.warming import warm

warm()
# The editor loads its own kernel as it starts, and the GPU's when it finds one.
for module in pkgutil.walk_packages(app.__path__, "app."):
    if not module.name.startswith(("app.editor", "app.gpu")):
        importlib.import_module(module.name)
things = gc.get_objects()
kernels = [each for each in things if issubclass(type(each), Dispatcher) and each.py_func.__module__.startswith("app.")]
called = [each for each in things if type(each) in (Op, routine)]
functions = [each.py_func for each in things if type(each) is Piece] + [each._function for each in called]
functions += [each.py_func for each in kernels]
inner = {id(function.__globals__.get(name)) for function in functions for name in function.__code__.co_names}
left = [each.py_func for each in kernels if not has_run(each) and id(each) not in inner]
left += [each._function for each in called if not each._compiled]
print(len(kernels) > 50, [f"{each.__module__}.{each.__name__}" for each in left if "app.gpu" not in each.__module__])
"""


@pytest.mark.slow
def test_the_second_process_leaves_no_kernel_for_its_first_use():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "True []"
