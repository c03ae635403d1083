"""`brainworks tune`"""

from pathlib import Path
from typing import Annotated

import typer

from brainworks.cli.common import Seed, SpawnWeapon, Threads, path_option, print_table, thread_count
from brainworks.core.errors import InputError, check_choice, check_int
from brainworks.core.system.progress import progress_bar

LEAGUE = ("champion", "bot:10", "bot:8-rusher")
ARENAS = ("random:1", "random:2", "random:3", "random:4:size=1", "random:5:size=1")
MAX_ROUNDS, MAX_DUELS = 10_000, 1000


def tune(
    out: Annotated[Path, path_option("The .toml file to write after each round.")],
    against: Annotated[
        list[str] | None,
        typer.Option(help=f"An opponent; repeat it. [default: {' '.join(LEAGUE)}]"),
    ] = None,
    arena: Annotated[
        list[str] | None, typer.Option(help=f"An arena; repeat it. [default: {' '.join(ARENAS)}]")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(help="A constant to vary; repeat it. [default: all]")
    ] = None,
    weapon: SpawnWeapon = None,
    rounds: Annotated[int, typer.Option(help="Steps of the search.")] = 20,
    duels: Annotated[int, typer.Option(help="A round, for each opponent and arena.")] = 64,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from the constants in --out.")
    ] = False,
    seed: Seed = 0,
    threads: Threads = None,
) -> None:
    """Search for better constants for the bots above skill 5, against a league."""
    from brainworks.agents.resolve import resolve_agent
    from brainworks.arena.library import load_arena
    from brainworks.bots.tuning import TUNED
    from brainworks.diagnostics.studies import tuning
    from brainworks.engine.loadout import loadout_with

    check_int("--rounds", rounds, 1, MAX_ROUNDS)
    check_int("--duels", duels, 2, MAX_DUELS)
    check_int("--seed", seed, 0)
    if out.exists() and not resume:
        raise InputError(f"{out} exists. Choose another name, or go on from it with --resume.")
    start = TUNED | (tuning.load_constants(out) if resume else {})
    names = [check_choice("constant", name, TUNED) for name in only or TUNED]
    loadout = loadout_with(weapon)
    opponents = [resolve_agent(name) for name in against or LEAGUE]
    arenas = [load_arena(name) for name in arena or ARENAS]
    league, rows = tuning.League(opponents, arenas, duels, thread_count(threads), loadout), []
    tuning.save_constants(out, start)
    with progress_bar("Tuning") as progress:
        for number, done in enumerate(tuning.tune(start, names, league, rounds, seed), 1):
            tuning.save_constants(out, done.values)
            rows.append([number, *(f"{share:.1%}" for share in done.frag_shares)])
            progress(number / rounds)
    print_table("Share of the frags", ["Round", *(agent.name for agent in opponents)], rows)
