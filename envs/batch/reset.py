"""How a world's next episode begins: its seed, arena, seats and stretch of the match clock."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from brainworks.arena.library import arena_for
from brainworks.bots.profile import Profile
from brainworks.core import rng
from brainworks.core.clock import NEVER
from brainworks.engine.match_config import SEED_BITS, MatchConfig, Occupant, whole_ticks_ms
from brainworks.engine.rules import arena_under
from brainworks.envs.batch.episode_state import NO_SEED, EpisodeState
from brainworks.envs.config.lineup import Opponent, changed
from brainworks.envs.config.options import Options


def sample_episode(
    options: Options,
    episode_state: EpisodeState,
    world: int,
    changes: Mapping[str, Any],
    np_random: np.random.Generator | None,
) -> MatchConfig:
    """Draw a world's next episode, record it, and return what the engine needs to start it."""
    lineup = changed(episode_state.upcoming[world], changes)
    if episode_state.upcoming[world].seed is not None:
        episode_state.upcoming[world] = changed(episode_state.upcoming[world], {"seed": None})
    seed = (
        _next_seed(int(episode_state.seeds[world]), np_random)
        if lineup.seed is None
        else lineup.seed
    )
    arena, rules = arena_for(lineup.arenas, seed), lineup.rules_for(seed)
    start, episode_state.buffers.truncate_at_ms[world] = _window(options, seed)
    episode_state.begin(world, seed, arena_under(rules, arena), lineup)
    episode_state.rules[world] = rules.drawn(seed)
    learner = _occupant(options.autopilot) if options.autopilot else options.interface.seat
    seats = (*[learner] * options.learners, *map(_occupant, lineup.seated))
    loadouts = (options.loadout,) * options.learners + (None,) * len(lineup.teammates)
    loadouts += (options.opponent_loadout,) * len(lineup.opponents)
    limits = options.time_limit, options.frag_limit
    return MatchConfig(arena, seats, seed, *limits, start, loadouts, rules)


def _occupant(player: Opponent) -> Occupant:
    return player if isinstance(player, Profile) else player.interface.seat


def _next_seed(last: int, np_random: np.random.Generator | None) -> int:
    """Each seed follows from the last, so a snapshot needs no generator's state."""
    if last == NO_SEED:
        return int(np.random.default_rng(np_random).integers(2**SEED_BITS))
    return rng.stream(last, 0, rng.NEXT_SEED)


def _window(options: Options, seed: int) -> tuple[float, int]:
    """Return the second at which an episode starts, and the millisecond at which it is cut.

    Short episodes sample the whole match clock, and vary in length so as not to end together.
    """
    if options.episode_seconds is None:
        return 0.0, NEVER
    key = rng.stream(seed, 0, rng.EPISODE_WINDOW)
    length = options.episode_seconds * rng.between(key, 0, 0.5, 1.5)
    start = rng.between(key, 1, 0.0, max(0.0, options.time_limit - 0.5 * length))
    return start, whole_ticks_ms(start + length)
