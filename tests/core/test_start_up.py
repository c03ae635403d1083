"""The first run compiles once, and later ones load only what they need."""

import contextlib
import os
import re
import subprocess
import sys

import numba
import numpy as np
import pytest
from support.paths import ROOT

from brainworks.core.jit import cache_files, first_run
from brainworks.core.jit.calls import type_of
from brainworks.core.jit.compile_progress import TimeLeft
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.state import State

# Two small warm-ups, which are announced as a long compile would be.
COMPILE = """
from brainworks.core.jit import first_run
from brainworks.envs.batch import precompile
from brainworks.envs.spaces.actions import MultiDiscreteActions
first_run.QUIET_SECONDS = 0.1
first_run.precompile([
    first_run.WarmUp(precompile._control_nobody, [precompile.look_up_controls]),
    first_run.WarmUp(precompile._reward_nobody, [precompile.compute_rewards]),
])
print(MultiDiscreteActions().decode([2, 0, 0, 3, 0, 1, 0, 0], None).tolist())
"""
# Prints the entry points that a job called, though its first `precompile` did not name them.
UNPLANNED = """
import gc, sys, numba, gymnasium as gym
from brainworks.core.jit import first_run
plans = []
first_run.precompile = lambda warm_ups: plans.append(list(warm_ups))
from brainworks.cli.main import app
first_run.WarmUp.pending = property(lambda warm_up: warm_up.entry_points)
{job}
called = {{o for o in gc.get_objects() if type(o) is numba.core.registry.CPUDispatcher}}
called = {{entry for entry in called if hasattr(entry, "compile_seconds") and entry.signatures}}
planned = {{entry for warm_up in plans[0] for entry in warm_up.entry_points}}
print(len(called), *sorted(entry.__name__ for entry in called - planned), file=sys.stderr)
"""
STEP = "env.reset(); env.step(env.action_space.sample())"
SHORT_RECIPE = """format = 1
minutes = 0.01
worlds = 4
env = { arena = "box" }
ppo = { n_steps = 8, batch_size = 32 }
evaluation = { matches = 1, benchmark = "none", video_seconds = 0.1 }
stage = [{ kind = "dagger" }, { kind = "ppo" }]
"""


def start(cache, **pipes):
    settings = os.environ | {"NUMBA_CACHE_DIR": str(cache), "TERM": "xterm", "COLUMNS": "100"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | pipes
    return subprocess.Popen([sys.executable, "-c", COMPILE], env=settings, text=True, **pipes)


@pytest.mark.slow
def test_processes_on_a_cold_cache_print_two_lines_between_them_and_later_ones_none(tmp_path):
    outs, errs = zip(
        *(run.communicate() for run in [start(tmp_path) for _ in range(3)]), strict=True
    )
    assert set(outs) == {"[[-1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, -1.0, 0.0]]\n"}
    assert re.fullmatch(
        r"brainworks: compiling, on the first run only. This takes about \d+ s.\n"
        r"brainworks: compiled in \d+ s.\n",
        "".join(errs),
    )
    assert len(list(tmp_path.rglob("*compute_rewards*.nbc"))) == 1
    assert start(tmp_path).communicate() == (outs[0], "")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX terminal")
def test_a_terminal_gets_one_bar_with_the_time_left(tmp_path):
    ours, theirs = os.openpty()
    with start(tmp_path, stderr=theirs), os.fdopen(ours, "rb", buffering=0) as terminal:
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while chunk := terminal.read(4096):
                shown += chunk
    text = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", shown.decode())
    assert text.count("\n") == 1
    assert re.search(r"Compiling, on the first run only \S+ +[1-9]\d?% 0:00:\d\d", text)
    assert "100%" in text


def test_the_time_left_follows_the_pace_of_the_machine():
    """Jobs that are due at 15, 35 and 55 s. With 5 s of trust, 35 for 15 is twice as slow."""
    time_left, done = TimeLeft({"a": 15, "b": 35, "c": 55}), set()
    assert time_left.at(10, done.__contains__) == 45
    assert time_left.at(25, done.__contains__) == 55 * 1.5 - 25  # the first is overdue
    done.add("a")
    assert time_left.at(35, done.__contains__) == 110 - 35
    assert time_left.at(60, done.__contains__) == 110 - 60
    done |= {"b", "c"}
    assert time_left.at(115, done.__contains__) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "job",
    [
        f"env = gym.make('BrainWorks/Hunt-v0'); {STEP}",
        f"env = gym.make_vec('BrainWorks/Duel-v0', 2, camera=True); {STEP}",
        "match expert:2 examples.hunter:Hunter --time-limit 1 --record match.replay",
        "watch rookie bot:1 --seconds 0.1 --size 160x90 --out match.gif",
        "train short.toml --threads 1",
    ],
    ids=lambda job: job[:20],
)
def test_a_job_names_all_that_it_will_compile_at_its_start(job, tmp_path):
    """Or its first run would show a second display. Loading an arena has one brief compile."""
    (tmp_path / "short.toml").write_text(SHORT_RECIPE)
    code = job if "gym" in job else f"app({job.split()}, standalone_mode=False)"
    command, settings = (
        [sys.executable, "-c", UNPLANNED.format(job=code)],
        {"PYTHONPATH": str(ROOT)},
    )
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | settings, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    count, *unplanned = done.stderr.decode().splitlines()[-1].split()
    assert (int(count) >= 8, set(unplanned) - {"trace_shape"}) == (True, set())


@pytest.mark.slow
def test_a_warm_start_imports_no_slow_library():
    code = (
        "import sys, gymnasium; env = gymnasium.make('brainworks:BrainWorks/Duel-v0');"
        "env.reset(); env.step(env.action_space.sample());"
        "print({'scipy.sparse', 'scipy.linalg', 'pydantic', 'rich', 'torch', 'numba.np.arrayobj'}"
        " & set(sys.modules))"
    )
    runs = [subprocess.run([sys.executable, "-c", code], capture_output=True) for _ in range(2)]
    assert runs[1].stdout.strip() == b"set()"


def test_our_quick_types_are_numbas():
    tables, plain = ArenaTables(), np.zeros((4, 4), np.float32)
    fixed = np.frombuffer(bytes(8), np.int32)
    for value in (State.blank(1, 2), tables.packed, plain, plain.T, plain[:, ::2], fixed):
        assert type_of(value) == numba.typeof(value)


def test_a_duels_records_fit_in_96_kb():
    assert sum(array.nbytes for array in State.blank(1, 2)) < 96_000


def test_a_warm_ups_name_holds_when_another_process_has_done_its_work(monkeypatch):
    warm_up = first_run.WarmUp(print, [numba.njit(lambda: 0)])
    before = warm_up.name
    monkeypatch.setattr(first_run, "is_compiled", lambda entry: True)
    assert (warm_up.pending, warm_up.name) == ([], before)


def test_a_deleted_cache_holds_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(cache_files, "readable_folders", lambda: [tmp_path / "gone"])
    assert not first_run.is_compiled(numba.njit(lambda: 0))
