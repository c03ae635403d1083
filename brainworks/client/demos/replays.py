"""Demos as replays, and the recording of a connection as either."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from brainworks.client.demos.match import DemoMatch
from brainworks.client.mirror.physics import MIRROR_WARM_UP
from brainworks.client.protocol.demos import DemoWriter
from brainworks.core.errors import InputError
from brainworks.core.io.files import check_new, reading
from brainworks.core.jit.first_run import precompile
from brainworks.envs.batch.precompile import match_warm_ups
from brainworks.view.precompile import RECORDING_WARM_UPS
from brainworks.view.replay.reader import DEMO_SUFFIXES, is_demo
from brainworks.view.replay.writer import ReplayRecorder


def write_replay(demo: Path, path: Path) -> bool:
    """Return whether it holds all of the demo's play."""
    match = DemoMatch(demo)
    precompile([*match_warm_ups([]), *RECORDING_WARM_UPS, MIRROR_WARM_UP])
    recorder = ReplayRecorder(path, match.names, match.seating.rules)
    try:
        for mirror in match.play():
            recorder(mirror.engine)
        recorder.close(match.complete)
    finally:
        recorder.close(whole=False)
    return match.is_all


def replay_bytes(demo: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write_replay(demo, path := Path(folder, "demo.replay"))
        with reading(path):
            return path.read_bytes()


@contextlib.contextmanager
def demo_recording(path: Path | None) -> Iterator[DemoWriter | None]:
    """Record a demo. If the name is not a demo's, make a replay of it at the end."""
    if path is None:
        yield None
        return
    check_new(path)
    demo = path if is_demo(path) else path.with_name(path.name + DEMO_SUFFIXES[-1])
    writer = DemoWriter(demo)
    try:
        with writer:
            yield writer
    except InputError:  # it is the cause that must be told
        with contextlib.suppress(InputError):
            _convert(demo, path)
        raise
    _convert(demo, path)


def _convert(demo: Path, path: Path) -> None:
    """The demo stays unless the replay holds all of its play."""
    if demo != path and demo.exists() and write_replay(demo, path):
        demo.unlink()
