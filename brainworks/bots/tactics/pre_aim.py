"""Pre-aim: keep the crosshair where the rival is likeliest to appear."""

from typing import Final

from brainworks.bots.belief.exposure import rival_of
from brainworks.bots.belief.state import Particle
from brainworks.bots.mind import APPROACHES, NO_ENEMY, Bot, is_due, own_origin, own_region, uses
from brainworks.bots.movement.navigation import spot_ahead
from brainworks.core.angles import heading
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import (
    ZERO,
    Vec3,
    along,
    dot,
    flat,
    length,
    load,
    raised,
    store,
    sub,
    unit,
)
from brainworks.nav.graph import NO_ROUTE, region_of, route_of, visibility

REVIEW_TICKS: Final = 4
LOOK_HOPS: Final = 2  # along the bot's own route, from where it will soon be looking
DOORWAY_HOPS: Final = 6
IN_VIEW: Final = 0.5  # of the sight lines between two regions
SAMPLE: Final = APPROACHES - 1  # of the guesses
OWN_WAY: Final = SAMPLE  # the last approach
LEADERS: Final = 3  # of those, whose directions are tried beside the present one
NEAR: Final = 500.0  # u at which a guess counts half
TOGETHER: Final = 0.8  # the cosine within which guesses are covered by one look
LOYALTY: Final = 1.1
CHEST: Final = 8.0  # u above an origin


@kernel
def expect_rival(bot: Bot) -> None:
    mind, scout, rival = bot.mind, bot.mind.scout, rival_of(bot)
    if rival.count == 0 or not uses(bot, mind.traits.pre_aim) or bot.percept.alone:
        scout.expects = False
    elif rival.count == 1 or mind.focus.target != NO_ENEMY:
        scout.expects = True
        store(scout.expected, raised(load(rival.place), CHEST))
    elif is_due(bot.percept, REVIEW_TICKS):
        _weigh_guesses(bot)


@kernel
def _weigh_guesses(bot: Bot) -> None:
    """Look at the middle of the weightiest bunch."""
    scout, origin = bot.mind.scout, own_origin(bot.percept)
    _list_approaches(bot)
    held = (
        unit(flat(sub(load(scout.expected), origin)))
        if scout.expects
        else heading(bot.mind.aim.facing)
    )
    most, middle = _bunch(bot, held)
    most *= LOYALTY
    first = bot.percept.time // 200 * LEADERS  # other guesses lead each time, so all are tried
    for leader in range(LEADERS + 1):
        index = (first + leader) % SAMPLE if leader < LEADERS else OWN_WAY
        way = unit(flat(sub(load(scout.approaches[index].point), origin)))
        if dot(way, held) < TOGETHER:
            weight, point = _bunch(bot, way)
            if weight > most:
                most, middle = weight, point
    scout.expects = most > SAMPLE * bot.mind.traits.tuning.pre_aim_least
    store(scout.expected, raised(middle, CHEST))


@kernel
def _list_approaches(bot: Bot) -> None:
    """List where each guess would come into view, and the way ahead, in case all are wrong."""
    nav, tuning, approaches = bot.nav, bot.mind.traits.tuning, bot.mind.scout.approaches
    here, soon = own_region(bot), spot_ahead(bot, LOOK_HOPS)
    for index in range(SAMPLE):
        particle = rival_of(bot).particles[index]
        place, region = load(particle.origin), widen(particle.region)
        in_view = visibility(nav, here, region)
        open_share = max(in_view, visibility(nav, region_of(nav, soon), region))
        gap = length(flat(sub(place, own_origin(bot.percept))))
        approaches[index].weight = (open_share + tuning.hidden_weight) * NEAR / (gap + NEAR)
        store(approaches[index].point, place if in_view > 0.0 else _doorway(bot, soon, particle))
    approaches[OWN_WAY].weight = tuning.own_way_weight * (soon != bot.mind.travel.spot)
    store(approaches[OWN_WAY].point, load(nav.spots[spot_ahead(bot, LOOK_HOPS + 1)].origin))


@kernel
def _doorway(bot: Bot, spot: int, particle: Particle) -> Vec3:
    """Return where the route from a spot to a guess leaves the bot's view."""
    nav = bot.nav
    for _ in range(DOORWAY_HOPS):
        route = route_of(nav, spot, widen(particle.region))
        if route.time == 0 or route.time == NO_ROUTE:
            return load(particle.origin)
        spot = widen(route.ahead)
        if visibility(nav, own_region(bot), region_of(nav, spot)) < IN_VIEW:
            break
    return load(nav.spots[spot].origin)


@kernel
def _bunch(bot: Bot, way: Vec3) -> tuple[float, Vec3]:
    """Return the weight of the approaches that lie in a direction, and their middle."""
    origin, total, middle = own_origin(bot.percept), 0.0, ZERO
    for index in range(APPROACHES):
        approach = bot.mind.scout.approaches[index]
        offset, weight = sub(load(approach.point), origin), 1.0 * approach.weight
        if dot(offset, way) > TOGETHER * length(flat(offset)):
            total, middle = total + weight, along(middle, offset, weight)
    return total, along(origin, middle, 1.0 / max(total, 1e-9))
