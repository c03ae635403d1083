"""Demos as replays, and the recording of a connection as either."""

import tempfile
from pathlib import Path

from brainworks.client.demos.match import DemoMatch
from brainworks.client.mirror.precompile import MIRROR_WARM_UP
from brainworks.core.io.files import check_new, partial_of, reading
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


def demo_for(path: Path) -> Path:
    """Return the demo to record, given the name of a new demo or replay."""
    for new in (path, partial_of(path)):
        check_new(new)
    return path if is_demo(path) else path.with_name(path.name + DEMO_SUFFIXES[-1])


def convert_recording(demo: Path, path: Path) -> None:
    """Make the replay that was asked for, if any. The demo stays unless that holds all its play."""
    if demo != path and demo.exists() and write_replay(demo, path):
        demo.unlink()
