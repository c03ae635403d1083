"""What the bots above skill 5 believe of an enemy, and how every bot finds one who hides."""

import json

import numpy as np
import pytest
from support.scenes import Stage, hall, item

import brainworks
from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.bots import mind
from brainworks.bots.belief import kit
from brainworks.bots.belief.state import EnemyBelief
from brainworks.bots.belief.whereabouts import pin
from brainworks.bots.explain import explain
from brainworks.bots.items.control import weigh_stop
from brainworks.bots.items.plan_search import Stop
from brainworks.bots.items.timing import expected_at
from brainworks.bots.profile import parse_bot
from brainworks.bots.tactics.pre_aim import _weigh_guesses
from brainworks.core.jit.records import new
from brainworks.core.vec import Vec3, xyz
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.sim.combat.damage import LETHAL, hurt_by_map
from brainworks.sim.events import LAVA

ATRIUM = brainworks.load_arena("atrium")
WALL = brushes.box((200, -600, 0), (240, 600, 256))


def rival(stage):
    return stage.minds[0].beliefs.enemies[0]


def held(stage, ticks, at=(0, 0), yaw=180):
    for _ in range(ticks):
        stage.place(0, at, yaw)
        stage.tick()


def test_the_guesses_are_nearer_the_truth_than_the_last_news_is():
    arena = brainworks.load_arena("corridors")
    with Engine.start([MatchConfig(arena, (10, 5), seed) for seed in range(12)]) as engine:
        beliefs, guessed, remembered = engine.state.minds["beliefs"]["enemies"][:, 0, 0], [], []
        for _ in range(90):
            engine.step(20)
            body = engine.state.players["status"]["body"][:, 1]
            stale = (engine.state.worlds["time"] - beliefs["news_at"] > 2000) & ~body["dead"]
            truth = xyz(body["origin"])[stale]
            gaps = np.linalg.norm(
                xyz(beliefs["particles"]["origin"])[stale] - truth[:, None], axis=2
            )
            guessed += (gaps < 256).mean(axis=1).tolist()
            remembered += (
                np.linalg.norm(xyz(beliefs["place"])[stale] - truth, axis=1) < 256
            ).tolist()
    assert len(guessed) > 100
    assert np.mean(guessed) > 1.3 * np.mean(remembered)


def test_a_look_rules_out_the_guesses_in_view():
    def share_in_view(yaw):
        stage, shares = Stage(hall(size=700), [parse_bot("bot:10-no-hearing"), None]), []
        stage.status(1).body.dead, stage.status(1).died_at = True, 10**9  # so that it is nowhere
        for _ in range(40):
            held(stage, 5, yaw=yaw)
            x, y, _ = xyz(rival(stage).particles["origin"]).T
            shares.append(np.mean(x > 1.5 * abs(y) + 100))
        return np.mean(shares[10:])

    assert share_in_view(0) < 0.25 * share_in_view(180)


def test_pre_aim_watches_the_end_of_a_wall_and_not_the_guesses_behind_it():
    """The wall is open only to the north, so that is where they would come from."""
    stage = Stage(hall([brushes.box((200, -900, 0), (240, 500, 600))], size=900), [10, None])
    stage.place(1, (500, -400))
    held(stage, 8, at=(0, 0), yaw=0)
    belief, scout = rival(stage), stage.minds[0].scout
    pin(stage.bot(0), belief, Vec3(500.0, -400.0, 24.0), Vec3(0.0, 0.0, 0.0), 0)
    belief.particles[:], belief.count = belief.particles[0], len(belief.particles)
    stage.minds[0].traits.tuning.own_way_weight, scout.expects = 0, False
    stage.minds[0].goal.region = mind.own_region(stage.bot(0))
    _weigh_guesses(stage.bot(0))
    assert scout.expects
    assert 45 < np.degrees(np.arctan2(scout.expected.y, scout.expected.x)) < 90


def test_armour_is_worth_more_to_deny_to_a_bot_that_follows_its_rival():
    def worth(bot):
        stage = Stage(hall(items=[item("red_armor", 300, 0)]), [parse_bot(bot), None])
        held(stage, 2)
        stop, tuning = new(Stop, lot_count=1), stage.minds[0].traits.tuning
        stop.lots[0].kind, stop.lots[0].amount = kinds.KIND_NAMES.index("red_armor"), 100
        tuning.race_loss, tuning.denial, tuning.tracked_denial, tuning.death_damage = 0, 1, 2, 400
        weigh_stop(stage.bot(0), stop)
        return stop.lots[0].value

    assert (worth("bot:9"), worth("bot:10")) == (0.25, 0.75)


def test_a_new_life_is_expected_far_from_the_corpse():
    stage = Stage(ATRIUM, [10, None])
    spawns = xyz(ATRIUM.entities.spawns["origin"][: ATRIUM.entities.spawn_count])
    corpse = spawns[0]
    stage.place(1, corpse)
    stage.place(0, corpse + np.array([40, 0, 0]), 180)
    stage.status(1).armor = 100
    stage.tick(4)
    hurt_by_map(stage.game, 1, LAVA, LETHAL)
    stage.percepts[0].deaths[1] = stage.percepts[0].death_count = 1  # it died between ticks
    stage.percepts[0].enemy_count = 0
    stage.tick()
    starts = np.linalg.norm(xyz(rival(stage).particles["origin"])[:, None] - spawns, axis=2).argmin(
        axis=1
    )
    far_half = np.argsort(-np.linalg.norm(spawns - corpse, axis=1))[: len(spawns) // 2]
    assert set(starts) <= set(far_half)
    assert len(set(starts)) > 1
    assert (rival(stage).health, rival(stage).armor) == (125, 0)


@pytest.mark.parametrize(("bot", "knows"), [("bot:10", True), ("bot:10-no-belief", False)])
def test_pickups_behind_a_wall_are_heard_and_timed(bot, knows):
    """They are beyond the range at which the senses place an item."""
    arena = hall([WALL], [item("red_armor", 700, 0), item("railgun", 700, 200)], size=900)
    stage = Stage(arena, [parse_bot(bot), None])
    stage.place(1, (700, -300))
    stage.order(1, up=1)
    held(stage, 25)
    for place in ((700, 0), (700, 200)):
        stage.place(1, place)
        held(stage, 5)
    assert (rival(stage).armor >= 95, rival(stage).owns[kinds.RAILGUN] == 1) == (knows, knows)
    assert stage.percepts[0].items[0].due == 0
    assert expected_at(stage.bot(0), 0) == (stage.world.item_due[0] if knows else 0)


def test_a_missing_item_is_put_down_to_the_enemy():
    stage = Stage(
        hall(items=[item("red_armor", 600, 0)], size=900), [parse_bot("bot:10-no-hearing"), None]
    )
    stage.status(1).body.dead, stage.status(1).died_at = True, 10**9
    stage.minds[0].traits.tuning.aggression = 1  # so that no guess goes for it
    held(stage, 100)
    before, stage.world.item_due[0] = float(rival(stage).armor), 10**6
    held(stage, 2, yaw=0)
    assert rival(stage).armor == pytest.approx(before + 100, abs=1)
    assert expected_at(stage.bot(0), 0) == pytest.approx(5050 / 2 + 25_000, abs=50)


def test_hits_and_cries_change_the_believed_health_and_armor():
    belief = new(EnemyBelief, health=100, armor=50)
    kit.note_damage(belief, 50.0)
    assert (belief.health, belief.armor) == (83, 17)  # armour takes 66%
    kit.note_damage(belief, 50.0)
    assert (belief.health, belief.armor) == (50, 0)
    kit.note_cry(belief, 0)
    assert belief.health < 25
    kit.note_cry(belief, 75)
    assert belief.health == 75


def test_a_bot_tells_its_beliefs_and_its_choice():
    stage, accounts = Stage(ATRIUM, [5, 10, 8]), []
    for _ in range(120):
        stage.tick(10)
        accounts.append(json.loads(json.dumps(explain(stage.bot(1)))))
    assert {tuple(b["seat"] for b in account["beliefs"]) for account in accounts} == {(0, 2)}
    assert {len(b["positions"]) for account in accounts for b in account["beliefs"]} == {1, 24}
    assert {account["fight"]["choice"] for account in accounts} == {"press", "leave"}
    assert (explain(stage.bot(0))["beliefs"], explain(stage.bot(0))["fight"]) == ([], None)


@pytest.mark.slow
@pytest.mark.parametrize("skill", [0, 1, 3, 5, 7, 10])
def test_every_skill_finds_a_player_who_crouches_in_a_far_corner(skill):
    stage = Stage(brainworks.load_arena("tower"), [skill, None])
    stage.order(1, up=-1)
    stage.place(1, (-496, -496, 600))
    stage.forget()
    assert stage.ticks_until(lambda: stage.status(1).health < 80, limit=20 * 200)


def test_a_bot_that_is_alone_looks_for_nobody():
    stage = Stage(ATRIUM, [10])
    unwanted = mind.SWEEP, mind.CHASE, mind.RETREAT
    assert stage.ticks_until(lambda: stage.minds[0].purpose.kind in unwanted, limit=900) is None
