"""Lets LLVM treat each entry point as a whole program.

Numba links kernels in as if other code might call them, so LLVM must keep their calling convention:
dozens of unused words of array descriptions at every call. Nothing else does call them.
"""

from collections.abc import Container
from typing import Any

from llvmlite.binding import Linkage
from numba.core import codegen


def seal_libraries(names: Container[str]) -> None:
    """Make the callees of the named functions private. Another Numba may only lose the speed."""
    library_class = getattr(codegen, "CPUCodeLibrary", None)
    optimise = getattr(library_class, "_optimize_final_module", None)
    if optimise is None:
        return

    def seal_and_optimise(library: Any) -> None:
        if library.name in names:
            for function in library._final_module.functions:
                if not function.is_declaration and function.linkage == Linkage.linkonce_odr:
                    function.linkage = Linkage.internal
        optimise(library)

    setattr(library_class, "_optimize_final_module", seal_and_optimise)  # noqa: B010
