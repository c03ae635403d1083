"""Describes everything public. `python tests/promises.py` adds what is new to the record."""

import importlib
import inspect
import json
from pathlib import Path

import gymnasium as gym
import numpy as np
import typer.main

import brainworks
from brainworks.agents import Percept
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.agents.seating import default_arena
from brainworks.cli.main import app
from brainworks.engine.controller import SAY
from brainworks.envs import layout
from brainworks.envs.config.options import DEFAULTS
from brainworks.envs.rewards.team_terms import TEAM_PRESETS
from brainworks.envs.rewards.terms import TERMS, reward_weights
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.envs.spaces.spec import TEAM_V0, V0
from brainworks.view.palette import LABELS

DUEL = "BrainWorks/Duel-v0"
RECORD = Path(__file__).parent / "data" / "public.txt"
NAMES = {
    "": "load_arena register_task InputError ArenaWarning __version__",
    ".agents": "Script Percept Action load_agent load_policy PolicyFunction",
    ".analysis": "compare match_table plot_heat_map plot_timeline plot_trajectories",
    ".agents.benchmark": "benchmark",
    ".arena.generator": "TEST_SEEDS",
    ".bots.forecast": "forecast",
    ".envs.layout": "FIELDS ITEM_SLOTS SIZE decode SLICES split COMPACT_FIELDS ENTITY_FIELDS "
    "ITEM_KINDS SOUND_KINDS TEAM_FIELDS",
    ".envs.pettingzoo": "parallel_env",
    ".envs.recording": "RecordReplay",
    ".envs.sb3": "make_vec_env",
    ".train.callbacks": "LogEpisodes",
    ".train.models": "load_model FastPPO SharedPolicy Soap AttentionPolicy PixelPolicy",
    ".view.palette": "LABELS",
    ".view.replay": "load_replay Replay ReplayWarning",
}
METHODS = "set_next_episode expert_actions explain get_state set_state get_rules record_replays"
# Users do not call these, or call them as a library's own.
UNCALLED = "FastPPO SharedPolicy InputError ArenaWarning ReplayWarning Replay Percept"
UNCALLED += " AttentionPolicy PixelPolicy PolicyFunction"
# A saved model or dataset names these by their paths.
STORED_NAMES = {
    ".agents.network.attention": "AttentionPolicy",
    ".agents.network.parts": "FlatParts",
    ".agents.network.pixels": "PixelPolicy",
    ".agents.network.policies": "SharedPolicy ChosenInputs",
    ".envs.single": "DuelEnv FreeForAllEnv TaskEnv SimpleDuelEnv "
    "TeamDeathmatchEnv CaptureTheFlagEnv",
    ".envs.vector": "DuelVectorEnv FreeForAllVectorEnv TaskVectorEnv SimpleDuelVectorEnv "
    "TeamDeathmatchVectorEnv CaptureTheFlagVectorEnv",
    ".train.soap": "Soap",
}


def python_facts():
    for module, names in [*NAMES.items(), *STORED_NAMES.items()]:
        for name in names.split():
            thing = getattr(importlib.import_module(f"brainworks{module}"), name)
            yield (full := f"brainworks{module}.{name}")
            if module in NAMES and callable(thing) and name not in UNCALLED.split():
                yield from parameter_facts(full, thing)
    env = gym.make(DUEL).unwrapped
    for name in METHODS.split():
        yield from parameter_facts(f"env.unwrapped.{name}", getattr(env, name))
    yield from parameter_facts("arena.trace", brainworks.load_arena("box").trace)


def default_of(parameter, others):
    """Where the usual arena depends on the mode, it is the free-for-all's that was promised."""
    by_mode = parameter.name == "arena" and "mode" in others and "quick" not in others
    return default_arena(None) if by_mode else parameter.default


def parameter_facts(name, function):
    parameters = inspect.signature(function).parameters.values()
    varied = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
    required = [p.name for p in parameters if p.default is p.empty and p.kind not in varied]
    yield f"{name} requires {required}"
    for place, one in enumerate(parameters):
        where = place if one.kind is one.POSITIONAL_OR_KEYWORD else one.kind.description
        default = (
            ""
            if one.default is one.empty
            else f" = {default_of(one, [p.name for p in parameters])!r}"
        )
        yield f"{name} takes {one.name} ({where}){default}"


def command_facts():
    for name, command in typer.main.get_command(app).commands.items():
        for one in command.params:
            once = one.multiple and one.default and len(one.default) == 1  # as if given once
            default = (
                "required"
                if one.required
                else repr(
                    one.default[0] if once else default_of(one, [p.name for p in command.params])
                )
            )
            yield f"brainworks {name} {one.opts[0]} = {default}"


def env_facts():
    yield from (f"option {name} = {value!r}" for name, value in DEFAULTS.items())
    yield from (f"observation {index} is {name}" for name, index in layout.FIELDS.items())
    for part, fields in ({"compact": layout.COMPACT_FIELDS} | dict(layout.ENTITY_FIELDS)).items():
        yield f"{part} holds {' '.join(fields)}"
    for name in ("simple", "fine"):
        yield f"the {name} actions are {json.dumps(V0.action_sets[name].CONTROLS)}"
    yield from (f"label {index} is {name}" for index, name in enumerate(LABELS))
    yield f"the team's part holds {' '.join(layout.TEAM_FIELDS)}"
    yield f"the team actions are {json.dumps(TEAM_V0.action_sets['multidiscrete'].CONTROLS)}"
    yield from (f"mode {mode} has the rewards {own}" for mode, own in TEAM_PRESETS.items())
    yield f"item slots {layout.ITEM_SLOTS}"
    for name, values in MultiDiscreteActions.CONTROLS.items():
        yield f"action {name} {json.dumps(values)}"
    for env_id in [key for key in gym.registry if key.startswith("BrainWorks/")]:
        env = gym.make(env_id)
        yield f"{env_id} observes {env.observation_space.shape}, acts in {env.action_space.shape}"
    info = gym.make(DUEL).reset(seed=0)[1]
    yield from (f"info {key}" for key in [*info, *info["reward_terms"]])
    yield from (f"flat info {key}" for key in gym.make(DUEL, flat_info=True).reset(seed=0)[1])
    for name in ("call", "get_attr", "set_attr"):
        yield from parameter_facts(f"envs.{name}", getattr(gym.make_vec(DUEL), name))


def meaning_facts():
    """What actions and rewards mean, and what scripts, tasks and `match --json` are told."""
    for number, controls in enumerate(
        V0.action_sets["discrete"].decode(np.arange(102), 102)[:, :SAY].tolist()
    ):
        yield f"discrete action {number} is {controls}"
    for index, controls in enumerate(
        V0.action_sets["continuous"].decode(np.eye(16), 16)[:, :SAY].tolist()
    ):
        yield f"continuous action {index} is {np.round(controls, 6).tolist()}"
    for preset in ("score", "shaped", "combat"):
        for term, weight in zip(TERMS, reward_weights(preset).tolist(), strict=True):
            yield f"reward {preset} weighs {term} by {weight}"
    told = []
    env = gym.make(DUEL, ending=lambda now: told.append(now) or False)
    env.reset(seed=0)
    env.step(np.zeros(8, int))
    for kind in (told[0], Percept):
        name = "a script's percept" if kind is Percept else "a task's facts"
        yield from (f"{name}: {field}" for field in dir(kind) if not field.startswith("_"))
    bots = [resolve_agent("bot:1")] * 2
    player = play_matches(bots, brainworks.load_arena("box"), 1, time_limit=1).summary()[0]
    keys = [*player, *player["weapons"], *player["weapons"]["railgun"], *player["items"]]
    yield from (f"match --json: {key}" for key in keys)


def facts():
    return [*python_facts(), *command_facts(), *env_facts(), *meaning_facts()]


def recorded():
    return RECORD.read_text(encoding="utf-8").splitlines() if RECORD.exists() else []


if __name__ == "__main__":
    lines = dict.fromkeys([*recorded(), *facts()])
    RECORD.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
