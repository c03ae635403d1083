"""`brainworks watch`"""

from typing import Annotated

import typer

from brainworks.cli import showing
from brainworks.cli.common import RulesText, Seed
from brainworks.cli.team_options import (
    FriendlyFire,
    Mode,
    ModeArena,
    NoMessages,
    TeamSize,
    teams_of,
)
from brainworks.core.errors import check_float, check_int

VIDEO_SECONDS = 30.0
MAX_SECONDS = 3600.0  # of --start, and of --seconds


def watch(
    context: typer.Context,
    agents: Annotated[
        list[str], typer.Argument(help="2 to 8 agents or two teams, named as for `match`.")
    ],
    arena: ModeArena = None,
    rules: RulesText = None,
    seed: Seed = 0,
    start: showing.Start = 0.0,
    seconds: Annotated[
        float | None, typer.Option(help="How long to watch. [default: to the end; 30 in a video]")
    ] = None,
    view: showing.View = "both",
    player: showing.Player = 1,
    size: showing.Size = showing.DEFAULT_SIZE,
    out: showing.Out = None,
    fps: showing.Fps = None,
    mode: Mode = "ffa",
    team_size: TeamSize = None,
    friendly_fire: FriendlyFire = False,
    no_messages: NoMessages = False,
) -> None:
    """Show a match in a window, or write it as a page or a video."""
    from brainworks.agents.live import LiveMatch, LiveTimeline, live_warm_ups
    from brainworks.agents.seating import default_arena, names_by_seat, resolve_all
    from brainworks.arena.library import load_arena
    from brainworks.engine.match_config import DEFAULT_TIME_LIMIT
    from brainworks.engine.rules import arena_under
    from brainworks.engine.rules_option import parse_rules

    teams = teams_of(agents, mode, team_size, friendly_fire, no_messages)
    names = names_by_seat(agents, teams)
    seat, first = showing.seat_of(player, len(names)), check_int("--seed", seed, 0)
    begin = check_float("--start", start, 0, MAX_SECONDS)
    if seconds is None:
        seconds = (
            DEFAULT_TIME_LIMIT - begin
            if (out is None or showing.is_page(out)) and begin + 1 < DEFAULT_TIME_LIMIT
            else VIDEO_SECONDS
        )
    end = begin + check_float("--seconds", seconds, showing.MIN_SECONDS, MAX_SECONDS)
    place = load_arena(default_arena(teams) if arena is None else arena)
    players = resolve_all(names)
    ruled = parse_rules(rules).with_teams(teams)
    display = showing.display_for(out, view, showing.size_for(context, out, size), fps)
    display.precompile(live_warm_ups(players, arena_under(ruled, place)))
    match = LiveMatch(players, place, first, max(end, DEFAULT_TIME_LIMIT), rules=ruled)
    display.show(LiveTimeline(match), seat, begin, end, live=True)
