"""Loads a map as an Arena, through the disk cache."""

import hashlib
import warnings

import numpy as np

from brainworks.arena.bsp.archives import MapFile
from brainworks.arena.bsp.blueprint import read_blueprint
from brainworks.arena.model import Arena
from brainworks.arena.modes import FREE_FOR_ALL
from brainworks.arena.packing import TABLE_LAYOUT, Tables, pack
from brainworks.core.errors import ArenaWarning, InputError
from brainworks.core.io.cache import cached
from brainworks.core.jit.records import Records

MAX_NAMED = 20  # things under one heading of a warning


def load_map(file: MapFile, mode: int = FREE_FOR_ALL) -> Arena:
    data = file.read()
    layout = *TABLE_LAYOUT, np.dtype(np.uint8)
    try:
        key = hashlib.sha256(data + bytes([mode])).hexdigest()
        *tables, note = cached(__name__, key, layout, lambda: _build(data, mode))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if len(note):
        warnings.warn(f"{file.name}: {note.tobytes().decode()}", ArenaWarning, stacklevel=1)
    arena = Arena(file.name, Tables(*tables))
    arena.source = file
    return arena


def _build(data: bytes, mode: int) -> list[Records]:
    blueprint, left_out, stilled = read_blueprint(data, mode)
    tables = pack(blueprint)
    remarks = {
        "not modelled, so left out": left_out,
        "inside a brush, so left out": blueprint.buried,
        "standing still": stilled,
    }
    notes = [f"{heading}: {_listed(names)}" for heading, names in remarks.items() if names]
    return [*tables, np.frombuffer("; ".join(notes).encode(), np.uint8)]


def _listed(names: list[str]) -> str:
    more = [f"and {len(names) - MAX_NAMED} more"] * (len(names) > MAX_NAMED)
    return ", ".join([*(ascii(name[:60])[1:-1] for name in names[:MAX_NAMED]), *more])
