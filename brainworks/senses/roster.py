"""What every observer in a world needs of the players, gathered once a tick."""

from typing import Annotated, Final

from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import F32, I64, U8, Array, zeros
from brainworks.core.jit.simd import Lanes3, lanes_at
from brainworks.senses.team.state import Message
from brainworks.sim.status import MAX_PLAYERS
from brainworks.sim.world import MAX_DROPS, Game, Player

ALL_DROPS: Final = MAX_PLAYERS * MAX_DROPS
NO_SCORE: Final = -(2**31)


class Roster:
    x: Annotated[Array[F32], MAX_PLAYERS]  # of each origin
    y: Annotated[Array[F32], MAX_PLAYERS]
    z: Annotated[Array[F32], MAX_PLAYERS]
    scores: Annotated[Array[I64], MAX_PLAYERS]
    top_score: I64
    second_score: I64  # 0 for a player who is alone
    alive: I64  # a bit for each seat
    with_missiles: I64
    drop_count: I64  # that are lying about
    drop_x: Annotated[Array[F32], ALL_DROPS]
    drop_y: Annotated[Array[F32], ALL_DROPS]
    drop_z: Annotated[Array[F32], ALL_DROPS]
    drop_kinds: Annotated[Array[U8], ALL_DROPS]
    messages: Annotated[Array[Message], MAX_PLAYERS]  # each one's latest, in a team match


BLANK_ROSTER: Final = zeros(Roster, 1)


@kernel
def call_roll(roster: Roster, game: Game) -> None:
    roster.alive = roster.with_missiles = roster.drop_count = 0
    for seat in range(MAX_PLAYERS):
        roster.scores[seat] = 0
    top = second = NO_SCORE
    for seat in range(len(game.players)):
        player = game.players[seat]
        origin = player.status.body.origin
        roster.x[seat], roster.y[seat], roster.z[seat] = origin.x, origin.y, origin.z
        roster.scores[seat] = player.score
        top, second = max(top, player.score), max(second, min(top, player.score))
        roster.alive |= int(not player.status.body.dead) << seat
        roster.with_missiles |= int(player.missile_count > 0) << seat
        _list_drops(roster, player, game.world.time)
    roster.top_score, roster.second_score = top, 0 if second == NO_SCORE else second


@kernel
def _list_drops(roster: Roster, owner: Player, now: int) -> None:
    for index in range(owner.drop_slots):
        drop, slot = owner.drops[index], roster.drop_count
        roster.drop_x[slot], roster.drop_y[slot] = drop.origin.x, drop.origin.y
        roster.drop_z[slot], roster.drop_kinds[slot] = drop.origin.z, drop.kind
        roster.drop_count += drop.vanishes_at > now


@hot_kernel
def drop_places(roster: Roster, first: int) -> Lanes3:
    return Lanes3(
        lanes_at(roster.drop_x, first),
        lanes_at(roster.drop_y, first),
        lanes_at(roster.drop_z, first),
    )
