"""Loads a map as an Arena, through the disk cache."""

import hashlib
import warnings

import numpy as np

from brainworks.arena.bsp.archives import MapFile
from brainworks.arena.bsp.blueprint import read_blueprint
from brainworks.arena.model import Arena
from brainworks.arena.packing import TABLE_LAYOUT, Tables, pack
from brainworks.core.errors import ArenaWarning, InputError
from brainworks.core.io.cache import cached
from brainworks.core.jit.records import Records

MAX_NAMED = 20  # things under one heading of a warning


def load_map(file: MapFile) -> Arena:
    data = file.read()
    layout = *TABLE_LAYOUT, np.dtype(np.uint8)
    try:
        *tables, note = cached(
            __name__, hashlib.sha256(data).hexdigest(), layout, lambda: _build(data)
        )
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if len(note):
        warnings.warn(f"{file.name}: {note.tobytes().decode()}", ArenaWarning, stacklevel=1)
    return Arena(file.name, Tables(*tables))


def _build(data: bytes) -> list[Records]:
    blueprint, left_out, stilled = read_blueprint(data)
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
