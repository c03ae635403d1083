"""An agent's matches in one group: round after round, until its place is known well enough."""

from typing import Final

from brainworks.agents.benchmark import summary
from brainworks.agents.benchmark.protocol import HELD_OUT, SEED_SPACING, SEEN, Data, Played, Shard
from brainworks.agents.benchmark.shards import Batch
from brainworks.agents.benchmark.v2 import ladder
from brainworks.agents.benchmark.v2.groups import CUSTOM, GROUPS, MAX_ROUNDS, MatchGroup, bot_of

FIRST_SEED: Final = 2**41  # far from those of protocol 1
ROUND_MATCHES: Final = 64  # about; a smaller batch spends its time in Python
LEAST_BLOCKS: Final = 4  # in a round


class Series:
    """A style changes a bot's strength. So against styles, the plain bot of the same skill plays
    each of the agent's matches too, and what counts is how much better the agent did.

    Attributes:
        played: The agent's matches.
        yardstick: The plain bots'.
    """

    def __init__(self, agent: str, group: MatchGroup) -> None:
        self.agent, self.group, self.rounds = agent, group, 0
        self.played: Played = []
        self.yardstick: Played = []
        self._margins: dict[float, list[float]] = {}  # by the rung's skill, as are the arenas
        self._arenas: dict[float, list[str]] = {}

    @property
    def rungs(self) -> dict[float, ladder.Rung]:
        return {s: ladder.Rung.of(self._margins[s], self._arenas[s]) for s in sorted(self._margins)}

    @property
    def is_precise(self) -> bool:
        return self.rounds > 0 and ladder.is_precise(self.rungs, self.group.effort.precision)

    @property
    def is_over(self) -> bool:
        return self.rounds >= self.group.effort.rounds or self.is_precise

    def next_batches(self) -> list[Batch]:
        """Return the agent's next round, and then any yardstick's."""
        planned = self._next_shards()
        own = Batch(
            tuple(shard for _, shard in planned), self.group.name in (SEEN, HELD_OUT, CUSTOM)
        )
        if not self.group.styles:
            return [own]
        return [own, Batch(tuple(s._replace(agent=bot_of(skill)) for skill, s in planned), False)]

    def record(self, own: list[Data], yardstick: list[Data] | None = None) -> None:
        """Take the results of `next_batches`."""
        for number, (skill, shard) in enumerate(self._next_shards()):
            self.played.append((shard, own[number]))
            margins = summary.margins(self.played[-1:])
            if yardstick:
                self.yardstick.append((shard._replace(agent=bot_of(skill)), yardstick[number]))
                margins -= summary.margins(self.yardstick[-1:])
            self._margins.setdefault(skill, []).extend(margins.tolist())
            self._arenas.setdefault(skill, []).extend(own[number]["arenas"])
        self.rounds += 1

    def result(self) -> Data:
        rungs, group = self.rungs, self.group
        found = ladder.estimate(rungs)
        return {
            "equivalent_skill": found.skill,
            "skill_interval": (found.low, found.high),
            "off_ladder": summary.off_ladder(found.skill, ladder.LOWEST, ladder.HIGHEST),
            "precise": self.is_precise,
            "matches": sum(rung.matches for rung in rungs.values()),
            "rungs": [{"skill": skill, **rung._asdict()} for skill, rung in rungs.items()],
            "opponents": [
                summary.pairing(summary.against(self.played, group.name, opponent))
                for skill in rungs
                for opponent in group.opponents(skill)
            ],
        }

    def _next_shards(self) -> list[tuple[float, Shard]]:
        """Every agent has the same seeds in a round, and takes the seats in turn."""
        group, shards = self.group, []
        seed = FIRST_SEED + SEED_SPACING * (GROUPS.index(group.name) * MAX_ROUNDS + self.rounds)
        seat, setting = self.rounds % group.players, (group.arenas, group.rules, group.players)
        if group.rules.teams:  # red and blue in turn
            seat = seat // 2 + seat % 2 * group.rules.teams.size
        for skill, blocks in self._next_blocks().items():
            for opponent, teammate in group.pairings(skill):
                count = blocks * len(group.arenas)
                shard = Shard(
                    group.name, self.agent, opponent, seat, seed, count, *setting, teammate
                )
                shards.append((skill, shard))
                seed += count
        return shards

    def _next_blocks(self) -> dict[float, int]:
        if not self.rounds:
            return dict.fromkeys(map(float, self.group.opening), 1)
        block = len(self.group.arenas) * len(self.group.pairings(0))
        blocks = max(LEAST_BLOCKS, ROUND_MATCHES // block)
        return ladder.spread(ladder.estimate(self.rungs), self.group.effort.precision, blocks)
