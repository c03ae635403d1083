"""The flags and `info` of the last step, laid out as each library wants them."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.vec import xyz
from brainworks.engine.state import State
from brainworks.envs.batch.episode_state import EpisodeState
from brainworks.envs.config.options import TASK, Options
from brainworks.envs.rewards.compute import COUNTS, LEAD, REWARD
from brainworks.envs.rewards.terms import TERMS
from brainworks.sim.status import MAX_PLAYERS

Mask = NDArray[np.bool_]
Info = dict[str, Any]

TRUTH_SHAPE: Final = (MAX_PLAYERS, 10)
NO_TERMS: Final = dict.fromkeys(TERMS, 0.0)
_NOTHING_EARNED: Final = [0.0] * (REWARD + 1)
_MASK_NAMES: Final = {
    name: f"_{name}"
    for name in (*COUNTS, *TERMS, "skill", "opponents", "arena", "seed", "privileged")
} | {"outcome": "_outcome", "is_success": "_is_success"}


def outcome_of(leads: Any) -> NDArray[np.float64]:
    """Return 1 for a lead over the best rival, 0.5 for a share of first place, and else 0."""
    outcomes: NDArray[np.float64] = np.sign(leads) / 2 + 0.5
    return outcomes


class StepResults:
    """A view of the ledger as it stands. What it returns is new, with a row for each learner."""

    def __init__(self, options: Options, episode_state: EpisodeState, state: State) -> None:
        self._options, self._episode_state, self._state = options, episode_state, state
        self._buffers = episode_state.buffers

    def rewards(self) -> NDArray[np.float64]:
        rewards: NDArray[np.float64] = self._buffers.rewards[:, REWARD].copy()
        return rewards

    def flags(self) -> tuple[Mask, Mask]:
        """Return which are terminated, and which truncated."""
        terminated = self._spread(self._buffers.terminated)
        return terminated, self._spread(self._buffers.ended) ^ terminated

    def alone(self) -> tuple[float, bool, bool, Info]:
        """Return the reward, flags and info of a batch of one, with as little NumPy as can be."""
        episode_state, buffers = self._episode_state, self._buffers
        if buffers.ended.item() or self._options.privileged:
            terminated, truncated = self.flags()
            return self.rewards().item(), terminated.item(), truncated.item(), self.dicts()[0]
        ((score, frags, deaths, suicides, _),) = buffers.counts.tolist()
        (rewards,) = buffers.rewards.tolist()
        quiet = rewards == _NOTHING_EARNED
        info = {
            "score": score,
            "frags": frags,
            "deaths": deaths,
            "suicides": suicides,
            "skill": episode_state.skills.item(),
            "opponents": episode_state.opponents.item(),
            "arena": episode_state.arenas.item(),
            "seed": episode_state.seeds.item(),
            "reward_terms": NO_TERMS.copy() if quiet else dict(zip(TERMS, rewards, strict=False)),
        }
        return rewards[REWARD], False, False, info

    def dicts(self, rows: slice | NDArray[np.int64] = slice(None)) -> list[Info]:
        """Return a dict of plain Python values for each learner."""
        columns, zeros = self._columns(), NO_TERMS.copy
        truth = columns.pop("privileged", None)
        infos = [
            {  # a literal is three times as quick as dict(zip(...))
                "score": score,
                "frags": frags,
                "deaths": deaths,
                "suicides": suicides,
                "skill": skill,
                "opponents": opponents,
                "arena": arena,
                "seed": seed,
                "reward_terms": zeros(),
            }
            for score, frags, deaths, suicides, skill, opponents, arena, seed in zip(
                *(column[rows].tolist() for column in columns.values()), strict=True
            )
        ]
        terms = self._buffers.rewards[rows, :REWARD]
        earners, kinds = np.nonzero(terms)
        amounts = terms[earners, kinds].tolist()
        for row, kind, amount in zip(earners.tolist(), kinds.tolist(), amounts, strict=True):
            infos[row]["reward_terms"][TERMS[kind]] = amount
        if truth is not None:
            for info, own in zip(infos, truth[rows], strict=True):
                info["privileged"] = own
        for name, column in self._verdicts().items():
            for row in np.flatnonzero(self._spread(self._buffers.ended)[rows]).tolist():
                infos[row][name] = column[rows][row].item()
        return infos

    def batched(self, mask: Mask) -> Info:
        """Return Gymnasium's dict of arrays, in which `_key` says which learners have `key`."""
        info = _masked(self._columns(), mask)
        terms = self._buffers.rewards[:, :REWARD].T.copy()
        info["reward_terms"] = _masked(dict(zip(TERMS, terms, strict=True)), mask)
        info["_reward_terms"] = mask.copy()
        verdicts = self._verdicts()
        if verdicts and (ended := self._spread(self._buffers.ended) & mask).any():
            info |= _masked(verdicts, ended)
        return info

    def truth(self) -> NDArray[np.float32]:
        """Return every seat's origin, velocity, health, armour, weapon and life, by world."""
        state = self._state
        status = state.players["status"]
        body, seats = status["body"], np.arange(state.seats)
        vectors = [xyz(body[name]) for name in ("origin", "velocity")]
        scalars = np.stack([status["health"], status["armor"], status["weapon"], ~body["dead"]], -1)
        seated = seats < state.worlds["rules"]["player_count"][:, None]
        truth = np.zeros((len(seated), *TRUTH_SHAPE), np.float32)
        truth[:, : state.seats] = np.concatenate([*vectors, scalars], axis=-1) * seated[..., None]
        return truth

    def _columns(self) -> dict[str, NDArray[Any]]:
        episode_state = self._episode_state
        columns = dict(zip(COUNTS[:LEAD], self._buffers.counts.T.copy(), strict=False))
        columns["skill"] = self._spread(episode_state.skills)
        columns["opponents"] = self._spread(episode_state.opponents)
        columns["arena"], columns["seed"] = (
            self._spread(episode_state.arenas),
            self._spread(episode_state.seeds),
        )
        if self._options.privileged:
            columns["privileged"] = self._own_first(self.truth())
        return columns

    def _verdicts(self) -> dict[str, NDArray[Any]]:
        """A task is judged by its reward, and has no winner."""
        if self._options.mode == TASK or not np.count_nonzero(self._buffers.ended):
            return {}
        outcomes = outcome_of(self._buffers.counts[:, LEAD])
        return {"outcome": outcomes, "is_success": outcomes == 1.0}

    def _spread(self, by_world: NDArray[Any]) -> NDArray[Any]:
        learners = self._options.learners
        return by_world.copy() if learners == 1 else by_world.repeat(learners, axis=0)

    def _own_first(self, truth: NDArray[np.float32]) -> NDArray[np.float32]:
        seats = range(MAX_PLAYERS)
        orders = [[own, *(s for s in seats if s != own)] for own in range(self._options.learners)]
        return truth[:, orders].reshape(-1, *truth.shape[1:])


def _masked(columns: dict[str, NDArray[Any]], mask: Mask) -> Info:
    """The columns are the caller's own copies. They share one new mask."""
    if np.count_nonzero(mask) < len(mask):
        for column in columns.values():
            column[~mask] = None if column.dtype == object else 0
    return columns | dict.fromkeys(map(_MASK_NAMES.__getitem__, columns), mask.copy())
