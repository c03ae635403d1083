"""The `info` of a step, held as columns and laid out as each library wants it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.core.records import Records
from brainworks.envs.rewards import TERMS

Mask = NDArray[np.bool_]
Info = dict[str, Any]


def outcome(percepts: Records) -> NDArray[np.float64]:
    """Return 1 for the leader, 0.5 for those who share the lead, and 0 for the rest."""
    outcomes: NDArray[np.float64] = np.sign(percepts["score"] - percepts["best_rival_score"]) / 2
    return outcomes + 0.5


@dataclass(frozen=True)
class Report:
    columns: dict[str, NDArray[Any]]  # each has a row for every world
    terms: NDArray[np.float64]  # [worlds, terms], weighted
    outcomes: NDArray[np.float64]  # 1, 0.5 or 0 as things stand
    ended: Mask

    def dicts(self, worlds: slice | NDArray[np.int64] = slice(None)) -> list[Info]:
        """Return a dict of plain Python values for each world."""
        names = [*self.columns, "reward_terms"]
        columns = [column[worlds] for column in self.columns.values()]
        values = [c.tolist() if c.ndim == 1 else list(c.copy()) for c in columns]
        terms = [dict(zip(TERMS, row, strict=True)) for row in self.terms[worlds].tolist()]
        infos = [dict(zip(names, row, strict=True)) for row in zip(*values, terms, strict=True)]
        outcomes = self.outcomes[worlds]
        for index in np.flatnonzero(self.ended[worlds]):
            infos[index]["outcome"] = float(outcomes[index])
            infos[index]["is_success"] = bool(outcomes[index] == 1.0)
        return infos

    def batched(self, mask: Mask) -> Info:
        """Return Gymnasium's dict of arrays, in which `_key` says which worlds have `key`."""
        info = _masked(self.columns, mask)
        info["reward_terms"] = _masked(dict(zip(TERMS, self.terms.T, strict=True)), mask)
        info["_reward_terms"] = mask.copy()
        ended = self.ended & mask
        if ended.any():
            info |= _masked({"outcome": self.outcomes, "is_success": self.outcomes == 1.0}, ended)
        return info


def _masked(columns: dict[str, NDArray[Any]], mask: Mask) -> Info:
    info, absent = {}, np.flatnonzero(~mask)
    for name, column in columns.items():
        info[name], info[f"_{name}"] = column.copy(), mask.copy()
        if len(absent):
            info[name][absent] = None if column.dtype == object else 0
    return info
