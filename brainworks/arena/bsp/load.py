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

MAX_NAMED = 20  # classes in a warning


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
    notes = [
        f"{heading}: {', '.join(ascii(kind[:40])[1:-1] for kind in kinds[:MAX_NAMED])}"
        for heading, kinds in (("not modelled, so left out", left_out), ("standing still", stilled))
        if kinds
    ]
    return [*pack(blueprint), np.frombuffer("; ".join(notes).encode(), np.uint8)]
