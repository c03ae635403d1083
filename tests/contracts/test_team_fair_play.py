"""Non-interference in teams: flags, the overlay and messages tell no more than they should."""

from collections import Counter

import pytest
from support.oracle import TeamOracle, xyz
from support.teams import team_rules
from support.twins import ME, Twins

from brainworks.bots import mind
from brainworks.core.vec import Vec3, store
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.spec import TEAM_V0
from brainworks.nav.build import build_nav
from brainworks.senses import perceive
from brainworks.senses.team import flag_beliefs, teammates
from brainworks.sim import command
from brainworks.sim.status import CARRIED, DROPPED


class TeamTwins(Twins):
    """`change_what_enemies_carry` and `move_hidden_enemies` take in teammates, too."""

    arena_name, oracle_type = "forts", TeamOracle
    spaces = tuple(
        AgentInterface.parse({"observation": ["team"], "memory": on, "routes": on}, TEAM_V0)
        for on in (False, True)
    )

    def __init__(self, player, seed, warm_up, mode="ctf"):
        super().__init__((player, 5, 5, 5), seed, warm_up, team_rules(mode))

    def move_dropped_flags(self):
        """A flag that nobody carries is first dropped in both worlds."""
        spots, flags = xyz(build_nav(self.arena).spots["origin"]), self.state.worlds["team_flags"]
        for team in range(2):
            if flags["state"][0, team] == CARRIED:
                continue
            beliefs = self.state.percepts["team"]["flag_beliefs"]["state"]
            flags["state"][:, team] = beliefs[:, :2, team] = beliefs[:, 2:, 1 - team] = DROPPED
            for world in self.state.worlds:
                drop = world.team_flags[team].drop
                store(drop.origin, Vec3(*self.np_random.choice(spots)))
                drop.resting, drop.vanishes_at = True, world.time + 3000

    def change_messages_on_their_way(self):
        for other in self.others:
            message = self.state.awareness[1, other].outbox
            message.said = self.np_random.choice([command.DEFEND, command.RECOVER])
            message.arrives_at = self.state.worlds[1].time + 500
            self.state.percepts[1, other].team.may_speak_at = message.arrives_at + 500


CHANGES = [
    TeamTwins.move_hidden_enemies,
    TeamTwins.change_what_enemies_carry,
    TeamTwins.move_dropped_flags,
    TeamTwins.change_messages_on_their_way,
]


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change.__name__)
def test_unperceived_changes_change_nothing(change):
    compared = 0
    for seed, (player, mode) in enumerate([(None, "ctf"), (4, "ctf"), (10, "ctf"), (8, "tdm")]):
        if mode == "ctf" or change is not TeamTwins.move_dropped_flags:
            twins = TeamTwins(player, seed, 50, mode)
            for _ in range(15):
                change(twins)
                compared += twins.compare()
                twins.reunite()
    assert compared >= 100


@pytest.mark.slow
def test_most_missions_are_covered_and_a_carrier_is_moved_unseen():
    missions, moved_carriers = Counter(), 0
    for seed in range(2):
        twins = TeamTwins(8, seed, 0)
        for _ in range(100):
            twins.move_hidden_enemies()
            compared = twins.compare()
            missions[int(twins.state.minds[0, ME].purpose.kind)] += compared
            moved_carriers += compared * twins.state.players["status"]["has_flag"][0, 2:].any()
            twins.reunite(45)
    assert sum(missions[kind] > 0 for kind in range(mind.TAKE_FLAG, mind.JOIN + 1)) >= 5
    assert moved_carriers > 30


def seeing_all_flags(patch):
    patch.setattr(flag_beliefs, "can_see", lambda *arguments: True)


def live_overlay(patch):
    patch.setattr(teammates, "OVERLAY_MS", 50)


def eavesdropping(patch):
    def receive(observer, outboxes):
        observer.percept.team.teammates[0].role = outboxes[3].said

    patch.setattr(perceive, "receive", receive)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("leak", "change"),
    [
        (seeing_all_flags, TeamTwins.move_dropped_flags),
        (live_overlay, TeamTwins.change_what_enemies_carry),
        (eavesdropping, TeamTwins.change_messages_on_their_way),
    ],
    ids=lambda function: function.__name__,
)
def test_a_planted_leak_is_caught(leak, change):
    def leaks(seed, planted):
        twins = TeamTwins(5, seed, 100 + 37 * seed)
        change(twins)
        return twins.leaks(leak if planted else None)

    caught = next(seed for seed in range(10) if leaks(seed, planted=True))
    assert not leaks(caught, planted=False)
