"""`brainworks match`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from brainworks.cli.common import (
    AsJson,
    RulesText,
    Seed,
    Threads,
    path_option,
    print_json,
    print_table,
    thread_count,
)
from brainworks.cli.team_options import (
    FriendlyFire,
    Mode,
    ModeArena,
    NoMessages,
    SuddenDeath,
    TeamSize,
    teams_of,
)
from brainworks.core.errors import check_int
from brainworks.core.system.progress import progress_bar

if TYPE_CHECKING:
    from brainworks.engine.rules import RulesConfig

AGENTS = "bot:N, expert:N, random, rookie, champion, a run, a model's file, module:callable"
DEFAULT_MATCHES = 10


def match(
    agents: Annotated[
        list[str],
        typer.Argument(
            help=f"2 to 8 of: {AGENTS}. With teams, two: each fills one, and A,B mixes one."
        ),
    ],
    arena: ModeArena = None,
    rules: RulesText = None,
    matches: Annotated[
        int | None, typer.Option(help="How many to play. [default: 10, or 1 with --record]")
    ] = None,
    seed: Seed = 0,
    time_limit: Annotated[float, typer.Option(help="Seconds a match.")] = 300.0,
    frag_limit: Annotated[int, typer.Option(help="The score that ends a match; 0 for none.")] = 0,
    threads: Threads = None,
    record: Annotated[
        Path | None, path_option("A new file for a replay of the first match.")
    ] = None,
    csv: Annotated[
        Path | None, path_option("A new file, with a row for each player of each match.")
    ] = None,
    mode: Mode = "ffa",
    team_size: TeamSize = None,
    friendly_fire: FriendlyFire = False,
    no_messages: NoMessages = False,
    sudden_death: SuddenDeath = 0.0,
    as_json: AsJson = False,
) -> None:
    """Play matches between agents, and show how each did."""
    from brainworks.agents.live import live_warm_ups
    from brainworks.agents.match import play_matches
    from brainworks.agents.seating import default_arena, names_by_seat, resolve_all
    from brainworks.analysis.matches import MAX_MATCHES, results_table, write_table
    from brainworks.arena.library import load_arena
    from brainworks.core.io.files import check_new
    from brainworks.core.jit.first_run import precompile
    from brainworks.engine import match_config
    from brainworks.engine.rules import arena_under
    from brainworks.engine.rules_option import parse_rules
    from brainworks.envs.batch.precompile import match_warm_ups
    from brainworks.view.replay.writer import recording

    teams = teams_of(agents, mode, team_size, friendly_fire, no_messages, sudden_death)
    names = names_by_seat(agents, teams)
    matches = (1 if record else DEFAULT_MATCHES) if matches is None else matches
    count, first = check_int("--matches", matches, 1, MAX_MATCHES), check_int("--seed", seed, 0)
    limits = match_config.check_time_limit(time_limit), match_config.check_frag_limit(frag_limit)
    workers = thread_count(threads)
    place = load_arena(default_arena(teams) if arena is None else arena)
    players = resolve_all(names)
    ruled = parse_rules(rules).with_teams(teams)
    drawn = ruled.drawn(match_config.check_seed(first))
    played = arena_under(ruled, place)
    if csv:
        check_new(csv)
    with recording(record, names, limits[0], drawn) as recorder:
        precompile(live_warm_ups(players, played) if record else match_warm_ups(players, [played]))
        with progress_bar("Playing") as progress:
            results = play_matches(
                players, place, count, first, *limits, workers, progress, recorder, rules=ruled
            )
    if csv:
        write_table(csv, results_table(results, [place], first, ruled))
    summary = results.summary()
    for error in results.errors:
        typer.echo(error, err=True)
    if as_json:
        settings = settings_of(played.name, count, first, limits, ruled)
        settings |= teams.as_data() | {"teams": results.team_summary()} if teams else {}
        print_json({**settings, "players": summary})
        return
    print_players(summary, played.name, count)
    if teams:
        rows = [
            [own["team"], ", ".join(own["agents"]), f"{own['wins']:g}", own["draws"], own["score"]]
            for own in results.team_summary()
        ]
        print_table("Teams", ("Team", "Agents", "Wins", "Draws", "Score"), rows)


def settings_of(
    arena: str, matches: int, seed: int, limits: tuple[float, int], rules: "RulesConfig"
) -> dict[str, Any]:
    from brainworks.bots.skill import BOT_VERSION

    settings = {"arena": arena, "matches": matches, "seed": seed, "time_limit": limits[0]}
    return settings | {"frag_limit": limits[1], "bots": BOT_VERSION, "rules": rules.as_data()}


def print_players(summary: list[dict[str, Any]], arena: str, count: int) -> None:
    headers = "Agent", "Wins", "Frags", "Deaths", "Suicides", "Hit rate", "Best weapon"
    print_table(f"{count} match{'es' * (count > 1)} on {arena}", headers, map(_row, summary))


def _row(player: dict[str, Any]) -> list[object]:
    weapons = player["weapons"]
    shots, hits = (sum(weapon[key] for weapon in weapons.values()) for key in ("shots", "hits"))
    best = max(weapons, key=lambda name: weapons[name]["frags"])
    return [
        player["agent"],
        f"{player['wins']:g}",
        *(player[key] for key in ("frags", "deaths", "suicides")),
        f"{hits / shots:.0%}" if shots else "-",
        best if weapons[best]["frags"] else "-",
    ]
