"""Ending a command tidily, whether by Ctrl-C or by SIGTERM, which is how a scheduler ends a job."""

import contextlib
import math
import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any, Final

GRACE_SECONDS: Final = 10.0  # of tidying, which SIGTERM does not cut short; it often comes twice
RETRY_SECONDS: Final = 0.05


class _Terminator:
    """The handler of SIGTERM."""

    def __init__(self) -> None:
        self._last, self._usual_hook = -math.inf, sys.unraisablehook

    def __call__(self, *_: object) -> None:
        if time.monotonic() - self._last > GRACE_SECONDS:
            self._last = time.monotonic()
            raise KeyboardInterrupt

    def on_unraisable(self, lost: Any) -> None:
        """Python drops an exception that arises in a destructor, so an interrupt is sent again."""
        if lost.exc_type is not KeyboardInterrupt:
            self._usual_hook(lost)
            return
        self._last = -math.inf
        again = threading.Timer(RETRY_SECONDS, signal.raise_signal, [signal.SIGTERM])
        again.daemon = True
        again.start()


def interrupts(number: signal.Signals) -> bool:
    """Tell whether a signal would raise KeyboardInterrupt."""
    handler = signal.getsignal(number)
    return handler is signal.default_int_handler or isinstance(handler, _Terminator)


@contextlib.contextmanager
def ending_tidily() -> Iterator[None]:
    """Let SIGTERM raise KeyboardInterrupt, and let no worker process outlive the block."""
    others = set(multiprocessing.active_children())
    with contextlib.ExitStack() as stack:
        ours = threading.current_thread() is threading.main_thread()
        if ours and signal.getsignal(signal.SIGTERM) is signal.SIG_DFL:
            handler = _Terminator()
            stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, handler))
            stack.callback(setattr, sys, "unraisablehook", sys.unraisablehook)
            sys.unraisablehook = handler.on_unraisable
        try:
            yield
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
