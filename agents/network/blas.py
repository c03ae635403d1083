"""Setting NumPy's BLAS up for many small products."""

import functools
from contextlib import AbstractContextManager
from typing import Any, Final

import numpy as np
from threadpoolctl import ThreadpoolController

LARGE: Final = 640  # rows and columns; more than any product of ours has


def one_blas_thread() -> AbstractContextManager[Any]:
    """More would spin beside the worlds' threads, and could change the order of a sum."""
    limit: AbstractContextManager[Any] = _controller().limit(limits=1)
    return limit


def touch_blas_buffer() -> None:
    """OpenBLAS prefetches past what it uses. From untouched pages, that can triple its time."""
    square = np.ones((LARGE, LARGE), np.float32)
    np.matmul(square, square)


@functools.cache
def _controller() -> Any:
    controller = ThreadpoolController().select(user_api="blas")
    with controller.limit(limits=1):
        touch_blas_buffer()
    return controller
