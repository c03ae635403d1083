"""The engine's step, its resets, and the policies that it runs between ticks."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scenes import occupants

from brainworks import load_arena
from brainworks.core.jit.records import raw_bytes
from brainworks.engine.controller import AgentSeat
from brainworks.engine.engine import Engine
from brainworks.engine.loadout import LoadoutConfig
from brainworks.engine.match_config import MatchConfig
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.policies.runner import PolicyRunner
from brainworks.envs.spaces.interface import AgentInterface

BOX = load_arena("box")
CONFIGS = st.builds(
    lambda seats, seed, health: MatchConfig(
        BOX, occupants(seats), seed, loadouts=(LoadoutConfig(health),) * len(seats)
    ),
    st.lists(st.sampled_from([1, 4.5, None]), min_size=3, max_size=3),
    st.integers(0, 2**62),
    st.sampled_from([50, 125]),
)


def world_bytes(engine, world):
    return [raw_bytes(array)[world].tobytes() for array in engine.state]


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.lists(CONFIGS, min_size=2, max_size=6))
def test_a_world_that_is_reset_among_others_equals_one_that_starts_alone(configs):
    with Engine.start(configs) as engine:
        engine.step(30)
        engine.reset(engine.all_worlds[::-1].copy(), configs)
    for world, config in enumerate(reversed(configs)):
        assert world_bytes(engine, world) == world_bytes(Engine.start([config]), 0)


def test_an_agent_has_the_senses_and_wrist_that_its_seat_names():
    state = Engine.start([MatchConfig(BOX, (AgentSeat(1), AgentSeat(5)), 0)]).state
    assert state.controllers["aim_accuracy"].tolist() == [[0.770, 0.862]]
    assert state.awareness["acuity"]["sight"].tolist() == [[0.75, 1.0]]


def logging_agent(log, ticks, fails_at=None):
    def policy(context):
        time = int(context.view.percepts["time"][context.world_ids[0], context.seat])
        log.append((f"every {ticks}", time, context.world_ids.tolist(), context.fresh.all()))
        if time == fails_at:
            context.forfeit(0, ValueError())
        return np.tile([1, 0, 0, 0, 0, 0, 0, 0], (len(context.world_ids), 1))

    return PolicyAgent("logger", AgentInterface(ticks_per_step=ticks), lambda seed: policy)


@pytest.mark.parametrize("watched", [False, True])
def test_policies_act_when_due_and_the_steps_stages_run_once_at_its_end(watched):
    log, ticks, policies = [], [], PolicyRunner()
    policies.assign([[logging_agent(log, 2), logging_agent(log, 4)]] * 2, 0, restart=True)
    engine = Engine.start([MatchConfig(BOX, occupants([None, None]), 0)] * 2)
    with engine.watched_by(ticks.append if watched else None):
        engine.step(6, step_stages=[lambda ids: log.append(ids.tolist())], policies=policies)
    assert log == [
        ("every 2", 0, [0, 1], True),
        ("every 4", 0, [0, 1], True),
        ("every 2", 100, [0, 1], False),
        ("every 2", 200, [0, 1], False),
        ("every 4", 200, [0, 1], False),
        [0, 1],
    ]
    assert (len(ticks), engine.spectators) == (6 * watched, ())


def test_a_policy_that_forfeits_stands_idle_in_that_world_alone():
    log, told = [], []
    policies = PolicyRunner(on_error=lambda seated, world, error: told.append((seated.seat, world)))
    policies.assign([[logging_agent(log, 1, fails_at=50)]] * 2, 1, restart=True)
    engine = Engine.start([MatchConfig(BOX, occupants([1, None]), 0)] * 2)
    engine.step(3, policies=policies)
    assert (told, [entry[2] for entry in log]) == ([(1, 0)], [[0, 1], [0, 1], [1]])
    assert engine.state.commands["forward"][:, 1].tolist() == [0, 127]
