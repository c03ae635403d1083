"""What the protocols share. Results of one can be compared, so a change needs a new protocol."""

from typing import Any, Final, NamedTuple

from brainworks.engine.rules import STANDARD_RULES, RulesConfig

FORMAT: Final = 1  # of a result, and of a folder's settings
PROTOCOLS: Final = (1, 2)
LATEST: Final = PROTOCOLS[-1]
SEEN, HELD_OUT, STYLED = "seen", "held_out", "styles"
ARENAS: Final = {
    SEEN: ("atrium", "corridors", "tower", "islands"),
    HELD_OUT: tuple(f"random:{seed}" for seed in range(1_000_000, 1_000_008)),
}
STYLES: Final = ("camper", "rusher", "sniper")
MATCH_SECONDS: Final = 300.0
FIRST_SEED: Final = 2**40  # far from the seeds of `match`, and from those of training
SEED_SPACING: Final = 2**12  # between shards

Data = dict[str, Any]


class Shard(NamedTuple):
    """Matches of an agent against one kind of opponent, on consecutive seeds."""

    group: str
    agent: str
    opponent: str
    seat: int  # the agent's
    seed: int
    matches: int
    arenas: tuple[str, ...]  # which the seeds take in turn
    rules: RulesConfig = STANDARD_RULES
    players: int = 2  # the opponent takes every other seat
    teammate: str | None = None  # who shares the agent's team, if it does not fill that itself

    def names_by_seat(self) -> list[str]:
        names, size = [self.opponent] * self.players, self.players // 2
        if self.rules.teams:
            first = self.seat - self.seat % size
            names[first : first + size] = [self.teammate or self.agent] * size
        names[self.seat] = self.agent
        return names


Played = list[tuple[Shard, Data]]


def twice_each(arenas: tuple[str, ...]) -> tuple[str, ...]:
    """So that either seat moves first in each."""
    return tuple(name for name in arenas for _ in range(2))
