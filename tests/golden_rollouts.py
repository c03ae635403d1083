"""Rollouts of every v0 id through the public API. `python tests/golden_rollouts.py` records them.

Record them anew only with a new BOT_VERSION, in a commit that does nothing else.
"""

import json
import zlib
from pathlib import Path

import gymnasium as gym
import numpy as np

from brainworks.agents import Action, Script, load_agent
from brainworks.agents.resolve import expert_agent
from brainworks.bots.profile import parse_bot

FOLDER = Path(__file__).parent / "data" / "golden-rollouts"
STEPS = 300
KEEP_EVERY = 30  # steps between whole observations; every step has a checksum
SEED = 11


class Chaser(Script):
    ticks_per_step = 3

    def act(self, percept):
        if percept.enemies:
            yaw, pitch = percept.turn_to(percept.enemies[0].target)
            return Action(right=self.random.choice((-1, 1)), yaw=yaw, pitch=pitch, fire=True)
        route = percept.route_to(percept.items[0].origin)
        return Action(*percept.keys_to(route.waypoint), yaw=8) if route else Action(1, yaw=8)


class Wanderer:
    options = {"actions": "discrete", "ticks_per_step": 1}  # noqa: RUF012

    def __init__(self, seed):
        self.np_random = np.random.default_rng(seed)

    def __call__(self, observations):
        return self.np_random.integers(102, size=len(observations))


EXPERT = expert_agent("expert:3", parse_bot("bot:3"), "multidiscrete")
BOX = {"arena": "box", "reward": "shaped"}
CAMERA = {"size": (32, 24), "channels": ["rgb", "gray", "depth", "labels"]}
CASES = {
    "duel": ("Duel", {"skill": 5, "reward": "shaped"}),
    "free-for-all": ("FreeForAll", {"skill": [1, 2.5, 4], "arena": ["tower", "islands"]}),
    "aim": ("Aim", {}),
    "dodge": ("Dodge", {}),
    "collect": ("Collect", {}),
    "strafe-jump": ("StrafeJump", {}),
    "hunt": ("Hunt", {}),
    "continuous": ("Duel", BOX | {"actions": "continuous", "ticks_per_step": 1}),
    "discrete": ("Duel", BOX | {"actions": "discrete", "ticks_per_step": 4}),
    "no-aids": ("Duel", BOX | {"memory": False, "routes": False, "privileged": True}),
    "camera": ("Duel", BOX | {"camera": CAMERA}),
    "two-learners": ("Duel", BOX | {"learners": 2}),
    "policy-opponents": (
        "FreeForAll",
        BOX | {"opponent": [Chaser, Wanderer, load_agent("random")], "episode_seconds": 10},
    ),
    "expert-opponent": ("Duel", BOX | {"opponent": EXPERT, "frag_limit": 2}),
    "next-step-autoreset": ("Duel", BOX | {"episode_seconds": 6}),
    "same-step-autoreset": ("Duel", BOX | {"time_limit": 7, "autoreset_mode": "SameStep"}),
}


def rollout(case, actions=None):
    """Play stored actions, or else the expert's with some random ones among them."""
    name, options = CASES[case]
    envs = gym.make_vec(f"BrainWorks/{name}-v0", 2, **options)
    envs.action_space.seed(SEED)
    observations, info = envs.reset(seed=SEED)
    steps, kept = [], [observations]
    for step in range(STEPS):
        advice = envs.expert_actions(4)
        action = envs.action_space.sample() if step % 7 == 0 else advice
        action = action if actions is None else actions[step]
        observations, rewards, terminated, truncated, info = envs.step(action)
        kept += [observations] * ((step + 1) % KEEP_EVERY == 0)
        steps.append(
            {
                "actions": action,
                "expert_actions": advice,
                "observation_checksums": [zlib.crc32(row) for row in observations],
                "rewards": rewards,
                "terminated": terminated,
                "truncated": truncated,
                "info_checksums": _checksum(info),
            }
        )
    envs.close()
    columns = {key: np.array([step[key] for step in steps]) for key in steps[0]}
    return columns | {"observations": np.array(kept)}


def _checksum(info):
    """Later releases may add keys, so only these count."""
    keys = "score", "frags", "deaths", "suicides", "skill", "opponents", "arena", "seed", "outcome"
    known = [info.get(key) for key in (*keys, "is_success", "privileged", "final_obs")]
    return zlib.crc32(json.dumps(known, default=np.ndarray.tolist).encode())


def recorded(case):
    with np.load(FOLDER / f"{case}.npz") as arrays:
        return dict(arrays)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for case in CASES:
        np.savez_compressed(FOLDER / f"{case}.npz", **rollout(case))
