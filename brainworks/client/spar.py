"""Matches on a server of our own: against its stock bots, other agents, or a person."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np

from brainworks.agents.agent import Agent
from brainworks.agents.match import Results, outcomes_of
from brainworks.arena.bsp.archives import MapFile
from brainworks.arena.model import Arena
from brainworks.client.connection import Address, Connection, name_for
from brainworks.client.game_client import GameClient, warm_up
from brainworks.client.local_server import LocalServer, local_server
from brainworks.client.mirror.maps import served_map
from brainworks.client.mirror.mirror import Mirror
from brainworks.core.clock import DT
from brainworks.core.errors import InputError
from brainworks.core.jit.records import Records
from brainworks.core.system.progress import Progress, part_of

STOCK_BOT: Final = "Sarge"
JOINING_SECONDS: Final = 30.0  # of the game's, within which the opponent must have come
UNTOLD: Final = ("shots", "hits", "damage", "pickups")  # of a player who is not our client


class VoidMatchError(InputError):
    """The players changed in mid-match."""


class StockBot(NamedTuple):
    skill: int

    @property
    def name(self) -> str:
        return f"{STOCK_BOT} {self.skill}"


class Person(NamedTuple):
    invite: Callable[[Address], object]  # is told where the server is, once it runs
    name: str = "you"


Rival = Agent | StockBot | Person


def map_file_of(arena: Arena) -> MapFile:
    if not isinstance(arena.source, MapFile):
        raise InputError(
            f"The real server cannot load {arena.name}. Name one of the game's maps, such as "
            "aggressor; `brainworks arenas` lists them."
        )
    return arena.source


def spar(
    agent: Agent,
    rival: Rival,
    arena: Arena,
    matches: int,
    seed: int,
    time_limit: float,
    progress: Progress = lambda share: None,
) -> tuple[Results, int]:
    """Play duels, until any person leaves. Return the results, and the agents' late ticks."""
    file = map_file_of(arena)
    agents = [agent] if isinstance(rival, StockBot | Person) else [agent, rival]
    warm_up(agents)
    is_live, rows = isinstance(rival, Person), []
    settings = {"g_synchronousClients": int(not is_live)}  # a person would feel it as lag
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(local_server(file, settings, in_lock_step=not is_live))
        clients = stack.enter_context(joined(server.address, agents, file, seed, time_limit))
        duel = ServerDuel(server, clients)
        duel.seat(rival)
        for match in range(matches):
            try:
                rows.append(duel.play(time_limit, part_of(progress, match, matches)))
            except VoidMatchError:
                if not rows:
                    raise
                break
    stats = np.stack(rows)
    scores = (stats["frags"].sum(axis=2) - stats["suicides"]).astype(np.int64)
    forfeited, names = np.zeros(scores.shape, bool), (agent.name, rival.name)
    results = Results(names, scores, outcomes_of(scores, forfeited), stats, forfeited, {})
    return results, duel.late_ticks


@contextlib.contextmanager
def joined(
    address: Address, agents: Sequence[Agent], file: MapFile, seed: int, time_limit: float
) -> Iterator[list[GameClient]]:
    with contextlib.ExitStack() as stack:
        yield [
            GameClient(
                stack.enter_context(Connection(address, name_for(agent.name))),
                agent,
                seed + (place << 32),
                time_limit,
                lambda name, mode: served_map(file, mode),
            )
            for place, agent in enumerate(agents)
        ]


class ServerDuel:
    """A server and our clients on it.

    Attributes:
        late_ticks: Those of all the clients, within the matches.
    """

    def __init__(self, server: LocalServer, clients: Sequence[GameClient]) -> None:
        self._server, self._clients = server, clients
        self.late_ticks = 0

    def seat(self, rival: Rival) -> None:
        """Return once both players are in the game."""
        first = self._clients[0]
        if isinstance(rival, Person):
            rival.invite(self._server.address)
        elif isinstance(rival, StockBot):
            self._server.command(f"addbot {STOCK_BOT} {rival.skill}")
        while not self._has_both():
            self._frame()
            if isinstance(rival, StockBot) and first.seconds > JOINING_SECONDS:
                raise InputError(f"The stock bots have no routes (.aas) for {first.maps[0]}.")

    def play(self, seconds: float, progress: Progress) -> Records:
        """Restart the match, and return the two players' Stats."""
        before = self._mirrors()
        self._server.command("map_restart 0")
        while any(old is new for old, new in zip(before, self._mirrors(), strict=True)):
            self._frame()
        mirrors = self._mirrors()
        end, late = mirrors[0].time + 1000 * seconds, self._late_so_far()
        while mirrors[0].time < end:
            progress(1.0 - (end - mirrors[0].time) / (1000 * seconds))
            self._frame()
            if self._mirrors() != mirrors:
                raise VoidMatchError("A player joined or left, and so the match is void.")
        self.late_ticks += self._late_so_far() - late
        stats = mirrors[0].stats.copy()
        for name in UNTOLD:
            stats[name][1] = mirrors[1].stats[name][0] if len(mirrors) > 1 else 0
        return stats

    def _has_both(self) -> bool:
        """A person is listed while still loading the map, so the server's log is asked too."""
        is_listed = len(self._clients[0].connection.state.players) > 1
        return is_listed and self._server.output().count("ClientBegin:") > 1

    def _late_so_far(self) -> int:
        return sum(client.late_ticks for client in self._clients)

    def _mirrors(self) -> list[Mirror]:
        while not all(client.pilot for client in self._clients):
            self._frame()
        return [client.pilot.mirror for client in self._clients if client.pilot]

    def _frame(self) -> None:
        self._server.play_frame()
        for client in self._clients:
            client.step(DT)  # even in lock step, fragments are paced in real time
