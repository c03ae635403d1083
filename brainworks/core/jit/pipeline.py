"""Compiles each entry point as one whole program. It uses many private parts of Numba.

Numba would optimise every kernel, with all that it calls, and emit machine code that nothing runs.
Here a kernel is only translated. The entry point gathers the translations, makes them private so
that LLVM may change how they are called, and optimises them once.
"""

from types import SimpleNamespace
from typing import Any, Final

import llvmlite.binding as llvm
import numba
from numba.core import caching, codegen, compiler
from numba.np import arrayobj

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


_index_from_either_end = arrayobj.fix_integer_index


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
    vectorises = False

    def finalize(self) -> None:
        _gather(self._final_module, self._linking_libraries)
        self._linking_libraries.clear()
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        for variable in self._final_module.global_variables:  # each kernel's unused Python context
            if variable.linkage == llvm.Linkage.common and self.name not in variable.name:
                variable.linkage = llvm.Linkage.internal
        for level in (1, 3):  # the first drops the unused words of the tuples that kernels pass
            builder = llvm.create_pass_builder(self._codegen._tm, _tuning(level, self.vectorises))
            builder.getModulePassManager().run(self._final_module, builder)

    def serialize_using_object_code(self) -> Any:
        """Store the names that are called from outside, in place of code for others to link in."""
        self._ensure_finalized()
        module = self._final_module
        names = [
            f'define void @"{f.name}"() {{ ret void }}'
            for f in module.functions
            if not f.is_declaration and f.linkage == llvm.Linkage.external
        ]
        names += [
            f'@"{v.name}" = global i8 0'
            for v in module.global_variables
            if v.linkage == llvm.Linkage.common
        ]
        outline = llvm.parse_assembly("\n".join(names)).as_bitcode()
        return self.name, "object", (self._get_compiled_object(), outline)


class _VectorisedLibrary(_EntryLibrary):
    vectorises = True


def _tuning(level: int, vectorises: bool) -> Any:
    options = llvm.create_pipeline_tuning_options(speed_level=level)
    options.loop_vectorization = options.loop_interleaving = vectorises
    options.slp_vectorization = False
    return options


class _LightCache(caching.FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba would first import all that compiling needs."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)

    def _index_key(self, signature: Any, target: Any) -> Any:
        """Leave out the bytecode, which a new docstring shifts. The digest stands for it."""
        return signature, target.magic_tuple()


def load_lightly(entry: Any) -> None:
    entry._cache = _LightCache(entry.py_func)


def _index_from_start(context: Any, builder: Any, kind: Any, index: Any, size: Any) -> Any:
    """Kernels never index from an array's end, so they need not test each index's sign."""
    libraries = context._codelib_stack
    if libraries and isinstance(libraries[-1], _KernelLibrary | _EntryLibrary):
        return context.cast(builder, index, kind, numba.intp)
    return _index_from_either_end(context, builder, kind, index, size)


def _gather(whole: Any, libraries: list[Any]) -> None:
    """Add to a module these libraries' code, and that of all which they call."""
    own = {function.name for function in whole.functions if not function.is_declaration}
    for library in _callers_first(libraries):
        is_ours = isinstance(library, _KernelLibrary)
        whole.link_in(library._final_module if is_ours else library._get_module_for_linking(), True)
    for function in whole.functions:
        if not function.is_declaration and function.name not in own:
            function.linkage = llvm.Linkage.linkonce_odr


def _callers_first(libraries: list[Any]) -> list[Any]:
    """The linker drops what nothing has called yet."""
    order: dict[Any, None] = {}

    def visit(library: Any) -> None:
        if library not in order:
            for callee in library._linking_libraries * isinstance(library, _KernelLibrary):
                visit(callee)
            order[library] = None

    for library in libraries:
        visit(library)
    return list(order)[::-1]


class _KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    library_class: type = _KernelLibrary

    def compile_extra(self, function: Any) -> Any:
        """Numba compiles under one lock, so nobody else meets the replaced function."""
        before, arrayobj.fix_integer_index = arrayobj.fix_integer_index, _index_from_start
        try:
            return super().compile_extra(function)
        finally:
            arrayobj.fix_integer_index = before

    def define_pipelines(self) -> list[Any]:
        state = self.state
        state.library = self.library_class(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        (manager,) = super().define_pipelines()
        manager.passes = [stage for stage in manager.passes if stage[0].name() not in IDLE_PASSES]
        return [manager]


class _EntryCompiler(_KernelCompiler):
    library_class = _EntryLibrary


class _VectorisedCompiler(_KernelCompiler):
    library_class = _VectorisedLibrary


FOR_KERNELS: Final = {"pipeline_class": _KernelCompiler, "no_cpython_wrapper": True}
FOR_ENTRIES: Final = {"pipeline_class": _EntryCompiler}
FOR_VECTORISED_ENTRIES: Final = {"pipeline_class": _VectorisedCompiler}
