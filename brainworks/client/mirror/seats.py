"""Which client has which seat."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from brainworks.arena.modes import BLUE, FREE_FOR_ALL, MAX_TEAM_SIZE, RED
from brainworks.client.protocol import numbers
from brainworks.client.server_state import ClientInfo
from brainworks.engine.rules import STANDARD_RULES, RulesConfig
from brainworks.engine.teams import TeamRules
from brainworks.sim.status import MAX_PLAYERS, NOBODY

EMPTY_SEAT: Final = "nobody"


class Seating(NamedTuple):
    """Two matches have the same one if nobody has joined, left or changed sides between them.

    Attributes:
        mode: The game's.
        clients: By seat. NOBODY fills the smaller team, and faces one who is alone.
        own_seat: That of the player whose senses run.
        left_out: How many players found no seat.
    """

    mode: int
    clients: tuple[int, ...]
    own_seat: int
    left_out: int

    @property
    def rules(self) -> RulesConfig:
        """Nothing carries a team's messages between clients."""
        teams = TeamRules(self.mode, len(self.clients) // 2, messages=False)
        return STANDARD_RULES.with_teams(None if self.mode == FREE_FOR_ALL else teams)

    def seat_of(self, client: float) -> int:
        return self.clients.index(int(client)) if client >= 0 and client in self.clients else NOBODY

    def side_of(self, seat: int) -> int:
        """With no teams, each player is a side."""
        return seat if self.mode == FREE_FOR_ALL else 2 * seat // len(self.clients)

    def names(self, players: Mapping[int, ClientInfo]) -> list[str]:
        return [players[own].name if own in players else EMPTY_SEAT for own in self.clients]


def seat_players(mode: int, players: Mapping[int, ClientInfo], own: int) -> Seating | None:
    """Return None unless `own` is playing. If seats are short, the first players get them."""
    order = sorted(players, key=lambda client: client != own)
    if mode == FREE_FOR_ALL:
        clients = [*order[:MAX_PLAYERS], *[NOBODY] * (2 - len(order))]
    else:
        sides = {client: numbers.SIDES.get(players[client].team) for client in order}
        teams = [[c for c in order if sides[c] == side][:MAX_TEAM_SIZE] for side in (RED, BLUE)]
        size = max(map(len, teams))
        clients = [client for team in teams for client in team + [NOBODY] * (size - len(team))]
    if own not in clients:
        return None
    return Seating(mode, tuple(clients), clients.index(own), len(players.keys() - clients))
