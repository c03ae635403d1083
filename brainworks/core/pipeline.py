"""Compiles each entry point as one whole program. This is the only user of Numba's private parts.

Numba would optimise every kernel, with all that it calls, and emit machine code that nothing runs.
Here a kernel is only translated. The entry point gathers the translations, makes them private so
that LLVM may change how they are called, and optimises them once.
"""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, Final

import llvmlite.binding as llvm
import numba
from numba.core import codegen, compiler

KNOWN_NUMBA: Final = (0, 68)  # any other compiles in its usual way, and only speed is lost
# Kernels use none of what these passes of Numba's look for.
IDLE_PASSES: Final = {
    "with_lifting",
    "inline_closure_likes",
    "rewrite_semantic_constants",
    "dead_branch_prune",
    "Rewrite dynamic raises",
    "make_function_op_code_to_jit_function",
    "inline_inlinables",
    "find_literally",
    "literal_unroll",
    "LiteralPropagation",
    "nopython_rewrites",
    "nopython_supported_feature_validation",
    "annotate_types",
    "dump_parfor_diagnostics",
}


class _KernelLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def _get_module_for_linking(self) -> Any:
        whole = llvm.parse_assembly(str(self._codegen._create_empty_module(self.name)))
        _gather(whole, [self])
        return whole


class _EntryLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        _gather(self._final_module, self._linking_libraries)
        self._linking_libraries = []
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        for level in (1, 3):  # the first drops the unused words of the tuples that kernels pass
            passes, builder = self._codegen._module_pass_manager(opt=level)
            passes.run(self._final_module, builder)


def _gather(whole: Any, libraries: list[Any]) -> None:
    """Add to a module these libraries' code, and that of all which they call."""
    own = {function.name for function in whole.functions if not function.is_declaration}
    for library in _callers_first(libraries):
        is_ours = isinstance(library, _KernelLibrary)
        whole.link_in(library._final_module if is_ours else library._get_module_for_linking(), True)
    for function in whole.functions:
        if not function.is_declaration and function.name not in own:
            function.linkage = llvm.Linkage.linkonce_odr


def _callers_first(libraries: list[Any]) -> Iterator[Any]:
    """The linker drops what nothing has called yet."""
    order: dict[Any, None] = {}

    def visit(library: Any) -> None:
        if library not in order:
            for callee in library._linking_libraries * isinstance(library, _KernelLibrary):
                visit(callee)
            order[library] = None

    for library in libraries:
        visit(library)
    return reversed(order)


class _KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    library_class: type = _KernelLibrary

    def define_pipelines(self) -> list[Any]:
        state = self.state
        state.library = self.library_class(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        (manager,) = super().define_pipelines()
        manager.passes = [stage for stage in manager.passes if stage[0].name() not in IDLE_PASSES]
        return [manager]


class _EntryCompiler(_KernelCompiler):
    library_class = _EntryLibrary


_KNOWN: Final = numba.version_info.short == KNOWN_NUMBA
FOR_KERNELS: Final = (
    {"pipeline_class": _KernelCompiler, "no_cpython_wrapper": True} if _KNOWN else {}
)
FOR_ENTRIES: Final = {"pipeline_class": _EntryCompiler} if _KNOWN else {}
