"""The description of one match, checked before any kernel sees it."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from brainworks.arena.model import Arena
from brainworks.bots.profile import Profile
from brainworks.core.clock import TICK_MS
from brainworks.core.errors import ArenaWarning, InputError, check_float, check_int
from brainworks.engine.controller import AgentSeat
from brainworks.engine.loadout import DEFAULT_LOADOUT, LoadoutConfig
from brainworks.engine.rules import STANDARD_RULES, RulesConfig, arena_under
from brainworks.sim.status import MAX_PLAYERS

MAX_TIME_LIMIT: Final = 86_400  # s
MAX_FRAG_LIMIT: Final = 1_000_000
DEFAULT_TIME_LIMIT: Final = 300.0  # s
SEED_BITS: Final = 63


Occupant = Profile | float | AgentSeat  # a number is a bot of that skill


@dataclass(frozen=True)
class MatchConfig:
    """All that decides how a match begins and ends."""

    arena: Arena
    seats: tuple[Occupant, ...]
    seed: int
    time_limit: float = DEFAULT_TIME_LIMIT  # s
    frag_limit: int = 0  # none
    start_time: float = 0.0  # s on the match clock
    loadouts: tuple[LoadoutConfig | None, ...] = ()  # by seat; where there is none, the rules'
    rules: RulesConfig = STANDARD_RULES

    def __post_init__(self) -> None:
        check_int("The number of players", len(self.seats), 1, MAX_PLAYERS)
        if (teams := self.rules.teams) and len(self.seats) != 2 * teams.size:
            raise InputError(f"Teams of {teams.size} are not made of {len(self.seats)} players.")
        for loadout in filter(None, self.loadouts):
            loadout.check_against(self.played_arena)

    @property
    def played_arena(self) -> Arena:
        return arena_under(self.rules, self.arena)

    def seat_loadouts(self) -> tuple[LoadoutConfig, ...]:
        standard = self.rules is STANDARD_RULES
        ruled = DEFAULT_LOADOUT if standard else self.rules.drawn(self.seed).loadout()
        return tuple(own or ruled for own in self.loadouts or (None,) * len(self.seats))


def check_player_count(count: int) -> None:
    if not 2 <= count <= MAX_PLAYERS:
        raise InputError(f"A match needs 2 to {MAX_PLAYERS} players, not {count}.")


def warn_of_crowding(arenas: Sequence[Arena], players: int) -> None:
    for arena in arenas:
        if (spawns := int(arena.entities.spawn_count)) < players:
            message = (
                f"{arena.name} has {spawns} spawn spots for {players} players, who will telefrag."
            )
            warnings.warn(message, ArenaWarning, stacklevel=1)


def check_time_limit(seconds: object) -> float:
    return check_float("time_limit (seconds)", seconds, 1, MAX_TIME_LIMIT)


def check_frag_limit(frags: object) -> int:
    return 0 if frags is None else check_int("frag_limit", frags, 0, MAX_FRAG_LIMIT)


def check_seed(seed: object) -> int:
    """Return a seed that fits a kernel's integer. Larger ones are hashed down."""
    number = check_int("A seed", seed, 0)
    if number < 2**SEED_BITS:
        return number
    return int(np.random.SeedSequence(number).generate_state(1, np.uint64)[0]) >> 1


def whole_ticks_ms(seconds: float) -> int:
    return round(seconds * 1000 / TICK_MS) * TICK_MS
