"""Choosing fights: the odds from both players' weapons and health, the score and the clock."""

import math
from typing import Final

from brainworks.bots.belief.exposure import rival_of
from brainworks.bots.combat.accuracy import RANGES
from brainworks.bots.combat.arming import enemy_rate, fighting_range, own_rate
from brainworks.bots.items.resources import effective_health
from brainworks.bots.mind import Bot, uses
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import clamp
from brainworks.senses.percept import Percept

DECISIVE_LEAD: Final = 2.0  # frags
CROWD_DARING: Final = 1.0  # log odds; in a crowd, a death gives little to any one opponent
KEENEST: Final = 1.5
CERTAINTY: Final = 2.0  # a rough guess: twice the strength wins four fights in five


@kernel
def judge_fight(bot: Bot) -> None:
    mind, fight = bot.mind, bot.mind.fight
    fight.odds = odds_at(bot, fighting_range(bot))
    if not uses(bot, mind.traits.fight_choice):
        fight.keenness, fight.pressing = 0.0, True
        return
    fight.keenness = min(fight.odds - _odds_wanted(bot), KEENEST)
    pressing = fight.keenness > -mind.traits.tuning.commitment * fight.pressing
    if pressing != fight.pressing:
        fight.pressing, mind.pickup_plan.review_at = pressing, 0


@kernel
def odds_at(bot: Bot, gap: float) -> float:
    """Return the log of the time that the rival needs for a kill, over the bot's own."""
    me, rival = bot.percept.me, rival_of(bot)
    mine = own_rate(bot, gap) * effective_health(1.0 * me.health, 1.0 * me.armor)
    theirs = enemy_rate(bot, rival, gap) * effective_health(1.0 * rival.health, 1.0 * rival.armor)
    return math.log(mine / theirs)


@kernel
def _odds_wanted(bot: Bot) -> float:
    percept, tuning = bot.percept, bot.mind.traits.tuning
    if percept.opponents > 1:
        return tuning.least_odds - CROWD_DARING
    lateness = max(0.0, 1.0 - percept.time_left / (1000.0 * tuning.endgame))
    quiet = (percept.time - max(bot.mind.focus.sighted_at, percept.me.spawned_at)) / 1000.0
    return (
        tuning.least_odds + tuning.caution * _lead_of(percept) * lateness - tuning.boredom * quiet
    )


@kernel
def _lead_of(percept: Percept) -> float:
    """Return 1 when well ahead, and -1 when well behind."""
    return clamp(percept.lead / DECISIVE_LEAD, -1.0, 1.0)


@kernel
def best_range(bot: Bot) -> float:
    """Return the range with the best odds. Nearer is better too, as the rival cannot slip away."""
    best, highest = 0.0, -math.inf
    for gap in RANGES:
        merit = odds_at(bot, gap) - bot.mind.traits.tuning.closing * gap / 1000.0
        if merit > highest:
            best, highest = gap, merit
    return best


@kernel
def win_chance(bot: Bot) -> float:
    """Put the odds as a chance, for people to read."""
    return 1.0 / (1.0 + math.exp(-CERTAINTY * bot.mind.fight.odds))
