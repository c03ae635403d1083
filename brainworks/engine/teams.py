"""How a team match is played: its mode, the size of a team, and its options."""

from typing import Final, NamedTuple

from brainworks.arena.modes import FREE_FOR_ALL, MAX_TEAM_SIZE, MODE_NAMES
from brainworks.core.errors import InputError, check_bool, check_choice, check_float, check_int

DEFAULT_TEAM_SIZE: Final = 2
DEFAULT_OVERTIME: Final = 120.0  # s
MAX_OVERTIME: Final = 3600.0


class TeamRules(NamedTuple):
    mode: int
    size: int = DEFAULT_TEAM_SIZE
    friendly_fire: bool = False
    overtime: float = 0.0  # s of sudden death, at most
    messages: bool = True

    def as_data(self) -> dict[str, object]:
        return {
            "mode": MODE_NAMES[self.mode],
            "team_size": self.size,
            "friendly_fire": self.friendly_fire,
            "sudden_death": self.overtime,
            "messages": self.messages,
        }


def parse_teams(
    mode: object,
    team_size: object = None,
    friendly_fire: object = False,
    sudden_death: object = False,
    messages: object = True,
) -> TeamRules | None:
    """Return None for the mode "ffa", in which the other options must keep their defaults."""
    number = MODE_NAMES.index(check_choice("mode", mode, MODE_NAMES))
    size = DEFAULT_TEAM_SIZE if team_size is None else team_size
    teams = TeamRules(
        number,
        check_int("team_size", size, 1, MAX_TEAM_SIZE),
        check_bool("friendly_fire", friendly_fire),
        _overtime(sudden_death),
        check_bool("messages", messages),
    )
    if number != FREE_FOR_ALL:
        return teams
    if team_size is not None or teams != TeamRules(number):
        raise InputError(
            "A team's size, friendly fire, sudden death and messages are for the team modes: "
            "tdm and ctf."
        )
    return None


def _overtime(given: object) -> float:
    if given is None or isinstance(given, bool):
        return DEFAULT_OVERTIME if given else 0.0
    return check_float("sudden_death (seconds)", given, 0, MAX_OVERTIME)
