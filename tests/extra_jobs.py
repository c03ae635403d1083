"""The job that the manual gives for each extra. `installs.py` runs this where only that one is.

Usage: python extra_jobs.py EXTRA, in an empty folder.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DUEL = "brainworks:BrainWorks/Duel-v0"
PROGRAMS = Path(sys.executable).parent


def brainworks(words):
    return subprocess.check_output([PROGRAMS / "brainworks", *words.split()], text=True)


def view():
    import gymnasium as gym

    os.environ["SDL_VIDEODRIVER"] = "dummy"
    brainworks("match bot:5 bot:3 --matches 1 --time-limit 2 --record duel.replay")
    brainworks("replay duel.replay --size 320x180 --out duel.mp4")
    brainworks("watch bot:5 bot:3 --seconds 1 --size 320x180 --out duel.gif")
    filmed = gym.wrappers.RecordVideo(gym.make(DUEL, render_mode="rgb_array"), "videos")
    for env in (filmed, gym.make(DUEL, render_mode="human")):
        env.reset(seed=0)
        env.step(env.action_space.sample())
        env.close()
    assert "pygame" in sys.modules
    assert all(path.stat().st_size for path in map(Path, ("duel.mp4", "duel.gif")))
    assert list(Path("videos").glob("*.mp4"))


def pettingzoo():
    from brainworks.envs.pettingzoo import parallel_env

    zoo = parallel_env(learners=3, skill=[2, 5])
    zoo.reset(seed=0)
    assert len(zoo.step({name: zoo.action_space(name).sample() for name in zoo.agents})[0]) == 3


def minari():
    import minari

    os.environ["MINARI_DATASETS_PATH"] = str(Path("datasets").absolute())
    brainworks("collect bot:4 --steps 500 --out datasets --against bot:3 --reward shaped")
    episodes = minari.load_dataset("duel-bot-4-v0").iterate_episodes()
    assert sum(map(len, episodes)) == 500


def ray():
    """On a cluster of this machine alone, at the loopback address."""
    os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        port, client_port = a.getsockname()[1], b.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        words = (
            f"start --head --block --port {port} --ray-client-server-port {client_port} "
            f"--num-cpus 1 --include-dashboard false --object-store-memory {10**8}"
        )
        head = subprocess.Popen([PROGRAMS / "ray", *words.split(), "--temp-dir", scratch])
        try:
            while not listening(client_port):
                assert head.poll() is None
                time.sleep(1)
            rate = "benchmark random --quick --json --out rated --ray"  # the second run resumes
            for address in (f"ray://127.0.0.1:{client_port}", f"127.0.0.1:{port}"):
                assert json.loads(brainworks(f"{rate} {address}"))["seen"]["opponents"]
        finally:
            head.terminate()
            head.wait()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def vizdoom():
    found = json.loads(brainworks("speed duel --seconds 0.1 --rounds 1 --worlds 4 --json"))
    assert any(row["times_vizdoom"] for row in found["steps"])


JOBS = {job.__name__: job for job in (view, pettingzoo, minari, ray, vizdoom)}

if __name__ == "__main__":
    JOBS[sys.argv[1]]()
