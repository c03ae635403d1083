"""A batch of matches as a table, with a row for each player of each match."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

import numpy as np

from brainworks.agents.match import TEAM_STATS, Results, play_matches
from brainworks.agents.resolve import name_of
from brainworks.agents.seating import default_arena, names_by_seat, resolve_all
from brainworks.arena.kinds import KIND_NAMES, WEAPON_NAMES
from brainworks.arena.library import ArenaLike, arena_for, load_arenas
from brainworks.arena.model import Arena
from brainworks.arena.modes import TEAM_NAMES
from brainworks.core.errors import check_int
from brainworks.core.io.files import atomic_write, check_new, writing
from brainworks.core.io.spreadsheets import csv_text
from brainworks.core.system.processes import MAX_THREADS
from brainworks.core.system.progress import PATIENCE, progress_bar
from brainworks.engine import match_config
from brainworks.engine.rules import RulesConfig, arena_under
from brainworks.engine.rules_option import RulesLike, parse_rules
from brainworks.engine.teams import parse_teams
from brainworks.view.replay.tables import Table

MAX_MATCHES: Final = 1_000_000


def match_table(
    *agents: str | os.PathLike[str],
    matches: int = 10,
    arena: ArenaLike | Sequence[ArenaLike] | None = None,
    rules: RulesLike | None = None,
    seed: int = 0,
    time_limit: float = 300.0,
    frag_limit: int | None = None,
    threads: int = 1,
    mode: str = "ffa",
    team_size: int | None = None,
) -> Table:
    """Play matches, and return a dict of columns for `pandas.DataFrame` or `polars.DataFrame`.

    Args:
        *agents: 2 to 8 names, as `brainworks.agents.load_agent` takes them.
        matches: How many to play.
        arena: One, or a list that the matches take in turn. By default atrium, or forts.
        rules: One set for all the matches: a preset's name, a dict or a file. Each figure that it
            sets gets a column, such as `rules.gravity`.
        seed: Match i has `seed + i`.
        time_limit: Seconds a match.
        frag_limit: The score that ends a match early.
        threads: Of the simulation. Results do not depend on it.
        mode: "ffa", or "tdm" or "ctf" for two teams. A name then fills a team, and "A,B" mixes one.
        team_size: From 1 to 4. By default 2.

    Returns:
        A row for each player of each match: `match`, `seed`, `arena`, `rules`, `seat`, `agent`,
        `outcome`, `forfeit`, `score`, `frags`, `deaths`, `suicides`; `shots`, `hits` and `damage`,
        in all and by weapon as `hits_railgun`; `frags` by weapon; and `pickups` by item. Teams add
        `team`, `team_score`, `team_kills`, `flags_taken`, `flags_returned` and `captures`.

    Raises:
        InputError: If an agent cannot be loaded, or an argument is out of range.

    Example:
        >>> table = match_table("bot:5", "bot:2", matches=2, time_limit=10, rules="instagib")
        >>> table["agent"].tolist()
        ['bot:5', 'bot:2', 'bot:5', 'bot:2']
    """
    teams = parse_teams(mode, team_size)
    names = names_by_seat([name_of(agent) for agent in agents], teams)
    count, first = check_int("matches", matches, 1, MAX_MATCHES), check_int("seed", seed, 0)
    limits = match_config.check_time_limit(time_limit), match_config.check_frag_limit(frag_limit)
    workers = check_int("threads", threads, 1, MAX_THREADS)
    arenas = load_arenas(default_arena(teams) if arena is None else arena)
    ruled = parse_rules(rules).with_teams(teams)
    players = resolve_all(names)
    with progress_bar("Playing", PATIENCE) as progress:
        results = play_matches(
            players, arenas, count, first, *limits, workers, progress, rules=ruled
        )
    for error in results.errors:
        print(error, file=sys.stderr)
    return results_table(results, arenas, first, ruled)


def results_table(
    results: Results, arenas: Sequence[Arena], seed: int, rules: RulesConfig
) -> Table:
    (matches, seats), stats = results.scores.shape, results.stats[:, : len(results.names)]
    seeds = [match_config.check_seed(seed + match) for match in range(matches)]
    by_match: dict[str, Any] = {"match": range(matches), "seed": seeds}
    by_match["arena"] = [arena_under(rules, arena_for(arenas, own)).name for own in seeds]
    by_match["rules"] = [json.dumps(rules.as_data())] * matches
    drawn = [rules.drawn(own).figures for own in seeds]
    for index, figure in enumerate(rules.figures):
        by_match[".".join(("rules", *figure.key))] = [figures[index].low for figures in drawn]
    table = {name: np.repeat(column, seats) for name, column in by_match.items()}
    table |= {"seat": np.tile(np.arange(seats), matches), "agent": np.tile(results.names, matches)}
    by_player = {"outcome": results.outcomes, "forfeit": results.forfeited, "score": results.scores}
    by_player |= {name: stats[name].sum(axis=2) for name in ("frags", "shots", "hits", "damage")}
    by_player |= {name: stats[name] for name in ("deaths", "suicides")}
    if results.team_scores is not None:
        by_player["team"] = np.tile(np.repeat(TEAM_NAMES, seats // 2), (matches, 1))
        by_player["team_score"] = results.team_scores.repeat(seats // 2, axis=1)
        by_player |= {name: stats[name] for name in TEAM_STATS}
    for name in ("frags", "shots", "hits", "damage", "pickups"):
        things = enumerate(KIND_NAMES if name == "pickups" else WEAPON_NAMES)
        by_player |= {f"{name}_{thing}": stats[name][..., index] for index, thing in things}
    return table | {name: own.flatten() for name, own in by_player.items()}


def write_table(path: Path, table: Table) -> None:
    """Write a new CSV file."""
    rows = zip(*(column.tolist() for column in table.values()), strict=True)
    check_new(path)
    with writing(path), atomic_write(path) as file:
        file.write(csv_text([table, *rows]).encode(errors="replace"))
