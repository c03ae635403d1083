"""When to use the medkit or the teleporter."""

from brainworks.arena.kinds import MEDKIT, TELEPORTER
from brainworks.bots.mind import Bot
from brainworks.core.jit.kernels import kernel

MEDKIT_BELOW, TELEPORTER_BELOW = 60, 40  # health


@kernel
def use_holdable(bot: Bot) -> None:
    me = bot.percept.me
    heal = me.holdable == MEDKIT and me.health < MEDKIT_BELOW
    flee = me.holdable == TELEPORTER and me.health < TELEPORTER_BELOW and not me.has_flag
    bot.command.use = (heal or flee) and bot.percept.enemy_count > 0 and not me.use_held
