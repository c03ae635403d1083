"""Describes everything public. `python tests/promises.py` adds what is new to the record."""

import importlib
import inspect
import json
from pathlib import Path

import gymnasium as gym
import typer.main

from brainworks.cli.main import app
from brainworks.envs import layout
from brainworks.envs.actions import MultiDiscreteActions
from brainworks.envs.options import DEFAULTS
from brainworks.view.palette import LABELS

RECORD = Path(__file__).parent / "data" / "public.txt"
NAMES = {
    "": "load_arena register_task InputError ArenaWarning __version__",
    ".agents": "Script Percept Action load_agent",
    ".agents.benchmark": "benchmark",
    ".arena.generator": "TEST_SEEDS",
    ".arena.model": "Arena.trace",
    ".bots.forecast": "forecast",
    ".envs.face": "Face.set_next_episode Face.expert_actions Face.explain "
    "Face.get_state Face.set_state",
    ".envs.layout": "FIELDS ITEM_SLOTS SIZE decode",
    ".envs.pettingzoo": "parallel_env",
    ".envs.recording": "RecordReplay",
    ".envs.sb3": "make_vec_env",
    ".train.models": "load_model FastPPO SharedPolicy Soap",
    ".view.palette": "LABELS",
    ".view.replay": "load_replay Replay ReplayWarning",
}
INHERITED = ("FastPPO", "SharedPolicy", "InputError", "ArenaWarning", "ReplayWarning", "Replay")


def python_facts():
    for module, names in NAMES.items():
        for name in names.split():
            thing = importlib.import_module(f"brainworks{module}")
            for part in name.split("."):
                thing = getattr(thing, part)
            yield (full := f"brainworks{module}.{name}")
            if callable(thing) and name not in INHERITED:
                yield from parameter_facts(full, thing)


def parameter_facts(name, function):
    parameters = inspect.signature(function).parameters.values()
    varied = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
    required = [p.name for p in parameters if p.default is p.empty and p.kind not in varied]
    yield f"{name} requires {required}"
    for place, one in enumerate(parameters):
        where = place if one.kind is one.POSITIONAL_OR_KEYWORD else one.kind.description
        default = "" if one.default is one.empty else f" = {one.default!r}"
        yield f"{name} takes {one.name} ({where}){default}"


def command_facts():
    for name, command in typer.main.get_command(app).commands.items():
        for one in command.params:
            default = "required" if one.required else repr(one.default)
            yield f"brainworks {name} {one.opts[0]} = {default}"


def env_facts():
    yield from (f"option {name} = {value!r}" for name, value in DEFAULTS.items())
    yield from (f"observation {index} is {name}" for name, index in layout.FIELDS.items())
    yield from (f"label {index} is {name}" for index, name in enumerate(LABELS))
    yield f"item slots {layout.ITEM_SLOTS}"
    for name, values in MultiDiscreteActions.CONTROLS.items():
        yield f"action {name} {json.dumps(values)}"
    for env_id in [key for key in gym.registry if key.startswith("BrainWorks/")]:
        env = gym.make(env_id)
        yield f"{env_id} observes {env.observation_space.shape}, acts in {env.action_space.shape}"
    info = gym.make("BrainWorks/Duel-v0").reset(seed=0)[1]
    yield from (f"info {key}" for key in [*info, *info["reward_terms"]])


def facts():
    return [*python_facts(), *command_facts(), *env_facts()]


def recorded():
    return RECORD.read_text(encoding="utf-8").splitlines() if RECORD.exists() else []


if __name__ == "__main__":
    lines = dict.fromkeys([*recorded(), *facts()])
    RECORD.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
