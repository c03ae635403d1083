"""An agent on a server: it answers each snapshot, through every map, restart and new player."""

import collections
from collections.abc import Callable, Sequence
from typing import Final

from brainworks.agents.agent import Agent, seat_of
from brainworks.arena.modes import MAX_TEAM_SIZE
from brainworks.client.connection import Connection
from brainworks.client.mirror.fields import whole
from brainworks.client.mirror.maps import ServedMap, find_map
from brainworks.client.mirror.mirror import LONGEST_GAP_MS, LONGEST_MS, Mirror, follows_on
from brainworks.client.mirror.players import is_in_play
from brainworks.client.mirror.precompile import MIRROR_WARM_UP
from brainworks.client.mirror.seats import Seating, seat_players
from brainworks.client.pilot import Pilot
from brainworks.client.protocol import numbers
from brainworks.client.protocol.from_client import ClientMove
from brainworks.client.protocol.from_server import ServerSnapshot
from brainworks.core.clock import TICK_MS
from brainworks.core.errors import InputError
from brainworks.core.jit.first_run import precompile
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig, check_seed
from brainworks.envs.batch.precompile import match_warm_ups
from brainworks.sim import events
from brainworks.sim.status import MAX_PLAYERS

REPEATED_MOVES: Final = 2  # go again with each message, in case one was lost
MOST_CATCH_UP: Final = 4  # ticks that are played at once; any before them are skipped
JOIN_AGAIN_MS: Final = 6000  # the game lets a client change its team every 5 s
ASK_AGAIN_MS: Final = 1100  # a server may ignore a second command within 1 s


def warm_up(agents: Sequence[Agent]) -> None:
    """A server would drop a client that stopped to compile."""
    precompile([*match_warm_ups(agents), MIRROR_WARM_UP])


class GameClient:
    """Call `step` again and again.

    Args:
        connection: A new one.
        agent: Who plays.
        seed: Of the agent's draws.
        time_limit: The seconds that a match lasts, if the server has no limit of its own.
        find: Returns a map, given its name and the mode.

    Attributes:
        pilot: That of the present stretch. None while the client is not in a match.
        ticks: How many the agent has been in play for.
        late_ticks: Those whose move was sent after the next snapshot had come, or never.
        seconds: How far the server's clock has run since the client joined.
        maps: Each that was played, once for each time in a row.
    """

    def __init__(
        self,
        connection: Connection,
        agent: Agent,
        seed: int = 0,
        time_limit: float = 0.0,
        find: Callable[[str, int], ServedMap] = find_map,
    ) -> None:
        self.connection, self.agent, self._server = connection, agent, connection.state
        self._seed, self._time_limit, self._find = seed, time_limit, find
        self.pilot: Pilot | None = None
        self.ticks = self.late_ticks = 0
        self.seconds = 0.0
        self.maps: list[str] = []
        self._served: ServedMap | None = None
        self._latest: ServerSnapshot | None = None
        self._earlier: collections.Counter[str] = collections.Counter()
        self._wants_scores, self._may_ask_at = False, 0.0

    def totals(self) -> dict[str, int]:
        """Return the agent's frags, deaths and suicides, in all that it has played."""
        totals = {name: self._earlier[name] for name in ("frags", "deaths", "suicides")}
        if self.pilot:
            stats = self.pilot.mirror.stats[self.pilot.mirror.seating.own_seat]
            totals = {name: before + int(stats[name].sum()) for name, before in totals.items()}
        return totals

    def step(self, wait: float) -> None:
        """Take all that has come, after waiting up to so many seconds for it, and answer."""
        has_news, before = False, self.connection.received
        for message in self.connection.messages(wait):
            has_news = True
            if message.gamestate:
                self._load_map()
            if message.snapshot and self._served:
                self._take(message.snapshot, self._served)
        if has_news and self.pilot:
            self._play(self.pilot, self.connection.received - before)
        elif has_news:
            self.connection.send(self._idle_moves())

    def _load_map(self) -> None:
        """Its routes are found now, before the client enters the game."""
        self._end_stretch()
        self._latest, mode = None, self._server.mode
        self._served = self._find(self._server.map_name, mode)
        rules = Seating(mode, (0, 1), 0, 0).rules
        Engine.start([MatchConfig(self._served.arena, (0, 0), 0, rules=rules)]).close()
        self.maps += [self._served.arena.name] * (self.maps[-1:] != [self._served.arena.name])

    def _take(self, snapshot: ServerSnapshot, served: ServedMap) -> None:
        if snapshot.flags & numbers.NOT_IN_GAME:
            self._end_stretch()
            self._latest = None
            return
        before, self._latest = self._latest or snapshot, snapshot
        gap = snapshot.time - before.time
        self.seconds += max(0, min(gap, LONGEST_GAP_MS)) / 1000
        seating = self._seating(snapshot)
        mirror = self.pilot.mirror if self.pilot and follows_on(before, snapshot) else None
        if mirror and mirror.seating == seating and mirror.now < LONGEST_MS:
            deeds = mirror.take(snapshot)
            self._wants_scores |= any(own.kind >= events.DEATH for own in deeds)
            return
        self._end_stretch()
        if seating:
            self._seed = check_seed(self._seed + 1)
            mirror = Mirror(
                self._server, served, seating, snapshot, seat_of(self.agent), self._seed
            )
            self.pilot, self._wants_scores = Pilot(self.agent, mirror), True

    def _seating(self, snapshot: ServerSnapshot) -> Seating | None:
        server = self._server
        is_own = whole(snapshot.player.fields, "clientNum") == server.client
        if not is_own or not is_in_play(snapshot.player):
            return None
        seating = seat_players(server.mode, dict(sorted(server.players.items())), server.client)
        if seating and seating.left_out:
            raise InputError(
                f"{self.connection.address} has {len(server.players)} players. An agent can play "
                f"with up to {MAX_PLAYERS} in all, and {MAX_TEAM_SIZE} in a team."
            )
        return seating

    def _end_stretch(self) -> None:
        self._earlier, self.pilot = collections.Counter(self.totals()), None

    def _play(self, pilot: Pilot, messages: int) -> None:
        """`messages` is how many the server has sent since the last answer."""
        due = pilot.mirror.ticks_due
        pilot.mirror.end_at(self._server.time_limit or self._time_limit)
        pilot.mirror.skip(max(0, due - MOST_CATCH_UP))
        for _ in range(min(due, MOST_CATCH_UP)):
            pilot.tick()
        if self._wants_scores and self._ask("score", ASK_AGAIN_MS):
            self._wants_scores = False
        self.connection.send([*pilot.moves][-min(due, MOST_CATCH_UP) - REPEATED_MOVES :])
        if due:
            self.ticks += due
            self.late_ticks += min(due, messages) - 1 + self.connection.has_mail()

    def _idle_moves(self) -> list[ClientMove]:
        """A first move puts a client in the game, and fire says that it is ready for the next."""
        if self._latest is None:
            return [ClientMove()] * (self._served is not None)
        time = self._latest.time + TICK_MS
        if whole(self._latest.player.fields, "pm_type") == numbers.INTERMISSION:
            return [ClientMove(time, buttons=numbers.ATTACK * (time // 1000 % 2))]
        if self._server.client not in self._server.players:
            self._ask("team auto", JOIN_AGAIN_MS)
        return [ClientMove(time)]

    def _ask(self, command: str, pause_ms: int) -> bool:
        may_ask = self.seconds >= self._may_ask_at and not self.connection.has_commands_under_way
        if may_ask:
            self._may_ask_at = self.seconds + pause_ms / 1000
            self.connection.command(command)
        return may_ask
