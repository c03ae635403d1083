"""The first run compiles once, and later ones load only what they need."""

import os
import subprocess
import sys

from brainworks.engine.state import State

PROGRAM = """
import numpy as np
from brainworks.envs.spaces.actions import ACTION_KINDS
print(ACTION_KINDS["multidiscrete"].decode([2, 0, 0, 3, 0, 1, 0, 0], None).tolist())
"""


def test_processes_on_a_cold_cache_compile_once_between_them(tmp_path):
    settings = {"env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, "text": True}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    runs = [
        subprocess.Popen([sys.executable, "-c", PROGRAM], **settings, **pipes) for _ in range(3)
    ]
    outs, errs = zip(*(run.communicate() for run in runs), strict=True)
    assert set(outs) == {"[[-1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, -1.0]]\n"}
    assert "".join(errs).count("compiling the actions") == 1


def test_a_warm_start_imports_no_slow_library():
    code = (
        "import sys, gymnasium; env = gymnasium.make('brainworks:BrainWorks/Duel-v0');"
        "env.reset(); env.step(env.action_space.sample());"
        "print({'scipy.sparse', 'scipy.linalg', 'pydantic', 'rich', 'torch'} & set(sys.modules))"
    )
    runs = [subprocess.run([sys.executable, "-c", code], capture_output=True) for _ in range(2)]
    assert runs[1].stdout.strip() == b"set()"


def test_a_duels_records_fit_in_64_kb():
    assert sum(array.nbytes for array in State.blank(1, 2)) < 64_000
