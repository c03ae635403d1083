"""A bot's memory, and all that it is given to think with."""

import math
from typing import Annotated, Final, NamedTuple

from brainworks.arena.level import Level
from brainworks.arena.modes import CAPTURE_THE_FLAG
from brainworks.bots.belief.state import Beliefs
from brainworks.bots.combat.accuracy import History
from brainworks.bots.combat.tracking import CourseModel
from brainworks.bots.items.plan_search import MAX_LENGTH, Comparison, Search
from brainworks.bots.items.survey import Survey
from brainworks.bots.tactics.traffic import Traffic
from brainworks.bots.team.state import TeamPlan
from brainworks.bots.traits import MAX_TIMED, Traits
from brainworks.bots.wrist import Wrist
from brainworks.core import rng
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import F32, F64, I64, U8, Array, Flag
from brainworks.core.vec import Slot3, Vec3, load, store
from brainworks.nav.graph import MAX_GOALS, NOWHERE, Nav, region_of, travel_time
from brainworks.senses.percept import Percept
from brainworks.sim.combat.weapons import Weapon
from brainworks.sim.command import Command
from brainworks.sim.ruleset import gravity_of, rules_of

NO_ENEMY: Final = -1
STRAIGHT: Final = 0  # as a way to dodge

# Kinds of goal.
IDLE, ITEM, DROPPED_ITEM, CHASE, SEARCH, ROAM, OPENER, AIR, SWEEP, RETREAT, AMBUSH, JUMP_START = (
    range(12)
)

TAKE_FLAG, CARRY_FLAG, HIDE_FLAG, RETURN_FLAG, SEEK_FLAG, CUT_OFF, GUARD, JOIN = range(12, 20)

# Reasons for looking somewhere.
HOLDING, ATTACKING, SUSPECTING, HOPPING, TRAVELLING, SCOUTING, CLIMBING_OUT, OPENING, AWAITING = (
    range(9)
)
PRE_AIMING, SHELLING, SWEEPING, ROCKET_JUMPING = range(9, 13)

# Phases of a rocket jump.
NO_JUMP, DRAWING, SETTLING, RUNNING, FIRING = range(5)

APPROACHES: Final = 13  # that pre-aim weighs
FORM_MS: Final = 4000  # for which a bot between two skills plays as one of them
GOLDEN: Final = 0.6180339887  # its multiples cover 0 to 1 evenly


class Focus:
    """The enemies that matter now. The slots index this tick's Percept, or are NO_ENEMY."""

    target: I64  # in sight, and aimed at
    quarry: I64  # remembered, and pursued
    target_tag: I64
    range: F64  # u to the latest target
    pitch: F64  # degrees
    wanted_range: F64  # u
    extra_range: F64  # u by which its fights so far were further off than is usual
    sighted_at: I64  # ms at which it last had a target
    searched_at: I64  # ms; news of an enemy from before then has been followed up


class Goal:
    kind: I64
    item_index: I64  # among the map's items, for ITEM
    region: I64  # the navigation goal to route to
    place: Slot3


class Roaming:
    region: I64
    until: I64  # ms
    search_region: I64  # where a vanished enemy is being looked for
    search_until: I64  # ms


class PickupStop:
    cluster: I64  # or NO_CLUSTER, for a dropped item
    region: I64
    place: Slot3


class PickupPlan:
    """The pickup plan that is being followed."""

    stops: Annotated[Array[PickupStop], MAX_LENGTH]
    length: I64
    done: I64
    searching: Flag
    searched_at: I64  # ms at which the latest search began
    review_at: I64  # ms
    patience: F64  # s that the latest search would wait at a stop
    toughness: F64  # its effective health when the latest search began
    drops_weighed: I64  # by it
    reasons: Comparison  # that it won


class Timer:
    cluster: I64
    until: I64  # ms


class Dodge:
    way: I64  # eighths of a turn from the route's direction
    until: I64  # ms
    threats: I64  # missiles tracked a tick ago


class Footwork:
    side: F64  # 1 for right, -1 for left, as it faces its enemy
    reversed_at: I64  # ms
    active: Flag


class Fight:
    """Whether to fight the rival, and how."""

    odds: F64  # the log of how many times over the bot would win
    keenness: F64  # by how much they exceed what it asks for
    pressing: Flag
    review_at: I64  # ms
    hunted: I64  # the region in which it looks for the rival
    refuge: I64  # a region
    sheltered_at: I64  # ms at which it came to rest in a refuge
    venture_until: I64  # ms; it has hidden long enough, and fetches whatever the danger
    refuge_until: I64  # ms
    cover: Slot3  # out of the target's sight, while reloading
    cover_until: I64  # ms
    cover_sought_at: I64


class ArenaSweep:
    """A search of the whole arena, for an enemy that has long given no sign."""

    active: Flag
    thorough: Flag  # a look from afar has not been enough
    knows_lair: Flag
    lair: I64  # the region in which the last sweep found it
    lair_first: Flag
    news_at: I64  # ms
    region: I64  # that it is going to
    watched: I64  # and looking at, or NOWHERE


class Hop:
    wanted: Flag  # the way is open, so the view turns down it
    active: Flag
    towards: Slot3


class Travel:
    spot: I64  # where the bot is, or last was
    direction: Slot3  # that it wants to move in; shorter than 1 for gentle keys
    time_left: F64  # s to the goal
    plain: Flag  # the way on is mere walking
    jump: Flag
    committed: Flag  # to a link through the air
    landing: I64  # the spot that it leads to
    link_kind: I64
    bearing: Slot3
    took_off_at: I64  # ms
    launcher: I64  # the trigger that was throwing the bot a tick ago
    flights: I64  # since it last stood anywhere but on a pad
    haul_until: I64  # ms; it is climbing out of water
    waiting: Flag  # for a mover
    awaited: I64  # which
    awaited_at: Slot3  # its offset a tick ago
    riding: Flag
    firm_spot: I64  # the last that no mover bears on
    free_at: I64  # ms at which it last had a way back to the arena's main part
    held_since: I64  # ms
    held_at: I64
    opener: I64  # that it has gone to press
    opener_until: I64  # ms
    pressed_at: I64
    exact: Flag  # the link is being taken just as it was found
    careful_until: I64  # ms
    sure_until: I64  # ms; it is making a step just as that was found
    leap_spot: I64
    leap_link: I64
    leap_phase: I64
    leap_until: I64  # ms
    checkpoint: Slot3  # where it was when progress was last made
    checkpoint_at: I64  # ms
    wriggle: Slot3
    wriggle_until: I64  # ms


class JumpPlan:
    """The rocket jump that the bot is making for."""

    index: I64  # among the arena's
    phase: I64
    since: I64  # ms at which the phase began
    shunned_until: I64  # ms, after one that was made or could not be begun


class Reroute:
    goal: I64  # the region that is being made for
    least: F64  # s; the nearest that the bot has been
    gained_at: I64  # ms at which it got there
    furthest: I64  # the spot where that was
    via: I64  # a region
    active: Flag


class Wish:
    """What the wrist was asked for this tick, on one axis. Advice to an agent is made from it."""

    gap: F64  # degrees from the believed view
    speed: F64  # °/s
    named: F64  # degrees: the turn, if it has to name one as an agent does


class Aim:
    reason: I64
    eye: Slot3  # in a tick's time
    point: Slot3  # to look at, in a tick's time
    velocity: Slot3  # of that point
    body: Slot3  # the middle of the target, when a shot would reach it
    reference: Slot3  # the point that a lead is judged from
    loft: F64  # degrees of pitch added for a grenade's arc
    misjudgement: F64  # the share by which leads are off, for now
    rejudge_at: I64  # ms
    judged_tag: I64
    too_early: Flag  # a missile would reach the point before the target does
    believed_pitch: F64  # of the shot, after this tick's turn and less any loft or misjudgement
    believed_yaw: F64
    facing: F64  # the believed yaw of the view itself
    pitch: Wish
    yaw: Wish


class TriggerFinger:
    wished: Flag
    down_at: I64  # ms
    up_at: I64


class Approach:
    """A place at which the rival may come into view."""

    point: Slot3
    weight: F32


class Scout:
    point: Slot3
    until: I64  # ms
    expected: Slot3  # where the rival is likeliest to appear
    expects: Flag
    approaches: Annotated[Array[Approach], APPROACHES]


class Mind:
    awake: Flag
    thought_until: I64  # ms; it has had its thought on any Percept from before then
    form: F64  # 0 to 1; the abilities whose share exceeds it are in use
    lag: F64  # s by which its keys may come late, when it only advises
    traces_left: I64  # of this tick's allowance
    weapon: I64  # chosen
    sent_for: I64  # 1 + the item that it is ordered to fetch; 0 while it plays freely
    wrist: Wrist
    focus: Focus
    purpose: Goal  # where it would go if there were no items
    goal: Goal
    roaming: Roaming
    dodge: Dodge
    footwork: Footwork
    fight: Fight
    hop: Hop
    travel: Travel
    reroute: Reroute
    jump_plan: JumpPlan
    aim: Aim
    trigger: TriggerFinger
    scout: Scout
    contact_seconds: F64  # so far, with an enemy
    timers: Annotated[Array[Timer], MAX_TIMED]
    sweep: ArenaSweep
    pickup_plan: PickupPlan  # up to its reasons, all of a mind is read on every tick
    traits: Traits
    history: History
    traffic: Traffic
    search: Search
    course: CourseModel
    cleared: Annotated[Array[U8], MAX_GOALS]  # the regions that the sweep has looked into
    team_plan: TeamPlan
    beliefs: Beliefs


@passed_by_address
class Bot(NamedTuple):
    mind: Mind
    percept: Percept
    command: Command
    level: Level
    nav: Nav
    survey: Survey


@kernel
def set_goal(goal: Goal, kind: int, region: int, place: Vec3) -> None:
    goal.kind, goal.region = kind, region
    store(goal.place, place)


@kernel
def next_region(mind: Mind) -> int:
    """Return the region that the route leads to: the goal's, or first a detour's."""
    reroute = mind.reroute
    return reroute.via if reroute.active and reroute.goal == mind.goal.region else mind.goal.region


@kernel
def is_dodging(mind: Mind) -> bool:
    """Tell whether the bot has left its route for a step."""
    return mind.dodge.way != STRAIGHT or mind.footwork.active


@kernel
def rng_key(percept: Percept, purpose: int) -> int:
    return rng.stream(percept.key, percept.time, purpose)


@kernel
def is_due(percept: Percept, every: int) -> bool:
    """Tell whether something done every few ticks is due. Bots take turns, to spread the work."""
    return (percept.time // TICK_MS + percept.key % every) % every == 0


@kernel
def reaction_ms(mind: Mind) -> int:
    return whole_count(mind, mind.traits.senses.reaction_ticks) * TICK_MS


@kernel
def trigger_delay_ms(mind: Mind) -> int:
    traits = mind.traits
    return whole_count(mind, traits.senses.reaction_ticks * traits.trigger_delay) * TICK_MS


@kernel
def draw_form(mind: Mind, percept: Percept) -> None:
    phase = percept.key % FORM_MS
    turns = phase / FORM_MS + GOLDEN * ((percept.time + phase) // FORM_MS)
    mind.form = turns - math.floor(turns)


@kernel
def uses(bot: Bot, ability: float) -> bool:
    """Tell whether an ability, which is one of the bot's traits, is in use now."""
    return ability > bot.mind.form


@kernel
def whole_count(mind: Mind, mean: float) -> int:
    """Round up for the share of the time that gives this mean."""
    return math.ceil(mean - mind.form)


@kernel
def time_to(bot: Bot, region: int) -> float:
    return travel_time(bot.nav, bot.mind.travel.spot, region)


@kernel
def plays_for_flags(bot: Bot) -> bool:
    """Where no route leads to a stand, or it is sent for an item, it plays as in deathmatch."""
    if not bot.percept.in_team or rules_of(bot.percept).mode != CAPTURE_THE_FLAG:
        return False
    stands = bot.nav.header.stand_goals
    return min(stands[0], stands[1]) != NOWHERE and bot.mind.sent_for == 0


@kernel
def is_on_mission(bot: Bot) -> bool:
    return plays_for_flags(bot) and not bot.mind.team_plan.roams


@kernel
def own_region(bot: Bot) -> int:
    return region_of(bot.nav, bot.mind.travel.spot)


@kernel
def own_origin(percept: Percept) -> Vec3:
    return load(percept.me.body.origin)


@hot_kernel
def weapon_of(bot: Bot, weapon: int) -> Weapon:
    """Return a weapon's figures under this match's rules."""
    return rules_of(bot.percept).weapons[weapon]


@hot_kernel
def run_speed(bot: Bot) -> float:
    return rules_of(bot.percept).run_speed


@kernel
def match_gravity(bot: Bot) -> float:
    return gravity_of(rules_of(bot.percept), bot.level.entities)
