"""A bot's memory, and all that it is given to think with."""

from typing import Annotated, Final, NamedTuple

from brainworks.arena.level import Level
from brainworks.bots.combat.accuracy import History
from brainworks.bots.items.plan_search import MAX_LENGTH, Comparison, Search
from brainworks.bots.items.survey import Survey
from brainworks.bots.tactics.traffic import Traffic
from brainworks.bots.traits import MAX_TIMED, Traits
from brainworks.bots.wrist import Wrist
from brainworks.core import rng
from brainworks.core.clock import TICK_MS, delay_ms
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F64, I64, Array, Flag
from brainworks.core.vec import Slot3, Vec3, load, store
from brainworks.nav.graph import Nav
from brainworks.senses.percept import Percept
from brainworks.sim.command import Command

NO_ENEMY: Final = -1
STRAIGHT: Final = 0  # as a way to dodge

# Kinds of goal.
IDLE, ITEM, DROPPED_ITEM, CHASE, SEARCH, ROAM, OPENER, AIR = range(8)

# Reasons for looking somewhere.
HOLDING, ATTACKING, SUSPECTING, HOPPING, TRAVELLING, SCOUTING, CLIMBING_OUT, OPENING, AWAITING = (
    range(9)
)


class Focus:
    """The enemies that matter now. The slots index this tick's Percept, or are NO_ENEMY."""

    target: I64  # in sight, and aimed at
    quarry: I64  # remembered, and pursued
    target_tag: I64
    range: F64  # u to the latest target
    pitch: F64  # degrees
    wanted_range: F64  # u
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
    review_at: I64  # ms
    reasons: Comparison  # that it won


class Timer:
    cluster: I64
    until: I64  # ms


class Dodge:
    way: I64  # eighths of a turn from the route's direction
    until: I64  # ms
    threats: I64  # missiles tracked a tick ago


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
    believed_pitch: F64  # of the shot, after this tick's turn and less any loft or misjudgement
    believed_yaw: F64
    pitch: Wish
    yaw: Wish


class TriggerFinger:
    wished: Flag
    down_at: I64  # ms
    up_at: I64


class Scout:
    point: Slot3
    until: I64  # ms


class Mind:
    traits: Traits
    awake: Flag
    thought_until: I64  # ms; it has had its thought on any Percept from before then
    lag: F64  # s by which its keys may come late, when it only advises
    traces_left: I64  # of this tick's allowance
    weapon: I64  # chosen
    sent_for: I64  # 1 + the item that it is ordered to fetch; 0 while it plays freely
    wrist: Wrist
    focus: Focus
    purpose: Goal  # where it would go if there were no items
    goal: Goal
    roaming: Roaming
    pickup_plan: PickupPlan
    dodge: Dodge
    hop: Hop
    travel: Travel
    reroute: Reroute
    aim: Aim
    trigger: TriggerFinger
    scout: Scout
    contact_seconds: F64  # so far, with an enemy
    timers: Annotated[Array[Timer], MAX_TIMED]
    history: History
    traffic: Traffic
    search: Search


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
def rng_key(percept: Percept, purpose: int) -> int:
    return rng.stream(percept.key, percept.time, purpose)


@kernel
def is_due(percept: Percept, every: int) -> bool:
    """Tell whether something done every few ticks is due. Bots take turns, to spread the work."""
    return (percept.time // TICK_MS + percept.key % every) % every == 0


@kernel
def reaction_ms(mind: Mind) -> int:
    return delay_ms(mind.traits.senses.reaction)


@kernel
def own_origin(percept: Percept) -> Vec3:
    return load(percept.me.body.origin)
