"""numba's compiler, without the work that our kernels do not need. The first run after installing waits for it."""

import gc
from collections.abc import Callable
from typing import Any

from llvmlite import binding
from numba.core import codegen, compiler

_ENVIRONMENT = "_ZN08NumbaEnv"
_NEEDLESS = ("nopython_rewrites", "inline_closure_likes", "with_lifting")
"""The passes for array expressions, comprehensions and `with`."""


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that counts no references, which is all that numba's earlier rounds of optimising are for."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _PieceLibrary(_Library):
    """Code that is only ever inlined. Its callers optimise it, and it needs no machine code of its own."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        # numba writes to a global of each function, so that much must exist.
        names = [each.name for each in self._final_module.global_variables if each.name.startswith(_ENVIRONMENT)]
        stub = binding.parse_assembly("\n".join(f'@"{name}" = common global i64 0' for name in names))
        stub.triple, stub.data_layout = self._final_module.triple, self._final_module.data_layout
        self._codegen._add_module(stub)
        self._finalized = True


def _with_room(job: Callable[[Any], Any], function: Any) -> Any:
    return job(function)


# Python maps and unmaps a chunk of its stack each time that calls cross one's end, as the compiler's do without cease.
# A frame this large gets a chunk with room for them all.
_with_room.__code__ = _with_room.__code__.replace(co_stacksize=66_000)


class Compiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        # Compiling makes a great many objects, and each collection would walk them all again.
        was_on = gc.isenabled()
        gc.disable()
        try:
            return _with_room(super().compile_extra, function)
        finally:
            if was_on:
                gc.enable()


class NoAllocCompiler(Compiler):
    LIBRARY: type = _Library

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _NEEDLESS]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.LIBRARY(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class PieceCompiler(NoAllocCompiler):
    LIBRARY = _PieceLibrary
