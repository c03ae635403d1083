"""The last step's rewards, flags and `info`, laid out as each library wants them."""

import functools
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.bots.profile import PREFIX
from brainworks.core.vec import xyz
from brainworks.engine.engine import Engine
from brainworks.envs.batch.episode_state import EpisodeState
from brainworks.envs.config.ids import TASK
from brainworks.envs.config.options import Options
from brainworks.envs.rewards.compute import COUNTS, LEAD, REWARD
from brainworks.envs.rewards.outcome import WIN, outcome_of
from brainworks.envs.rewards.terms import TERMS
from brainworks.sim.status import MAX_PLAYERS

Mask = NDArray[np.bool_]
Info = dict[str, Any]

TRUTH_SHAPE: Final = (MAX_PLAYERS, 10)
_ZERO_TERMS: Final = dict.fromkeys(TERMS, 0.0)
_ZERO_REWARDS: Final = [0.0] * (REWARD + 1)
_FLAT_TERMS: Final = tuple(f"reward_{name}" for name in TERMS)


def _info(
    score: int,
    frags: int,
    deaths: int,
    suicides: int,
    skill: object,
    opponents: object,
    arena: object,
    seed: int,
) -> Info:
    """Return one learner's info, with no reward yet. A literal is quicker than `dict(zip())`."""
    return {
        "score": score,
        "frags": frags,
        "deaths": deaths,
        "suicides": suicides,
        "skill": skill,
        "opponents": opponents,
        "arena": arena,
        "seed": seed,
        "reward_terms": _ZERO_TERMS.copy(),
    }


def is_against_bots(info: Info) -> bool:
    """Go by the names, as a policy's `skill` is 0, and so may a bot's be."""
    return all(name.startswith(PREFIX) for name in info["opponents"])


class StepResults:
    """A view of the episodes as they stand. What it returns is new, with a row for each learner."""

    def __init__(self, options: Options, episodes: EpisodeState, engine: Engine) -> None:
        self._options, self._episodes, self._engine = options, episodes, engine
        self._buffers = episodes.buffers
        self._is_plain = not (options.privileged or options.flat_info)

    def any_done(self) -> bool:
        return 1 in self._buffers.done.tobytes()  # a tenth of the time of any()

    def rewards(self, dtype: type = np.float64) -> NDArray[Any]:
        return self._buffers.rewards[:, REWARD].astype(dtype)

    def flags(self) -> tuple[Mask, Mask]:
        """Return which are terminated, and which truncated."""
        if not self.any_done():
            rows = len(self._buffers.rewards)
            return np.zeros(rows, bool), np.zeros(rows, bool)
        terminated = self._per_learner(self._buffers.terminated)
        truncated = self._per_learner(self._buffers.done) ^ terminated
        if limit := self._options.max_episode_steps:  # as under TimeLimit, both may be true
            truncated |= self._per_learner(self._episodes.steps >= limit)
        return terminated, truncated

    def single(self) -> tuple[float, bool, bool, Info]:
        """Return the reward, flags and info of a batch of one, with as little NumPy as can be."""
        episodes, buffers = self._episodes, self._buffers
        if buffers.done.item() or not self._is_plain:
            terminated, truncated = self.flags()
            return self.rewards().item(), terminated.item(), truncated.item(), self.infos()[0]
        ((score, frags, deaths, suicides, _),) = buffers.counts.tolist()
        (rewards,) = buffers.rewards.tolist()
        skill, opponents = episodes.skills.item(), episodes.opponents.item()
        arena, seed = episodes.arenas.item(), episodes.seeds.item()
        info = _info(score, frags, deaths, suicides, skill, opponents, arena, seed)
        if rewards != _ZERO_REWARDS:
            info["reward_terms"] = dict(zip(TERMS, rewards, strict=False))
        return rewards[REWARD], False, False, info

    def infos(self, rows: slice | NDArray[np.int64] = slice(None)) -> list[Info]:
        """Return a dict for each learner: of plain values, or if flat of NumPy's, for TorchRL."""
        if self._options.flat_info:
            flat = self._flat_columns()
            values = zip(*(column[rows] for column in flat.values()), strict=True)
            return [dict(zip(flat, row, strict=True)) for row in values]
        columns = self._columns()
        truth = columns.pop("privileged", None)
        infos = list(map(_info, *(column[rows].tolist() for column in columns.values())))
        terms = self._buffers.rewards[rows, :REWARD]
        earners, kinds = np.nonzero(terms)
        amounts = terms[earners, kinds].tolist()
        for row, kind, amount in zip(earners.tolist(), kinds.tolist(), amounts, strict=True):
            infos[row]["reward_terms"][TERMS[kind]] = amount
        if truth is not None:
            for info, own in zip(infos, truth[rows], strict=True):
                info["privileged"] = own
        for name, column in self._outcomes().items():
            for row in np.flatnonzero(self._finished()[rows]).tolist():
                infos[row][name] = column[rows][row].item()
        return infos

    def vector_info(self, mask: Mask | None = None) -> Info:
        """Return Gymnasium's dict of arrays, in which `_key` says which learners have `key`."""
        if self._options.flat_info:
            return _masked(self._flat_columns(), mask)
        info = _masked(self._columns(), mask)
        terms = self._buffers.rewards[:, :REWARD].T.copy()
        info["reward_terms"] = _masked(dict(zip(TERMS, terms, strict=False)), mask)
        info["_reward_terms"] = info["_seed"].copy()
        outcomes = self._outcomes()
        if outcomes and (done := self._finished() & info["_seed"]).any():
            info |= _masked(outcomes, done)
        return info

    def truth(self) -> NDArray[np.float32]:
        """Return every seat's origin, velocity, health, armour, weapon and life, by world."""
        state = self._engine.state
        status = state.players["status"]
        body, seats = status["body"], np.arange(state.seats)
        vectors = [xyz(body[name]) for name in ("origin", "velocity")]
        scalars = np.stack([status["health"], status["armor"], status["weapon"], ~body["dead"]], -1)
        seated = seats < state.worlds["rules"]["player_count"][:, None]
        truth = np.zeros((len(seated), *TRUTH_SHAPE), np.float32)
        truth[:, : state.seats] = np.concatenate([*vectors, scalars], axis=-1) * seated[..., None]
        return truth

    def _columns(self) -> dict[str, NDArray[Any]]:
        """Return an array for each of `_info`'s arguments, in order, and perhaps the truth."""
        episodes, per_learner = self._episodes, self._per_learner
        columns = dict(zip(COUNTS[:LEAD], self._buffers.counts.T.copy(), strict=False))
        columns["skill"] = per_learner(episodes.skills)
        columns["opponents"] = per_learner(episodes.opponents)
        columns["arena"] = per_learner(episodes.arenas)
        columns["seed"] = per_learner(episodes.seeds)
        if self._options.privileged:
            columns["privileged"] = self._own_first(self.truth())
        return columns

    def _flat_columns(self) -> dict[str, NDArray[Any]]:
        """Return an array of numbers for each key of a flat info."""
        columns = self._columns()
        del columns["opponents"], columns["arena"]
        columns["skill"] = self._per_learner(self._episodes.mean_skills)
        columns.update(zip(_FLAT_TERMS, self._buffers.rewards[:, :REWARD].T.copy(), strict=True))
        if self._options.mode != TASK:
            outcomes = outcome_of(self._buffers.counts[:, LEAD]) * self._finished()
            # Gymnasium would batch NumPy's booleans as objects.
            columns |= {"outcome": outcomes, "is_success": (outcomes == WIN).astype(float)}
        return columns

    def _finished(self) -> Mask:
        """Return who is told an outcome. Under Gymnasium's TimeLimit, a cut gives none."""
        return self._per_learner(self._buffers.done & ~self._episodes.unfinished)

    def _outcomes(self) -> dict[str, NDArray[Any]]:
        """A task is judged by its reward, and has no winner."""
        if self._options.mode == TASK or not self.any_done():
            return {}
        outcomes = outcome_of(self._buffers.counts[:, LEAD])
        return {"outcome": outcomes, "is_success": outcomes == WIN}

    def _per_learner(self, by_world: NDArray[Any]) -> NDArray[Any]:
        learners = self._options.learners
        return by_world.copy() if learners == 1 else by_world.repeat(learners, axis=0)

    def _own_first(self, truth: NDArray[np.float32]) -> NDArray[np.float32]:
        seats = range(MAX_PLAYERS)
        orders = [[own, *(s for s in seats if s != own)] for own in range(self._options.learners)]
        return truth[:, orders].reshape(-1, *truth.shape[1:])


def _masked(columns: dict[str, NDArray[Any]], mask: Mask | None) -> Info:
    """The columns are the caller's own copies. Each gets its own mask, which may be edited."""
    masks = np.empty((len(columns), len(next(iter(columns.values())))), bool)
    masks.fill(True)
    if mask is not None:
        masks &= mask
        for column in columns.values():
            column[~mask] = None if column.dtype == object else 0
    columns.update(zip(_mask_names(*columns), masks, strict=False))
    return columns


@functools.cache
def _mask_names(*names: str) -> tuple[str, ...]:
    return tuple(f"_{name}" for name in names)
