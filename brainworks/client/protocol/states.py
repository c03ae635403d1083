"""The state of an entity or of the player, each read as its difference from an earlier one."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from brainworks.client.protocol.bits import BitReader, ProtocolError

Fields = Mapping[str, float]  # by the game's own names. One that is missing is zero

ARRAY_LENGTH: Final = 16
ARRAY_WIDTHS: Final = {"stats": 16, "persistant": 16, "ammo": 16, "powerups": 32}


def _fields(text: str) -> list[tuple[str, str]]:
    """Each has a name and its bits, after an "s" if it is signed. An "f" is a float."""
    return [(name, width) for name, width in map(str.split, text.split(","))]


ENTITY_FIELDS: Final = _fields("""
    pos.trTime s32, pos.trBase[0] f, pos.trBase[1] f, pos.trDelta[0] f, pos.trDelta[1] f,
    pos.trBase[2] f, apos.trBase[1] f, pos.trDelta[2] f, apos.trBase[0] f, event 10, angles2[1] f,
    eType 8, torsoAnim 8, eventParm 8, legsAnim 8, groundEntityNum 10, pos.trType 8, eFlags 19,
    otherEntityNum 10, weapon 8, clientNum 8, angles[1] f, pos.trDuration s32, apos.trType 8,
    origin[0] f, origin[1] f, origin[2] f, solid 24, powerups 16, modelindex 8, otherEntityNum2 10,
    loopSound 8, generic1 8, origin2[2] f, origin2[0] f, origin2[1] f, modelindex2 8, angles[0] f,
    time s32, apos.trTime s32, apos.trDuration s32, apos.trBase[2] f, apos.trDelta[0] f,
    apos.trDelta[1] f, apos.trDelta[2] f, time2 s32, angles[2] f, angles2[0] f, angles2[2] f,
    constantLight s32, frame 16
""")
PLAYER_FIELDS: Final = _fields("""
    commandTime s32, origin[0] f, origin[1] f, bobCycle 8, velocity[0] f, velocity[1] f,
    viewangles[1] f, viewangles[0] f, weaponTime s16, origin[2] f, velocity[2] f, legsTimer 8,
    pm_time s16, eventSequence 16, torsoAnim 8, movementDir 4, events[0] 8, legsAnim 8, events[1] 8,
    pm_flags 16, groundEntityNum 10, weaponstate 4, eFlags 16, externalEvent 10, gravity 16,
    speed 16, delta_angles[1] 16, externalEventParm 8, viewheight s8, damageEvent 8, damageYaw 8,
    damagePitch 8, damageCount 8, generic1 8, pm_type 8, delta_angles[0] 16, delta_angles[2] 16,
    torsoTimer 12, eventParms[0] 8, eventParms[1] 8, clientNum 8, weapon 5, viewangles[2] f,
    grapplePoint[0] f, grapplePoint[1] f, grapplePoint[2] f, jumppad_ent 10, loopSound 16
""")


class PlayerState(NamedTuple):
    fields: Fields
    arrays: Mapping[str, tuple[int, ...]]


NO_PLAYER: Final = PlayerState({}, dict.fromkeys(ARRAY_WIDTHS, (0,) * ARRAY_LENGTH))


def read_entity(reader: BitReader, before: Fields) -> Fields | None:
    """Return None if it has been removed."""
    if reader.raw(1):
        return None
    if not reader.raw(1):
        return before
    changes = {
        name: _read_value(reader, width) if reader.raw(1) else 0
        for name, width in _listed(reader, ENTITY_FIELDS)
        if reader.raw(1)
    }
    return _changed(before, changes)


def read_player(reader: BitReader, before: PlayerState) -> PlayerState:
    listed, arrays = _listed(reader, PLAYER_FIELDS), dict(before.arrays)
    changes = {name: _read_value(reader, width) for name, width in listed if reader.raw(1)}
    for name, width in ARRAY_WIDTHS.items() if reader.raw(1) else ():
        mask = reader.unsigned(ARRAY_LENGTH) if reader.raw(1) else 0
        arrays[name] = tuple(
            reader.signed(width) if mask >> slot & 1 else own
            for slot, own in enumerate(arrays[name])
        )
    return PlayerState(_changed(before.fields, changes), arrays)


def _listed(reader: BitReader, fields: list[tuple[str, str]]) -> list[tuple[str, str]]:
    count = reader.unsigned(8)
    if count > len(fields):
        raise ProtocolError(f"a state has {count} fields")
    return fields[:count]


def _read_value(reader: BitReader, width: str) -> float:
    if width == "f":
        return reader.real()
    return reader.signed(int(width[1:])) if width[0] == "s" else reader.unsigned(int(width))


def _changed(before: Fields, changes: Fields) -> Fields:
    return {name: value for name, value in {**before, **changes}.items() if value}
