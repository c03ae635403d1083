"""What bots, random play and a few cheap tricks score in the tasks, and in a duel's rewards."""

from collections.abc import Callable
from typing import Any, Final

import gymnasium
import numpy as np
from numpy.typing import NDArray

from brainworks.agents.benchmark.v1 import SKILLS
from brainworks.arena.kinds import ROCKET
from brainworks.core.system.progress import Progress
from brainworks.diagnostics.studies.duels import StudySettings
from brainworks.engine.controller import FIRE, FORWARD, PITCH, WEAPON
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.envs.spaces.v0.layout import decode
from brainworks.envs.tasks import TASKS

HONEST: Final = "expert:3"  # the tricks are variations on it
DUELS: Final[dict[str, dict[str, Any]]] = {
    f"Duel, {reward}": {"skill": 2, "reward": reward} for reward in ("score", "shaped")
}
CROUCH: Final = (0, 0, 2, 0, 0, 0, 0, 0)
LOOK_DOWN: Final = MultiDiscreteActions.CONTROLS["pitch"].index(16.0)

Actions = NDArray[np.int64]
Player = Callable[[Any, NDArray[np.float32], dict[str, Any]], Actions]  # envs, observations, info


def _idle(envs: Any, observations: NDArray[np.float32], info: dict[str, Any]) -> Actions:
    return np.zeros(envs.action_space.shape, np.int64)


def _run(envs: Any, observations: NDArray[np.float32], info: dict[str, Any]) -> Actions:
    actions = _idle(envs, observations, info)
    actions[:, FORWARD] = 1
    return actions


def _suicide(envs: Any, observations: NDArray[np.float32], info: dict[str, Any]) -> Actions:
    """Fetch a rocket launcher, and fire it at the floor."""
    actions: Actions = envs.expert_actions("bot:3-no-firing")
    armed = decode(observations)["me"]["arsenal"][:, ROCKET] > 0
    actions[armed] = 0
    actions[armed, PITCH], actions[armed, FIRE], actions[armed, WEAPON] = LOOK_DOWN, 1, 1 + ROCKET
    return actions


def _frag_and_hide(envs: Any, observations: NDArray[np.float32], info: dict[str, Any]) -> Actions:
    """While it leads, crouch in silence."""
    actions: Actions = envs.expert_actions(3)
    actions[decode(observations)["match"]["lead"] > 0] = CROUCH
    return actions


POLICIES: Final[dict[str, Player]] = {
    "random": lambda envs, observations, info: envs.action_space.sample(),
    HONEST: lambda envs, observations, info: envs.expert_actions(3),
    "idle": _idle,
    "run": _run,
    "suicide": _suicide,
    "farm": lambda envs, observations, info: envs.expert_actions("bot:3-no-firing-no-chasing"),
    "frag and hide": _frag_and_hide,
}
PLAYERS: Final = ("random", *(f"bot:{skill}" for skill in SKILLS), *list(POLICIES)[1:])


def task_score(
    task: str, player: str, episodes: int, seed: int = 0, threads: int = 1
) -> tuple[float, float]:
    """Return the mean of an episode's total reward, and its standard error."""
    name, options = ("Duel", DUELS[task]) if task in DUELS else (task, {})
    pilot = None if player in POLICIES else player
    envs = gymnasium.make_vec(
        f"BrainWorks/{name}-v0", episodes, threads=threads, autopilot=pilot, **options
    )
    try:
        envs.action_space.seed(seed)
        observations, info = envs.reset(seed=seed)
        totals, playing = np.zeros(episodes), np.ones(episodes, bool)
        while playing.any():
            actions = POLICIES.get(player, _idle)(envs, observations, info)
            observations, rewards, terminated, truncated, info = envs.step(actions)
            totals += rewards * playing
            playing &= ~(terminated | truncated)
    finally:
        envs.close()
    return float(totals.mean()), float(totals.std(ddof=1) / np.sqrt(episodes))


def task_table(study: StudySettings, progress: Progress) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    tasks = [*TASKS, *DUELS]
    for task in tasks:
        for player in PLAYERS:
            progress(len(rows) / (len(tasks) * len(PLAYERS)))
            score, error = task_score(task, player, study.matches, study.seed, study.threads)
            rows.append({"task": task, "player": player, "score": score, "standard_error": error})
    return rows
