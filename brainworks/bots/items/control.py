"""Control: what a duellist puts into the pickup search.

A kit is judged by the next fight, with the rival as it is believed to be. Danger comes from where
the rival may be, an item that it would reach first is marked down, and taking one denies it.
"""

from typing import Final

from brainworks.arena import kinds
from brainworks.arena.kinds import KINDS, MACHINEGUN, ROCKET, WEAPON_COUNT
from brainworks.bots.belief.exposure import rival_arrival, rival_of, route_exposure
from brainworks.bots.combat.arming import duel_rate, enemy_rate, own_rate, shot_damage, usual_range
from brainworks.bots.items.needs import usefulness
from brainworks.bots.items.plan_search import MAX_STEPS, SHORTEST_SHELF_LIFE, Lot, Search, Stop
from brainworks.bots.items.resources import rank_weapons
from brainworks.bots.mind import AMBUSH, CHASE, SEARCH, Bot, uses, weapon_of
from brainworks.bots.movement.rocket_jumping import quickest_way
from brainworks.bots.tactics.hunting import is_worth_seeking
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import clamp
from brainworks.nav.graph import NOWHERE
from brainworks.sim.combat.weapons import is_loaded

DEMAND: Final = 0.25  # the chance that the rival comes for an item, at each of its chances
RACE_MARGIN: Final = 0.7  # s within which a race could go either way
MOST_PERIL: Final = 1.5  # log odds
LONGEST_ERRAND: Final = 14.0  # s; too much can happen on a longer way
LEDGE_SHARE: Final = 0.4  # of what lies on the ledges
LEAST_PRIZE: Final = 5.0  # health
AMMO_WORTH: Final = 25.0  # health, for a box that would all be used
WAITED_FOR: Final = 25  # health or armour; nobody waits for less


@kernel
def set_duel_terms(bot: Bot, search: Search) -> None:
    mind, tuning, terms, outlook = bot.mind, bot.mind.traits.tuning, search.terms, search.outlook
    gap = usual_range(bot)
    for weapon in range(WEAPON_COUNT):
        outlook.damage[weapon] = shot_damage(bot, weapon, gap)
        outlook.interval[weapon] = weapon_of(bot, weapon).reload / 1000.0
    rank_weapons(outlook)
    outlook.damage_per_kill, outlook.damage_per_death = tuning.kill_damage, tuning.death_damage
    outlook.damage_taken = tuning.damage_share * enemy_rate(bot, rival_of(bot), gap)
    terms.horizon, terms.stay, terms.by_gain = 0.0, tuning.stay, True
    terms.setting_off, terms.patience, terms.overhead = (
        tuning.setting_off,
        tuning.patience,
        tuning.overhead,
    )
    terms.steps, terms.shelf_life = MAX_STEPS, SHORTEST_SHELF_LIFE  # beliefs soon change
    prize = max(LEAST_PRIZE, tuning.prize + tuning.prize_slope * mind.fight.keenness)
    prize += tuning.hunt_prize * is_worth_seeking(bot)
    terms.prize = _points(bot, prize) * seeks_fight(bot)
    search.contact, search.goal_contact, search.average_value = 0.0, 1.0, 0.0
    search.goal_time *= seeks_fight(bot)


@kernel
def seeks_fight(bot: Bot) -> bool:
    kind = bot.mind.purpose.kind
    return kind == CHASE or kind == SEARCH or kind == AMBUSH


@kernel
def _points(bot: Bot, health: float) -> float:
    return health / bot.mind.traits.tuning.death_damage


@kernel
def rough_worth(bot: Bot, kind: int, amount: int) -> float:
    """Return an item's worth in health. It only decides what the search gets to look at."""
    item, me, tuning = KINDS[kind], bot.percept.me, bot.mind.traits.tuning
    share = usefulness(me, kind, amount)
    if item.family == kinds.WEAPON:
        gap = usual_range(bot)
        gain = max(0.0, duel_rate(bot, item.which, gap) - own_rate(bot, gap))
        return share * (tuning.stay * gain + AMMO_WORTH)
    if item.family == kinds.ARMOR or item.family == kinds.HEALTH:
        return share * amount
    return share * (2.0 * tuning.powerup_worth if item.family == kinds.POWERUP else AMMO_WORTH)


@kernel
def weigh_stop(bot: Bot, stop: Stop) -> None:
    """Bring in the rival's side of a stop."""
    tuning, arrival = bot.mind.traits.tuning, rival_arrival(bot, stop.region)
    stop.contact, stop.demand = 0.0, DEMAND
    peril = clamp(tuning.safe_odds - bot.mind.fight.odds, 0.0, MOST_PERIL)
    wary = peril > 0.0 and bot.percept.time >= bot.mind.fight.venture_until
    if wary and uses(bot, bot.mind.traits.fight_choice):
        stop.risk = _points(bot, tuning.route_risk * peril * route_exposure(bot, stop.region))
    stop.to_goal *= seeks_fight(bot)
    jump = quickest_way(bot, stop.region)[1]
    if jump != NOWHERE:
        stop.toll = _points(bot, tuning.jump_toll * bot.nav.header.rocket_jumps[jump].damage)
    denial = tuning.denial + tuning.tracked_denial * uses(bot, bot.mind.traits.belief)
    for lot in stop.lots[: stop.lot_count]:
        family = KINDS[lot.kind].family
        lead = max(arrival, lot.due) - stop.from_here
        lost = tuning.race_loss * clamp(0.5 - 0.5 * lead / RACE_MARGIN, 0.0, 1.0)
        if family == kinds.WEAPON:
            _weigh_gun(bot, lot, lead)
        elif family == kinds.POWERUP:
            lot.value, lot.bonus = 0.0, _points(bot, tuning.powerup_worth * (1.0 - lost))
        else:
            stack = family == kinds.ARMOR or family == kinds.HEALTH
            lot.amount *= 1.0 - lost
            lot.value = _points(bot, denial * lot.amount * stack)
        worth_waiting = family == kinds.WEAPON or family == kinds.POWERUP or lot.amount > WAITED_FOR
        if worth_waiting and lot.due - stop.from_here < 2.0 * tuning.patience:
            stop.opens_in = max(stop.opens_in, lot.due)


@kernel
def _weigh_gun(bot: Bot, lot: Lot, lead: float) -> None:
    """A gun is back in seconds, so denying one counts only just ahead of the rival."""
    tuning, weapon, gap = (
        bot.mind.traits.tuning,
        KINDS[lot.kind].which,
        usual_range(bot),
    )
    quality = duel_rate(bot, weapon, gap) / duel_rate(bot, MACHINEGUN, gap) * (weapon > MACHINEGUN)
    denied = (0.0 < lead < lot.respawn) * (1.0 - rival_of(bot).owns[weapon])
    worth = tuning.spare_gun * (bot.percept.me.owns[weapon] == 0) + tuning.gun_denial * denied
    lot.value, lot.bonus = 0.0, _points(bot, worth * max(0.0, quality - 1.0))
    if weapon == ROCKET and uses(bot, bot.mind.traits.rocket_jumping):  # it is the key to ledges
        lot.bonus += _points(
            bot, LEDGE_SHARE * bot.survey.jump_stack * (not is_loaded(bot.percept.me, ROCKET))
        )
