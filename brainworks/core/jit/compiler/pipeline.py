"""Compiles each entry point as one whole program. It uses many private parts of Numba.

Numba would optimise every kernel, with all that it calls, and emit machine code that nothing runs.
Here a kernel is only translated. The entry point gathers the translations, makes them private so
that LLVM may change how they are called, and optimises them once.
"""

from types import SimpleNamespace
from typing import Any, Final

import llvmlite.binding as llvm
from numba.core import caching, codegen, compiler, typed_passes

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
    "ir_legalization",  # it only marks where variables end, and kernels count no references
    "annotate_types",
    "dump_parfor_diagnostics",
}
LINKED_AT_ONCE: Final = 24  # modules; each link takes time by the size of what is linked into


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
        builder = llvm.create_pass_builder(self._codegen._tm, _tuning(self.vectorises))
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


def _tuning(vectorises: bool) -> Any:
    options = llvm.create_pipeline_tuning_options(speed_level=3)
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


def _is_ours(context: Any) -> bool:
    libraries = context._codelib_stack
    return bool(libraries) and isinstance(libraries[-1], _KernelLibrary | _EntryLibrary)


def _gather(whole: Any, libraries: list[Any]) -> None:
    """Add to a module these libraries' code, and that of all which they call."""
    own = {function.name for function in whole.functions if not function.is_declaration}
    callees = _callers_first(libraries)
    kernels = [library._final_module for library in callees if isinstance(library, _KernelLibrary)]
    for first in range(0, len(kernels), LINKED_AT_ONCE):
        bundle = kernels[first].clone()
        for module in kernels[first + 1 : first + LINKED_AT_ONCE]:
            bundle.link_in(module, preserve=True)
        whole.link_in(bundle)
    for library in callees:
        if not isinstance(library, _KernelLibrary):
            whole.link_in(library._get_module_for_linking(), preserve=True)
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
        from brainworks.core.jit.compiler.lowering import with_shortcuts  # slow to import

        with with_shortcuts(_is_ours):
            return super().compile_extra(function)

    def define_pipelines(self) -> list[Any]:
        from brainworks.core.jit.compiler.lowering import KernelLowering

        state = self.state
        state.library = self.library_class(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        (manager,) = super().define_pipelines()
        manager.passes = [
            (KernelLowering if stage is typed_passes.NativeLowering else stage, description)
            for stage, description in manager.passes
            if stage.name() not in IDLE_PASSES
        ]
        return [manager]


class _EntryCompiler(_KernelCompiler):
    library_class = _EntryLibrary


class _VectorisedCompiler(_KernelCompiler):
    library_class = _VectorisedLibrary


FOR_KERNELS: Final = {"pipeline_class": _KernelCompiler, "no_cpython_wrapper": True}
FOR_ENTRIES: Final = {"pipeline_class": _EntryCompiler}
FOR_VECTORISED_ENTRIES: Final = {"pipeline_class": _VectorisedCompiler}
