"""One stretch of a server's match, with one map and one set of players, as an Engine."""

from collections import defaultdict
from typing import Final

import numpy as np

from brainworks.arena.level import BOBBER, TRAIN
from brainworks.arena.modes import CAPTURE_THE_FLAG, TEAM_DEATHMATCH
from brainworks.client.mirror import physics, players, things
from brainworks.client.mirror.deeds import Deed
from brainworks.client.mirror.fields import vector, whole, within
from brainworks.client.mirror.flags import write_flags
from brainworks.client.mirror.happenings import Happenings
from brainworks.client.mirror.maps import ServedMap
from brainworks.client.mirror.seats import Seating
from brainworks.client.protocol import numbers
from brainworks.client.protocol.from_server import ServerSnapshot
from brainworks.client.protocol.states import Fields
from brainworks.client.server_state import ServerState
from brainworks.core.clock import NEVER, TICK_MS
from brainworks.core.jit.records import Records
from brainworks.core.vec import Vec3
from brainworks.engine.controller import AgentSeat
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import DEFAULT_TIME_LIMIT, MAX_TIME_LIMIT, MatchConfig, Occupant
from brainworks.engine.reset import write_matches
from brainworks.engine.stages import RULES, SENSES
from brainworks.senses.team.state import OVERLAY_MS
from brainworks.sim import events
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import NOBODY

ONLOOKER: Final = AgentSeat(skill=5)  # in the seat of anyone whom this program does not play
LONGEST_MS: Final = 1000 * MAX_TIME_LIMIT  # on the match clock; then a new stretch must begin
LONGEST_GAP_MS: Final = 5000  # between the snapshots of a stretch


def follows_on(before: ServerSnapshot, snapshot: ServerSnapshot) -> bool:
    """Tell whether neither a restart nor a long gap lies between two snapshots."""
    restarted = (before.flags ^ snapshot.flags) & numbers.RESTART_BIT
    return not restarted and 0 <= snapshot.time - before.time <= LONGEST_GAP_MS


class Mirror:
    """Give it each snapshot through `take`. For each tick, call `write` and then `sense`.

    Its ticks are 50 ms apart, whatever the server's are.

    Args:
        server: What has been told in words. It must be kept up to date.
        served: The map.
        seating: The players.
        first: The snapshot of the first tick.
        occupant: Whose senses and mind the seating's own seat has.
        seed: Of their draws.

    Attributes:
        engine: Its one world is the mirror.
        entities: The map's.
        snapshot: The latest.
        time: Of the next tick to be written, in ms on the server's clock.
        own: The Status of the seating's own seat.
    """

    def __init__(
        self,
        server: ServerState,
        served: ServedMap,
        seating: Seating,
        first: ServerSnapshot,
        occupant: Occupant = ONLOOKER,
        seed: int = 0,
    ) -> None:
        self.seating, self.snapshot, self.time = seating, first, first.time
        self._server, self._numbering = server, served.numbering
        played = within(first.time - server.number_at(numbers.MATCH_BEGAN), 0, LONGEST_MS // 2)
        start = played // TICK_MS * TICK_MS
        self._clock_gap, self._limit = first.time - start, 0
        seats = [occupant if s == seating.own_seat else ONLOOKER for s in self._seats]
        config = MatchConfig(
            served.arena, tuple(seats), seed, start_time=start / 1000, rules=seating.rules
        )
        self.engine = _unperceived(config, seating.own_seat)
        self._world, self._players = self.engine.state.worlds[0], self.engine.state.players[0]
        self.own: Records = self._players[seating.own_seat]["status"]
        self.entities = config.played_arena.entities
        self._items = things.MapItems(self.entities)
        self._sent = np.zeros(len(self._items.kinds), np.int64)
        self._happenings = Happenings(seating, self._items, rules_of(self._world), first)
        self._waiting: list[Deed] = []
        self._by_type: dict[int, dict[int, Fields]] = {}
        self._last_places: dict[int, Vec3] = {}  # of teammates, by seat
        self._set_timetables()
        self.take(first)

    @property
    def ticks_due(self) -> int:
        return max(0, (self.snapshot.time - self.time) // TICK_MS + 1)

    @property
    def now(self) -> int:
        """Return the next tick's ms on the match clock."""
        return self.time - self._clock_gap

    @property
    def stats(self) -> Records:
        return self._players["stats"][: len(self._seats)]

    @property
    def _seats(self) -> range:
        return range(len(self.seating.clients))

    def take(self, snapshot: ServerSnapshot) -> list[Deed]:
        """Return what has happened since the one before."""
        self.snapshot, self._by_type = snapshot, defaultdict(dict)
        for number, entity in snapshot.entities.items():
            self._by_type[whole(entity, "eType")][number] = entity
        items = self._by_type[numbers.ITEM]
        things.write_items(self._sent, self._players[0], items, self._items, snapshot.time)
        deeds = self._happenings.up_to(snapshot, self._sent)
        if self.seating.mode == CAPTURE_THE_FLAG:
            flags, stands = self._world["team_flags"], self.entities["stands"]
            deeds += write_flags(flags, stands, self.seating, self._server, snapshot)
        self._keep_score(deeds)
        self._waiting = (self._waiting + deeds)[-events.MAX_EVENTS :]
        return deeds

    def end_at(self, seconds: float) -> None:
        """Set the time limit. With none, or 0, the usual length of a match is always left."""
        self._limit = within(round(1000 * seconds), 0, LONGEST_MS)

    def skip(self, ticks: int) -> None:
        self.time += ticks * TICK_MS

    def write(self) -> None:
        """Fill the World for the next tick. Events wait for the tick of their snapshot."""
        now = self._world["time"] = self.now
        endless = now + round(1000 * DEFAULT_TIME_LIMIT)
        self._world["rules"]["time_limit"] = max(self._limit, now) if self._limit else endless
        self._write_players()
        self._write_missiles()
        parts = self._world["placement"]["parts"]
        for entity in self._by_type[numbers.MOVER].values():
            things.write_mover(parts, self.entities, self._numbering, entity, self.time, now)
        self._write_events(self._waiting if self.ticks_due == 1 else [])

    def predict(self, keys: Records) -> None:
        """Move the own player by a Command, which is given as an array of one."""
        physics.predict(*self._arguments(), keys)

    def sense(self) -> None:
        engine = self.engine
        physics.complete(*self._arguments(), self._sent)
        is_overlay_due = (self.now - self._world["rules"]["start_time"]) % OVERLAY_MS == 0
        conjured = self._write_overlay() if is_overlay_due else []
        SENSES.run(engine.state, engine.tables, engine.all_worlds)
        for seat in conjured:
            players.write_absent(self._players[seat]["status"])
        self.skip(1)

    def _arguments(self) -> tuple[object, ...]:
        engine = self.engine
        return engine.all_worlds, *engine.state[:3], engine.tables.levels, self.seating.own_seat

    def _set_timetables(self) -> None:
        """Movers that never stop go by the server's clock, but trains by the match's."""
        kinds = self.entities["movers"]["kind"]
        lateness = self._world["placement"]["parts"]["lateness"][: len(kinds)]
        lateness[(kinds >= BOBBER) & (kinds != TRAIN)] = within(-self._clock_gap, -NEVER, NEVER)

    def _keep_score(self, deeds: list[Deed]) -> None:
        """The server tells all the scores only now and then, so deaths are counted meanwhile."""
        scores, seating, player = self._players["score"], self.seating, self.snapshot.player
        for death in (own for own in deeds if own.kind == events.DEATH):
            actor = death.target if death.actor == NOBODY else death.actor
            scores[actor] += 1 if seating.side_of(actor) != seating.side_of(death.target) else -1
        own = {whole(player.fields, "clientNum"): player.arrays["persistant"][numbers.SCORE]}
        for client, score in (self._server.fresh_scores | own).items():
            if (seat := seating.seat_of(client)) != NOBODY:
                scores[seat] = within(score, -(2**15), 2**15)
        self._server.fresh_scores = {}
        if seating.mode == TEAM_DEATHMATCH:
            self._square_team_scores(scores[: len(self._seats)].reshape(2, -1))

    def _square_team_scores(self, by_team: Records) -> None:
        """A team keeps the frags of those who have left, so its last seat is given them."""
        for scores, index in zip(by_team, numbers.TEAM_SCORES, strict=True):
            scores[-1] += within(self._server.number_at(index), -(2**15), 2**15) - scores.sum()

    def _write_players(self) -> None:
        player, flags = self.snapshot.player, self._world["team_flags"]
        own = whole(player.fields, "clientNum") if players.is_in_play(player) else None
        carriers = flags["carrier"].tolist()
        for seat, client in enumerate(self.seating.clients):
            status = self._players[seat]["status"]
            if client == own:
                players.write_own(status, player, self._clock_gap)
            elif entity := self._by_type[numbers.PLAYER].get(client):
                players.write_other(status, entity, (self.time - self.snapshot.time) / 1000)
                status["health"] = 0 if status["body"]["dead"] else self._happenings.healths[seat]
                self._last_places[seat] = vector(entity, "pos.trBase")
            else:
                players.write_absent(status)
            status["has_flag"] = seat in carriers

    def _write_missiles(self) -> None:
        self._players["missile_count"] = 0
        another = int(self.seating.own_seat == 0)
        for entity in self._by_type[numbers.MISSILE].values():
            seat = self.seating.seat_of(whole(entity, "otherEntityNum"))
            things.add_missile(
                self._players[another if seat == NOBODY else seat], entity, self.time
            )

    def _write_events(self, deeds: list[Deed]) -> None:
        self._world["event_count"] = len(deeds)
        for slot, own in enumerate(deeds):
            self._world["events"][slot] = own
            if own.kind == events.SPAWN:
                self._players[own.actor]["status"]["spawned_at"] = self.now
            elif own.kind == events.DEATH:
                self._players[own.target]["status"]["died_at"] = self.now
        deeds.clear()

    def _write_overlay(self) -> list[int]:
        """Return the teammates who were not sent, and stand for now where the overlay has them."""
        seating, locations, conjured = self.seating, self._numbering.locations, []
        for seat, client in enumerate(seating.clients):
            row = self._server.overlay.get(client)
            is_mate = seating.side_of(seat) == seating.side_of(seating.own_seat)
            if row is None or not is_mate or seat == seating.own_seat:
                continue
            place = None
            if client not in self._by_type[numbers.PLAYER]:
                is_named = 0 < row.location <= len(locations)
                place = locations[row.location - 1] if is_named else self._last_places.get(seat)
                conjured.append(seat)
            players.write_from_overlay(self._players[seat]["status"], row, place)
        return conjured


def _unperceived(config: MatchConfig, own_seat: int) -> Engine:
    """Return an engine whose match has begun, but whose senses know nothing of its spawns."""
    engine = Engine.start([config])
    write_matches(engine.state, engine.tables, engine.all_worlds, [config])
    RULES.run(engine.state, engine.tables, engine.all_worlds)
    engine.state.percepts["over"][0] = np.arange(engine.state.seats) != own_seat
    return engine
