"""The benchmark's shards on a Ray cluster, which is started here on the loopback address."""

import json
import os
import subprocess
import sys

import pytest
from support.system import without_progress

from brainworks import InputError
from brainworks.agents.benchmark import benchmark

pytestmark = pytest.mark.slow

AGENT = """
import os
from pathlib import Path
import numpy as np

def fickle(observations):
    fuse = Path({fuse!r})
    if fuse.exists():
        fuse.unlink()
        os._exit(1)
    return np.random.randint(2, size=(len(observations), 8))

fickle.options = {{"ticks_per_step": 20}}
"""
DRIVER = """
import json, sys
from pathlib import Path
import ray
from brainworks.agents.benchmark.ray_cluster import cluster
from brainworks.agents.benchmark.protocol import Shard
from brainworks.agents.benchmark.jobs import play_job
from brainworks.agents.benchmark.shards import Batch
from brainworks.agents.benchmark.v2.scenes import SceneTrial

mixed = [Shard("seen", "mine:fickle", f"bot:{n}", 1, 40 + n, 1, ("atrium",)) for n in (1, 2)]
shards = [Batch(tuple(mixed)), SceneTrial("weapon_choice", "mine:fickle")]
here = list(map(play_job, shards))
ray.init("local", num_cpus=1, include_dashboard=False, object_store_memory=10**8)
Path(sys.argv[1]).touch()
with cluster("auto") as play:
    print(json.dumps([here, list(play(shards))]))
"""
HOST = """
import json, subprocess, sys
import ray

own = ray.init("local", num_cpus=0, include_dashboard=False, object_store_memory=10**8)
words = "benchmark", "random", "--quick", "--ray", own.address_info["gcs_address"]
done = subprocess.run([sys.executable, "-c", sys.argv[1], *words], capture_output=True, text=True)
print(json.dumps([done.returncode, done.stderr]))
"""
GUEST = "import ray; ray.__version__ = '2.0.1'; from brainworks.cli.main import main; main()"
LOOPBACK = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def test_a_cluster_gives_the_same_shards_though_a_worker_dies(tmp_path):
    fuse = tmp_path / "fuse"
    (tmp_path / "mine.py").write_text(AGENT.format(fuse=str(fuse)))
    command, settings = [sys.executable, "-c", DRIVER, str(fuse)], os.environ | LOOPBACK
    done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, timeout=600)
    assert done.returncode == 0, done.stderr.decode()
    here, there = json.loads(done.stdout.splitlines()[-1])
    assert (here == there, fuse.exists(), here[0][0]["errors"]) == (True, False, [])


def test_a_cluster_of_another_version_is_refused_in_one_line(tmp_path):
    command, settings = [sys.executable, "-c", HOST, GUEST], os.environ | LOOPBACK
    done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, timeout=600)
    assert done.returncode == 0, done.stderr.decode()
    status, errors = json.loads(done.stdout.splitlines()[-1])
    assert (status, without_progress(errors).count("\n")) == (2, 1), errors
    assert "Ray: 2.0.1" in errors
    assert "same versions" in errors


def test_a_client_address_without_the_client_names_the_extra(monkeypatch):
    from brainworks.agents.benchmark.ray_cluster import cluster

    monkeypatch.setitem(sys.modules, "grpc", None)
    with pytest.raises(ImportError, match=r'pip install "\.\[ray\]"'), cluster("ray://"):
        pass


def test_an_address_with_no_port_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(InputError, match="HOST:PORT"):
        benchmark("random", ray="nowhere", out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
