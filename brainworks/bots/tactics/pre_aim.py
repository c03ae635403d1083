"""Pre-aim: keep the crosshair where the rival is likeliest to appear."""

from typing import Final

from brainworks.bots.belief.exposure import rival_of
from brainworks.bots.mind import NO_ENEMY, Bot, is_due, own_origin, own_region, uses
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
from brainworks.nav.graph import region_of, visibility

REVIEW_TICKS: Final = 4
LOOK_HOPS: Final = 2  # along the bot's own route, from where it will soon be looking
SAMPLE: Final = 12  # of the guesses
LEADERS: Final = 3  # of those, whose directions are tried beside the present one
NEAR: Final = 500.0  # u at which a guess counts half
TOGETHER: Final = 0.8  # the cosine within which guesses are covered by one look
LOYALTY: Final = 1.2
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
    scout, origin, rival = bot.mind.scout, own_origin(bot.percept), rival_of(bot)
    soon = region_of(bot.nav, spot_ahead(bot, LOOK_HOPS))
    held = (
        unit(flat(sub(load(scout.expected), origin)))
        if scout.expects
        else heading(bot.mind.aim.facing)
    )
    most, middle = _bunch(bot, held, soon)
    most *= LOYALTY
    for leader in range(LEADERS):
        # Other guesses lead each time, so that in time all are tried.
        index = (bot.percept.time // 200 * LEADERS + leader) % SAMPLE
        way = unit(flat(sub(load(rival.particles[index].origin), origin)))
        if dot(way, held) < TOGETHER:
            weight, point = _bunch(bot, way, soon)
            if weight > most:
                most, middle = weight, point
    scout.expects = most > SAMPLE * bot.mind.traits.tuning.pre_aim_least
    store(scout.expected, raised(middle, CHEST))


@kernel
def _bunch(bot: Bot, way: Vec3, soon: int) -> tuple[float, Vec3]:
    """Return the weight of the guesses that lie in a direction, and their middle."""
    origin, here, total, middle = own_origin(bot.percept), own_region(bot), 0.0, ZERO
    for particle in rival_of(bot).particles[:SAMPLE]:
        offset = sub(load(particle.origin), origin)
        gap, region = length(flat(offset)), widen(particle.region)
        if dot(offset, way) > TOGETHER * gap:
            open_share = max(visibility(bot.nav, here, region), visibility(bot.nav, soon, region))
            weight = (open_share + bot.mind.traits.tuning.hidden_weight) * NEAR / (gap + NEAR)
            total, middle = total + weight, along(middle, offset, weight)
    return total, along(origin, middle, 1.0 / max(total, 1e-9))
