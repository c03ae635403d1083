"""A wheel built from the sdist is whole, and works with no extras in a clean environment."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import installs
import pytest
from installs import MOVED, ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return installs.build_wheel(tmp_path_factory.mktemp("wheel"))


def test_the_wheel_holds_every_source_and_data_file(wheel):
    source, expected = wheel.parent / "source", set()
    for folder in ("brainworks", *MOVED):
        files = (path for path in (source / folder).rglob("*") if path.is_file())
        prefix = "brainworks/" if folder in MOVED else ""
        expected |= {prefix + path.relative_to(source).as_posix() for path in files}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
    assert {"brainworks/train/ppo.toml", "brainworks/arena/builtin/atrium.toml"} <= expected


def test_the_wheel_works_beside_a_users_own_train_and_envs(wheel, tmp_path):
    pinned = "--constraint", ROOT / "constraints.txt"
    programs = installs.install(tmp_path, wheel.as_uri(), more=pinned)
    installs.lend_kernels(tmp_path)
    installs.use(tmp_path, programs)


def test_a_clone_without_symlinks_imports_from_its_root(wheel, tmp_path):
    source = shutil.copytree(wheel.parent / "source", tmp_path / "clone")
    for name in MOVED:
        (source / "brainworks" / name).write_text(f"../{name}")  # as Git leaves it
    code = "import brainworks.train as t; print(t.__file__)"
    found = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=source, env=libraries())
    assert Path(found.decode().strip()) == source / "train" / "__init__.py"


def libraries():
    """With -S, these are found but the editable install is not."""
    return os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
