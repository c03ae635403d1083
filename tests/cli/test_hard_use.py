"""Commands under a scheduler's signals, on full disks, and beside agents that print."""

import errno
import json
import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from brainworks.core.io import disk
from brainworks.core.system.signals import ending_tidily
from brainworks.view.replay import ReplayWarning, load_replay

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

NOISY = """
import atexit, ctypes, os, subprocess, sys
import numpy as np

atexit.register(print, "at exit")
subprocess.run([sys.executable, "-S", "-c", "print('a child')"])

def act(observations):
    os.write(1, b"a descriptor")
    ctypes.CDLL(None).printf(b"a buffer")
    print("the original", file=sys.__stdout__)
    return np.zeros((len(observations), 8), int)
"""


def start(folder, words, most_bytes=None, **pipes):
    """A limit on a file's size refuses writes as a quota does, and any user may set it."""

    def limit():
        if most_bytes:
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | pipes
    command = [sys.executable, "-P", "-m", "brainworks", *words.split()]
    return subprocess.Popen(command, cwd=folder, text=True, preexec_fn=limit, **pipes)


def terminated(folder, words, is_under_way):
    """Return what the command said. It must end as by Ctrl-C, and its children with it."""
    with start(folder, words) as process:
        try:
            while not is_under_way(watched := psutil.Process(process.pid)):
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.02)
            children = watched.children(recursive=True)
            process.terminate()
            process.terminate()
            errors = process.communicate(timeout=120)[1]  # which waits for the children's pipes too
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in errors) == (130, False), errors
    assert not [child for child in children if is_at_work(child)]
    return errors


def is_at_work(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE and "tracker" not in process.cmdline()[-1]
    except (psutil.Error, IndexError):
        return False


def files_in(folder):
    return sorted(name for _, folders, files in os.walk(folder) for name in folders + files)


@pytest.mark.slow
def test_sigterm_removes_an_unfinished_dataset(tmp_path):
    words = "collect random --steps 400000 --out . --env BrainWorks/Aim-v0"
    terminated(tmp_path, words, lambda _: "metadata.json" in files_in(tmp_path))
    assert files_in(tmp_path) == []


@pytest.mark.slow
def test_sigterm_ends_ffmpeg_and_removes_its_files(tmp_path):
    words = "watch bot:1 bot:1 --arena box --seconds 3000 --size 320x160 --out a.mp4"
    terminated(tmp_path, words, lambda _: "video.mp4" in files_in(tmp_path))
    assert files_in(tmp_path) == []


@pytest.mark.slow
def test_sigterm_ends_a_benchmarks_workers(tmp_path):
    words = "benchmark bot:1 --quick --threads 2 --out out"

    def working(process):
        return sum(child.cpu_times().user > 0.5 for child in process.children()) >= 2

    assert "resumes it" in terminated(tmp_path, words, working)


@pytest.mark.slow
def test_sigterm_keeps_the_start_of_a_replay(tmp_path):
    partial = tmp_path / "a.replay.partial"
    words = "match bot:1 bot:1 --arena box --time-limit 7000 --record a.replay"
    terminated(tmp_path, words, lambda _: partial.exists() and partial.stat().st_size > 30_000)
    assert files_in(tmp_path) == ["a.replay"]
    with pytest.warns(ReplayWarning):
        assert len(load_replay(tmp_path / "a.replay")) > 40


def test_a_sigterm_that_a_destructor_swallows_comes_again():
    class Swallower:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    def work():
        Swallower()
        for _ in range(3000):
            threading.Event().wait(0.01)

    with pytest.raises(KeyboardInterrupt), ending_tidily():
        work()
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


@pytest.mark.slow
def test_nothing_that_an_agent_prints_reaches_the_json(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    words = "match noisy:act bot:1 --matches 1 --time-limit 1 --json"
    out, errors = start(tmp_path, words).communicate()
    assert json.loads(out)["players"][0]["forfeits"] == 0
    for words in ("at exit", "a child", "a descriptor", "a buffer", "the original"):
        assert words in errors


def test_a_dataset_that_cannot_fit_is_not_begun(run, tmp_path, monkeypatch):
    """A step is 334 floats, 8 integers, a reward and two flags: 1,410 bytes."""
    usage = disk.shutil.disk_usage(tmp_path)._replace(free=10**9)
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda path: usage)
    status, _, errors = run("collect", "random", "--steps", 10**7, "--out", "new/data")
    assert (status, files_in(tmp_path)) == (2, [])
    assert "needs 14.1 GB of space, and 1.0 GB is free" in errors


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "collect random --steps 3000 --out .",
        "watch bot:1 bot:1 --arena box --seconds 20 --size 320x160 --out a.mp4",
    ],
)
def test_a_quota_ends_a_command_with_its_cause_and_leaves_nothing(tmp_path, run, words):
    assert run(*words.replace("3000", "1").replace("s 20", "s 0.1").split())[0] == 0  # compiles
    (folder := tmp_path / "limited").mkdir()
    process = start(folder, words, most_bytes=100_000)
    errors = process.communicate()[1]
    assert (process.returncode, files_in(folder), "Traceback" in errors) == (2, [], False)
    assert "File too large" in errors or "size limit" in errors


@pytest.mark.slow
def test_a_result_that_cannot_be_written_is_a_plain_error(tmp_path):
    with (tmp_path / "out").open("w") as file:
        process = start(tmp_path, "arenas --json", most_bytes=10, stdout=file)
        errors = process.communicate()[1]
    assert (process.returncode, errors) == (
        2,
        "brainworks: Cannot write the output: File too large.\n",
    )


def test_space_is_reserved_where_the_system_has_no_call_for_it(tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EOPNOTSUPP, "")

    monkeypatch.setattr(os, "posix_fallocate", unsupported, raising=False)
    (tmp_path / "a").write_bytes(b"kept")
    disk.reserve(tmp_path / "a", 2**20 + 5)
    assert (tmp_path / "a").read_bytes() == b"kept" + bytes(2**20 + 5)


@pytest.mark.slow
def test_a_reader_that_has_left_causes_no_traceback():
    words = [sys.executable, "-m", "brainworks", "arenas", "box", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 1)
