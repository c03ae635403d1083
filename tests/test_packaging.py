"""A wheel built from the sdist holds every source and data file."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
MOVED = ("agents", "envs", "train")  # top-level folders that install inside the package


def test_the_wheel_is_complete(tmp_path):
    source, expected = tmp_path / "source", set()
    for folder in ("brainworks", *MOVED):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", *MOVED)
        )
        files = (path for path in (source / folder).rglob("*") if path.is_file())
        prefix = "brainworks/" if folder in MOVED else ""
        expected |= {prefix + path.relative_to(source).as_posix() for path in files}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
    assert {"brainworks/train/ppo.toml", "brainworks/arena/builtin/atrium.toml"} <= expected
