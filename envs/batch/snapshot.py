"""A copy of a batch in mid-play, and whether an env can go on from it."""

import contextlib
import functools
import zlib
from dataclasses import dataclass
from typing import Any, Self

from brainworks.arena.model import Arena
from brainworks.core.errors import InputError
from brainworks.core.jit.digests import source_digest
from brainworks.core.jit.records import raw_bytes
from brainworks.engine.state import State
from brainworks.envs.batch.episode_state import EpisodeState


@functools.cache
def _release() -> str:
    """Kernels trust the state blindly, so it must come from the very same source."""
    return source_digest("brainworks.envs.batch.env")


@dataclass(frozen=True)
class Snapshot:
    """All that `set_state` needs. It can be pickled, for the release that made it."""

    options: dict[str, Any]
    arenas: tuple[Arena, ...]
    state: State
    episode_state: EpisodeState
    release: str
    checksum: int

    @classmethod
    def of(
        cls,
        options: dict[str, Any],
        arenas: tuple[Arena, ...],
        state: State,
        episode_state: EpisodeState,
    ) -> Self:
        return cls(
            options,
            arenas,
            state,
            episode_state,
            _release(),
            _checksum(arenas, state, episode_state),
        )


def _checksum(arenas: tuple[Arena, ...], state: State, episode_state: EpisodeState) -> int:
    """Of all that a kernel would index by."""
    shapes = [array.shape for array in (*state, *episode_state.buffers)]
    total = zlib.crc32(repr((shapes, [arena.digest for arena in arenas])).encode())
    for array in state:
        total = zlib.crc32(raw_bytes(array), total)
    return total


def check_snapshot(given: object, options: dict[str, Any]) -> Snapshot:
    """Return a snapshot that suits an env whose fixed options are these."""
    if not isinstance(given, Snapshot):
        raise InputError(f"set_state needs what get_state returned, not {given!r:.80}.")
    if given.release != _release():
        raise InputError("This snapshot is from another release of BrainWorks Arena.")
    with contextlib.suppress(AttributeError, TypeError, KeyError):
        for name, own in options.items():
            if (theirs := given.options[name]) != own:
                plain = isinstance(own, str | int | float | None)
                which = f": {theirs}, not {own}" if plain else ""
                raise InputError(f"This snapshot's {name} is not the env's{which}.")
        if given.checksum == _checksum(given.arenas, given.state, given.episode_state):
            return given
    raise InputError("This snapshot is damaged, or has been changed.")
