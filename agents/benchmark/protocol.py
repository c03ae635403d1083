"""What is played. Results of one version can be compared, so any change here needs a new one."""

from collections.abc import Sequence
from typing import Final, NamedTuple

VERSION: Final = 1
SEEN, HELD_OUT, STYLED = "seen", "held_out", "styles"
ARENAS: Final = {
    SEEN: ("atrium", "corridors", "tower", "islands"),
    HELD_OUT: tuple(f"random:{seed}" for seed in range(1_000_000, 1_000_008)),
}
SKILLS: Final = (1, 2, 3, 4, 5)  # this protocol's ladder, whatever other skills there are
BOTS: Final = tuple(f"bot:{skill}" for skill in SKILLS)
STYLE_BOTS: Final = ("bot:3-camper", "bot:3-rusher", "bot:3-sniper")
MATCH_SECONDS: Final = 300.0
FIRST_SEED: Final = 2**40  # far from the seeds of `match`, and from those of training
SEED_SPACING: Final = 2**12  # between shards


class Size(NamedTuple):
    matches: int  # a shard; a multiple of twice each list of arenas
    shards: int  # a pairing; even, as they take turns at the first seat


FULL, QUICK = Size(64, 4), Size(16, 2)


class Shard(NamedTuple):
    """A batch of duels that is always played as a whole, with a policy seed of its own."""

    group: str
    agent: str
    opponent: str
    seat: int  # the agent's
    seed: int
    matches: int

    @property
    def arenas(self) -> tuple[str, ...]:
        """Each twice in a row, so that either seat moves first in each."""
        names = ARENAS[HELD_OUT if self.group == HELD_OUT else SEEN]
        return tuple(name for name in names for _ in range(2))


class Schedule(NamedTuple):
    entries: list[list[Shard]]  # each agent against the bots, all on the same seeds
    scale: list[Shard]  # each skill against the one below
    rivalries: list[Shard]  # agents against each other


def schedule(agents: Sequence[str], rivals: Sequence[tuple[str, str]], size: Size) -> Schedule:
    def shards(number: int, group: str, agent: str, opponent: str) -> list[Shard]:
        seeds = (FIRST_SEED + SEED_SPACING * (number * FULL.shards + n) for n in range(size.shards))
        return [Shard(group, agent, opponent, n % 2, s, size.matches) for n, s in enumerate(seeds)]

    groups = {SEEN: BOTS, HELD_OUT: BOTS, STYLED: STYLE_BOTS}
    fixtures = [(group, bot) for group, bots in groups.items() for bot in bots]
    steps = [(group, *pair) for group in ARENAS for pair in zip(BOTS[1:], BOTS, strict=False)]
    first_step, first_rivalry = len(fixtures), len(fixtures) + len(steps)
    return Schedule(
        [
            [s for n, (g, bot) in enumerate(fixtures) for s in shards(n, g, agent, bot)]
            for agent in agents
        ],
        [shard for n, step in enumerate(steps, first_step) for shard in shards(n, *step)],
        [
            s
            for pair in rivals
            for n, g in enumerate(ARENAS, first_rivalry)
            for s in shards(n, g, *pair)
        ],
    )
