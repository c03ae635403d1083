"""Sends each team for the flag against players who stand still, to see whether it gets home."""

from typing import Final

from brainworks.arena.model import Arena
from brainworks.arena.modes import BLUE, CAPTURE_THE_FLAG, RED
from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.engine.controller import AgentSeat
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.engine.rules import STANDARD_RULES
from brainworks.engine.teams import TeamRules

SECONDS: Final = 300
TEAMS: Final = TeamRules(CAPTURE_THE_FLAG)


def first_captures(arena: Arena, skill: float, seed: int) -> list[int | None]:
    """Return the seconds that red and blue take, or None for a team that runs out of time."""
    bots, idle = (skill,) * TEAMS.size, (AgentSeat(skill),) * TEAMS.size
    rules, found = STANDARD_RULES.with_teams(TEAMS), dict[int, int]()
    configs = [
        MatchConfig(arena, seats, seed, SECONDS, rules=rules)
        for seats in (bots + idle, idle + bots)
    ]
    with Engine.start(configs) as engine:
        for second in range(1, SECONDS + 1):
            engine.step(TICKS_PER_SECOND)
            for team in (RED, BLUE):
                if engine.state.worlds["team_flags"]["captures"][team, team]:
                    found.setdefault(team, second)
            if len(found) == len(configs):
                break
    return [found.get(RED), found.get(BLUE)]
