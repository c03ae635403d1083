"""A demo as a Minari dataset of one episode."""

import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from brainworks.agents.collect import episode_of, write_dataset
from brainworks.arena.modes import FREE_FOR_ALL
from brainworks.client.demos.controls import ControlReader, held_for_a_step
from brainworks.client.demos.match import DemoMatch
from brainworks.client.mirror.mirror import Mirror
from brainworks.client.mirror.precompile import MIRROR_WARM_UP
from brainworks.core.clock import DT
from brainworks.core.errors import InputError
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import precompile
from brainworks.envs.batch.precompile import env_warm_ups
from brainworks.envs.config.options import Options
from brainworks.envs.rewards.compute import REWARD, blank_buffers, compute_rewards
from brainworks.envs.spaces.buffer import ObservationBuffer
from brainworks.envs.spaces.rows import Observations, stacked, take
from brainworks.view.camera_sense import EngineCamera
from brainworks.view.replay.reader import ReplayWarning

ENV_IDS = ("Duel", "TeamDeathmatch", "CaptureTheFlag")  # by mode

_compute_rewards = direct(compute_rewards)


def collect_demo(path: Path, given: Mapping[str, Any], steps: int, root: Path) -> str:
    """Add a dataset of up to so many steps under a Minari root, and return its id."""
    match = DemoMatch(path)
    mode, players = match.seating.mode, len(match.names)
    name = "FreeForAll" if mode == FREE_FOR_ALL and players > 2 else ENV_IDS[mode]
    options = Options.for_id(env_id := f"BrainWorks/{name}-v0", given)
    if match.ticks <= options.interface.ticks_per_step:
        raise InputError(f"{path} is too short for one step.")
    if not match.complete:
        warnings.warn(f"{path} is cut off.", ReplayWarning, stacklevel=1)
    precompile([*env_warm_ups(options.interface, []), MIRROR_WARM_UP])
    return write_dataset(path.stem, env_id, given, _episodes(match, options, steps), root)


def _episodes(match: DemoMatch, options: Options, steps: int) -> Iterator[list[Any]]:
    interface, stride = options.interface, options.interface.ticks_per_step
    ticks, action_set = match.play(interface.seat), interface.action_set
    reader, scorer = ControlReader(mirror := next(ticks)), _Scorer(options)
    scorer.reward(mirror, 0.0)
    observations, rewards = [_observe(mirror, options)], []
    for _ in ticks:
        reader.follow()
        if len(reader.rows) % stride == 0:
            action = action_set.encode(held_for_a_step(reader.rows[-stride:]))
            mirror.engine.set_controls(mirror.seating.own_seat, action_set.decode(action, 1))
            observations.append(_observe(mirror, options))
            rewards.append(scorer.reward(mirror, stride * DT))
        if len(rewards) == steps:
            break
    starts = range(0, stride * len(rewards), stride)
    controls = np.concatenate([held_for_a_step(reader.rows[at : at + stride]) for at in starts])
    actions = action_set.encode(controls).astype(action_set.space().dtype)
    truncated = np.arange(len(rewards)) == len(rewards) - 1
    arrays = stacked(observations), actions, np.array(rewards), np.zeros_like(truncated), truncated
    yield [episode_of(None, *arrays)]


def _observe(mirror: Mirror, options: Options) -> Observations:
    engine, seats = mirror.engine, range(mirror.seating.own_seat, mirror.seating.own_seat + 1)
    buffer = ObservationBuffer(engine.seat_view(), EngineCamera(engine), seats, options.interface)
    return take(buffer.observe_only(engine.all_worlds), 0)


class _Scorer:
    def __init__(self, options: Options) -> None:
        self._options, self._buffers = options, blank_buffers(1, 1, len(options.weights))

    def reward(self, mirror: Mirror, seconds: float) -> float:
        engine, seat, options = mirror.engine, mirror.seating.own_seat, self._options
        percepts = engine.state.percepts[:, seat : seat + 1]
        arenas = engine.tables.levels.map_entities, engine.tables.navs
        weights = options.weights, options.team_spirit
        _compute_rewards(engine.all_worlds, percepts, *arenas, *weights, seconds, self._buffers)
        return float(self._buffers.rewards[0, REWARD])
