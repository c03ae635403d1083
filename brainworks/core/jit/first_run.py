"""The one-off compile: it is announced, spread over the cores, and done once between processes."""

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final

HELPER_MARK: Final = "BRAINWORKS_COMPILE_HELPER"  # is in the environment once helpers have started
NOTICE_SECONDS: Final = 2.0  # a shorter compile or wait is not worth a second line

_may_end = threading.Event()


def end_if_interrupted() -> None:
    """From now on, Ctrl-C during a compile ends the process. LLVM would hold it up for long."""
    _may_end.set()


def is_compiled(entry: Any) -> bool:
    if not hasattr(entry, "stats") or entry.signatures:
        return True
    return any(Path(entry.stats.cache_path).glob(f"*{entry.py_func.__qualname__}*.nbi"))


def compile_once(entry: Any, label: str) -> None:
    """Let one process compile an entry point while any others wait, and then load it."""
    compile_for = entry.compile

    def in_turn(signature: Any) -> Any:
        if is_compiled(entry):
            return compile_for(signature)
        with _interruptible(), _turn(entry, label):
            if is_compiled(entry):
                return compile_for(signature)
            _say(f"compiling {label} (first run only)")
            began, compiled = time.monotonic(), compile_for(signature)
        if (seconds := time.monotonic() - began) > NOTICE_SECONDS:
            _say(f"compiled {label} in {seconds:.0f} s")
        return compiled

    entry.compile = in_turn


def compile_aside(module: str, entries: Mapping[str, Any]) -> None:
    """Have spare cores run `module` with the names of the entry points that need compiling."""
    wanted = [name for name, entry in entries.items() if not is_compiled(entry)]
    spare = min(usable_cores() - 1, len(wanted))
    if spare < 1 or HELPER_MARK in os.environ or getattr(sys, "frozen", False):
        return
    os.environ[HELPER_MARK] = "1"  # so that neither this process nor its children start more
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    for first in range(spare):
        command = [sys.executable, "-P", "-m", module, *wanted[first::spare]]
        with contextlib.suppress(OSError):  # this process will then compile them itself
            helper = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, env=settings
            )
            atexit.register(_dismiss, helper)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _dismiss(helper: "subprocess.Popen[bytes]") -> None:
    helper.kill()
    helper.wait()


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    ours = _may_end.is_set() and threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as stack:
        if ours and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            stack.callback(
                signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL)
            )
        yield


@contextlib.contextmanager
def _turn(entry: Any, label: str) -> Iterator[None]:
    import filelock  # only a first run needs it

    lock = filelock.FileLock(Path(entry.stats.cache_path, f"{entry.py_func.__name__}.lock"))
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(lock.acquire(NOTICE_SECONDS))
        except filelock.Timeout:
            _say(f"waiting for another process to compile {label}")
            stack.enter_context(lock.acquire())
        except (OSError, NotImplementedError):  # without locks, work may only be done twice
            pass
        yield


def _say(text: str) -> None:
    print(f"brainworks: {text}", file=sys.stderr, flush=True)
