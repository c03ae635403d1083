"""What a keyboard and mouse can say in one tick. Bots and agents have no other control."""

from typing import Final

from brainworks.core.jit.records import I32, I64, Flag

FULL: Final = 127  # a movement key held all the way
KEEP_WEAPON: Final = -1

# Messages. The first three pass on what the sender knows, and the others name its role.
NOTHING, ENEMY_SEEN, FLAG_SEEN, ITEM_TAKEN, ATTACK, DEFEND, ESCORT, RECOVER = range(8)
MESSAGE_NAMES: Final = ("nothing", "enemy", "flag", "item", "attack", "defend", "escort", "recover")


class Command:
    forward: I64  # -FULL to FULL
    right: I64
    up: I64  # jump if positive, crouch if negative
    pitch_turn: I64  # 1/65536 turns, positive down
    yaw_turn: I64  # 1/65536 turns, positive left
    weapon: I64  # to select, or KEEP_WEAPON
    say: I32  # a message to the team, or NOTHING
    fire: Flag
    use: Flag
    walk: Flag
