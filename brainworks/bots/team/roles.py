"""Sharing out the work with no leader: some stay back, and the rest go forward.

A teammate stays back if it says so, or else if it is seen to. The bot fills whatever gap that
leaves, so it needs no teammate to follow the same rules. A camper always stays back, and a
rusher never does.
"""

import math
from typing import Final

from brainworks.bots.mind import Bot, uses
from brainworks.bots.team.places import crossing_time, depth_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import load
from brainworks.nav.graph import locate
from brainworks.senses.team.state import OURS, THEIRS, Teammate
from brainworks.sim.command import ATTACK, DEFEND, ESCORT, RECOVER
from brainworks.sim.status import CARRIED, ON_STAND

# By situation.
BACK_ROLES: Final = (DEFEND, RECOVER, DEFEND, ESCORT)
FORWARD_ROLES: Final = (ATTACK, ATTACK, ESCORT, RECOVER)
REVIEW_MS: Final = 400
HOME_DEPTH: Final = 0.65  # of the way to the other stand; a defender keeps within it
LINGER: Final = 5.0  # s there, beyond those that it takes to leave, that show a defender
CLAIM_MS: Final = 15_000  # for which a teammate's word on its role holds
YIELD_MS: Final = 1500  # for each seat before its own: so that two defenders do not both leave


@kernel
def forward_count(free: int, share: float) -> int:
    """Return how many go forward, of those who carry no flag."""
    return math.ceil(free * share - 1e-3)


@kernel
def review_role(bot: Bot) -> None:
    plan, flags, now = bot.mind.team_plan, bot.percept.team.flag_beliefs, bot.percept.time
    situation = (flags[OURS].state != ON_STAND) + 2 * (flags[THEIRS].state != ON_STAND)
    if situation != plan.situation:
        plan.post_until = plan.detour_until = 0
        plan.way_chosen = False
    elif now < plan.reviewed_at + REVIEW_MS and plan.role != 0:
        return
    plan.situation, plan.reviewed_at = situation, now
    traits = bot.mind.traits
    if not uses(bot, traits.roles) or bot.percept.me.has_flag or not traits.detours:
        plan.stays_back = False
    elif traits.camping and bot.percept.team.teammate_count > 0:
        plan.stays_back = True
    else:
        _choose_side(bot)
    plan.role = (BACK_ROLES if plan.stays_back else FORWARD_ROLES)[situation]


@kernel
def _choose_side(bot: Bot) -> None:
    plan, team, now = bot.mind.team_plan, bot.percept.team, bot.percept.time
    free = 1 + team.teammate_count - (team.flag_beliefs[THEIRS].state == CARRIED)
    share = bot.mind.traits.team_tuning.forward_shares[plan.situation]
    depth = depth_of(bot, bot.mind.travel.spot)
    back, nearer = _count_teammates(bot, depth)
    gap = free - forward_count(free, 1.0 * share) - back
    if gap > 0 or not plan.stays_back:
        plan.stays_back = plan.stays_back or (nearer < gap and depth < 0.5)
        plan.surplus_since = now
    elif back == 0 or now - plan.surplus_since >= YIELD_MS * _seniority(bot):
        plan.stays_back = False


@kernel
def _seniority(bot: Bot) -> int:
    return bot.percept.seat % bot.percept.opponents


@kernel
def _count_teammates(bot: Bot, own_depth: float) -> tuple[int, int]:
    """Return how many stay back, and how many of the undecided are nearer home than the bot."""
    plan, team, now = bot.mind.team_plan, bot.percept.team, bot.percept.time
    linger_ms, back, nearer = 1000.0 * (HOME_DEPTH * crossing_time(bot) + LINGER), 0, 0
    for slot in range(team.teammate_count):
        mate = team.teammates[slot]
        depth = depth_of(bot, locate(bot.nav, load(mate.origin)))
        lingers = now - plan.back_since[slot] > linger_ms
        if depth > HOME_DEPTH or plan.back_since[slot] == 0 or (mate.dead and not lingers):
            plan.back_since[slot], lingers = max(now, 1), False
        if mate.who == team.flag_beliefs[THEIRS].carrier:
            continue
        if has_named_role(bot, mate):
            back += widen(mate.role) == BACK_ROLES[plan.situation]
        else:
            back += lingers
            nearer += not lingers and depth < own_depth
    return back, nearer


@kernel
def has_named_role(bot: Bot, mate: Teammate) -> bool:
    """Its word must be fresh, and from after the latest change of a flag."""
    flags = bot.percept.team.flag_beliefs
    changed_at = max(flags[OURS].changed_at, flags[THEIRS].changed_at)
    return mate.role_at > max(changed_at, bot.percept.time - CLAIM_MS)
