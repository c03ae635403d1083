"""`brainworks spar`"""

from typing import Annotated

import typer

from brainworks.cli.common import AsJson, Seed, print_json
from brainworks.cli.match import AGENTS, DEFAULT_MATCHES, print_players, settings_of
from brainworks.core.errors import InputError, check_int
from brainworks.core.system.progress import progress_bar

STOCK_SKILLS = (1, 5)


def spar(
    agent: Annotated[str, typer.Argument(help=f"One of: {AGENTS}.")],
    arena: Annotated[str, typer.Option(help="An installed map, or a .bsp or .pk3.")] = "aggressor",
    stock_skill: Annotated[
        int | None, typer.Option(help="That of the game's own bot, from 1 to 5. [default: 5]")
    ] = None,
    against: Annotated[
        str | None, typer.Option(help="Another agent, as a second client, in place of that bot.")
    ] = None,
    human: Annotated[
        bool, typer.Option("--human", help="Leave the seat for a person, and play in real time.")
    ] = False,
    matches: Annotated[
        int | None, typer.Option(help="How many to play. [default: 10, or 1 with --human]")
    ] = None,
    time_limit: Annotated[float, typer.Option(help="Seconds a match.")] = 300.0,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Duel OpenArena's own bot, on a real server that runs here meanwhile."""
    from brainworks.agents.resolve import resolve_agent
    from brainworks.analysis.matches import MAX_MATCHES
    from brainworks.arena.library import load_arena
    from brainworks.client import spar as sparring
    from brainworks.client.local_server import server_program
    from brainworks.engine.match_config import check_time_limit
    from brainworks.engine.rules import STANDARD_RULES

    if human + (against is not None) + (stock_skill is not None) > 1:
        raise InputError("A duel has one opponent: --stock-skill, --against or --human.")
    matches = (1 if human else DEFAULT_MATCHES) if matches is None else matches
    count, first = check_int("--matches", matches, 1, MAX_MATCHES), check_int("--seed", seed, 0)
    skill = STOCK_SKILLS[1] if stock_skill is None else stock_skill
    rival: sparring.Rival = sparring.StockBot(check_int("--stock-skill", skill, *STOCK_SKILLS))
    seconds = check_time_limit(time_limit)
    server_program()
    if human or against is not None:
        rival = sparring.Person(_invite) if against is None else resolve_agent(against)
    player, place = resolve_agent(agent), load_arena(arena)
    with progress_bar("Sparring") as progress:
        results, late = sparring.spar(player, rival, place, count, first, seconds, progress)
    count = len(results.scores)
    if as_json:
        settings = settings_of(place.name, count, first, (seconds, 0), STANDARD_RULES)
        print_json({**settings, "late_ticks": late, "players": results.summary()})
    else:
        print_players(results.summary(), place.name, count)


def _invite(address: object) -> None:
    typer.echo(f"The match begins when you join. Run: openarena +connect {address}", err=True)
