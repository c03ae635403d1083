"""A bot's traces. It has a fixed allowance a tick, and faculties that matter more ask first.

Once the allowance is spent, every probe reports the way blocked at its start.
"""

from typing import Final

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, SOLID
from brainworks.arena.collision.trace import NO_BOX, POINT, Hit, Shape, trace
from brainworks.bots.mind import Bot
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import ZERO, Vec3, lerp

TRACE_BUDGET: Final = 24
BLOCKED: Final = Hit(0.0, ZERO, 0, False, False, NO_BOX)


@kernel
def _probe(bot: Bot, shape: Shape, start: Vec3, end: Vec3, mask: int) -> Hit:
    if bot.mind.traces_left == 0:
        return BLOCKED
    bot.mind.traces_left -= 1
    return trace(bot.level.solids, shape, start, end, mask)


@kernel
def look(bot: Bot, start: Vec3, end: Vec3) -> Hit:
    return _probe(bot, POINT, start, end, SOLID)


@kernel
def look_end(bot: Bot, start: Vec3, end: Vec3) -> Vec3:
    return lerp(start, end, look(bot, start, end).fraction)


@kernel
def sees_through(bot: Bot, start: Vec3, end: Vec3) -> bool:
    return look(bot, start, end).fraction == 1.0


@kernel
def feel(bot: Bot, shape: Shape, start: Vec3, end: Vec3) -> Hit:
    """Sweep a player's box."""
    return _probe(bot, shape, start, end, BLOCKS_PLAYERS)
