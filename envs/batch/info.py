"""The last step's rewards, flags and `info`, laid out as each library wants them."""

import functools
import itertools
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.bots.profile import PREFIX
from brainworks.engine.engine import Engine
from brainworks.envs.batch.episode_state import EpisodeState
from brainworks.envs.batch.events import EventLog
from brainworks.envs.batch.truth import own_first, privileged_state, probe_labels
from brainworks.envs.config.ids import TASK
from brainworks.envs.config.options import Options
from brainworks.envs.rewards.compute import COUNTS, LEAD, REWARD
from brainworks.envs.rewards.outcome import WIN, outcome_of
from brainworks.envs.rewards.team_terms import shown_terms
from brainworks.envs.spaces.rows import take

Mask = NDArray[np.bool_]
Info = dict[str, Any]

TEAM_COUNTS: Final = ("team_score", "other_team_score")


def _info(
    score: int,
    frags: int,
    deaths: int,
    suicides: int,
    skill: object,
    opponents: object,
    arena: object,
    seed: int,
    zero_terms: dict[str, float],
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
        "reward_terms": zero_terms.copy(),
    }


def is_against_bots(info: Info) -> bool:
    """Go by the names, as a policy's `skill` is 0, and so may a bot's be."""
    return all(name.startswith(PREFIX) for name in info["opponents"])


class StepResults:
    """A view of the episodes as they stand. What it returns is new, with a row for each learner."""

    def __init__(
        self, options: Options, episodes: EpisodeState, engine: Engine, events: EventLog | None
    ) -> None:
        self._options, self._episodes, self._engine = options, episodes, engine
        self._buffers, self._events = episodes.buffers, events
        self.terms = shown_terms(options.weights)
        self._zero_terms = dict.fromkeys(self.terms, 0.0)
        self._zero_rewards = [0.0] * (len(options.weights) + 1)
        self._has_extras = options.privileged or options.labels or options.events or options.teams

    def any_done(self) -> bool:
        return 1 in self._buffers.done.tobytes()  # a tenth of the time of any()

    def rewards(self, dtype: type = np.float64) -> NDArray[Any]:
        return self._buffers.rewards[:, REWARD].astype(dtype)

    def reward_terms(self) -> NDArray[np.float64]:
        """Return the weighted terms. (n_terms, n_learners)"""
        return self._buffers.rewards[:, : len(self.terms)].T.copy()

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
        if buffers.done.item() or self._has_extras or self._options.flat_info:
            terminated, truncated = self.flags()
            return self.rewards().item(), terminated.item(), truncated.item(), self.infos()[0]
        ((score, frags, deaths, suicides, _),) = buffers.counts.tolist()
        (rewards,) = buffers.rewards.tolist()
        skill, opponents = episodes.skills.item(), episodes.opponents.item()
        arena, seed = episodes.arenas.item(), episodes.seeds.item()
        info = _info(
            score, frags, deaths, suicides, skill, opponents, arena, seed, self._zero_terms
        )
        if rewards != self._zero_rewards:
            info["reward_terms"] = dict(zip(self.terms, rewards, strict=False))
        return rewards[REWARD], False, False, info

    def infos(self, rows: slice | NDArray[np.int64] = slice(None)) -> list[Info]:
        """Return a dict for each learner: of plain values, or if flat of NumPy's, for TorchRL."""
        if self._options.flat_info:
            flat = self._flat_columns()
            values = zip(*(column[rows] for column in flat.values()), strict=True)
            return [dict(zip(flat, row, strict=True)) for row in values]
        columns = (column[rows].tolist() for column in self._columns().values())
        infos = list(map(_info, *columns, itertools.repeat(self._zero_terms)))
        terms = self._buffers.rewards[rows, :REWARD]
        earners, kinds = np.nonzero(terms)
        amounts = terms[earners, kinds].tolist()
        for row, kind, amount in zip(earners.tolist(), kinds.tolist(), amounts, strict=True):
            infos[row]["reward_terms"][self.terms[kind]] = amount
        for name, extra in self._extras().items():
            picked = take(extra, rows)
            for row, info in enumerate(infos):
                info[name] = take(picked, row)
                if name in TEAM_COUNTS:
                    info[name] = info[name].item()
        for name, column in self._outcomes().items():
            for row in np.flatnonzero(self._finished()[rows]).tolist():
                infos[row][name] = column[rows][row].item()
        return infos

    def vector_info(self, mask: Mask | None = None) -> Info:
        """Return Gymnasium's dict of arrays, in which `_key` says which learners have `key`."""
        if self._options.flat_info:
            return _masked(self._flat_columns(), mask)
        info = _masked(self._columns(), mask)
        groups = {"reward_terms": dict(zip(self.terms, self.reward_terms(), strict=True))}
        for name, own in (groups | self._extras()).items():
            if isinstance(own, dict):
                info[name], info[f"_{name}"] = _masked(own, mask), info["_seed"].copy()
            else:
                info |= _masked({name: own}, mask)
        outcomes = self._outcomes()
        if outcomes and (done := self._finished() & info["_seed"]).any():
            info |= _masked(outcomes, done)
        return info

    def _columns(self) -> dict[str, NDArray[Any]]:
        """Return an array for each of `_info`'s arguments but the last, in order."""
        episodes, per_learner = self._episodes, self._per_learner
        columns = dict(zip(COUNTS[:LEAD], self._buffers.counts.T.copy(), strict=False))
        columns["skill"] = per_learner(episodes.skills)
        columns["opponents"] = per_learner(episodes.opponents)
        columns["arena"] = per_learner(episodes.arenas)
        columns["seed"] = per_learner(episodes.seeds)
        return columns

    def _extras(self) -> dict[str, Any]:
        """Return what options have asked for: arrays, or for the labels a dict of them."""
        options, extras = self._options, dict[str, Any]()
        if options.teams:
            scores = self._engine.state.percepts["team"]["scores"][:, : options.learners]
            extras |= zip(TEAM_COUNTS, scores.reshape(-1, 2).T.astype(np.int64), strict=True)
            extras["teammates"] = self._per_learner(self._episodes.teammates)
        if options.privileged:
            extras["privileged"] = own_first(privileged_state(self._engine), options.learners)
        if options.labels:
            extras["labels"] = probe_labels(self._engine, options.learners)
        if self._events:
            extras["events"] = self._events.by_learner(options.learners)
        return extras

    def _flat_columns(self) -> dict[str, NDArray[Any]]:
        """Return an array of numbers for each key of a flat info."""
        columns = self._columns() | self._extras()
        columns |= columns.pop("labels", {})
        for name in ("opponents", "teammates", "arena"):
            columns.pop(name, None)
        columns["skill"] = self._per_learner(self._episodes.mean_skills)
        columns.update(zip(map("reward_{}".format, self.terms), self.reward_terms(), strict=True))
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
