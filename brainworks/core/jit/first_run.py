"""The one-off compile: spread over the cores, done once between processes, and shown once.

A job passes `precompile` a warm-up for each entry point that it will call. An entry point that no
warm-up covered is compiled on its first call.
"""

import contextlib
import gc
import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

from brainworks.core.jit.cache_files import CacheFiles
from brainworks.core.jit.compile_progress import show_compile_progress
from brainworks.core.jit.kernel_cache import kernel_folder
from brainworks.core.jit.locks import lock
from brainworks.core.system.processes import usable_cores
from brainworks.core.system.progress import progress_hidden
from brainworks.core.system.signals import interrupts

# A first guess at an entry point's compile time, which the display corrects as it goes.
BASE_SECONDS: Final = 0.2
SECONDS_PER_NODE: Final = 0.0005  # of its kernels' syntax
QUIET_SECONDS: Final = 5.0  # a shorter compile is not worth announcing

_HELPER: Final = f"from {__name__} import run_helper; run_helper()"
_may_end = threading.Event()
_precompiling = threading.Event()


class WarmUp(NamedTuple):
    """A way to get some entry points compiled.

    Attributes:
        run: Calls them with arguments of their usual types. It must be picklable.
        entry_points: Those that it calls, in order.
    """

    run: Callable[[], object]
    entry_points: Sequence[Any]

    @property
    def pending(self) -> list[Any]:
        return [entry for entry in self.entry_points if not is_compiled(entry)]

    @property
    def seconds(self) -> float:
        return sum(entry.compile_seconds for entry in self.pending)

    @property
    def name(self) -> str:
        return str(self.entry_points[0].py_func.__qualname__)


class Job(NamedTuple):
    """A warm-up as a helper is told of it."""

    name: str
    run: Callable[[], object]


def precompile(warm_ups: Iterable[WarmUp]) -> None:
    """Compile now whatever these need, on every core, under one progress display."""
    if _precompiling.is_set():  # a warm-up is making an engine of its own
        return
    distinct = {tuple(warm_up.entry_points): warm_up for warm_up in warm_ups}
    if not (pending := [warm_up for warm_up in distinct.values() if warm_up.pending]):
        return
    pending.sort(key=lambda warm_up: -warm_up.seconds)
    shares = _share_out(pending, usable_cores())
    queue = [Job(warm_up.name, warm_up.run) for warm_up in pending]
    with contextlib.ExitStack() as stack:
        stack.enter_context(_interruptible())
        if stack.enter_context(_announced(shares)):
            for _ in shares[1:]:
                stack.enter_context(_helper(queue))
        with _as_warm_up():
            _take_turns(queue)
            for warm_up in pending:  # this waits for those that others are compiling
                if warm_up.pending:
                    warm_up.run()


def compile_once(entry: Any, kernel_size: int) -> None:
    """Let one process compile an entry point while any others wait, and then load it."""
    compile_for = entry.compile

    def in_turn(signature: Any) -> Any:
        if is_compiled(entry):
            return compile_for(signature)
        alone = [[WarmUp(entry, [entry])]]
        with (
            _interruptible(),
            _announced(alone),
            _lock(entry.py_func.__qualname__, wait=True),
            _garbage_kept(),
        ):
            return compile_for(signature)

    entry.compile, entry.compile_seconds = in_turn, BASE_SECONDS + SECONDS_PER_NODE * kernel_size


def is_compiled(entry: Any) -> bool:
    if not hasattr(entry, "stats") or entry.signatures:
        return True
    return CacheFiles(entry).exist()


def end_if_interrupted() -> None:
    """From now on, Ctrl-C or SIGTERM ends a compiling process at once. LLVM would hold it up."""
    _may_end.set()


def run_helper() -> None:
    """The program of a helper process, which reads its warm-ups from standard input."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    queue = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with _as_warm_up():
        _take_turns(queue)


def _end_with_parent() -> None:
    """Standard input closes when the parent ends, however it does."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


@contextlib.contextmanager
def _as_warm_up() -> Iterator[None]:
    _precompiling.set()
    try:
        with progress_hidden(), _garbage_kept():
            yield
    finally:
        _precompiling.clear()


def _take_turns(queue: list[Job]) -> None:
    """Run each job that no other process has claimed."""
    with contextlib.ExitStack() as claims:
        for name, run in queue:
            if claims.enter_context(_lock(f"{name}.claim", wait=False)):
                run()


def _share_out(warm_ups: list[WarmUp], cores: int) -> list[list[WarmUp]]:
    """Foretell what each process will take: the next one, whenever it is free."""
    worth_it = 1 + int(sum(warm_up.seconds for warm_up in warm_ups) / QUIET_SECONDS)
    count = 1 if getattr(sys, "frozen", False) else min(cores, len(warm_ups), worth_it)
    shares: list[list[WarmUp]] = [[] for _ in range(count)]
    for warm_up in warm_ups:
        min(shares, key=lambda share: sum(own.seconds for own in share)).append(warm_up)
    return shares


@contextlib.contextmanager
def _announced(shares: list[list[WarmUp]]) -> Iterator[bool]:
    """Show the progress, and yield True, unless it is brief or another process is showing it."""
    due: dict[Any, float] = {}
    for share in shares:
        entries = [entry for warm_up in share for entry in warm_up.pending]
        times = itertools.accumulate(entry.compile_seconds for entry in entries)
        due |= zip(entries, times, strict=True)
    with contextlib.ExitStack() as stack:
        wanted = max(due.values(), default=0.0) >= QUIET_SECONDS and not _precompiling.is_set()
        if shown := wanted and stack.enter_context(_lock("display", wait=False)):
            stack.enter_context(show_compile_progress(due, is_compiled))
        yield shown


@contextlib.contextmanager
def _helper(queue: list[Job]) -> Iterator[None]:
    """Have a spare core run some warm-ups. If it fails, this process gets to them in the end."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            helper = subprocess.Popen(
                [sys.executable, "-P", "-c", _HELPER],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            )
            stack.callback(helper.wait)
            stack.callback(helper.kill)
            assert helper.stdin
            stack.callback(helper.stdin.close)  # unbuffered, so this cannot fail
            pickle.dump(queue, helper.stdin)
        yield


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    ours = _may_end.is_set() and threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as stack:
        for number in filter(interrupts, (signal.SIGINT, signal.SIGTERM) if ours else ()):
            stack.callback(signal.signal, number, signal.signal(number, signal.SIG_DFL))
        yield


@contextlib.contextmanager
def _garbage_kept() -> Iterator[None]:
    """Compiling makes millions of objects, most of which last. Searching them is wasted time."""
    with contextlib.ExitStack() as stack:
        if gc.isenabled():
            stack.callback(gc.enable)
        gc.disable()
        yield


def _lock(name: str, wait: bool) -> contextlib.AbstractContextManager[bool]:
    return lock(kernel_folder() / f"{name}.lock", wait)
