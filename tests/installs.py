"""Installs the package into a clean environment, and uses it as a stranger would.

Usage: python tests/installs.py [--git] [--train | --extra NAME] [--oldest] [--python PATH] [--cold]
    [--keep DIR]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from extra_jobs import JOBS

ROOT = Path(__file__).parents[1]
MOVED = ("agents", "envs", "train")  # top-level folders that install inside the package
USE = """
import hashlib, gymnasium as gym, brainworks, train, envs
from brainworks.agents import load_agent
assert "site-packages" in brainworks.__file__ and train.OWN and envs.OWN
env = gym.make("BrainWorks/FreeForAll-v0", opponent=[load_agent("champion"), "bot:2"])
env.reset(seed=0)
assert all(env.step(env.action_space.sample())[0].shape == (334,) for _ in range(100))
envs, digest = gym.make_vec("BrainWorks/FreeForAll-v0", 8, autopilot=5), hashlib.sha256()
envs.reset(seed=0)
for _ in range(1000):
    digest.update(envs.step(envs.action_space.sample() * 0)[0])
print(digest.hexdigest()[:16])  # the same wherever seeds carry over
"""
SHORT_RECIPE = """format = 1
start = "rookie"
minutes = 0.1
evaluation = { matches = 1, benchmark = "none", video_seconds = 1 }
"""


def build_wheel(folder):
    """Build from a copy without the symlinks, as on Windows, and by way of the sdist."""
    source = folder / "source"
    for name in ("brainworks", *MOVED):
        shutil.copytree(
            ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", *MOVED)
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, source]
    subprocess.run(command, check=True, capture_output=True, cwd=folder)
    return next(folder.glob("*.whl"))


def oldest_versions(extra):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    return [requirement.replace(">=", "==") for requirement in wanted]


def install(folder, url, python=sys.executable, extra=None, more=()):
    """Return the new environment's folder of programs."""
    subprocess.run([python, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [python, "-m", "pip", "--python", folder / "venv", "install", "--no-compile", "-q"]
    name = f"brainworks-arena[{extra}]" if extra else "brainworks-arena"
    subprocess.run([*pip, f"{name} @ {url}", *more], check=True)
    return programs


def lend_kernels(folder):
    """Spare the installed copy its first compile."""
    (package,) = (folder / "venv").glob("[Ll]ib/**/site-packages/brainworks")
    kernels = Path("__pycache__", "brainworks-kernels")
    if (ROOT / "brainworks" / kernels).is_dir():
        shutil.copytree(ROOT / "brainworks" / kernels, package / kernels)


def use(folder, programs, extra=None):
    """Work in a folder that has its own `train.py` and `envs/`."""
    work = folder / "work"
    (work / "envs").mkdir(parents=True)
    for own in ("train.py", "envs/__init__.py"):
        (work / own).write_text("OWN = True\n")
    (work / "short.toml").write_text(SHORT_RECIPE)
    settings = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}

    def run(program, *words, status=0):
        command = [programs / program, *words]
        done = subprocess.run(command, cwd=work, env=settings, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    assert "--matches" in run("brainworks", "match", "--help").stdout
    assert "Traceback" not in run("brainworks", "match", "--matches", "x", status=2).stderr
    print("Seed 0 gives", run("python", "-c", USE).stdout, end="")
    match = "match", "rookie", "bot:1", "--matches", "2", "--time-limit", "120", "--json"
    rookie, bot = json.loads(run("brainworks", *match).stdout)["players"]
    assert rookie["frags"] > bot["frags"]
    train = extra == "train"
    trained = run("python", "-m", "brainworks", "train", "short.toml", status=0 if train else 2)
    assert (work / "runs/short-1/video.mp4").exists() if train else "[train]" in trained.stderr
    if extra in JOBS:
        run("python", "-P", ROOT / "tests" / "extra_jobs.py", extra)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in ("--git", "--oldest", "--cold"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--extra", choices=["train", *JOBS], help="install it alone, and use it")
    parser.add_argument("--train", action="store_const", const="train", dest="extra")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--keep", type=Path, help="a new folder to work in, which is kept")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(exist_ok=not args.keep)
        clone = ROOT.as_uri().replace("file://", "git+file://localhost")  # pip wants a host
        url = clone if args.git else build_wheel(folder).as_uri()
        versions = oldest_versions(args.extra) if args.oldest else []
        programs = install(folder, url, args.python, args.extra, versions)
        if not args.cold:
            lend_kernels(folder)
        use(folder, programs, args.extra)
    print("It installs and works.")


if __name__ == "__main__":
    main()
