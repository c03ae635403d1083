"""Writes an agent's episodes as a Minari dataset, for offline RL."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Final

import gymnasium
import numpy as np

from brainworks.agents.agent import AgentError
from brainworks.bots.skill import BOT_VERSION
from brainworks.core.clock import DT
from brainworks.core.errors import USER_CODE_ERRORS, InputError, needs_extra
from brainworks.core.io.disk import check_disk, reserve
from brainworks.core.io.files import writing
from brainworks.core.jit.first_run import precompile
from brainworks.core.system.progress import Progress
from brainworks.core.version import VERSION
from brainworks.engine.match_config import check_seed
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.precompile import env_warm_ups
from brainworks.envs.config.ids import known_id
from brainworks.envs.config.options import Options
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.policies.runner import PolicyRunner, SeatedAgent
from brainworks.envs.spaces.forms import observation_bytes
from brainworks.envs.spaces.rows import arrays_of, stacked, take

with needs_extra("minari"):
    import h5py  # noqa: F401 (Minari would miss it only once the episodes are played)
    import minari
    from minari.data_collector import EpisodeBuffer
    from minari.dataset.minari_storage import MinariStorage

BATCH_BYTES: Final = 2**28  # of the observations that are held at once
DISK_MARGIN: Final = 1.5  # of an episode's arrays, which are stored in whole chunks
EPISODE_BYTES: Final = 2**16  # at most, beside those
MAX_WORLDS: Final = 256
MAX_NAME: Final = 100  # characters


def collect(
    agent: PolicyAgent,
    env_id: str,
    given: Mapping[str, Any],
    steps: int,
    seed: int,
    root: Path,
    threads: int,
    progress: Progress,
) -> str:
    """Add a dataset of exactly `steps` steps under a Minari root, and return its id."""
    given = {**given, **agent.interface.as_options()}
    options = Options.for_id(env_id, given)
    with writing(root):
        check_disk("this dataset", root, _least_bytes(options, steps))
    lineup = options.lineup
    precompile(env_warm_ups(options.interface, [agent, *lineup.seated], lineup.played_arenas()))
    batches = _batches(agent, options, steps, seed, threads, progress)
    return write_dataset(agent.name, env_id, given, batches, root)


def write_dataset(
    player: str, env_id: str, given: Mapping[str, Any], batches: Iterable[list[Any]], root: Path
) -> str:
    """Add a dataset of batches of episodes under a Minari root, and return its id."""
    env = gymnasium.make(known_id(env_id), **given)
    words = re.findall(r"[a-z0-9]+", f"{env.spec and env.spec.name} {player}".lower())
    name = "-".join(words)[:MAX_NAME] + "-v0"
    if os.path.lexists(root / name):
        raise InputError(f"{root / name} exists, and a dataset is never overwritten.")
    with writing(root):
        root.mkdir(parents=True, exist_ok=True)
        # Minari would join a relative path to itself.
        with tempfile.TemporaryDirectory(dir=root.absolute(), prefix=".partial") as scratch:
            (draft := Path(scratch, name)).mkdir()
            spaces = env.observation_space, env.action_space
            storage = MinariStorage.new(draft / "data", *spaces, env.spec, jpeg_encoding=False)
            about = f"BrainWorks Arena {VERSION}, bots of version {BOT_VERSION}"
            labels = {"dataset_id": name, "algorithm_name": player, "description": about}
            storage.update_metadata(labels | {"minari_version": minari.__version__})
            for episodes in batches:
                _append(storage, episodes)
            draft.rename(root / name)
    return name


def episode_of(seed: int | None, *arrays: Any) -> Any:
    """The arrays are the observations, actions, rewards, terminations and truncations."""
    return EpisodeBuffer(None, seed, None, *arrays, {})


def _least_bytes(options: Options, steps: int) -> int:
    """Each step has an observation, an action, a reward and two flags."""
    action = options.interface.action_set.space().sample()
    return steps * (observation_bytes(options.interface) + np.asarray(action).nbytes + 10)


def _append(storage: MinariStorage, episodes: list[Any]) -> None:
    """HDF5 does not report a refused write: it crashes. So it writes only where we have before.

    It fills the zeros that it finds at its file's end, and cuts off those that are left.
    """
    (file,) = storage.data_path.glob("*.hdf5")
    if not file.stat().st_size:  # zeros alone are no HDF5 file, so its heading must come first
        reserve(file, EPISODE_BYTES)
        os.truncate(file, 0)
        storage.update_episodes([])
    arrays = sum(
        array.nbytes
        for own in episodes
        for array in (*arrays_of(own.observations).values(), own.actions)
    )
    reserve(file, int(DISK_MARGIN * arrays) + EPISODE_BYTES * len(episodes))
    storage.update_episodes(episodes)


def _batches(
    agent: PolicyAgent, options: Options, steps: int, seed: int, threads: int, progress: Progress
) -> Iterator[list[Any]]:
    """Episode i has the seed `seed + i`. The last is truncated where the steps run out."""
    longest = min(steps, int(options.time_limit / DT / options.interface.ticks_per_step) + 1)
    size = observation_bytes(options.interface) * longest
    left = steps
    while left:
        worlds = max(1, min(-(-left // longest), BATCH_BYTES // size, MAX_WORLDS))
        played, buffers = _play(agent, BatchedEnv(options, worlds, threads), seed, longest), []
        for world in range(worlds):
            observations, actions, rewards, terminated, ended = (
                take(p, np.s_[:, world]) for p in played
            )
            length = min(left, int(ended.argmax()) + 1 if ended.any() else len(ended))
            last = np.arange(length) == length - 1
            over = last & terminated[length - 1]
            parts = (
                take(observations, slice(length + 1)),
                actions[:length],
                rewards[:length],
                over,
                last ^ over,
            )
            buffers += [episode_of(seed + world, *parts)] if length else []
            left -= length
        yield buffers
        seed += worlds
        progress(1.0 - left / steps)


def _play(agent: PolicyAgent, batch: BatchedEnv, seed: int, most: int) -> list[Any]:
    """Play until every world has ended once. Return arrays of [step, world]."""
    engine, action_set = batch.engine, batch.action_set
    rows: list[tuple[Any, ...]] = []
    policies, seated = PolicyRunner(), SeatedAgent(agent, seat=0)
    done = np.zeros(batch.num_worlds, bool)
    with contextlib.closing(batch):
        seeds = [{"seed": check_seed(seed + world)} for world in range(batch.num_worlds)]
        batch.reset(engine.all_worlds, seeds)
        observations, dtype = [batch.observe()], action_set.space().dtype
        while not done.all() and len(rows) < most:
            try:
                fresh = np.zeros_like(done)  # what follows a world's first episode is not kept
                actions = policies.query(engine, seated, engine.all_worlds, fresh)
                if agent.interface.action_set is not action_set:  # it knows no messages
                    actions = action_set.encode(
                        agent.interface.action_set.decode(actions, len(done))
                    )
                actions = action_set.check(actions, len(done))
                observations.append(batch.step(actions, autoreset=True))
            except USER_CODE_ERRORS as error:  # it may be anyone's code
                raise AgentError(agent.name, error) from error
            results = batch.results
            terminated, truncated = results.flags()
            done |= terminated | truncated
            rows.append((actions.astype(dtype), results.rewards(), terminated, done.copy()))
    return [stacked(column) for column in (observations, *zip(*rows, strict=True))]
