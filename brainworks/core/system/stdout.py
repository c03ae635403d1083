"""Keeps a command's standard output for its result, whatever an agent's code prints."""

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import TextIO

_set_aside: list[TextIO] = []


@contextlib.contextmanager
def private_stdout() -> Iterator[None]:
    """Move `sys.stdout` off descriptor 1, which C libraries and child processes write to.

    That one leads to standard error for good, as C empties its buffers only when the process ends.
    """
    usual = sys.__stdout__
    if sys.stdout is not usual or usual is None or sys.stderr is None:
        yield  # there is none, or the caller has taken it
        return
    usual.flush()
    with (
        os.fdopen(os.dup(1), "w", buffering=1, encoding=usual.encoding, errors=usual.errors) as own,
        contextlib.redirect_stdout(own),
    ):
        os.dup2(2, 1)
        yield


@contextlib.contextmanager
def result_only() -> Iterator[None]:
    """Send all that Python prints to standard error, unless it is printed to `result_stream`."""
    _set_aside.append(sys.stdout)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        _set_aside.pop()


def result_stream() -> TextIO:
    return _set_aside[0] if _set_aside else sys.stdout
