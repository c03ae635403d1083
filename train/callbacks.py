"""A Stable-Baselines3 callback that shows what a return is made of."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.core.errors import InputError, needs_extra
from brainworks.envs.batch.info import Info
from brainworks.envs.sb3 import ArenaVecEnv

with needs_extra("train"):
    from stable_baselines3.common.callbacks import BaseCallback

__all__ = ["LogEpisodes"]

COUNTS = ("score", "frags", "deaths", "suicides", "outcome")


class LogEpisodes(BaseCallback):
    """Logs the episodes' mean frags, deaths, outcome and total of each reward term.

    They appear as `match/frags` and `reward/damage_dealt`, wherever the model logs. A term that
    has never earned anything is left out.

    Args:
        verbose: As for any callback.

    Attributes:
        episodes: A dict for each episode so far, with those figures and the `steps` at its end.

    Example:
        >>> from stable_baselines3 import PPO
        >>> from brainworks.envs.sb3 import make_vec_env
        >>> env, log = make_vec_env("BrainWorks/Duel-v0", n_envs=4, time_limit=1), LogEpisodes()
        >>> model = PPO("MlpPolicy", env, n_steps=16, device="cpu").learn(64, callback=log)
        >>> len(log.episodes), log.episodes[0]["frags"], log.episodes[0]["reward_frag"]
        (4, 0.0, 0.0)
    """

    reads_endings_only = True  # of the infos, on the only env for which FastPPO asks

    def __init__(self, verbose: int = 0) -> None:
        super().__init__(verbose)
        self.episodes: list[dict[str, float]] = []
        self._totals: NDArray[np.float64] | None = None  # (n_envs, n_terms)
        self._earning: set[str] = set()

    def _on_training_start(self) -> None:
        if self.locals.get("reset_num_timesteps", True):  # and with them the env
            self._totals = None

    def _on_step(self) -> bool:
        infos, ended = self.locals["infos"], np.flatnonzero(self.locals["dones"]).tolist()
        names, terms = self._terms(infos, ended)
        self._totals = terms if self._totals is None else self._totals + terms
        for row in ended:
            self.on_episode(infos[row], dict(zip(names, self._totals[row].tolist(), strict=True)))
            self._totals[row] = 0.0
        return True

    def on_episode(self, info: Info, totals: dict[str, float]) -> None:
        counts = {name: float(info[name]) for name in COUNTS if name in info}
        self._earning |= {name for name, total in totals.items() if total}
        for name, count in counts.items():
            self.logger.record_mean(f"match/{name}", count)
        for name in self._earning:
            self.logger.record_mean(f"reward/{name}", totals[name])
        self.keep(
            {"steps": self.num_timesteps, **counts} | {f"reward_{n}": t for n, t in totals.items()}
        )

    def keep(self, episode: dict[str, float]) -> None:
        self.episodes.append(episode)

    def _terms(self, infos: list[Info], ended: list[int]) -> tuple[Any, NDArray[np.float64]]:
        """Our own env has them as an array, but for the rows that it has begun anew."""
        env = self.training_env.unwrapped
        if not isinstance(env, ArenaVecEnv):
            rows = [_terms_of(info) for info in infos]
            return list(rows[0]), np.array([list(row.values()) for row in rows])
        terms = env._batch.results.reward_terms().T
        for row in ended:
            terms[row] = list(_terms_of(infos[row]).values())
        return env._batch.results.terms, terms


def _terms_of(info: Info) -> dict[str, float]:
    if "reward_terms" in info:
        return dict(info["reward_terms"])
    flat = {
        key.removeprefix("reward_"): own for key, own in info.items() if key.startswith("reward_")
    }
    if not flat:
        raise InputError("LogEpisodes needs a BrainWorks env, whose info has the reward's terms.")
    return flat
