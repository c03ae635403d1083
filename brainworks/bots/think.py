"""The bots' stage: one tick of thought, from a Percept to a Command."""

from typing import Final

from brainworks.arena.kinds import GAUNTLET
from brainworks.arena.level import Levels, level_at
from brainworks.bots.belief.evidence import update_beliefs
from brainworks.bots.combat.accuracy import TargetPosition, learn_accuracy
from brainworks.bots.combat.aiming import choose_aim, turn_to_aim
from brainworks.bots.combat.arming import learn_range
from brainworks.bots.combat.dodging import dodge
from brainworks.bots.combat.enemy_choice import choose_enemies
from brainworks.bots.combat.evasion import evade, faces_blast
from brainworks.bots.combat.firing import work_trigger
from brainworks.bots.combat.footwork import side_step
from brainworks.bots.combat.holdables import use_holdable
from brainworks.bots.combat.range_keeping import keep_distance
from brainworks.bots.combat.shot_point import foresee_eye
from brainworks.bots.combat.tracking import note_hit_taken, observe_course
from brainworks.bots.combat.weapon_choice import choose_weapon
from brainworks.bots.items.experience import in_contact
from brainworks.bots.items.pickup import plan_pickups
from brainworks.bots.items.survey import Survey
from brainworks.bots.items.timing import time_pickups
from brainworks.bots.mind import (
    FIRING,
    NO_ENEMY,
    STRAIGHT,
    Bot,
    Mind,
    draw_form,
    is_due,
    is_on_mission,
    own_origin,
    own_region,
    plays_for_flags,
    run_speed,
    uses,
)
from brainworks.bots.movement.footing import mind_footing
from brainworks.bots.movement.navigation import find_self, follow_route, get_unstuck, is_weightless
from brainworks.bots.movement.rerouting import watch_progress
from brainworks.bots.movement.rocket_jumping import has_just_landed, make_rocket_jump
from brainworks.bots.movement.strafe_jumping import plan_hop, press_hop_keys
from brainworks.bots.prefetching import (
    Upcoming,
    prefetch_habits,
    prefetch_own,
    prefetch_plans,
    prefetch_status,
    prefetch_surroundings,
    prefetch_traits,
)
from brainworks.bots.tactics.cover import take_cover
from brainworks.bots.tactics.fight_choice import judge_fight
from brainworks.bots.tactics.goals import choose_goal
from brainworks.bots.tactics.pre_aim import expect_rival
from brainworks.bots.tactics.sweeping import note_news
from brainworks.bots.tactics.traffic import count_traffic
from brainworks.bots.team.courtesy import endangers_teammate, give_way
from brainworks.bots.team.talk import choose_message
from brainworks.bots.trace_budget import TRACE_BUDGET
from brainworks.core import rng
from brainworks.core.angles import STEP_DEGREES, Angles
from brainworks.core.clock import DT, TICK_MS
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.prefetch import next_world, prefetch
from brainworks.core.jit.records import Array, clear_record, widen
from brainworks.core.vec import ZERO, length, load, store
from brainworks.nav.graph import NOWHERE, Navs, nav_at
from brainworks.nav.steering import press_towards, swim_towards
from brainworks.senses.percept import OWN_BYTES, Percept
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.command import FULL, KEEP_WEAPON, Command
from brainworks.sim.physics.body import view_of
from brainworks.sim.physics.triggers import NO_TRIGGER
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import RELOADING, RESPAWN_DELAY_MS

GOAL_TICKS: Final = 2
ODDS_TICKS: Final = 4
FULL_PACE: Final = 0.99
EARLIEST_RESPAWN: Final = 1.5  # s


@entry_point
def think_in_worlds(
    world_ids: Array[int],
    minds: Array[Array[Mind]],
    percepts: Array[Array[Percept]],
    commands: Array[Array[Command]],
    levels: Levels,
    navs: Navs,
    surveys: Array[Survey],
) -> None:
    for index in world_ids:
        ahead = next_world(index, len(minds))
        for seat in range(len(minds[index])):
            mind, percept = minds[index][seat], percepts[index][seat]
            if not mind.awake:
                prefetch(minds[ahead][seat], 1)
                prefetch(percepts[ahead][seat], OWN_BYTES)
            elif not percept.over and percept.time >= mind.thought_until:
                mind.thought_until = percept.time + TICK_MS
                level = level_at(levels, percept.arena, percept.placement)
                nav = nav_at(navs, percept.arena)
                bot = Bot(mind, percept, commands[index][seat], level, nav, surveys[percept.arena])
                think(
                    bot, Upcoming(minds[ahead][seat], percepts[ahead][seat], commands[ahead][seat])
                )


@kernel
def think(bot: Bot, upcoming: Upcoming) -> None:
    mind, percept = bot.mind, bot.percept
    prefetch_own(bot)
    clear_record(bot.command)
    mind.traces_left = TRACE_BUDGET
    draw_form(mind, percept)
    _learn(bot)
    prefetch_status(upcoming)
    if percept.in_team and rules_of(percept).messages and uses(bot, mind.traits.messages):
        bot.command.say = choose_message(bot)
    if percept.me.body.dead:
        _lie_dead(bot)
        return
    choose_enemies(bot)
    if mind.traits.reads_enemies:
        _size_up_rival(bot)
    choose_weapon(bot)
    _choose_goal(bot)
    prefetch_surroundings(upcoming)
    _choose_movement(bot)
    prefetch_plans(upcoming)
    if percept.in_team:
        give_way(bot)
    _stand_to_shoot(bot)
    get_unstuck(bot)
    mind_footing(bot)
    foresee_eye(bot)
    choose_aim(bot)
    prefetch_habits(upcoming)
    turn_to_aim(bot)
    work_trigger(bot)
    if percept.in_team and bot.command.fire and mind.jump_plan.phase != FIRING:
        bot.command.fire = not endangers_teammate(bot)
    if uses(bot, mind.traits.holdables):
        use_holdable(bot)
    prefetch_traits(upcoming)
    _press_keys(bot)


@kernel
def _learn(bot: Bot) -> None:
    """All of this outlives the bot's deaths."""
    mind, percept, focus = bot.mind, bot.percept, bot.mind.focus
    learn_accuracy(
        mind.history, percept, TargetPosition(focus.range, focus.pitch), focus.target_tag != 0
    )
    time_pickups(bot)
    if not plays_for_flags(bot):
        note_news(bot)
    if not percept.me.body.dead:
        find_self(bot)
        mind.contact_seconds += DT * in_contact(percept)
        count_traffic(mind.traffic, widen(bot.survey.territory[own_region(bot)]), percept)


@kernel
def _size_up_rival(bot: Bot) -> None:
    mind, percept = bot.mind, bot.percept
    update_beliefs(bot)
    if mind.focus.target != NO_ENEMY:
        enemy = percept.enemies[mind.focus.target]
        learn_range(bot)
        lag = mind.traits.senses.course_lag
        observe_course(mind.course, enemy, own_origin(percept), lag, run_speed(bot))
        if percept.hurt_at == percept.time and enemy.firing and WEAPONS[enemy.weapon].speed == 0.0:
            note_hit_taken(mind.course, percept.me.body)
    expect_rival(bot)
    if is_due(percept, ODDS_TICKS) or percept.time == percept.me.spawned_at:
        judge_fight(bot)


@kernel
def _choose_goal(bot: Bot) -> None:
    mind, traits = bot.mind, bot.mind.traits
    # A flight is seen through, but the next may lead elsewhere.
    free = not mind.travel.committed or mind.travel.launcher != NO_TRIGGER
    if (is_due(bot.percept, GOAL_TICKS) and free) or has_just_landed(bot):
        choose_goal(bot)
    if uses(bot, traits.prediction) and not is_on_mission(bot):
        plan_pickups(bot)


@kernel
def _choose_movement(bot: Bot) -> None:
    mind, traits = bot.mind, bot.mind.traits
    watch_progress(bot)
    if make_rocket_jump(bot):
        clear_record(mind.hop)
        return
    follow_route(bot)
    keep_distance(bot)
    _avoid_fire(bot)
    if uses(bot, traits.strafe_jumping):
        plan_hop(bot)
    else:
        clear_record(mind.hop)


@kernel
def _avoid_fire(bot: Bot) -> None:
    """Footwork takes the place of weaving, and evasion that of plain dodging."""
    mind, traits, missiles = bot.mind, bot.mind.traits, bot.percept.missile_count > 0
    dodges, steps = uses(bot, traits.dodging), uses(bot, traits.footwork)
    evades = dodges and faces_blast(bot) and uses(bot, traits.evasion)
    mind.footwork.active = False
    covered = uses(bot, traits.fight_choice) and take_cover(bot)
    if dodges and not evades and (missiles or not (steps or covered)):
        dodge(bot)
        return
    mind.dodge.way = STRAIGHT
    if steps and not covered:
        side_step(bot)
    if evades:
        evade(bot)


@kernel
def _lie_dead(bot: Bot) -> None:
    """Let go of the last life's plans, and ask to respawn after a pause."""
    mind, percept = bot.mind, bot.percept
    mind.focus.target = mind.focus.quarry = NO_ENEMY
    clear_record(mind.wrist)
    clear_record(mind.trigger)
    clear_record(mind.purpose)
    clear_record(mind.goal)
    clear_record(mind.roaming)
    clear_record(mind.pickup_plan)
    clear_record(mind.dodge)
    clear_record(mind.hop)
    clear_record(mind.travel)
    mind.reroute.goal = NOWHERE
    clear_record(mind.scout)
    clear_record(mind.fight)
    clear_record(mind.jump_plan)
    mind.team_plan.way_chosen, mind.team_plan.detour_until = False, 0
    if mind.traits.reads_enemies:
        update_beliefs(bot)
    mind.focus.target_tag = 0
    key = rng.stream(percept.key, percept.me.died_at, rng.RESPAWN_WAIT)
    wait = rng.between(key, 0, EARLIEST_RESPAWN, mind.traits.respawn_wait)
    longer = rules_of(percept).respawn_delay - RESPAWN_DELAY_MS
    bot.command.fire = percept.time - percept.me.died_at - longer >= 1000.0 * wait
    bot.command.weapon = KEEP_WEAPON


@kernel
def _stand_to_shoot(bot: Bot) -> None:
    """A beginner cannot move and shoot at once, but does see a flight through."""
    me, travel = bot.percept.me, bot.mind.travel
    shooting = me.weapon_phase == RELOADING and me.weapon_wait > 0 and me.weapon != GAUNTLET
    flying = (travel.committed and not me.body.on_ground) or is_weightless(bot)
    if shooting and not flying and not uses(bot, bot.mind.traits.move_while_firing):
        store(travel.direction, ZERO)
        travel.jump = travel.committed = False
        travel.wriggle_until = travel.leap_until = 0


@kernel
def _press_keys(bot: Bot) -> None:
    travel, command, body = bot.mind.travel, bot.command, bot.percept.me.body
    yaw = view_of(body).yaw + command.yaw_turn * STEP_DEGREES
    if bot.mind.traits.agent_wrist:  # it does not know how far its wrist has slipped
        yaw = bot.mind.aim.facing
    if is_weightless(bot) or (bot.percept.time < travel.haul_until and not body.on_ground):
        swim_towards(command, load(travel.direction), Angles(view_of(body).pitch, yaw))
        return
    if bot.mind.hop.active:
        press_hop_keys(bot)
    else:
        press_towards(command, load(travel.direction), yaw)
        pace = length(load(travel.direction))
        if pace < FULL_PACE:
            command.forward, command.right = (
                round(pace * command.forward),
                round(pace * command.right),
            )
    command.up = FULL if travel.jump and body.on_ground and not body.jump_held else 0
