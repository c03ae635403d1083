"""A small field with two stands, for the tests of the team modes."""

from brainworks.arena.collision import brushes
from brainworks.arena.model import Arena
from brainworks.arena.modes import DEATHMATCH_SPAWN, FIRST_SPAWNS, RESPAWNS
from brainworks.arena.packing import Blueprint, pack
from brainworks.arena.placed import PlacedFlag, PlacedSpawn
from brainworks.core.vec import Vec3
from brainworks.engine.rules import STANDARD_RULES
from brainworks.engine.teams import parse_teams
from support.duels import hit
from support.scenes import Stage

STANDS = ((-1500, 0), (1500, 0))
SPOTS = 6  # of each team, in a row behind its stand


def team_rules(mode, size=2, **options):
    return STANDARD_RULES.with_teams(parse_teams(mode, size, **options))


def field(extra=(), items=(), triggers=(), movers=()):
    floor = brushes.box((-2048, -2048, -64), (2048, 2048, 0))
    spawns = [
        PlacedSpawn(Vec3(x, 200.0 * n - 500.0, 24.0), 0.0, uses=FIRST_SPAWNS[team] | RESPAWNS[team])
        for team, x in enumerate((-1900.0, 1900.0))
        for n in range(SPOTS)
    ]
    spawns += [
        PlacedSpawn(Vec3(200.0 * n - 700.0, -1900.0, 24.0), 0.0, uses=DEATHMATCH_SPAWN)
        for n in range(8)
    ]
    flags = [PlacedFlag(Vec3(*stand, 24.0)) for stand in STANDS]
    return Arena(
        "field",
        pack(Blueprint([floor, *extra], spawns, items, triggers, movers=movers, flags=flags)),
    )


class TeamStage(Stage):
    """Red has the first half of the seats. Puppets start apart, far from both stands."""

    def __init__(self, mode, seats=(None,) * 4, arena=None, seed=0, time_limit=300, **options):
        rules = team_rules(mode, len(seats) // 2, **options)
        super().__init__(arena or field(), seats, seed, time_limit=time_limit, rules=rules)
        for seat in range(len(seats)):
            if seats[seat] is None:
                self.place(seat, (100 * seat - 300, 1900), yaw=90)

    def flag(self, team):
        return self.world.team_flags[team]

    def scores(self):
        return self.players["score"].tolist()

    def team_scores(self):
        return self.percepts[0].team.scores.tolist()

    def visit(self, seat, place):
        self.place(seat, place)
        self.tick()

    def take_flag(self, seat, then=None):
        self.visit(seat, STANDS[seat < len(self.players) // 2])
        assert self.status(seat).has_flag
        if then:
            self.visit(seat, then)

    def kill(self, victim, killer):
        hit(self, victim, 130, killer)
        assert self.status(victim).body.dead
