"""What to tell the team: the most urgent news first."""

from typing import Final

from brainworks.bots.mind import Bot
from brainworks.core.jit.kernels import kernel
from brainworks.senses.team.state import OURS, THEIRS, lies_in_known_place
from brainworks.sim.command import ENEMY_SEEN, FLAG_SEEN, ITEM_TAKEN, NOTHING
from brainworks.sim.status import DROPPED

REMINDER_MS: Final = 10_000  # between mentions of an unchanged role


@kernel
def choose_message(bot: Bot) -> int:
    percept, plan, team = bot.percept, bot.mind.team_plan, bot.percept.team
    if percept.time < team.may_speak_at or team.teammate_count == 0:
        return NOTHING
    for flag in team.flag_beliefs[:]:
        if (
            flag.state == DROPPED
            and lies_in_known_place(flag)
            and plan.flag_told_at <= flag.changed_at
        ):
            plan.flag_told_at = percept.time + 1
            return FLAG_SEEN
    if team.flag_beliefs[OURS].in_sight and team.flag_beliefs[OURS].state != DROPPED:
        return ENEMY_SEEN
    if _has_role_to_tell(bot):
        plan.role_told, plan.role_told_at = plan.role, percept.time
        return 1 * plan.role
    if percept.enemy_count > 0 and percept.enemies[0].in_sight:
        return ENEMY_SEEN
    if team.timed_item != plan.item_told:
        plan.item_told = team.timed_item
        return ITEM_TAKEN
    return NOTHING


@kernel
def _has_role_to_tell(bot: Bot) -> bool:
    plan, flags = bot.mind.team_plan, bot.percept.team.flag_beliefs
    since = max(flags[OURS].changed_at, flags[THEIRS].changed_at, bot.percept.time - REMINDER_MS)
    stale = plan.role != plan.role_told or plan.role_told_at < since
    return stale and plan.role != NOTHING and not bot.percept.me.has_flag
