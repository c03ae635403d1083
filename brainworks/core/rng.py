"""Counter-based random numbers.

A draw is a pure function of (world seed, time, player, purpose, index). Nothing advances, so an
event that a player cannot perceive cannot shift that player's draws.
"""

import itertools
from typing import Final

import numpy as np
from numba import extending

from brainworks.core.jit.kernels import OPTIONS, kernel

_purposes = itertools.count()
NEXT_SEED: Final = next(_purposes)
EPISODE_WINDOW: Final = next(_purposes)
SPAWN_SPOT: Final = next(_purposes)
SPREAD: Final = next(_purposes)
ITEM_DELAY: Final = next(_purposes)
SPAWN_GROUP: Final = next(_purposes)
DROP_TOSS: Final = next(_purposes)
HEARING: Final = next(_purposes)
WRIST: Final = next(_purposes)
JUDGEMENT: Final = next(_purposes)
SCOUTING: Final = next(_purposes)
ROAMING: Final = next(_purposes)
DODGING: Final = next(_purposes)
UNSTICKING: Final = next(_purposes)
RESPAWN_WAIT: Final = next(_purposes)
REACTION: Final = next(_purposes)
BELIEF: Final = next(_purposes)
FOOTWORK: Final = next(_purposes)
REFUGE: Final = next(_purposes)
WIRING: Final = next(_purposes)
TRIGGER_REST: Final = next(_purposes)
RULES: Final = next(_purposes)
TEAM_PLAY: Final = next(_purposes)


def _u64(value: int) -> int:
    """Wrap to 64 unsigned bits. NumPy's own scalars would warn of overflow in plain Python."""
    return int(value) & 0xFFFF_FFFF_FFFF_FFFF


extending.overload(_u64, jit_options=OPTIONS)(lambda value: lambda value: np.uint64(value))


@kernel
def mix(key: int, value: int) -> int:
    """Hash a value into a key with the SplitMix64 finaliser; the result has 63 bits."""
    x = _u64(_u64(key) + _u64(_u64(value + 1) * _u64(0x9E3779B97F4A7C15)))
    x = _u64((x ^ (x >> _u64(30))) * _u64(0xBF58476D1CE4E5B9))
    x = _u64((x ^ (x >> _u64(27))) * _u64(0x94D049BB133111EB))
    return int(np.int64((x ^ (x >> _u64(31))) >> _u64(1)))


@kernel
def player_key(seed: int, player: int) -> int:
    """Return the key of all one player's draws in a world."""
    return mix(mix(seed, -2), player)


@kernel
def stream(key: int, time: int, purpose: int) -> int:
    """Return the key of the draws made for one purpose at one time."""
    return mix(mix(key, time), purpose)


@kernel
def uniform(key: int, index: int) -> float:
    """Return a stream's draw number `index`, in [0, 1)."""
    return (mix(key, index) >> 10) * 2.0**-53


@kernel
def between(key: int, index: int, low: float, high: float) -> float:
    return low + (high - low) * uniform(key, index)


@kernel
def pick(key: int, index: int, count: int) -> int:
    """Return a draw from range(count)."""
    return int(uniform(key, index) * count)
