"""How bots move in and between fights, and when they use what they hold."""

import itertools
from collections import Counter

import numpy as np
import pytest
from support.scenes import Stage, floor_arena, hall

from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.arena.placed import PlacedSpawn
from brainworks.bots import mind
from brainworks.bots.combat.dodging import danger, dodge
from brainworks.bots.profile import parse_bot
from brainworks.core.jit.records import new
from brainworks.core.vec import Vec3, distance, load, store
from brainworks.senses.percept import Percept, SeenMissile
from brainworks.sim import events

HALL = hall()
EAST = Vec3(1.0, 0.0, 0.0)


def facing(bot, gap, arena=HALL, seed=0, rival=None):
    stage = Stage(arena, [parse_bot(bot), rival], seed)
    stage.place(0, (0, 0))
    stage.place(1, (gap, 0), yaw=180)
    stage.status(1).health = 10_000
    stage.forget()
    return stage


def noticing(bot, gap):
    """A bot that has had time to notice its enemy, and has not moved yet."""
    stage = facing(bot, gap)
    stage.pin(0)
    stage.tick(7)
    stage.minds[0].awake = True
    return stage


def gap_of(stage):
    return distance(load(stage.status(0).body.origin), load(stage.status(1).body.origin))


def speed_of(stage):
    return np.hypot(*load(stage.status(0).body.velocity)[:2])


def dodge_choices(stage, ticks):
    """Run the dodging faculty alone, on a bot that is chasing eastwards."""
    stage.tick(3)
    bot, choices = stage.bot(0), []
    bot.mind.goal.kind, bot.mind.travel.plain = mind.CHASE, True
    for bot.percept.time in range(1000, 1000 + 50 * ticks, 50):
        before = bot.mind.dodge.until
        store(bot.mind.travel.direction, EAST)
        dodge(bot)
        if bot.mind.dodge.until != before:
            choices.append((bot.mind.dodge.way, bot.mind.dodge.until - bot.percept.time))
    return choices


@pytest.mark.slow
def test_weaving_on_open_ground():
    ways, holds = zip(*dodge_choices(noticing(4, 1000), 24_000), strict=True)
    shares = [count / len(ways) for _, count in sorted(Counter(ways).items())]
    assert shares[0] == pytest.approx(0.694, abs=0.035)
    assert shares[1:] == pytest.approx([0.044] * 7, abs=0.017)
    assert 600 <= min(holds) < 620 < 980 < max(holds) <= 1000


def rocket(missile, origin, velocity):
    store(missile.origin, Vec3(*origin))
    store(missile.velocity, Vec3(*velocity))
    missile.weapon, missile.age = kinds.ROCKET, 1.0
    return missile


def test_a_rocket_that_passes_at_60_units_is_a_danger_of_50():
    missile = rocket(new(SeenMissile), (500, 60, 0), (-900, 0, 0))
    assert danger(new(Percept), missile, EAST, 0.7) == pytest.approx(50)
    assert danger(new(Percept), missile, Vec3(0.0, -1.0, 0.0), 0.7) == 0


def test_a_dangerous_way_is_never_drawn_while_a_safe_one_exists():
    stage = noticing(5, 1000)
    stage.tick(3)
    bot, drawn = stage.bot(0), set()
    x, y, z = load(bot.percept.me.body.origin)
    bot.percept.missile_count = 1
    missile = rocket(bot.percept.missiles[0], (x + 500, y + 60, z), (-900, 0, 0))
    bot.mind.goal.kind, bot.mind.travel.plain = mind.CHASE, True
    for bot.percept.time in range(1000, 200_000, 1000):
        store(bot.mind.travel.direction, EAST)
        dodge(bot)
        assert danger(bot.percept, missile, load(bot.mind.travel.direction), 0.7) == 0
        drawn.add(bot.mind.dodge.way)
    assert len(drawn) >= 3


def rocket_damage_taken(bot):
    """A puppet sends one rocket straight down the line along which the bot is coming."""
    total = 0
    for seed in range(12):
        stage = facing(bot, 1100, seed=seed)
        stage.arm(0, kinds.GAUNTLET)
        stage.arm(1, kinds.ROCKET, 1)
        stage.pin(0)
        stage.tick(7)
        stage.minds[0].awake = True
        stage.order(1, fire=1)
        stage.tick(30)
        total += stage.percepts[0].tally.damage_taken
    return total / 12


def test_a_rocket_is_dodged_from_skill_3():
    assert min(map(rocket_damage_taken, [1, 2, "bot:5-no-dodging"])) > 75
    assert max(map(rocket_damage_taken, [3, 5])) < 25


def long_run(bot):
    """Return the speeds and commands of a bot that crosses an empty hall."""
    stage = Stage(HALL, [parse_bot(bot), None])
    stage.place(0, (-1900, 16))
    stage.place(1, (0, 0, 10**5))
    stage.forget()
    header, nav = stage.bot(0).nav.header, stage.bot(0).nav
    ends = [load(nav.spots[spot].origin) for spot in header.goal_spots[: header.goal_count]]
    roaming = stage.minds[0].roaming
    roaming.region = min(range(len(ends)), key=lambda i: distance(ends[i], Vec3(1900, 16, 24)))
    roaming.until, record = 10**6, []
    for _ in range(140):
        before = speed_of(stage)
        stage.tick()
        command = stage.commands[0]
        record.append((before, bool(stage.minds[0].hop.active), command.forward, command.right))
    return record


@pytest.mark.parametrize("bot", [4, 5, "bot:2-strafe-jumping"])
def test_strafe_jumping_gains_speed_with_plain_keys(bot):
    record = long_run(bot)
    hopping = [row for row in record if row[1]]
    assert 400 < max(row[0] for row in record) < 453 + 2  # velocities are rounded every tick
    assert hopping[0][0] > 240
    assert {(forward, abs(right)) for *_, forward, right in hopping} == {(127, 127)}


@pytest.mark.parametrize("bot", [2.9, 3, "bot:5-no-strafe-jumping"])
def test_the_others_just_run(bot):
    assert max(row[0] for row in long_run(bot)) < 345


def test_no_strafe_jump_starts_while_aiming_at_an_enemy():
    stage = noticing(5, 1500)
    stage.arm(0, kinds.GAUNTLET)
    assert stage.ticks_until(lambda: stage.minds[0].hop.active, 60) is None
    assert gap_of(stage) < 1200  # it did run


@pytest.mark.parametrize(
    ("holdable", "health", "enemy_known", "used"),
    [
        (kinds.MEDKIT, 59, True, True),
        (kinds.MEDKIT, 60, True, False),
        (kinds.MEDKIT, 10, False, False),
        (kinds.TELEPORTER, 39, True, True),
        (kinds.TELEPORTER, 40, True, False),
        (kinds.TELEPORTER, 10, False, False),
    ],
)
def test_holdables(holdable, health, enemy_known, used):
    stage = noticing(2, 600 if enemy_known else 2000)
    stage.status(0).holdable, stage.status(0).health = holdable, health
    assert bool(stage.ticks_until(lambda: stage.events(events.USE), 6)) == used


def settled_gap(bot, weapon, start, enemy_weapon=kinds.MACHINEGUN):
    stage, gaps = noticing(bot, start), []
    stage.arm(0, weapon, 200)
    stage.arm(1, enemy_weapon)
    for _ in range(80):
        stage.place(1, (start, 0), yaw=180)
        stage.tick()
        gaps.append(gap_of(stage))
    return np.median(gaps[-20:])


def test_fighting_distance_suits_the_weapons():
    steady = "bot:3-no-dodging"
    assert settled_gap(steady, kinds.GAUNTLET, 600) < 80
    assert settled_gap(steady, kinds.ROCKET, 100) > 140
    assert settled_gap(steady, kinds.LIGHTNING, 1300) < 720
    assert settled_gap(steady, kinds.RAILGUN, 500, kinds.SHOTGUN) > 1000


def test_styles_fight_at_their_own_distance():
    rusher, sniper = (
        settled_gap(f"bot:3-{style}-no-dodging", kinds.MACHINEGUN, 600)
        for style in ("rusher", "sniper")
    )
    assert (rusher, sniper) == pytest.approx((128, 1000), abs=64)


def test_a_camper_lingers_where_others_roam():
    def idle_share(bot):
        stage, still = facing(bot, 0), []
        stage.place(1, (0, 0, 10**7))
        stage.ticks_until(lambda: still.append(speed_of(stage) < 20), 1200)
        return np.mean(still)

    assert idle_share("bot:3-camper") > 0.25 > 0.05 > idle_share("bot:3")


def chase_story(seed):
    stage = facing(3, 700, hall([brushes.box((600, 100, 0), (640, 900, 200))]), seed)
    stage.pin(0)
    stage.tick(8)
    stage.place(1, (0, 0, 10**5))
    stage.minds[0].awake, story = True, []
    stage.ticks_until(
        lambda: story.append((stage.minds[0].goal.kind, stage.status(0).body.origin.x)), 140
    )
    acts = [(kind, next(rows)[1]) for kind, rows in itertools.groupby(story, lambda row: row[0])]
    return [act for act in acts if act[0] != mind.IDLE]


def test_a_bot_chases_to_the_last_known_place_and_then_searches():
    stories = [chase_story(seed) for seed in range(10)]
    assert all(acts[0][0] == mind.CHASE and abs(acts[1][1] - 700) < 80 for acts in stories)
    kinds_of_goal = [[kind for kind, _ in acts] for acts in stories]
    assert kinds_of_goal == [[mind.CHASE, mind.SEARCH, mind.ROAM]] * 10


@pytest.mark.parametrize("skill", [1, 4])
def test_a_bot_jumps_down_a_ledge_to_an_enemy_heard_below(skill):
    """The enemy is right under the bot's feet, and there are no stairs."""
    deck = brushes.box((-400, -2048, 180), (400, 2048, 200))
    spawns = [PlacedSpawn(Vec3(0.0, 0.0, 224.0), 0.0), PlacedSpawn(Vec3(100.0, 0.0, 24.0), 0.0)]
    stage = Stage(floor_arena([deck], spawns=spawns, size=2048), [skill, None])
    stage.place(0, (0, 0, 224.125))
    stage.place(1, (100, 0))
    stage.forget()
    stage.arm(1, kinds.MACHINEGUN, 200)
    stage.order(1, fire=1)
    assert stage.ticks_until(lambda: stage.percepts[0].tally.hits.any(), 100)
    assert stage.status(0).body.origin.z < 100


def test_blast_shots_win_a_fight_in_a_corridor():
    walls = [brushes.box((-2000, y, 0), (2000, y + 32, 200)) for y in (-112, 80)]
    corridor = hall(walls)

    def rockets_that_hurt(bot):
        hits = shots = splashes = 0
        for seed in range(80):
            stage = facing(bot, 450, corridor, seed, rival=parse_bot("bot:3-fighting-distance=450"))
            stage.arm(0, kinds.ROCKET)
            stage.status(0).health = 10_000
            for _ in range(160):
                stage.tick()
                splashes += sum(e.splash for e in stage.events(events.DAMAGE) if e.target == 1)
            hits += stage.players[0].stats.hits[kinds.ROCKET]
            shots += stage.players[0].stats.shots[kinds.ROCKET]
        return hits / shots, splashes / hits

    (with_floor, splash_share), (without, _) = map(rockets_that_hurt, [4, "bot:4-no-blast-shots"])
    assert splash_share > 0.5
    assert with_floor > without + 0.1
