"""Warm-ups for the first run: all that an env, or a match between some agents, will call."""

import functools
from collections.abc import Iterable, Sequence

import numpy as np

from brainworks.arena.model import Arena
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import WarmUp
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.controller import idle_controls, store_controls
from brainworks.engine.engine import Engine
from brainworks.engine.precompile import engine_warm_ups
from brainworks.engine.workers import NO_WORLDS
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.rewards.compute import blank_buffers, compute_rewards
from brainworks.envs.rewards.terms import TERMS
from brainworks.envs.spaces.actions import (
    ContinuousActions,
    MultiDiscreteActions,
    curve_turns,
    look_up_controls,
)
from brainworks.envs.spaces.buffer import ENCODERS, ObservationBuffer
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.parts import CAMERA, VECTOR
from brainworks.view.camera_sense import EngineCamera


def match_warm_ups(
    players: Iterable[object], arenas: Sequence[Arena] | None = None
) -> list[WarmUp]:
    """Return those of the engine, and of each PolicyAgent among the players."""
    warm_ups = engine_warm_ups(arenas)
    for player in players:
        if isinstance(player, PolicyAgent):
            warm_ups += [*_interface_warm_ups(player.interface), *player.warm_ups()]
    return warm_ups


def env_warm_ups(
    interface: AgentInterface, opponents: Iterable[object], arenas: Sequence[Arena] | None = None
) -> list[WarmUp]:
    rewards = WarmUp(_reward_nobody, [compute_rewards])
    return [*match_warm_ups(opponents, arenas), *_interface_warm_ups(interface), rewards]


def _interface_warm_ups(interface: AgentInterface) -> list[WarmUp]:
    encoders = dict(ENCODERS)
    if interface.camera:
        from brainworks.view.camera import photograph_worlds  # loads the renderer

        encoders[CAMERA] = photograph_worlds
    used = [encoders[part] for part in interface.parts if part != VECTOR]
    used += interface.spaces.encoders if VECTOR in interface.parts else ()
    return [
        WarmUp(functools.partial(_observe_nobody, interface), used),
        WarmUp(_control_nobody, [look_up_controls, curve_turns, store_controls]),
    ]


def _observe_nobody(interface: AgentInterface) -> None:
    engine = Engine(1)
    ObservationBuffer(engine.seat_view(), EngineCamera(engine), range(1), interface).observe(
        NO_WORLDS
    )


def _control_nobody() -> None:
    MultiDiscreteActions().decode(np.zeros(MultiDiscreteActions.shape, np.int64), None)
    ContinuousActions().decode(np.zeros(ContinuousActions.shape), None)
    Engine(1).set_controls(0, idle_controls(0), NO_WORLDS)


def _reward_nobody() -> None:
    percepts, tables = Engine(1).state.percepts, ArenaTables()
    arenas, weights = (tables.levels.map_entities, tables.navs), np.zeros(len(TERMS))
    direct(compute_rewards)(
        NO_WORLDS, percepts, *arenas, weights, 0.0, 0.0, blank_buffers(1, 1, len(TERMS))
    )
