"""What a keyboard and mouse can say in one tick. Bots and agents have no other control."""

from typing import Final

from brainworks.core.jit.records import I64, Flag

FULL: Final = 127  # a movement key held all the way
KEEP_WEAPON: Final = -1


class Command:
    forward: I64  # -FULL to FULL
    right: I64
    up: I64  # jump if positive, crouch if negative
    pitch_turn: I64  # 1/65536 turns, positive down
    yaw_turn: I64  # 1/65536 turns, positive left
    weapon: I64  # to select, or KEEP_WEAPON
    fire: Flag
    use: Flag
    walk: Flag
