"""`brainworks watch`"""

from typing import Annotated

import typer

from brainworks.cli import showing
from brainworks.cli.common import ArenaName, RulesText, Seed
from brainworks.core.errors import check_float, check_int

VIDEO_SECONDS = 30.0
MAX_SECONDS = 3600.0  # of --start, and of --seconds


def watch(
    agents: Annotated[list[str], typer.Argument(help="2 to 8 agents, named as for `match`.")],
    arena: ArenaName = "atrium",
    rules: RulesText = None,
    seed: Seed = 0,
    start: showing.Start = 0.0,
    seconds: Annotated[
        float | None, typer.Option(help="How long to watch. [default: to the end; 30 with --out]")
    ] = None,
    view: showing.View = "both",
    player: showing.Player = 1,
    size: showing.Size = showing.DEFAULT_SIZE,
    out: showing.Out = None,
    fps: showing.Fps = None,
) -> None:
    """Show a match in a window, or write it as a video."""
    from brainworks.agents.live import LiveMatch, LiveTimeline, live_warm_ups
    from brainworks.agents.resolve import resolve_agent
    from brainworks.arena.library import load_arena
    from brainworks.engine.match_config import DEFAULT_TIME_LIMIT, check_player_count
    from brainworks.engine.rules_option import parse_rules

    check_player_count(len(agents))
    seat, first = showing.seat_of(player, len(agents)), check_int("--seed", seed, 0)
    begin = check_float("--start", start, 0, MAX_SECONDS)
    if seconds is None:
        seconds = (
            DEFAULT_TIME_LIMIT - begin
            if out is None and begin + 1 < DEFAULT_TIME_LIMIT
            else VIDEO_SECONDS
        )
    end = begin + check_float("--seconds", seconds, showing.MIN_SECONDS, MAX_SECONDS)
    place, players = load_arena(arena), [resolve_agent(name) for name in agents]
    ruled = parse_rules(rules)
    display = showing.MatchDisplay(out, view, size, fps)
    display.precompile(live_warm_ups(players, place))
    match = LiveMatch(players, place, first, max(end, DEFAULT_TIME_LIMIT), rules=ruled)
    display.show(LiveTimeline(match), seat, begin, end, live=True)
