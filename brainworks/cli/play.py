"""`brainworks play`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from brainworks.cli.common import RulesText, Seed, path_option, print_table
from brainworks.cli.showing import Size
from brainworks.cli.team_options import (
    FriendlyFire,
    Mode,
    ModeArena,
    NoMessages,
    TeamSize,
    teams_of,
)
from brainworks.core.errors import InputError, check_float, check_int

if TYPE_CHECKING:
    from brainworks.engine.teams import TeamRules

DEFAULT_OPPONENT = "bot:3"
NO_DISPLAY = "Playing needs one. To see a match without, run: brainworks watch A B --out FILE.mp4"


def play(
    against: Annotated[
        list[str] | None,
        typer.Option(help="An agent, named as for `match`. Repeat it for more. [default: bot:3]"),
    ] = None,
    arena: ModeArena = None,
    rules: RulesText = None,
    seed: Seed = 0,
    time_limit: Annotated[float, typer.Option(help="Seconds.")] = 300.0,
    frag_limit: Annotated[int, typer.Option(help="The score that ends it; 0 for none.")] = 0,
    size: Size = "960x540",
    sensitivity: Annotated[float, typer.Option(help="Of the mouse, as in Quake 3.")] = 5.0,
    invert: Annotated[bool, typer.Option("--invert", help="Pull the mouse to look up.")] = False,
    record: Annotated[Path | None, path_option("A new file for a replay.")] = None,
    teammate: Annotated[
        str | None, typer.Option(help="Who fills your team; A,B mixes it. [default: bot:3]")
    ] = None,
    mode: Mode = "ffa",
    team_size: TeamSize = None,
    friendly_fire: FriendlyFire = False,
    no_messages: NoMessages = False,
) -> None:
    """Play with mouse and keyboard against bots or trained agents."""
    from brainworks.agents.live import LiveMatch, live_warm_ups, names_of
    from brainworks.agents.seating import default_arena, resolve_all
    from brainworks.arena.library import load_arena
    from brainworks.core.jit.first_run import precompile
    from brainworks.engine import match_config
    from brainworks.engine.rules import arena_under
    from brainworks.engine.rules_option import parse_rules
    from brainworks.view.output.frames import parse_size
    from brainworks.view.output.window import require_display
    from brainworks.view.play.controls import InputControls
    from brainworks.view.play.game import GameLoop
    from brainworks.view.precompile import FIRST_PERSON_WARM_UPS
    from brainworks.view.replay.writer import recording

    opponents = against or [DEFAULT_OPPONENT]
    teams = teams_of([",".join(opponents)], mode, team_size, friendly_fire, no_messages)
    others = _other_players(teammate, opponents, teams)
    limits = match_config.check_time_limit(time_limit), match_config.check_frag_limit(frag_limit)
    controls = InputControls(check_float("--sensitivity", sensitivity, 0.01, 100), invert)
    first = check_int("--seed", seed, 0)
    pixels = parse_size(size)
    place = load_arena(default_arena(teams) if arena is None else arena)
    players = [None, *resolve_all(others)]
    names, ruled = names_of(players), parse_rules(rules).with_teams(teams)
    drawn = ruled.drawn(match_config.check_seed(first))
    require_display(NO_DISPLAY)
    with recording(record, names, limits[0], drawn) as recorder:
        precompile([*live_warm_ups(players, arena_under(ruled, place)), *FIRST_PERSON_WARM_UPS])
        game = GameLoop(
            LiveMatch(players, place, first, *limits, recorder, ruled), controls, pixels
        )
        game.run()
    rows = ([names[seat], *numbers] for seat, *numbers in game.scoreboard.rows())
    print_table(f"On {place.name}", ("Player", "Score", "Frags", "Deaths"), rows)


def _other_players(
    teammate: str | None, against: list[str], teams: "TeamRules | None"
) -> list[str]:
    from brainworks.agents.seating import filled
    from brainworks.engine.match_config import check_player_count

    if teammate is not None and (teams is None or teams.size == 1):
        raise InputError("--teammate needs --mode tdm or ctf, with teams of two or more.")
    if teams is None:
        check_player_count(1 + len(against))
        return against
    mates = filled(teammate or DEFAULT_OPPONENT, teams.size - 1)
    return [*mates, *filled(",".join(against), teams.size)]
