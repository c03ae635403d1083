"""Rocket jumping: deciding that one is worth its health, and making it just as it was found."""

from typing import Final

from brainworks.arena.kinds import BATTLE_SUIT, QUAD, ROCKET
from brainworks.bots.items.resources import effective_health
from brainworks.bots.mind import (
    DRAWING,
    FIRING,
    ITEM,
    JUMP_START,
    NO_ENEMY,
    NO_JUMP,
    RUNNING,
    SETTLING,
    Bot,
    own_origin,
    run_speed,
    set_goal,
    uses,
)
from brainworks.bots.wrist import believed_view
from brainworks.core.angles import Angles, angles_of, direction_of
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import ZERO, Vec3, distance, flat, length, load, store, sub, unit
from brainworks.nav.graph import (
    JUMPS_A_GOAL,
    NOWHERE,
    SAME_FLOOR,
    RocketJump,
    region_of,
    travel_time,
)
from brainworks.nav.steering import ease_to
from brainworks.sim.combat.weapons import is_loaded, is_switching
from brainworks.sim.ruleset import SELF_DAMAGE, rules_of
from brainworks.sim.status import has

DRAW_TIME: Final = 0.9  # s from the start, at which the launcher is drawn
NEAR_START: Final = 48.0  # u
SETTLED: Final = 3.0  # u
STILL: Final = 30.0  # u/s
AIMED: Final = 0.03  # radians
PATIENCE_MS: Final = 2500
SHUN_MS: Final = 5000


@kernel
def _can_afford(bot: Bot, jump: RocketJump) -> bool:
    me = bot.percept.me
    damage = jump.damage * rules_of(bot.percept).self_damage / SELF_DAMAGE
    left = effective_health(1.0 * me.health, 1.0 * me.armor) - damage
    least = 1.0 if bot.mind.sent_for > 0 else 1.0 * bot.mind.traits.tuning.jump_health
    return left >= least or has(me, BATTLE_SUIT)


@kernel
def quickest_way(bot: Bot, goal: int) -> tuple[float, int]:
    """Return the seconds to a goal, with a jump's price in them, and that jump or NOWHERE."""
    nav, mind, me = bot.nav, bot.mind, bot.percept.me
    least, best = travel_time(nav, mind.travel.spot, goal), NOWHERE
    able = uses(bot, mind.traits.rocket_jumping) and rules_of(bot.percept).known_rocket_jumps
    if goal == NOWHERE or not able or not is_loaded(me, ROCKET):
        return least, best
    busy = mind.focus.target != NO_ENEMY or bot.percept.time < mind.jump_plan.shunned_until
    for slot in range(JUMPS_A_GOAL * (not busy and not has(me, QUAD))):
        index = widen(nav.header.goal_jumps[goal * JUMPS_A_GOAL + slot]) - 1
        jump = nav.header.rocket_jumps[max(index, 0)]
        if index != NOWHERE and _can_afford(bot, jump):
            time = travel_time(nav, mind.travel.spot, region_of(nav, widen(jump.start)))
            time += jump.cost / 1000.0 + mind.traits.tuning.jump_cost
            time += travel_time(nav, widen(jump.landing), goal)
            if time < least:
                least, best = time, index
    return least, best


@kernel
def go_by_rocket_jump(bot: Bot) -> None:
    """If the way to an item is by a rocket jump, make its start the goal."""
    mind, plan = bot.mind, bot.mind.jump_plan
    index = quickest_way(bot, mind.goal.region)[1] if mind.goal.kind == ITEM else NOWHERE
    if index == NOWHERE or index != plan.index:
        plan.phase = NO_JUMP
    if index != NOWHERE:
        start = widen(bot.nav.header.rocket_jumps[index].start)
        set_goal(
            mind.goal, JUMP_START, region_of(bot.nav, start), load(bot.nav.spots[start].origin)
        )
        plan.index = index


@kernel
def has_just_landed(bot: Bot) -> bool:
    """After a jump the goal is still its start, and one step that way may be off the ledge."""
    mind = bot.mind
    spent = mind.goal.kind == JUMP_START and bot.percept.time < mind.jump_plan.shunned_until
    return spent and bot.percept.me.body.on_ground


@kernel
def make_rocket_jump(bot: Bot) -> bool:
    """Take the keys for the last steps before a jump, and tell whether that is so."""
    mind, plan, travel = bot.mind, bot.mind.jump_plan, bot.mind.travel
    if mind.goal.kind != JUMP_START or plan.phase == FIRING:
        plan.phase = NO_JUMP
        return False
    if not bot.percept.me.body.on_ground:
        plan.phase = min(plan.phase, DRAWING)
        return False
    gap = sub(load(mind.goal.place), own_origin(bot.percept))
    if plan.phase == NO_JUMP and travel_time(bot.nav, travel.spot, mind.goal.region) < DRAW_TIME:
        _begin(bot, DRAWING)
    if plan.phase == DRAWING and length(flat(gap)) < NEAR_START and abs(gap.z) < SAME_FLOOR:
        _begin(bot, SETTLING)
    if plan.phase == SETTLING:
        _settle(bot, flat(gap))
    if plan.phase == RUNNING:
        _run_up(bot)
    return plan.phase >= SETTLING


@kernel
def _begin(bot: Bot, phase: int) -> None:
    bot.mind.jump_plan.phase, bot.mind.jump_plan.since = phase, bot.percept.time


@kernel
def _settle(bot: Bot, gap: Vec3) -> None:
    mind, me = bot.mind, bot.percept.me
    store(mind.travel.direction, ease_to(me.body, gap, run_speed(bot)))
    mind.travel.plain = mind.travel.jump = mind.travel.committed = False
    still = length(gap) < SETTLED and length(flat(load(me.body.velocity))) < STILL
    loaded = me.weapon == ROCKET and me.weapon_wait <= 0 and not is_switching(me)
    if (
        still
        and loaded
        and distance(direction_of(believed_view(mind.wrist, me.body)), jump_view(bot)) < AIMED
    ):
        _begin(bot, RUNNING)
    elif bot.percept.time - mind.jump_plan.since > PATIENCE_MS:
        mind.jump_plan.phase, mind.jump_plan.shunned_until = NO_JUMP, bot.percept.time + SHUN_MS


@kernel
def _run_up(bot: Bot) -> None:
    plan, travel = bot.mind.jump_plan, bot.mind.travel
    jump = bot.nav.header.rocket_jumps[plan.index]
    store(travel.direction, _way(bot) if jump.run_up > 0 else ZERO)
    travel.committed, travel.exact, travel.took_off_at = True, False, bot.percept.time
    travel.landing, travel.link_kind = widen(jump.landing), widen(jump.kind)
    if bot.percept.time - plan.since >= jump.run_up * TICK_MS:
        plan.phase, plan.shunned_until, travel.jump = FIRING, bot.percept.time + SHUN_MS, True


@kernel
def _way(bot: Bot) -> Vec3:
    jump, spots = bot.nav.header.rocket_jumps[bot.mind.jump_plan.index], bot.nav.spots
    return unit(flat(sub(load(spots[jump.landing].origin), load(spots[jump.start].origin))))


@kernel
def jump_view(bot: Bot) -> Vec3:
    """Return the direction in which to fire."""
    jump = bot.nav.header.rocket_jumps[bot.mind.jump_plan.index]
    return direction_of(Angles(1.0 * jump.pitch, angles_of(_way(bot)).yaw + jump.turn))
