"""From the names that a user gives to the players of a match, by seat."""

import os
from collections.abc import Sequence

from brainworks.agents.agent import Agent
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.library import FLAG_ARENAS
from brainworks.arena.modes import CAPTURE_THE_FLAG
from brainworks.core.errors import InputError
from brainworks.engine.match_config import check_player_count
from brainworks.engine.teams import TeamRules

USUAL_ARENA = "atrium"


def default_arena(teams: TeamRules | None) -> str:
    return FLAG_ARENAS[0] if teams and teams.mode == CAPTURE_THE_FLAG else USUAL_ARENA


def members_of(team: str) -> list[str]:
    """Split `A,B`, unless that is the name of a file."""
    return [team] if os.path.lexists(team) else [name.strip() for name in team.split(",")]


def names_by_seat(names: Sequence[str], teams: TeamRules | None) -> list[str]:
    """With teams there are two names. Each fills a team, or lists its members."""
    if teams is None:
        check_player_count(len(names))
        return list(names)
    if len(names) != 2:
        raise InputError(f"A team match needs two teams, not {len(names)}. Write A,B to mix one.")
    return [name for team in names for name in filled(team, teams.size)]


def filled(team: str, seats: int) -> list[str]:
    members = members_of(team)
    if len(members) not in (1, seats):
        raise InputError(f"{team} names {len(members)} players, for {seats} in the team.")
    return members * (seats // len(members))


def resolve_all(names: Sequence[str]) -> list[Agent]:
    """An agent that has several seats is loaded once."""
    loaded = {name: resolve_agent(name) for name in dict.fromkeys(names)}
    return [loaded[name] for name in names]
