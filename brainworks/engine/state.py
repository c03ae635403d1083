"""Everything about a batch that changes, as a few record arrays."""

from typing import Any, NamedTuple, Self

from brainworks.bots.mind import Mind
from brainworks.core.errors import InputError
from brainworks.core.jit.records import Records, raw_bytes, size_of, zeros
from brainworks.engine.controller import Controller
from brainworks.senses.awareness import Awareness
from brainworks.senses.percept import Percept
from brainworks.sim.command import Command
from brainworks.sim.world import Player, World

PER_SEAT = (Player, Command, Awareness, Percept, Mind, Controller)
_SIZES = tuple(size_of(record) for record in (World, *PER_SEAT))  # bytes


class State(NamedTuple):
    """A batch's record arrays. A copy of them is a snapshot.

    Attributes:
        worlds: The truth about each match.            (n_worlds,)
        players: The truth about each player.          (n_worlds, n_seats)
        commands: Its keys and mouse in this tick.     (n_worlds, n_seats)
        awareness: Its senses' private memory.         (n_worlds, n_seats)
        percepts: All that it knows.                   (n_worlds, n_seats)
        minds: Its memory and plans, if it is a bot.   (n_worlds, n_seats)
        controllers: Its held action, if an agent.     (n_worlds, n_seats)
    """

    worlds: Records
    players: Records
    commands: Records
    awareness: Records
    percepts: Records
    minds: Records
    controllers: Records

    @classmethod
    def blank(cls, worlds: int, seats: int) -> Self:
        return cls(zeros(World, worlds), *(zeros(record, worlds, seats) for record in PER_SEAT))

    @staticmethod
    def world_bytes(seats: int) -> int:
        return _SIZES[0] + seats * sum(_SIZES[1:])

    @property
    def seats(self) -> int:
        return int(self.players.shape[1])

    def copy(self, seats: int | None = None) -> "State":
        """Return a copy, with room for more seats if asked."""
        return _from_bytes([raw_bytes(array) for array in self], seats or self.seats)

    def __reduce__(self) -> tuple[Any, ...]:
        # As bytes, since NumPy would copy records field by field.
        return _unpickled, (_SIZES, [raw_bytes(array) for array in self], self.seats)


def _unpickled(sizes: tuple[int, ...], rows: list[Records], seats: int) -> State:
    if sizes != _SIZES:
        raise InputError("This was pickled by another release of BrainWorks Arena.")
    return _from_bytes(rows, seats)


def _from_bytes(rows: list[Records], seats: int) -> State:
    state = State.blank(len(rows[0]), seats)
    for array, source in zip(state, rows, strict=True):
        raw_bytes(array)[:, : source.shape[1]] = source
    return state
