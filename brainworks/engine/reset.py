"""Writes new matches into a batch's state: a template for each line-up, and then the rules."""

import functools
from collections import defaultdict
from collections.abc import Sequence

from brainworks.bots.profile import parse_bot, traits_of
from brainworks.core.jit.records import raw_bytes
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.controller import WEAPON, AgentSeat
from brainworks.engine.loadout import LoadoutConfig, loadout_record
from brainworks.engine.match_config import MatchConfig, Occupant, whole_ticks_ms
from brainworks.engine.rules import STANDARD_RULES, ruleset_record
from brainworks.engine.state import State
from brainworks.engine.workers import Indices
from brainworks.sim.command import KEEP_WEAPON

Occupants = tuple[Occupant, ...]
Loadouts = tuple[LoadoutConfig, ...]


def write_matches(
    state: State, tables: ArenaTables, world_ids: Indices, configs: Sequence[MatchConfig]
) -> None:
    """Overwrite some worlds whole. The rules' stage then starts them."""
    groups: dict[tuple[Occupants, Loadouts], list[int]] = defaultdict(list)
    for world, config in zip(world_ids.tolist(), configs, strict=True):
        groups[config.seats, config.seat_loadouts()].append(world)
    for (occupants, loadouts), worlds in groups.items():
        for array, row in zip(state, _template(occupants, loadouts, state.seats), strict=True):
            raw_bytes(array)[worlds] = raw_bytes(row)
    rules = state.worlds["rules"]
    rules["seed"][world_ids] = [config.seed for config in configs]
    rules["arena"][world_ids] = [tables.index(config.played_arena) for config in configs]
    rules["frag_limit"][world_ids] = [config.frag_limit for config in configs]
    rules["start_time"][world_ids] = [whole_ticks_ms(config.start_time) for config in configs]
    rules["time_limit"][world_ids] = [whole_ticks_ms(config.time_limit) for config in configs]
    for world, config in zip(world_ids.tolist(), configs, strict=True):
        if config.rules is not STANDARD_RULES:
            state.worlds["has_own_rules"][world] = True
            state.worlds["own_rules"][world] = ruleset_record(config.rules, config.seed)[0]


@functools.lru_cache(maxsize=64)
def _template(occupants: Occupants, loadouts: Loadouts, seats: int) -> State:
    """Return one world that is blank but for its players."""
    state = State.blank(1, seats)
    state.worlds["rules"]["player_count"] = len(occupants)
    for seat, occupant in enumerate(occupants):
        _fill_seat(state, seat, occupant, loadouts[seat])
    return state


def _fill_seat(state: State, seat: int, occupant: Occupant, loadout: LoadoutConfig) -> None:
    is_agent = isinstance(occupant, AgentSeat)
    like = occupant.like if isinstance(occupant, AgentSeat) else occupant
    traits = traits_of(parse_bot(like))[0]
    mind, controller = state.minds[0, seat], state.controllers[0, seat]
    mind["traits"], mind["awake"] = traits, not is_agent
    state.awareness[0, seat]["acuity"] = traits["senses"]
    state.awareness[0, seat]["ignores_sound_kinds"] = not (is_agent or traits["reads_enemies"])
    state.players[0, seat]["loadout"] = loadout_record(loadout)[0]
    if loadout.goal is not None:
        mind["sent_for"] = controller["goal"] = 1 + loadout.goal
    if isinstance(occupant, AgentSeat):
        controller["in_use"], controller["reaction"] = True, traits["senses"]["reaction"]
        controller["aim_speed"] = traits["aim_speed"]
        controller["aim_accuracy"] = traits["aim_accuracy"]
        controller["controls"][WEAPON] = controller["in_transit"]["weapon"] = KEEP_WEAPON
        controller["latency"] = occupant.latency
