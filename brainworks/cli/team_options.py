"""The flags of the team modes, which several commands share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from brainworks.engine.teams import TeamRules

Mode = Annotated[str, typer.Option(help="ffa, or for teams tdm or ctf.")]
TeamSize = Annotated[int | None, typer.Option(help="Players in a team, from 1 to 4. [default: 2]")]
FriendlyFire = Annotated[bool, typer.Option("--friendly-fire", help="Teammates hurt each other.")]
NoMessages = Annotated[bool, typer.Option("--no-messages", help="Teammates cannot talk.")]
SuddenDeath = Annotated[
    float, typer.Option(help="Seconds for which a tie between teams may go on; 0 for a draw.")
]
ModeArena = Annotated[
    str | None,
    typer.Option(
        help="A name, random:SEED, or a .toml, .bsp or .pk3 file. [default: atrium; forts in ctf]"
    ),
]


def teams_of(
    named: Sequence[str],
    mode: str,
    size: int | None,
    friendly_fire: bool,
    no_messages: bool,
    sudden_death: float = 0.0,
) -> "TeamRules | None":
    """With no size, a team that lists its members sets it."""
    from brainworks.agents.seating import members_of
    from brainworks.engine.teams import parse_teams

    teams = parse_teams(mode, size, friendly_fire, sudden_death, not no_messages)
    listed = max((len(members_of(team)) for team in named), default=1)
    if teams and size is None and listed > 1:
        return parse_teams(mode, listed, friendly_fire, sudden_death, not no_messages)
    return teams
